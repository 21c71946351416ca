#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

using support::PhoneProgram;

double number(const nlohmann::json& value) { return value.get<double>(); }

void check_svg(const std::string& svg, const std::string& label) {
  CHECK_THAT(svg,
             ContainsSubstring("<svg") && ContainsSubstring("</svg>") && ContainsSubstring(label));
}

}  // namespace

TEST_CASE_METHOD(PhoneProgram, "modes prints its keys, null where a model has none", "[program]") {
  const auto elastic = json("modes");
  const auto point = json("modes --model point --spring-mass 0 --phone-mass 200g --spring-k=20");
  for (const char* key :
       {"rest_depth", "f_bounce", "f_swing", "f_swing_y", "f_max", "ratio", "de_sousa_f", "step"}) {
    CAPTURE(key);
    CHECK((elastic.at(key).is_number() && point.at(key).is_number()));
  }
  for (const char* key :
       {"f_rock", "f_rock_y", "f_twist", "f_surge", "wire_diameter", "turns", "static_yaw"}) {
    CAPTURE(key);
    CHECK((elastic.at(key).is_number() && point.at(key).is_null()));
  }
  CHECK_THAT(number(point.at("f_bounce")), WithinRel(5 / std::numbers::pi, 1e-12));
  CHECK_THAT(output("modes --model rigid"),
             ContainsSubstring("f_rock") && ContainsSubstring(" Hz"));
}

TEST_CASE_METHOD(PhoneProgram, "the value from tune makes modes report 2:1", "[program]") {
  const auto tuned = json("tune --knob cord_length");
  CHECK_THAT(number(tuned.at("ratio")), WithinAbs(1, 1e-6));
  CHECK_THAT(number(json("modes --cord-length " + tuned.at("value").dump()).at("ratio")),
             WithinAbs(1, 1e-6));
}

TEST_CASE_METHOD(PhoneProgram, "frequencies at a small start are those of the modes", "[program]") {
  const std::string rig = " --model point --spring-k 40 --stretch 0.1mm --alpha 0.05deg --beta 0";
  const auto real = json("frequencies" + rig);
  const auto linear = json("modes" + rig);
  for (const char* key : {"f_bounce", "f_swing", "ratio"})
    CHECK_THAT(number(real.at(key)), WithinRel(number(linear.at(key)), 1e-4));
}

TEST_CASE_METHOD(PhoneProgram, "resonance finds a peak on its plateau, and draws the scan",
                 "[program]") {
  const auto found = json(
      "resonance --model point --knob spring_k --from 14 --to 26N/m --tie 0.02 --duration 30 "
      "--plot scan.svg");
  CHECK(number(found.at("linear_knob")) ==
        number(json("tune --model point --knob spring_k").at("value")));
  for (const char* key : {"peak_knob", "best_knob"}) {
    CHECK(number(found.at(key)) >= number(found.at("plateau").at(0)));
    CHECK(number(found.at(key)) <= number(found.at("plateau").at(1)));
  }
  CHECK(number(found.at("peak_eta")) > 0.9);
  CHECK_THAT(number(found.at("best_eta")), WithinAbs(number(found.at("peak_eta")), 0.0201));
  CHECK_THAT(number(found.at("best_time")), WithinAbs(15, 14));
  CHECK(found.at("scan").size() > 5);
  check_svg(files.read("scan.svg"), "spring_k (N/m)");
}

TEST_CASE_METHOD(PhoneProgram, "simulate writes the original's layout, a row for each sample",
                 "[program]") {
  const std::string model = GENERATE("elastic", "rigid", "point");
  const std::string command = "simulate --duration 0.5 --rate 20 --model " + model;
  const std::string csv = output(command);
  std::istringstream text(csv);
  std::array<std::string, 3> head;
  for (std::string& line : head) std::getline(text, line);
  CHECK(head[0] == "# model=" + model);
  REQUIRE(head[1].starts_with("# params="));
  CHECK(number(nlohmann::json::parse(head[1].substr(9)).at("rate")) == 20);
  CHECK(head[2] ==
        "t,X,Y,Z,x,alpha,beta,Er,Es,Ec,Erel,Emech,dPhi,partitionR,tilt,tiltY,Erot,qw,qx,qy,qz,"
        "attachX,attachY,attachZ,yaw,twistTotal,EspringKin,EspringEl,ax,ay,az,accX,accY,accZ,"
        "gyroX,gyroY,gyroZ,linX,linY,linZ,slack,Edissipated,tension");
  int rows = 0;
  for (std::string row; std::getline(text, row); ++rows) {
    CHECK_THAT(std::stod(row), WithinAbs(rows / 20.0, 1e-14));
    CHECK(std::ranges::count(row, ',') == std::ranges::count(head[2], ','));
    CHECK(row.find_first_not_of("0123456789+-.e,") == std::string::npos);
  }
  CHECK(rows == 11);

  CHECK(output(command + " --output run.csv --plot run.svg").empty());
  CHECK(files.read("run.csv") == csv);
  check_svg(files.read("run.svg"), "(s)");
  CHECK(number(json(command).at("duration")) == 0.5);
}

TEST_CASE_METHOD(PhoneProgram, "the memory of a run does not grow with its duration", "[program]") {
  const std::string command = std::string("simulate --model point --rate 1000 --output /dev/null") +
                              GENERATE("", " --plot run.svg") + " --duration ";
  // The sanitizer keeps freed memory aside, which would look like growth.
  setenv("ASAN_OPTIONS", "quarantine_size_mb=0", 1);
  const support::Finished brief = run(command + "30");
  const support::Finished lengthy = run(command + "180");
  REQUIRE((brief.code == 0 && lengthy.code == 0));
  CHECK(lengthy.peak_memory < brief.peak_memory + brief.peak_memory / 4);
}

TEST_CASE_METHOD(PhoneProgram, "help gives units and defaults, and ends with examples",
                 "[program]") {
  for (const char* line : {"--help", "simulate --help"}) {
    CHECK_THAT(output(line), ContainsSubstring("--spring-k N/m") && ContainsSubstring("[18.95]") &&
                                 ContainsSubstring("[2deg]") && ContainsSubstring("Examples:"));
  }
}

TEST_CASE_METHOD(PhoneProgram, "a command's help leaves out the keys that it ignores",
                 "[program]") {
  CHECK_THAT(output("inspect --help"),
             ContainsSubstring("--sensor") && !ContainsSubstring("--spring-k N/m"));
}
