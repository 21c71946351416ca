#include <hooke/mobile/detail/fluid.hpp>

#include "support/catch.hpp"

using namespace hooke;
using mobile::detail::Fluid;

TEST_CASE("air drag: at rest each law has its value in creeping flow") {
  const Fluid air;
  const double mu = air.viscosity;
  const double r = 0.02;
  CHECK_THAT(air.sphere_drag(2 * r, 0), WithinRel(6 * pi * mu * r, 1e-14));
  CHECK_THAT(air.disc_face_on(2 * r), WithinRel(16 * mu * r, 1e-14));
  CHECK_THAT(air.disc_edge_on(2 * r), WithinRel(32 * mu * r / 3, 1e-14));
  CHECK_THAT(air.disc_spin(2 * r), WithinRel(32 * mu * r * r * r / 3, 1e-14));
  CHECK_THAT(air.sphere_spin(2 * r), WithinRel(8 * pi * mu * r * r * r, 1e-14));
  CHECK_THAT(air.cylinder_spin(2 * r), WithinRel(4 * pi * mu * r * r, 1e-14));
  CHECK(air.cylinder_drag(2 * r, 0) == 0);
  CHECK(air.plate_drag(1, 0) == 0);
  CHECK(air.skin_friction(1, 1, 0) == 0);
}

TEST_CASE("air drag: each law is its drag coefficient times the dynamic pressure and the area") {
  const Fluid fluid = GENERATE(Fluid{}, Fluid{998, 1e-3});
  const double re = GENERATE(1e-3, 1.0, 30.0, 1e3, 1e5);
  const double d = 0.03;
  const double speed = re * fluid.viscosity / (fluid.density * d);
  const double per_area = fluid.density * speed / 2;
  const double sphere =
      24 / re * (1 + 0.15 * std::pow(re, 0.687)) + 0.42 / (1 + 42500 * std::pow(re, -1.16));
  const double cylinder =
      1.18 + 6.8 / std::pow(re, 0.89) + 1.96 / std::sqrt(re) - 4e-4 * re / (1 + 3.64e-7 * re * re);
  CHECK_THAT(fluid.reynolds(d, speed), WithinRel(re, 1e-14));
  CHECK_THAT(fluid.sphere_drag(d, speed), WithinRel(sphere * per_area * pi * d * d / 4, 1e-13));
  CHECK_THAT(fluid.cylinder_drag(d, speed), WithinRel(cylinder * per_area * d, 1e-13));
  CHECK_THAT(fluid.plate_drag(0.2, speed), WithinRel(1.17 * per_area * 0.2, 1e-13));
  CHECK_THAT(fluid.skin_friction(0.2, d, speed),
             WithinRel(1.328 / std::sqrt(re) * per_area * 0.2, 1e-13));
}

TEST_CASE("air drag: force over speed is finite, and never falls as the speed grows") {
  const Fluid air;
  double sphere = air.sphere_drag(0.04, 0);
  double cylinder = 0;
  for (int i = -300; i <= 60; ++i) {
    const double speed = std::pow(10.0, i / 20.0);
    CAPTURE(speed);
    REQUIRE(air.sphere_drag(0.04, speed) >= sphere);
    REQUIRE(air.cylinder_drag(0.04, speed) > cylinder);
    sphere = air.sphere_drag(0.04, speed);
    cylinder = air.cylinder_drag(0.04, speed);
  }
  CHECK(std::isfinite(sphere + cylinder));
}

TEST_CASE("air drag: a table-tennis ball's drag meets its weight at 8.6355 m/s") {
  const Fluid air;
  const double weight = (2.7e-3 - air.density * pi / 6 * std::pow(0.04, 3)) * 9.80665;
  CHECK(air.sphere_drag(0.04, 8.6345) * 8.6345 < weight);
  CHECK(air.sphere_drag(0.04, 8.6365) * 8.6365 > weight);
}
