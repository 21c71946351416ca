// hooke-chain, hooke-spherical and hooke-joint, from the outside.

#include <numbers>

#include "support/program.hpp"

TEST_CASE("hooke-chain: one mass swings at sqrt(2k/m)") {
  const support::Program chain{"hooke-chain"};
  auto table = chain.table("--masses 1 --k 8 --mass 250g --amplitude 10cm --duration 1 --rate 10");
  REQUIRE(table["t"].size() == 11);
  CHECK_THAT(table["x1"][10], WithinAbs(0.1 * std::cos(8), 1e-4));
  CHECK_THAT(table["energy"][10], WithinRel(0.08 * (1 + table["drift"][10]), 1e-12));
  CHECK(chain.table("--pluck 3 --all --duration 0")["x3"] == std::vector{1.0});
}

TEST_CASE("hooke-spherical: the conical mode keeps its height") {
  auto table =
      support::Program{"hooke-spherical"}.table("--mode conical --angle 60deg --duration 3");
  CHECK_THAT(table["z"].at(180), WithinAbs(-0.5, 1e-10));
  CHECK_THAT(table["Lz"].at(180), WithinRel(0.75 * std::sqrt(2 * 9.81), 1e-10));
}

TEST_CASE("hooke-joint: the units follow the kind") {
  const support::Program joint{"hooke-joint"};
  CHECK_THAT(joint.table("--kind revolute --rest-offset 90deg --duration 0")["rest"].at(0),
             WithinRel(std::numbers::pi / 2, 1e-15));
  CHECK_THAT(joint.refusal("--rest-offset 90deg"), ContainsSubstring("rest_offset"));
  CHECK_THAT(
      joint.json(
          "--inertia 1 --stiffness 100 --yield-displacement 10cm --velocity 1.5 --duration 0.25")
          ["rest"],
      WithinRel(1.25 / 20, 1e-4));
}

TEST_CASE("the smaller programs plot, and refuse bad input with its limit") {
  const support::Program program{GENERATE("hooke-chain", "hooke-spherical", "hooke-joint")};
  CHECK(program.output("--duration 1 --output run.csv --plot run.svg").empty());
  CHECK(program.files.read("run.csv").starts_with("t,"));
  CHECK_THAT(program.files.read("run.svg"), ContainsSubstring("</svg>"));
  CHECK_THAT(program.output("--help"), ContainsSubstring("Examples:"));
  CHECK_THAT(program.refusal("--step 2 --rate 0.5"), ContainsSubstring("is unstable above"));
  CHECK_THAT(program.refusal("--duraton 2"), ContainsSubstring("did you mean --duration?"));
  CHECK_THAT(program.refusal("--rate -1"), ContainsSubstring("must be from"));
}

TEST_CASE("hooke-spherical: the period is exact at any amplitude") {
  const support::Program pendulum{"hooke-spherical"};
  const auto period = [&](const std::string& flags) {
    return pendulum.json(flags + " --duration 0")["period"];
  };
  const double small = 2 * std::numbers::pi / std::sqrt(9.81);
  CHECK_THAT(period("--angle 0").get<double>(), WithinRel(small, 1e-14));
  // 2 K(1/√2)/π
  CHECK_THAT(period("--mode planar --angle 90deg").get<double>(),
             WithinRel(1.1803405990160962 * small, 1e-13));
  CHECK_THAT(period("--mode conical --angle 60deg").get<double>(),
             WithinRel(small * std::sqrt(0.5), 1e-14));
  CHECK(period("--mode planar --angle 180deg").is_null());
  CHECK(period("--line string --angle 100deg --speed 1").is_null());

  // A rosette is lowest after a quarter of the period, and back at its first height after half.
  for (const std::string start : {"--angle 120deg --speed 1.5", "--angle 20deg --speed 5"}) {
    const double whole = period(start);
    auto run = pendulum.table(start + " --duration " + nlohmann::json(whole).dump() + " --rate " +
                              nlohmann::json(8 / whole).dump());
    CHECK_THAT(run["z"].at(8), WithinAbs(run["z"][0], 1e-9));
    CHECK_THAT(run["z"].at(1), WithinAbs(run["z"].at(3), 1e-8));
  }
}

TEST_CASE("the smaller programs draw chosen panels, and warn of ignored keys") {
  const support::Program pendulum{"hooke-spherical"};
  const auto summary = pendulum.json("--latitude 10deg --duration 1 --plot run.svg --panels z");
  CHECK(summary["warnings"].at(0)["code"] == "ignored");
  CHECK_THAT(pendulum.files.read("run.svg"), ContainsSubstring("From the south") &&
                                                 ContainsSubstring("latitude = 10deg") &&
                                                 !ContainsSubstring("From above"));
}
