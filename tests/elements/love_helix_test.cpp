#include <hooke/elements/love_helix.hpp>

#include "support/catch.hpp"

using namespace hooke;

TEST_CASE("a close-coiled helix has the textbook stiffnesses") {
  const Coil coil{.wire_diameter = 1e-3, .turns = 100, .coil_diameter = 0.05, .free_length = 0.1};
  const LoveHelix<> helix(coil);
  const double d4 = std::pow(coil.wire_diameter, 4);
  CHECK_THAT(helix.free_stiffness(0.1),
             WithinRel(coil.shear_modulus * d4 / (8 * std::pow(0.05, 3) * 100), 1e-4));
  CHECK_THAT(helix.load(Dual<>(0.1), Dual<>::variable(0)).couple.slope[0],
             WithinRel(coil.young_modulus * d4 / (64 * 0.05 * 100), 1e-4));
  CHECK_THAT(helix.energy(0.1, 0.0), WithinAbs(0, 1e-25));
}

TEST_CASE("the helix's force and couple are the slopes of its energy") {
  const LoveHelix<> helix(
      {.wire_diameter = 8e-4, .turns = 22, .coil_diameter = 0.022, .free_length = 0.19});
  const double length = GENERATE(0.03, 0.3, 1.4);
  const double twist = GENERATE(-5.0, 0.4);
  using D = Dual<double, 2>;
  const D energy = helix.energy(D::variable(length, 0), D::variable(twist, 1));
  CHECK_THAT(helix.load(length, twist).force, WithinRel(energy.slope[0], 1e-12));
  CHECK_THAT(helix.load(length, twist).couple, WithinRel(energy.slope[1], 1e-12));
  CHECK_THAT(helix.load(length, helix.free_twist(length)).couple, WithinAbs(0, 1e-14));
}
