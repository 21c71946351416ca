// What the builder's sheet says about the making of a mobile, and what its audit says of a run.

#include <algorithm>
#include <numbers>

#include "support/program.hpp"

namespace {

/// Two balls of 40 mm on one stiff arm.
struct BalancedPair : support::Program {
  BalancedPair() : Program{"hooke-mobile"} {}

  void write(const std::string& arm, const std::string& ball = "object = 'wooden_ball'") const {
    files.write("pair.toml",
                "[defaults]\ncord = 'floss'\ncord_length = '123 mm'\n"
                "[stock.stiff]\nlike = 'carbon_3mm'\nyoung_modulus = '1e7 GPa'\n"
                "[arm.bar]\nstock = 'stiff'\nleft = 'one'\nright = 'two'\n" +
                    arm + "\n[piece.one]\n" + ball + "\n[piece.two]\n" + ball);
  }
};

}  // namespace

TEST_CASE_METHOD(BalancedPair, "hooke-mobile: a touchy arm is named, with the rise that cures it") {
  write("length = '20 cm'");
  const auto sheet = json("report pair.toml");
  CHECK_THAT(sheet["arms"][0]["tilt_per_mm"].get<double>(), WithinRel(std::atan(0.25), 1e-5));
  CHECK(sheet["arms"][0]["steady_rise"] == 0.012);
  CHECK_THAT(sheet["warnings"].at(0)["message"].get<std::string>(),
             ContainsSubstring("arm bar tilts it by about 14.0°; a rise of 12 mm"));

  write("length = '20 cm'\nrise = '12 mm'");
  CHECK(json("report pair.toml")["warnings"].empty());
  write("length = '20 cm'\nrise = '12 mm'\nloop = '99 mm'");
  CHECK(json("report pair.toml")["arms"][0]["rest_angle"] < 5 * std::numbers::pi / 180);
}

TEST_CASE_METHOD(BalancedPair, "hooke-mobile: parts that can strike are named, with the cure") {
  write("length = '30.5 mm'\nrise = '12 mm'");
  const auto sheet = json("report pair.toml");
  CHECK(sheet["collisions"].at(0)["parts"] == nlohmann::json::array({"one", "two"}));
  CHECK_THAT(sheet["warnings"].at(0)["message"].get<std::string>(),
             ContainsSubstring("one and two can strike") &&
                 ContainsSubstring("bar at least 10 mm longer"));
}

TEST_CASE_METHOD(BalancedPair, "hooke-mobile: the sheet says what to buy, and how to assemble it") {
  write("length = '20 cm'");
  const auto buy = json("report pair.toml --plot pair.svg")["buy"];
  CHECK(buy["stocks"].at(0)["diameter"] == 0.003);
  CHECK_THAT(buy["cords"].at(0)["total_length"].get<double>(), WithinRel(0.369, 1e-12));
  CHECK(buy["pieces"].at(0)["count"] == 2);
  CHECK_THAT(files.read("pair.svg"), ContainsSubstring(">123<"));
  CHECK_THAT(output("report pair.toml"), ContainsSubstring("What to buy") &&
                                             ContainsSubstring("1. Arm bar: hang one on 123 mm") &&
                                             ContainsSubstring("2. Hang bar"));
}

TEST_CASE_METHOD(BalancedPair, "hooke-mobile: a piece may have a density in place of its mass") {
  const std::string shell =
      "shape = 'sphere'\ndiameter = '4 cm'\nhole = '2 cm'\ndensity = '0.6 g/cm^3'";
  write("length = '20 cm'", shell);
  CHECK_THAT(json("report pair.toml")["pieces"][0]["mass"].get<double>(),
             WithinRel(600 * std::numbers::pi / 6 * 56e-6, 1e-12));
  write("length = '20 cm'", shell + "\nmass = '1 g'");
  CHECK_THAT(refusal("report pair.toml"), ContainsSubstring("mass and density contradict"));
  write("length = '20 cm'", "shape = 'disc'\ndiameter = '4 cm'\ndensity = 600");
  CHECK_THAT(refusal("report pair.toml"), ContainsSubstring("needs a thickness"));
}

TEST_CASE_METHOD(BalancedPair, "hooke-mobile: a flag of the room that has no effect is named") {
  write("length = '20 cm'\nrise = '12 mm'");
  for (const std::string line : {"simulate pair.toml --air still --duration 0", "report pair.toml"})
    CHECK_THAT(run(line + " --seed 3").err, ContainsSubstring("seed is ignored"));
}

TEST_CASE("hooke-mobile: the audit meets its tolerance, and reports the CSV's drift") {
  const support::Program mobile{"hooke-mobile"};
  const std::string run =
      "simulate '" HOOKE_SOURCE_DIR "/examples/mobile/cascade.toml' --air vacuum --duration 5";
  for (const std::string tolerance : {"1e-3", "1e-6"}) {
    const std::string line = std::string(run).append(" --push 0.1 --tolerance ").append(tolerance);
    const std::vector<double> energy = mobile.table(line)["energy"];
    const auto [least, most] = std::ranges::minmax(energy);
    const double drift = std::max(most / energy[0] - 1, 1 - least / energy[0]);
    const double reported = mobile.json(line)["energy_error"];
    CHECK(drift <= reported + 1e-14);
    CHECK(reported <= std::stod(tolerance));
  }
  CHECK_THAT(mobile.run(run + " --push 1e-4 --tolerance 1e-9 --json").err,
             ContainsSubstring("tolerance of 1e-09"));
}
