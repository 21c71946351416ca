#include <hooke/core/dual.hpp>
#include <hooke/elements/drag.hpp>

#include "support/catch.hpp"

using namespace hooke;

TEST_CASE("linear and quadratic drag add, oppose the motion, and have a slope at rest") {
  const Drag<> drag{2, 3};
  CHECK(drag.force(-4.0) == 2 * 4 + 3 * 16);
  CHECK(drag.force(Vec3<>{3, 0, 4}).z == -(2 + 3 * 5) * 4);
  CHECK(drag.force(Vec3<Dual<>>{Dual<>::variable(0), 0, 0}).x.slope[0] == -2);
}
