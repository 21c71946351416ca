#include <hooke/geometry/inertia.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("two parts of a box weld into the whole box", "[geometry]") {
  const hooke::MassProperties whole = hooke::solid_box(12, {1, 2, 4});
  CHECK(whole.inertia.diagonal() == Eigen::Vector3d(20, 17, 5));
  const hooke::MassProperties welded =
      hooke::solid_box(3, {1, 2, 1}, {0, 0, 1.5}) + hooke::solid_box(9, {1, 2, 3}, {0, 0, -0.5});
  CHECK(welded.mass == 12);
  CHECK(norm(welded.centre) < 1e-15);
  CHECK((welded.inertia - whole.inertia).norm() < 1e-13);
}

TEST_CASE("a point mass has products of inertia, and no mass adds nothing", "[geometry]") {
  const hooke::MassProperties point =
      hooke::point_mass(0) + hooke::point_mass(0, {5, 5, 5}) + hooke::point_mass(2, {1, 3, 0});
  CHECK(point.inertia_about({}) == Eigen::Matrix3d{{18, -6, 0}, {-6, 2, 0}, {0, 0, 20}});
}

TEST_CASE("the moment about an axis depends only on its line", "[geometry]") {
  const hooke::MassProperties door = hooke::solid_box(12, {1, 0, 2}, {0.5, 0, 1});
  CHECK_THAT(door.moment_about({}, {0, 0, 1}), WithinRel(12.0 / 3, 1e-15));  // m w²/3
  CHECK_THAT(door.moment_about({0, 0, 1e9}, {0, 0, -1e-200}), WithinRel(12.0 / 3, 1e-15));
  // About a diagonal: m w² h²/(6 (w² + h²)).
  CHECK_THAT(door.moment_about({}, {1, 0, 2}), WithinRel(1.6, 1e-14));
  const Eigen::Vector3d axis = Eigen::Vector3d(2, -1, 2) / 3;
  CHECK_THAT(door.moment_about({3, 1, -2}, {2, -1, 2}),
             WithinRel(axis.dot(door.inertia_about({3, 1, -2}) * axis), 1e-14));
  CHECK_THAT(support::refusal([&] { return door.moment_about({}, {}); }),
             ContainsSubstring("[direction]"));
}
