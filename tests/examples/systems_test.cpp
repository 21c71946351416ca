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
