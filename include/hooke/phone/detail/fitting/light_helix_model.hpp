#pragma once

/// \file
/// A cheap likeness of the elastic model, with which a fit searches: the rigid phone on one uniform
/// Love helix. It has the same parameters, bounce, swing, rock and twist, but no waves in the
/// spring, so its step is twenty times as long.

#include <hooke/phone/calibration.hpp>
#include <hooke/phone/load.hpp>

namespace hooke::phone::detail {

template <Scalar T>
struct LightHelixModel {
  static constexpr BodyViews body{0};
  static constexpr Entry twist{body.end()};
  using State = Vector<T, twist.end()>;

  HungBody<T> phone;
  LoveHelix<T> helix;
  Drag<T> radial;
  T initial_tension, cord_length, twist_damping;
  T winding;  // the twist for each radian of yaw
  T held;     // 1 if both ends are locked, and otherwise 0
  T rest_depth, rest_twist;

  HOOKE_FLATTEN void derivative(const State& y, State& dy) const {
    const Vec3<T> eye = phone.eyebolt(body, y);
    const auto [reach, per_reach] = root_and_inverse(squared_norm(eye));
    const T length = reach - cord_length;
    const auto [force, couple] =
        helix.load(length, any(held > T(0)) ? twist(y) : helix.free_twist(length));
    const T outwards = radial.force(dot(eye, phone.eyebolt_velocity(body, y)) * per_reach) -
                       (force + initial_tension);
    const Vec3<T> up = body.attitude(y).y_axis();
    const Vec3<T> axis = (winding / (1 + up.z)) * (up + Vec3<T>{0, 0, 1});
    const T rate = dot(axis, rotate(body.attitude(y), body.angular_velocity(y)));
    T power = 0;
    const Wrench<T> load = phone.template wrench<Forces::all>(
        body, y, Wrench<T>{(outwards * per_reach) * eye, -(couple + twist_damping * rate) * axis},
        power);
    phone.body().coast(body, y, dy);
    phone.body().push(body, y, load, T(1), dy);
    twist.write(dy, rate);
  }

  static void project(State& y) { body.project(y); }

  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y;
    phone.place(body, motion, y);
    twist.write(y, rest_twist + winding * yaw_of(motion.attitude));
    return y;
  }

  [[nodiscard]] State rest_guess() const {
    return placed({.position = {0, 0, -rest_depth}, .attitude = rest_attitude});
  }

  template <class S, int Size>
  [[nodiscard]] Motion<S> motion(const Vector<S, Size>& y) const {
    return phone.motion(body, y);
  }
};

/// Whether the spring resists the phone's yaw.
inline bool holds_yaw(const Rig& rig) {
  return rig.top_twist == Twist::locked && rig.eye_twist == Twist::locked && rig.cord_length == 0;
}

inline LightHelixModel<double> light_helix_model(const Rig& rig, const Coil& coil) {
  const double third = coil.mass() / 3;
  const HungBody<double> phone(rig,
                               {third, coil.mass() / 2, third * square(rig.coil_diameter / 2)});
  const LoveHelix<> helix(coil);
  const auto excess = [&](double length) {
    return helix.free_force(length) + coil.initial_tension - phone.weight();
  };
  const double length = bisect(excess, 0, 0.999 * coil.wire_length()).x;
  if (abs(helix.free_twist(length)) > rig.segments * pi / 2 || length > 0.8 * coil.wire_length())
    throw NoAnswer("the load takes this spring too near the end of the elastic model");
  return {phone,
          helix,
          drag<double>(rig, rig.c_radial, rig.d_radial),
          coil.initial_tension,
          rig.cord_length,
          rig.damping != Damping::none && holds_yaw(rig) ? rig.c_twist : 0,
          rig.hand == Hand::right ? -1.0 : 1.0,
          holds_yaw(rig) ? 1.0 : 0.0,
          length + rig.cord_length + eyebolt_height(rig),
          helix.free_twist(length)};
}

}  // namespace hooke::phone::detail
