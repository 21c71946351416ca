#pragma once

// The rigid phone model, put together from the library's parts.

#include <hooke/elements/cord.hpp>
#include <hooke/geometry/rigid_body.hpp>

struct PhoneFromParts {
  using State = hooke::Vector<double, 13>;
  using Vec3 = hooke::Vec3<>;
  static constexpr hooke::BodyViews at{0};  // position, velocity, attitude, angular velocity

  static constexpr double gravity = 9.767, spring_mass = 0.0063;
  hooke::SlackSpring<> spring{.natural_length = 0.19, .stiffness = 18.95};
  hooke::MassProperties phone = hooke::solid_box(0.177, {0.0715, 0.1496, 0.00795});
  Vec3 eyebolt{0, 0.1496 / 2, 0};  // phone axes

  // A third of the spring moves with the eyebolt, and half of it hangs there.
  hooke::MassProperties whole = phone + hooke::point_mass(spring_mass / 3, eyebolt);
  hooke::RigidBody<> body{whole};

  /// From the centre of mass of the whole to a point of the phone, in world axes.
  [[nodiscard]] Vec3 arm(const State& y, const Vec3& point) const {
    return rotate(at.attitude(y), point - whole.centre);
  }

  void derivative(const State& y, State& dy) const {
    const auto push = [&](const Vec3& point, const Vec3& force) {
      body.push(at, y, {force, cross(arm(y, point), force)}, 1, dy);
    };
    const Vec3 line = at.position(y) + arm(y, eyebolt);  // from the hook
    body.coast(at, y, dy);
    push(phone.centre, {0, 0, -phone.mass * gravity});
    push(eyebolt, {0, 0, -spring_mass / 2 * gravity});
    push(eyebolt, -spring.tension(norm(line)) * normalised(line));
  }

  static void project(State& y) { at.project(y); }

  /// At a standstill, with the phone's own centre at `centre`.
  [[nodiscard]] State held(const Vec3& centre, const hooke::Quat<>& attitude) const {
    State y = State::Zero();
    at.attitude.write(y, attitude);
    at.position.write(y, centre - arm(y, phone.centre));
    return y;
  }
};
