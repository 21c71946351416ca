#include <hooke/core/scalar.hpp>

#include "support/catch.hpp"
#include "support/scalars.hpp"

TEMPLATE_LIST_TEST_CASE("every scalar selects, and keeps a NaN", "[core]", support::Scalars) {
  using T = TestType;
  using hooke::any, hooke::select, support::value_of;
  STATIC_REQUIRE(hooke::Scalar<T>);
  const T two(2), three(3);
  CHECK(value_of(select(two < three, two, three)) == 2);
  CHECK(value_of(select(two > three, two, three)) == 3);
  CHECK(any(two < three));
  CHECK_FALSE(any(two < two));
  CHECK(value_of(hooke::square(three)) == 9);
  CHECK(value_of(hooke::positive_part(two)) == 2);
  CHECK(value_of(hooke::positive_part(-two)) == 0);
  CHECK(std::isnan(value_of(hooke::positive_part(support::constant<T>(NAN)))));
}
