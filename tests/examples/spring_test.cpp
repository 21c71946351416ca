// hooke-spring, and the coils of hooke-assembly, from the outside.

#include <fstream>

#include "support/program.hpp"

namespace {

/// A program, with a copy of one example file as spring.toml.
struct SpringProgram : support::Program {
  explicit SpringProgram(const std::string& name = "spring", const std::string& file = "conical")
      : Program{"hooke-" + name} {
    std::filesystem::copy_file(HOOKE_SOURCE_DIR "/examples/" + name + "/" + file + ".toml",
                               files / "spring.toml");
  }
};

std::string of_plain_spring(const std::string& command) {
  return command + " --wire-diameter 2mm --coil-diameter 20mm --turns 10 --free-length 50mm";
}

}  // namespace

TEST_CASE("hooke-spring: the report has the model's figures beside the handbook's") {
  const SpringProgram program;
  const auto report = program.json(
      of_plain_spring("report --length 40mm --working-length 30mm --seating cantilever"));
  CHECK_THAT(report["handbook"]["rate"].get<double>(), WithinRel(1982.5, 1e-12));
  for (const char* key : {"rate", "mass", "solid_length", "surge", "buckling_deflection", "load",
                          "stress", "fatigue_safety"})
    CHECK_THAT(report[key].get<double>(), WithinRel(report["handbook"][key].get<double>(), 0.03));
  CHECK(report["buckling"]["clamped"].is_null());
  CHECK(report["warnings"][0]["code"] == "buckles");
  CHECK_THAT(program.output("report spring.toml --plot load.svg"),
             ContainsSubstring("Not covered"));
  CHECK(std::filesystem::exists(program.files / "load.svg"));
}

TEST_CASE("hooke-spring: clamped seats give the wire's side force, and its modes under load") {
  const SpringProgram program;
  const std::string valve =
      " --wire-diameter 3.8mm --coil-diameter 26mm --turns 5 --free-length 42mm --length 31.5mm";
  const auto report = program.json("report" + valve);
  CHECK(report["model"] == "wire");
  CHECK_THAT(report["side_force"].get<double>(), WithinRel(23.30, 0.005));
  CHECK_THAT(report["lateral_rate"].get<double>(), WithinRel(21088, 0.005));
  const auto hinged = program.json("report --seating hinged" + valve);
  CHECK((hinged["model"] == "averaged" && hinged["side_force"].is_null()));
  CHECK_THAT(program.json("modes" + valve)["frequencies"][5].get<double>(),
             WithinRel(764.45, 0.005));
}

TEST_CASE("hooke-spring: flags replace the file's values, and a modulus replaces the material's") {
  const SpringProgram program("spring", "progressive");
  const auto rate = [&](const std::string& flags) {
    return program.json("report spring.toml " + flags)["handbook"]["rate"].get<double>();
  };
  CHECK_THAT(rate("--material stainless") / rate(""), WithinRel(69 / 77.2, 1e-12));
  CHECK_THAT(rate("--shear-modulus 11.5Mpsi --material stainless") * 0.0254 / 4.4482216152605,
             WithinRel(11.5e6 * std::pow(0.125, 4) / 80, 1e-12));
  CHECK(program.json("report spring.toml --density 7.85")["warnings"].at(0)["code"] ==
        "odd_material");
  CHECK(program.json("modes spring.toml --count 3")["frequencies"].size() == 3);
}

TEST_CASE(
    "hooke-spring: a catalogue's ends, diameters and loads, which flags replace in any form") {
  const SpringProgram program("spring", "catalogue");
  const auto report = program.json("report spring.toml");
  CHECK_THAT(report["solid_length"].get<double>(), WithinRel(11.5 * 0.8e-3, 1e-12));
  CHECK(report["fatigue_cycles"] == 1e7);
  CHECK(report["warnings"].empty());
  const auto same = program.json("report spring.toml --inner-diameter 7.2mm --turns 8.5 --length " +
                                 report["length"].dump());
  CHECK_THAT(same["load"].get<double>(), WithinRel(4, 1e-9));
  CHECK_THAT(program.output("report spring.toml"), ContainsSubstring("10,000,000 cycles"));
  CHECK_THAT(program.refusal("report spring.toml --free-length 12mm"),
             ContainsSubstring("spring.toml, line 9: load is 4 N, but the spring is solid"));
}

TEST_CASE("hooke-spring: an extension spring in inches is reported in them, and in SI as JSON") {
  const SpringProgram program("spring", "extension");
  const std::string table = program.output("report spring.toml --plot load.svg");
  for (const char* words : {"2.500 in", "4.000 lbf", "1.739 lbf/in", "314.5 ksi", "hook_bending"})
    CHECK_THAT(table, ContainsSubstring(words));
  for (const char* words : {"mm", "MPa", "solid", "buckl"})
    CHECK_THAT(table, !ContainsSubstring(words));
  std::ostringstream plot;
  plot << std::ifstream(program.files / "load.svg").rdbuf();
  CHECK_THAT(plot.str(), ContainsSubstring("pull (lbf)"));
  CHECK_THAT(program.output("report spring.toml --units metric"), ContainsSubstring("63.50 mm"));
  const auto report = program.json("report spring.toml");
  CHECK_THAT(report["working_load"].get<double>(), WithinRel(-4 * 4.4482216152605, 1e-12));
  for (const char* key : {"solid_length", "solid_load", "solid_stress", "buckling_deflection"})
    CHECK((report.at(key).is_null() && report["handbook"].at(key).is_null()));
}

TEST_CASE("hooke-spring: bad input is refused by key and line") {
  const SpringProgram program;
  CHECK_THAT(program.refusal("report --turns 3"), ContainsSubstring("--wire-diameter"));
  CHECK_THAT(program.refusal("report spring.toml --length 1cm"), ContainsSubstring("solid length"));
  CHECK_THAT(program.refusal("report spring.toml --wire-diameter 8mm"),
             ContainsSubstring("spring.toml, line 6: in row 2 of the profile, the turns overlap"));
  CHECK_THAT(program.refusal("report spring.toml --output spring.toml"),
             ContainsSubstring("spring.toml"));
  CHECK_THAT(program.refusal("modes spring.toml --count 2.5"), ContainsSubstring("count is 2.5"));
  std::ofstream(program.files / "spring.toml", std::ios::app) << "seeting = 'hinged'\n";
  CHECK_THAT(program.refusal("report spring.toml"), ContainsSubstring("did you mean seating?"));
}

TEST_CASE("hooke-assembly: the valve spring clashes at one speed and not at another") {
  const SpringProgram program("assembly", "valve_spring");
  const auto gap = [&](const std::string& flags) {
    return program.json("simulate spring.toml " + flags)["coils"]["valve"]["least_gap"]["value"]
        .get<double>();
  };
  CHECK(gap("--waves waves.svg") < 0);
  CHECK(std::filesystem::exists(program.files / "waves.svg"));
  CHECK(gap("--set anchor.retainer.frequency=2000rpm") > 0);
  CHECK_THAT(program.refusal("simulate spring.toml --waves w.svg --coil vlave"),
             ContainsSubstring("such as valve"));
}

TEST_CASE("hooke-assembly: the Slinky's bottom waits for its top") {
  const auto bottom =
      SpringProgram("assembly", "slinky").table("simulate spring.toml").at("slinky.to.z");
  CHECK_THAT(bottom.at(260), WithinAbs(bottom.front(), 0.005));
  CHECK(bottom.back() < bottom.front() - 0.05);
}
