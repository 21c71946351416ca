#include <hooke/core/lanes.hpp>
#include <hooke/core/state.hpp>
#include <hooke/geometry/vec3.hpp>

#include "support/catch.hpp"

TEST_CASE("views touch their own entries and no others", "[core]") {
  using State = hooke::Vector<double, 8>;
  constexpr hooke::Entry first{0};
  constexpr hooke::View<hooke::Vec3> strided{first.end(), 2};
  STATIC_REQUIRE(strided.end() == 7);
  State y = State::Zero();
  first.write(y, 7);
  first.add(y, 2);
  strided.write(y, hooke::Vec3<>{1, 2, 3});
  strided.add(y, hooke::Vec3<>{10, 20, 30});
  CHECK(y == State{9, 11, 0, 22, 0, 33, 0, 0});
  CHECK(first(y) == 9);
  CHECK(strided(y).y == 22);

  // Lanes reach the neighbouring part too.
  strided.add(y, hooke::Vec3<hooke::Lanes<2>>{1, 2, 3});
  CHECK(y == State{9, 12, 1, 24, 2, 36, 3, 0});
}
