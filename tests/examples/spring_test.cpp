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

TEST_CASE("hooke-spring: flags replace the file's values, and a modulus replaces the material's") {
  const SpringProgram program("spring", "progressive");
  const auto rate = [&](const std::string& flags) {
    return program.json("report spring.toml " + flags)["handbook"]["rate"].get<double>();
  };
  CHECK_THAT(rate("--material stainless") / rate(""), WithinRel(69 / 77.2, 1e-12));
  CHECK_THAT(rate("--shear-modulus 11.5Mpsi --material stainless") * 0.0254 / 4.4482216152605,
             WithinRel(11.5e6 * std::pow(0.125, 4) / 80, 1e-12));
  CHECK(program.json("modes spring.toml --count 3")["frequencies"].size() == 3);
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
  CHECK(gap("--set anchor.retainer.frequency=40Hz") > 0);
  CHECK_THAT(program.refusal("simulate spring.toml --waves w.svg --coil vlave"),
             ContainsSubstring("such as valve"));
}

TEST_CASE("hooke-assembly: the Slinky's bottom waits for its top") {
  const auto bottom =
      SpringProgram("assembly", "slinky").table("simulate spring.toml").at("slinky.to.z");
  CHECK_THAT(bottom.at(260), WithinAbs(bottom.front(), 0.005));
  CHECK(bottom.back() < bottom.front() - 0.05);
}
