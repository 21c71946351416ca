#include <hooke/core/dual.hpp>
#include <hooke/geometry/rigid_body.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

TEST_CASE("a rigid body obeys the laws of momentum and energy", "[geometry]") {
  using D = hooke::Dual<>;
  using hooke::Vec3;
  constexpr hooke::BodyViews at(1);
  using State = hooke::Vector<double, at.end()>;
  const hooke::MassProperties box = hooke::solid_box(12, {1, 2, 4});
  const hooke::RigidBody body(box);
  const Vec3<> velocity{1, -2, 3}, omega{0.5, 2, -1};
  const hooke::Wrench<> load{{3, 1, -4}, {-2, 7, 5}};
  State y = State::Zero(), dy = State::Zero();
  at.attitude.write(y, hooke::Quat<>{});
  at.displace(y, Vec3<>{1, 2, 3}, Vec3<>{0.3, -0.8, 1.1});
  at.velocity.write(y, velocity);
  at.angular_velocity.write(y, omega);
  body.coast(at, y, dy);
  body.push(at, y, load, 1, dy);
  CHECK(norm(at.position(dy) - velocity) == 0);
  CHECK(norm(12 * at.velocity(dy) - load.force) < 1e-14);

  hooke::Vector<D, at.end()> moving;
  for (hooke::Index i = 0; i < at.end(); ++i) moving[i] = D(y[i], {dy[i]});
  const Vec3<D> momentum =
      rotate(at.attitude(moving), scaled(Vec3<D>{20, 17, 5}, at.angular_velocity(moving)));
  for (int i = 0; i < 3; ++i) CHECK_THAT(momentum[i].slope[0], WithinAbs(load.torque[i], 1e-12));
  const Vec3<> spin = rotate(at.attitude(y), omega);
  const D energy = hooke::RigidBody<D>(box).kinetic_energy(at, moving);
  CHECK_THAT(energy.slope[0], WithinAbs(dot(load.force, velocity) + dot(load.torque, spin), 1e-12));

  hooke::BandMatrix mass(7, 2);
  body.write_mass(at.attitude(y), 1, mass);
  const Eigen::VectorXd rates{{0, velocity.x, velocity.y, velocity.z, spin.x, spin.y, spin.z}};
  CHECK_THAT(rates.dot((mass * rates).col(0)) / 2, WithinRel(energy.value, 1e-14));
}

TEST_CASE("a rigid body needs mass, and a symmetric inertia about every axis", "[geometry]") {
  hooke::MassProperties skew = hooke::solid_box(1, {1, 1, 1}) + hooke::point_mass(1, {1, 1, 0});
  skew.inertia(0, 1) = 0;
  CHECK_THROWS_AS(hooke::RigidBody(skew), hooke::BadInput);
  CHECK_THROWS_AS(hooke::RigidBody(hooke::point_mass(1)), hooke::BadInput);
}

TEST_CASE("principal axes give the tensor back to rounding, even with equal moments",
          "[geometry]") {
  support::Random random(5);
  const auto tensor = [](const hooke::Vec3<>& moments, const hooke::Quat<>& turn) {
    Eigen::Matrix3d axes;
    axes << turn.x_axis().eigen(), turn.y_axis().eigen(), turn.z_axis().eigen();
    return Eigen::Matrix3d(axes * moments.eigen().asDiagonal() * axes.transpose());
  };
  for (const hooke::Vec3<> moments :
       {hooke::Vec3<>{3, 1, 2}, {1, 1, 0}, {1, 1 + 1e-9, 2}, {1, 1, 1}}) {
    for (int i = 0; i < 50; ++i) {
      const hooke::Vec3<> by = random.vec3(2);
      const Eigen::Matrix3d inertia = tensor(moments, rotation(by));
      const hooke::detail::PrincipalAxes found(inertia);
      CHECK((tensor(found.moments, found.turn) - inertia).norm() < 1e-14);
    }
    CHECK(hooke::detail::PrincipalAxes(tensor(moments, {})).turn.w == 1);
  }
}
