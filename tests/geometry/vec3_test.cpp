#include <hooke/geometry/vec3.hpp>

#include "support/catch.hpp"
#include "support/scalars.hpp"

TEMPLATE_LIST_TEST_CASE("vectors obey their identities", "[geometry]", support::Scalars) {
  using V = hooke::Vec3<TestType>;
  using support::value_of;
  const V a{2, -3, 6}, b{1, 4, -2}, c{-5, 7, 3};
  CHECK(value_of(norm(a)) == 7);
  CHECK(value_of(dot(a, b)) == -22);
  CHECK(value_of(cross(V{1, 0, 0}, V{0, 1, 0})[2]) == 1);
  CHECK(value_of(squared_norm(cross(a, cross(b, c)) - (dot(a, c) * b - dot(a, b) * c))) == 0);
  CHECK(value_of(squared_norm(scaled(a, b) + -V{2, -12, -12})) == 0);
  CHECK(value_of(norm(7 * normalised(a) - a)) < 16 * support::epsilon<TestType>);
}
