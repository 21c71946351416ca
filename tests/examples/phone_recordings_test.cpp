#include <cmath>
#include <numbers>

#include "support/catch.hpp"
#include "support/program.hpp"

namespace {

/// hooke-phone, with a point on a spring of 12 N/m to record.
struct RecordingProgram : support::PhoneProgram {
  const std::string rig = " --model point --phone-mass 200g --spring-mass 0";

  const std::string run_of_six_seconds =
      "simulate --spring-k 12 --stretch 3cm --alpha 3deg --damping linear --duration 6 --rate 50 "
      "--format phyphox";

  void record(const std::string& file, const std::string& flags = "") const {
    output(run_of_six_seconds + rig + flags + " --output " + file);
  }
};

}  // namespace

TEST_CASE_METHOD(RecordingProgram, "inspect finds the bounce that was simulated", "[program]") {
  record("'a<b>.csv'");
  const auto found = json("inspect 'a<b>.csv' --plot window.svg");
  const double bounce = std::sqrt(12 / 0.2) / (2 * std::numbers::pi);
  CHECK_THAT(found.at("frequency").get<double>(), WithinRel(bounce, 2e-3));
  CHECK_THAT(found.at("rate").get<double>(), WithinRel(50.0, 1e-6));
  CHECK(found.at("rows") == 301);
  CHECK(found.at("has_gravity") == true);
  CHECK_THAT(files.read("window.svg"), ContainsSubstring("a&lt;b&gt;.csv"));
  CHECK(json("inspect 'a<b>.csv' --from 1 --to 5000ms").at("window") == nlohmann::json{1, 5});
  CHECK_THAT(refusal("inspect 'a<b>.csv' --from 7"), ContainsSubstring("ends at 6 s"));
  CHECK_THAT(refusal("inspect 'a<b>.csv' --output 'a<b>.csv'"), ContainsSubstring("replace"));
}

TEST_CASE_METHOD(RecordingProgram, "no output replaces a table inside a recording's folder",
                 "[program]") {
  std::filesystem::create_directories(files / "run");
  record("'run/Raw Data.csv'");
  const std::string before = files.read("run/Raw Data.csv");
  CHECK_THAT(refusal("inspect run --output 'run/Raw Data.csv'"), ContainsSubstring("replace"));
  CHECK(files.read("run/Raw Data.csv") == before);
}

TEST_CASE_METHOD(RecordingProgram, "fit sends a pendulum to hooke-measure", "[program]") {
  std::string table = "t (s),x (m/s^2),y (m/s^2),z (m/s^2)\n";
  for (int i = 0; i < 400; ++i) {
    table += std::to_string(i / 25.0) + ",0," + std::to_string(2 * std::cos(i / 5.0)) + "," +
             std::to_string(0.2 - 0.2 * std::cos(i / 2.5)) + "\n";
  }
  files.write("swing.csv", table);
  const auto result = run("fit swing.csv" + rig);
  CHECK(result.code == 3);
  CHECK_THAT(result.err, ContainsSubstring("hooke-measure"));
}

TEST_CASE_METHOD(RecordingProgram, "inspect reports a phone at rest with nulls", "[program]") {
  output(
      "simulate --model point --stretch 0 --alpha 0 --duration 3 --format phyphox --output "
      "still.csv");
  const auto found = json("inspect still.csv --plot still.svg");
  CHECK((found.at("frequency").is_null() && found.at("window").is_null()));
  CHECK(found.at("warnings").back().at("code") == "no_oscillation");
}

TEST_CASE_METHOD(RecordingProgram, "fit writes a rig that replays the recording", "[program]") {
  record("run.csv");
  const auto found = json(
      "fit run.csv --from 0 --to 6 --sigma spring-length=20cm --fix bias_x --output fitted.toml "
      "--plot fit.svg" +
      rig);
  const auto& parameters = found.at("parameters");
  CHECK_THAT(parameters.at("spring_k").at("value").get<double>(), WithinRel(12.0, 2e-3));
  CHECK(parameters.at("spring_k").at("sigma") > 0);
  CHECK((!parameters.contains("spring_mass") && !parameters.contains("bias_x")));
  CHECK(found.at("residual").at("y") < 0.01);
  CHECK_THAT(files.read("fit.svg"), ContainsSubstring("Residual"));

  const std::string y = R"x("Acceleration y (m/s^2)")x";
  const auto replay = table("simulate --rig fitted.toml --rate 50 --format phyphox").at(y);
  const auto truth = table(run_of_six_seconds + rig).at(y);
  REQUIRE(replay.size() == truth.size());
  for (std::size_t i = 0; i < truth.size(); i += 20)
    CHECK_THAT(replay[i], WithinAbs(truth[i], 0.02));
}

TEST_CASE_METHOD(RecordingProgram, "fit names the keys that it ignores", "[program]") {
  record("run.csv");
  const auto result = run("fit run.csv --spin 1 --step 2ms --c-radial 0.01" + rig);
  CHECK_THAT(result.err, ContainsSubstring("spin") && ContainsSubstring("a fit sets it") &&
                             !ContainsSubstring("c_radial is ignored"));
}

TEST_CASE_METHOD(RecordingProgram, "fit finds one spring under two masses", "[program]") {
  record("light.csv");
  record("heavy.csv", " --extra-mass 80g");
  const auto found = json("fit light.csv heavy.csv --added-mass 0,80g" + rig);
  CHECK_THAT(found.at("parameters").at("spring_k").at("value").get<double>(),
             WithinRel(12.0, 2e-3));
  CHECK(found.at("fits").size() == 2);
}

TEST_CASE_METHOD(RecordingProgram, "fit refuses flags that it cannot follow", "[program]") {
  CHECK_THAT(refusal("fit"), ContainsSubstring("name the file"));
  CHECK_THAT(refusal("fit a.csv --fix spring_kk"), ContainsSubstring("did you mean spring_k?"));
  CHECK_THAT(refusal("fit a.csv --sigma spring_k"), ContainsSubstring("KEY=VALUE"));
  CHECK_THAT(refusal("fit a.csv --fix dx --free dx"), ContainsSubstring("named twice"));
  CHECK_THAT(refusal("fit a.csv b.csv --added-mass 5g"), ContainsSubstring("has 1 for 2"));
  CHECK_THAT(refusal("fit a.csv --output fit.json"), ContainsSubstring(".toml"));
}
