#include <hooke/core/dual.hpp>
#include <hooke/elements/cord.hpp>

#include "support/catch.hpp"

using namespace hooke;

TEST_CASE("a cord's tension is the slope of its energy, and it never pushes") {
  const Cord<> cord{0.1};
  const SlackSpring<> spring{0.1, 20};
  const double length = GENERATE(0.05, 0.1004, 0.101, 0.1013, 0.12);
  CHECK_THAT(cord.tension(length),
             WithinAbs(cord.energy(Dual<>::variable(length)).slope[0], 1e-12));
  CHECK_THAT(spring.tension(length),
             WithinAbs(spring.energy(Dual<>::variable(length)).slope[0], 1e-12));
  CHECK((cord.tension(length) > 0) == (length > 0.1));
  CHECK((spring.tension(length) > 0) == (length > 0.1));
  CHECK_THAT(cord.length_under(cord.tension(length)), WithinRel(std::max(length, 0.1), 1e-12));
}

TEST_CASE("a cord takes up its load without a jump") {
  const Cord<> cord{0.1};
  CHECK_THAT(cord.tension(0.101 - 1e-12), WithinRel(1.0, 1e-8));
  CHECK_THAT(cord.tension(0.101 + 1e-12), WithinRel(1.0, 1e-8));
  CHECK_THAT(cord.energy(0.101 - 1e-12), WithinRel(cord.energy(0.101 + 1e-12), 1e-7));
}
