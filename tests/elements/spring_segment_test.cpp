#include <hooke/core/lanes.hpp>
#include <hooke/elements/spring_segment.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace hooke;

namespace {

constexpr Coil segment_coil{.wire_diameter = 8e-4,
                            .turns = 22,
                            .coil_diameter = 0.022,
                            .free_length = 0.19,
                            .initial_tension = 0.3};

}  // namespace

TEST_CASE("a segment measures the bend and twist that were put in") {
  const double bend = GENERATE(0.0, 0.02, 0.12, 0.14, 2.5);
  const double twist = GENERATE(-5.5, -0.13, 0.0, 0.1, 3.5);
  Coil coil = segment_coil;
  coil.hand = GENERATE(Hand::right, Hand::left);
  const Quat<> below = rotation(Vec3<>{0.3, -0.2, 1});
  const Quat<> above =
      below * rotation(Vec3<>{0.6 * bend, 0.8 * bend, 0}) * rotation(Vec3<>{0, 0, twist});
  const auto strain = SpringSegment<>(coil, 12, 1e3)
                          .strain(Node<>::at({0, 0, 0.02}, above), Node<>::at({}, below), {});
  CHECK_THAT(strain.squared_bend, WithinAbs(bend * bend, 1e-13));
  CHECK_THAT(strain.twist, WithinAbs(coil.hand == Hand::right ? twist : -twist, 1e-13));
}

TEST_CASE("every force and torque of a segment is the gradient of its energy") {
  using D = Dual<double, 12>;
  const auto joints =
      GENERATE(SegmentJoints<>{}, SegmentJoints<>{1, 0, 1}, SegmentJoints<>{0, 1, 1},
               SegmentJoints<>{1, 0, 0}, SegmentJoints<>{0, 1, 0});
  support::Random random(7);
  int touching = 0;
  for (int draw = 0; draw < 200; ++draw) {
    Coil coil = segment_coil;
    coil.hand = random.chance(0.5) ? Hand::right : Hand::left;
    const SpringSegment<> segment(coil, 12, 1e3);
    const double size = random.chance(0.5) ? 0.05 : 1;  // inside the series, and beyond
    const Quat<> below = rotation(random.vec3(2));
    const Quat<> above =
        below * rotation(random.vec3(size)) * rotation(Vec3<>{0, 0, random.between(-4, 4) * size});
    const Vec3<> chord =
        rotate(below, Vec3<>{0, 0, random.chance(0.3) ? 5e-4 : 0.03} + random.vec3(5e-4));

    const auto moved = [](const Vec3<>& position, const Quat<>& attitude, std::size_t first) {
      const auto along = [](std::size_t i) {
        return Vec3<D>{D::variable(0, i), D::variable(0, i + 1), D::variable(0, i + 2)};
      };
      return Node<D>::at(position.as<D>() + along(first),
                         rotation(along(first + 3)) * attitude.as<D>());
    };
    const D energy = segment.energy(segment.strain(moved(chord, above, 0), moved({}, below, 6),
                                                   {joints.upper, joints.lower, joints.twists}));
    const auto load = segment.load(Node<>::at(chord, above), Node<>::at({}, below), joints);
    touching += load.overlap > 0 ? 1 : 0;
    std::size_t first = 0;
    for (const Vec3<>& analytic :
         {load.force, load.upper_torque, -load.force, -load.lower_torque}) {
      const Vec3<> exact{energy.slope.at(first), energy.slope.at(first + 1),
                         energy.slope.at(first + 2)};
      REQUIRE(norm(analytic - exact) <= 1e-10 * norm(exact) + 1e-15);
      first += 3;
    }
  }
  CHECK(touching > 20);
}

TEST_CASE("a segment's dashpots take the power that their forces do") {
  support::Random random(3);
  const SpringSegment<> segment(segment_coil, 12, 1e3, {0.01, 0.02}, 1e-5);
  Node<> a = Node<>::at({0.002, 0.001, 0.02}, rotation(random.vec3(0.3)));
  Node<> b = Node<>::at({}, rotation(random.vec3(0.3)));
  for (Vec3<>* rate : {&a.velocity, &b.velocity, &a.angular_velocity, &b.angular_velocity})
    *rate = random.vec3(1);
  const auto load = segment.load<Forces::damping>(a, b, {});
  CHECK(load.power > 0);
  CHECK_THAT(dot(load.force, a.velocity - b.velocity) + dot(load.upper_torque, a.angular_velocity) -
                 dot(load.lower_torque, b.angular_velocity),
             WithinRel(load.power, 1e-12));
  const Vec3<> sum = segment.load(a, b, {}).lower_torque + load.lower_torque;
  CHECK(norm(segment.load<Forces::all>(a, b, {}).lower_torque - sum) < 1e-15);
}
