#include <Eigen/Cholesky>
#include <hooke/mobile/detail/hull.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "validation/mobiles.hpp"

using namespace hooke;
using namespace hooke::mobile;
using mobile::detail::AirLoad, mobile::detail::Draught, mobile::detail::Fluid, mobile::detail::Hull;

namespace {

constexpr Fluid hull_air;
constexpr Room calm_room{.air = Air::still};

/// In the object's own axes.
Hull hull_of(const Object& object, const Room& room = calm_room) {
  return {plan_of({validation::on_floss("piece", Piece{object})}, room), 0, {}, {}};
}

Wrench<> calm_wrench(const Hull& hull, const Vec3<>& velocity, const Vec3<>& spin = {}) {
  return hull.load(Draught(calm_room), 0, {}, {}, velocity, spin).wrench(velocity, spin);
}

/// Every object of the catalogue, and a drooping arm of every stock.
std::vector<Hull> catalogue_hulls() {
  std::vector<Hull> hulls;
  for (const auto& [name, object] : typical_catalogue().objects) hulls.push_back(hull_of(object));
  for (const auto& [name, stock] : typical_catalogue().stocks) {
    const Design design =
        validation::one_arm({.stock = stock, .length = 0.5}, validation::ball(0.01, 0.03),
                            validation::ball(0.03, 0.03));
    hulls.emplace_back(plan_of(design, calm_room), 0, Vec3<>{-0.1, 0, -0.01},
                       rotation<double>({0, 0.1, 0}));
  }
  return hulls;
}

/// The torque against a rod that turns about its middle, by the midpoint rule; N m.
double rod_torque(double diameter, double length, double rate) {
  const int cuts = 2000;
  const double dx = length / 2 / cuts;
  double torque = 0;
  for (int i = 0; i < cuts; ++i) {
    const double x = (i + 0.5) * dx;
    torque += 2 * hull_air.cylinder_drag(diameter, rate * x) * rate * x * x * dx;
  }
  return torque;
}

}  // namespace

TEST_CASE("hull: a sphere has its law's drag, Stokes's torque and half its air as added mass") {
  const double r = 0.02;
  const Hull hull = hull_of({.mass = 0.02, .diameter = 2 * r});
  const Vec3<> v{0.2, -0.1, 0.2};
  const Vec3<> w{1, 2, -3};
  const auto [force, torque] = calm_wrench(hull, v, w);
  CHECK(norm(force + hull_air.sphere_drag(2 * r, 0.3) * v) < 1e-13 * norm(force));
  CHECK(norm(torque + 8 * pi * hull_air.viscosity * r * r * r * w) < 1e-13 * norm(torque));
  for (int i = 0; i < 3; ++i)
    CHECK_THAT(hull.added_mass()[i], WithinRel(2 * pi / 3 * hull_air.density * r * r * r, 1e-13));
  CHECK(norm(hull.added_inertia()) == 0);
}

TEST_CASE("hull: a disc has the closed forms of creeping, potential and fast flow") {
  const double r = 0.05;
  const double mu = hull_air.viscosity;
  const double rho = hull_air.density;
  const Hull hull = hull_of({Shape::disc, 2e-3, 2 * r, 0, 2e-4});

  const double turning = 32.0 / 3 * mu * std::pow(r, 3);
  const AirLoad::Six creeping{32.0 / 3 * mu * r, 16 * mu * r, 32.0 / 3 * mu * r,
                              turning,           turning,     turning};
  const AirLoad rest = hull.load(Draught(calm_room), 0, {}, {}, {}, {});
  for (int i = 0; i < 6; ++i) CHECK_THAT(rest.damping(i, i), WithinRel(creeping[i], 1e-12));

  CHECK_THAT(hull.added_mass().y, WithinRel(8.0 / 3 * rho * std::pow(r, 3), 1e-13));
  CHECK_THAT(hull.added_inertia().x, WithinRel(16.0 / 45 * rho * std::pow(r, 5), 1e-13));
  CHECK(hull.added_mass().x + hull.added_mass().z + hull.added_inertia().y == 0);

  CHECK_THAT(-calm_wrench(hull, {0, 1, 0}).force.y,
             WithinRel(1.17 / 2 * rho * pi * r * r + 16 * mu * r, 1e-12));
  // Over the disc, ∫ |x|³ dA = 8 r⁵/15, whichever diameter it turns about.
  for (const double angle : {0.0, 0.2, pi / 8, pi / 4}) {
    const Vec3<> axis{cos(angle), 0, sin(angle)};
    CHECK_THAT(-dot(axis, calm_wrench(hull, {}, 10.0 * axis).torque),
               WithinRel(1.17 / 2 * rho * 100 * 8 / 15 * std::pow(r, 5) + 10 * turning, 0.01));
  }
}

TEST_CASE("hull: a plate has pressure drag face on, and friction on both sides edge on") {
  const double a = 0.15;
  const double b = 0.1;
  const double rho = hull_air.density;
  const Hull hull = hull_of({Shape::plate, 5e-3, 0, 0, 3e-4, a, b});
  const AirLoad rest = hull.load(Draught(calm_room), 0, {}, {}, {}, {});
  CHECK_THAT(-calm_wrench(hull, {0, 1, 0}).force.y - rest.damping(1, 1),
             WithinRel(1.17 / 2 * rho * a * b, 1e-12));
  CHECK_THAT(-calm_wrench(hull, {1, 0, 0}).force.x - rest.damping(0, 0),
             WithinRel(1.328 / sqrt(hull_air.reynolds(sqrt(a * b), 1)) * rho * a * b, 1e-12));
  CHECK_THAT(-calm_wrench(hull, {}, {0, 0, 1}).torque.z - rest.damping(5, 5),
             WithinRel(1.17 / 2 * rho * b * std::pow(a, 4) / 32, 1e-12));
}

TEST_CASE("hull: a long plate carries the air of a strip") {
  const double half = 0.005;
  const Hull hull = hull_of({Shape::plate, 0.1, 0, 0, 1e-4, 2 * half, 10});
  const double strip = pi * hull_air.density * square(half) * 10;
  CHECK_THAT(hull.added_mass().y, WithinRel(strip, 1e-3));
  CHECK_THAT(hull.added_inertia().z, WithinRel(strip * square(half) / 8, 3e-3));
  CHECK_THAT(hull.added_inertia().x, WithinRel(strip * 100 / 12, 3e-3));
}

TEST_CASE("hull: a rod's drag, damping and added mass are its section's, along its length") {
  const double d = 3e-3;
  const double length = 0.6;
  const Hull hull = hull_of({Shape::rod, 7e-3, d, 0, 0, 0, length});
  const double carried = hull_air.density * pi / 4 * d * d * length;
  CHECK_THAT(hull.added_mass().x, WithinRel(carried, 1e-12));
  CHECK_THAT(hull.added_inertia().y, WithinRel(carried * square(length) / 12, 1e-12));
  CHECK_THAT(-calm_wrench(hull, {}, {0, 0, 1}).torque.z,
             WithinRel(pi * hull_air.viscosity * d * d * length, 1e-12));
  // The ends add less than a hundredth.
  CHECK_THAT(-calm_wrench(hull, {1, 0, 0}).force.x,
             WithinRel(hull_air.cylinder_drag(d, 1) * length, 0.01));
  for (const double rate : {0.01, 1.0, 10.0}) {
    CHECK_THAT(-calm_wrench(hull, {}, {rate, 0, 0}).torque.x,
               WithinRel(rod_torque(d, length, rate), 1e-3));
  }
}

TEST_CASE("hull: a stiff arm is damped as the rod that it is cut from") {
  const Stock stiff{
      .diameter = 3e-3, .density = 1500, .young_modulus = 1e16, .allowed_stress = 1e9};
  const Piece piece = validation::ball(0.01, 0.03);
  const Design design = validation::one_arm({.stock = stiff, .length = 0.6}, piece, piece);
  const Hull hull(plan_of(design, calm_room), 0, {}, {});
  CHECK_THAT(-calm_wrench(hull, {}, {0, 0, 1}).torque.z, WithinRel(rod_torque(3e-3, 0.6, 1), 1e-3));
}

TEST_CASE("hull: still air never adds energy, even as the velocity leaves that of a frozen load") {
  support::Random random(4);
  const Draught calm(calm_room);
  for (const Hull& hull : catalogue_hulls()) {
    for (int i = 0; i < 20; ++i) {
      const double size = std::pow(10.0, random.between(-6, 1));
      const Vec3<> v = random.vec3(size);
      const Vec3<> w = random.vec3(30 * size);
      const AirLoad load = hull.load(calm, 0, {}, rotation(random.vec3(2)), v, w);
      const auto [force, torque] = load.wrench(v, w);
      REQUIRE(dot(force, v) + dot(torque, w) < 0);
      REQUIRE(load.bias.isZero(0));
      REQUIRE(load.damping.isApprox(load.damping.transpose(), 1e-14));
      REQUIRE(load.damping.llt().info() == Eigen::Success);
    }
  }
}

TEST_CASE("hull: a steady wind acts as the opposite motion through still air") {
  support::Random random(5);
  const Draught steady({.draught = 0.4, .intensity = 0});
  for (const Hull& hull : catalogue_hulls()) {
    const Quat<> attitude = rotation(random.vec3(2));
    const Vec3<> wind = rotate(conjugate(attitude), Vec3<>{0.4, 0, 0});
    const Vec3<> v = random.vec3(0.3);
    const Vec3<> w = random.vec3(3);
    const auto carried = [&](const Vec3<>& a) { return scaled(hull.added_mass(), a); };
    // The load, with Kirchhoff's terms for the air carried at a constant velocity in the world.
    const auto whole = [&](const Wrench<>& load, const Vec3<>& u) {
      return Wrench<>{load.force + carried(cross(w, u)) - cross(w, carried(u)),
                      load.torque + cross(carried(u), u)};
    };
    const Wrench<> blown = whole(hull.load(steady, 1, {}, attitude, v, w).wrench(v, w), v);
    const Wrench<> moved = whole(calm_wrench(hull, v - wind, w), v - wind);
    CHECK(norm(blown.force - moved.force) < 1e-11 * norm(moved.force));
    CHECK(norm(blown.torque - moved.torque) < 1e-11 * norm(moved.torque));
  }
}

TEST_CASE("hull: a sphere that drifts with a gust feels only the air's acceleration") {
  const Object ball{.mass = 0.02, .diameter = 0.04};
  const Draught gusty({});
  const Vec3<> v = gusty.velocity({1, 2, 3}, 4);
  const Vec3<> force = hull_of(ball).load(gusty, 4, {1, 2, 3}, {}, v, {}).wrench(v, {}).force;
  const Vec3<> expected = 1.5 * hull_air.density * volume(ball) * gusty.acceleration({1, 2, 3}, 4);
  CHECK(norm(force - expected) < 1e-11 * norm(expected));
}

TEST_CASE("hull: the load does not depend on which axes the body is given") {
  const Quat<> axes{0.5, 0.5, 0.5, 0.5};
  const Quat<> attitude = rotation<double>({0.3, -1, 0.5});
  const Draught gusty({});
  const Vec3<> v{0.1, 0.2, -0.1};
  const Vec3<> w{1, -2, 3};
  const auto turned = [&](const Vec3<>& a) { return rotate(conjugate(axes), a); };
  for (const auto& [name, object] : typical_catalogue().objects) {
    CAPTURE(name);
    const Hull other(plan_of({validation::on_floss("piece", Piece{object})}), 0, {}, axes);
    const Wrench<> own = hull_of(object).load(gusty, 1, {}, attitude, v, w).wrench(v, w);
    const Wrench<> found = other.load(gusty, 1, {}, attitude * axes, turned(v), turned(w))
                               .wrench(turned(v), turned(w));
    CHECK(norm(found.force - turned(own.force)) < 1e-11 * norm(own.force));
    CHECK(norm(found.torque - turned(own.torque)) < 1e-11 * norm(own.torque));
  }
}

TEST_CASE("hull: a vacuum does nothing") {
  const Room vacuum{.air = Air::vacuum};
  for (const auto& [name, object] : typical_catalogue().objects) {
    const Hull hull = hull_of(object, vacuum);
    const AirLoad load = hull.load(Draught(vacuum), 0, {}, {}, {1, 2, 3}, {4, 5, 6});
    CHECK(load.damping.isZero(0));
    CHECK(load.bias.isZero(0));
    CHECK(norm(hull.added_mass()) + norm(hull.added_inertia()) == 0);
  }
}
