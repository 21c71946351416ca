#pragma once

/// \file
/// What hangs on the spring, and the air around it.

#include <hooke/core/model.hpp>
#include <hooke/core/phase_space.hpp>
#include <hooke/elements/detail/stroke.hpp>
#include <hooke/elements/drag.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <hooke/phone/rig.hpp>
#include <hooke/phone/start.hpp>

namespace hooke::phone {

inline constexpr double nut_height = 0.0065;  ///< m
inline constexpr double nut_gap = 0.020;      ///< m, from the phone's edge to its stack of nuts

namespace detail {

/// The height of the eyebolt above the centre of mass, m.
constexpr double eyebolt_height(const Rig& rig) {
  return rig.phone_length / 2 + rig.attachment_offset;
}

/// The terms of the rig's damping law that act.
template <Scalar T>
Drag<T> drag(const Rig& rig, double linear, double quadratic) {
  const bool both = rig.damping == Damping::both;
  return {T(both || rig.damping == Damping::linear ? linear : 0),
          T(both || rig.damping == Damping::quadratic ? quadratic : 0)};
}

/// A run's accuracy speaks of the phone's centre.
template <class State>
void centre_path(const View<Vec3>& position, const State& y, Vector<double>& out) {
  out.resize(3);
  View<Vec3>{0}.write(out, position(y));
}

/// The part of `v` that is across `line`.
template <class T>
Vec3<T> across(const Vec3<T>& line, const Vec3<T>& v) {
  return v - (dot(line, v) / squared_norm(line)) * line;
}

/// How a shaken hook moves at a moment.
struct Hook {
  Vec3<> position;
  Vec3<> velocity;
  Vec3<> acceleration;
  double gravity = 0;

  Hook(const Rig& rig, double time) : gravity(rig.gravity) {
    const Stroke stroke = Stroke::sine(rig.drive_amplitude, rig.drive_frequency, time);
    const auto along = [&](DriveAxis which) { return rig.drive_axis == which ? 1.0 : 0.0; };
    const Vec3<> axis{along(DriveAxis::x), along(DriveAxis::y), along(DriveAxis::z)};
    position = stroke.travel * axis;
    velocity = stroke.rate * axis;
    acceleration = stroke.acceleration * axis;
  }

  /// The inertial force on each newton of weight.
  [[nodiscard]] Vec3<> per_weight() const { return -acceleration / gravity; }
};

/// What a shaken hook adds to the terms of the audit, W.
struct HookPower {
  double supplied = 0;
  double dissipated = 0;
};

/// What the drag across the spring gains because the air does not move with the hook.
inline Vec3<> drag_of_still_air(const Drag<>& drag, const Vec3<>& position, const Vec3<>& velocity,
                                const Hook& hook, HookPower& power) {
  const Vec3<> from_hook = across(position, velocity);
  const Vec3<> in_room = across(position, velocity + hook.velocity);
  const Vec3<> gain = drag.force(in_room) - drag.force(from_hook);
  power.dissipated = dot(drag.force(from_hook), from_hook) - dot(drag.force(in_room), in_room);
  power.supplied = dot(gain, velocity) + power.dissipated;
  return gain;
}

/// What a model keeps count of as it runs. The counts are part of the state, so they have the
/// integrator's accuracy and miss nothing between samples.
struct Tallies {
  Entry dissipated;  ///< J, taken by damping
  Entry slack_time;  ///< s, with no tension in the line
  Entry supplied;    ///< J, by a shaken hook

  constexpr explicit Tallies(Index first)
      : dissipated{first}, slack_time{first + 1}, supplied{first + 2} {}

  [[nodiscard]] constexpr Index end() const { return supplied.end(); }

  template <class State>
  void clear(State& y) const {
    dissipated.write(y, 0);
    slack_time.write(y, 0);
    supplied.write(y, 0);
  }

  /// Adds a time `h` at this power and tension.
  template <Forces Which, class State, class T>
  void add(State& out, const T& h, const T& power, const T& tension) const {
    if constexpr (Which != Forces::conservative) dissipated.add(out, h * power);
    if constexpr (Which != Forces::damping) slack_time.add(out, select(tension > T(0), T(0), h));
  }
};

}  // namespace detail

/// Phone, case, nuts and extra mass together, in phone axes about their centre of mass.
inline MassProperties load_of(const Rig& rig) {
  const Vec3<> phone{rig.phone_width, rig.phone_length, rig.phone_thickness};
  const Vec3<> case_margin{0.0052, 0.0052, 0.002};
  const double stack = rig.nuts_per_side * rig.nut_mass;
  const double arm = rig.phone_length / 2 + nut_gap + rig.nuts_per_side * nut_height / 2;
  return solid_box(rig.phone_mass, phone) + solid_box(rig.case_mass, phone + case_margin) +
         (point_mass(stack, {0, arm, 0}) + point_mass(stack, {0, -arm, 0})) +
         point_mass(rig.extra_mass);
}

namespace detail {

/// The part of the spring that is welded to the phone at the eyebolt. Its weight is its own number,
/// because a third of a light spring moves with the phone but half of it hangs there.
struct SpringShare {
  double mass = 0;           // kg
  double weighing_mass = 0;  // kg
  double spin_inertia = 0;   // kg m², about phone y
};

/// The phone as a rigid body under its weight, the drag of the air, and a load at its eyebolt.
template <Scalar T>
class HungBody {
 public:
  HungBody() = default;

  HungBody(const Rig& rig, const SpringShare& share)
      : transverse_(drag<T>(rig, rig.c_transverse, rig.d_transverse)),
        rotation_(drag<T>(rig, rig.c_rotation, rig.d_rotation)) {
    const MassProperties load = load_of(rig);
    MassProperties welded = point_mass(share.mass, {0, eyebolt_height(rig), 0});
    welded.inertia(1, 1) = share.spin_inertia;
    const MassProperties whole = load + welded;
    const double eye = eyebolt_height(rig) - whole.centre.y;
    body_ = PrincipalBody<T>(whole.mass, Vec3<>::from(whole.inertia.diagonal()));
    eye_ = T(eye);
    centre_ = T(-whole.centre.y);
    weight_ = T(rig.gravity * (load.mass + share.weighing_mass));
    weight_moment_ = T(rig.gravity * (share.weighing_mass * eye - load.mass * whole.centre.y));
  }

  [[nodiscard]] const PrincipalBody<T>& body() const { return body_; }
  [[nodiscard]] const T& weight() const { return weight_; }

  template <class State, class S = typename State::Scalar>
  [[nodiscard]] Vec3<S> eyebolt(const BodyViews& at, const State& y) const {
    return at.position(y) + S(eye_) * at.attitude(y).y_axis();
  }

  template <class State, class S = typename State::Scalar>
  [[nodiscard]] Vec3<S> eyebolt_velocity(const BodyViews& at, const State& y) const {
    return at.velocity(y) + S(eye_) * axis_rate(at, y);
  }

  template <class State, class S = typename State::Scalar>
  [[nodiscard]] S potential(const BodyViews& at, const State& y) const {
    return weight_ * at.position(y).z + weight_moment_ * at.attitude(y).y_axis().z;
  }

  /// The wrench about the body's own centre of mass. Adds what the air takes to `power`.
  template <Forces Which, class State, class S = typename State::Scalar>
  [[nodiscard]] Wrench<S> wrench(const BodyViews& at, const State& y, const Wrench<S>& at_eyebolt,
                                 S& power) const {
    const Quat<S> attitude = at.attitude(y);
    Wrench<S> total = at_eyebolt;
    Vec3<S> moment = S(eye_) * at_eyebolt.force;  // Every force acts on the y axis.
    if constexpr (Which != Forces::damping) {
      total.force.z -= weight_;
      moment.z -= weight_moment_;
    }
    if constexpr (Which != Forces::conservative) {
      const Vec3<S> velocity = across(at.position(y) + S(centre_) * attitude.y_axis(),
                                      at.velocity(y) + S(centre_) * axis_rate(at, y));
      const Vec3<S> omega = at.angular_velocity(y);
      const Vec3<S> force = transverse_.force(velocity);
      const Vec3<S> torque = rotation_.force(omega);
      total.force += force;
      moment += S(centre_) * force;
      total.torque += rotate(attitude, torque);
      power -= dot(force, velocity) + dot(torque, omega);
    }
    total.torque += cross(attitude.y_axis(), moment);
    return total;
  }

  /// Adds to `out` what a shaken hook does in time `h`, as seen from that hook.
  template <class State>
  HookPower shake(const BodyViews& at, const State& y, const Hook& hook, double h,
                  State& out) const {
    const Motion<> load = motion(at, y);
    HookPower power;
    const Vec3<> drag = drag_of_still_air(transverse_, load.position, load.velocity, hook, power);
    const Vec3<> force = weight_ * hook.per_weight();
    const Vec3<> moment = weight_moment_ * hook.per_weight();
    body_.push(at, y, {force + drag, cross(load.attitude.y_axis(), moment + centre_ * drag)}, h,
               out);
    power.supplied += dot(force, at.velocity(y)) + dot(moment, axis_rate(at, y));
    return power;
  }

  /// Writes the gradient of the potential along a shift and a turn, from coordinate `first`.
  template <class State, class S>
  void write_gradient(const BodyViews& at, const State& y, const Wrench<S>& at_eyebolt, Index first,
                      Vector<S>& gradient) const {
    S no_power = 0;
    const Wrench<S> load = wrench<Forces::conservative>(at, y, at_eyebolt, no_power);
    View<Vec3>{first}.write(gradient, -load.force);
    View<Vec3>{first + 3}.write(gradient, -load.torque);
  }

  template <class State, class S = typename State::Scalar>
  [[nodiscard]] Motion<S> motion(const BodyViews& at, const State& y) const {
    const Vec3<S> eye = eyebolt(at, y);
    const S reach = norm(eye);
    return {at.position(y) + S(centre_) * at.attitude(y).y_axis(),
            at.velocity(y) + S(centre_) * axis_rate(at, y),
            at.attitude(y),
            at.angular_velocity(y),
            eye,
            reach,
            dot(eye, eyebolt_velocity(at, y)) / reach};
  }

  /// Writes a position, a velocity, an attitude and an angular velocity.
  template <class State>
  void place(const BodyViews& at, const Motion<>& motion, State& y) const {
    at.attitude.write(y, motion.attitude);
    at.angular_velocity.write(y, motion.angular_velocity);
    at.position.write(y, motion.position - centre_ * motion.attitude.y_axis());
    at.velocity.write(y, motion.velocity - centre_ * axis_rate(at, y));
  }

 private:
  /// How fast the y axis moves.
  template <class State, class S = typename State::Scalar>
  static Vec3<S> axis_rate(const BodyViews& at, const State& y) {
    const Vec3<S> omega = at.angular_velocity(y);
    return omega.x * at.attitude(y).z_axis() - omega.z * at.attitude(y).x_axis();
  }

  PrincipalBody<T> body_;
  T eye_{};     // along y, from the centre of mass of the load and the spring's share
  T centre_{};  // of the load alone, likewise
  T weight_{};
  T weight_moment_{};
  Drag<T> transverse_;
  Drag<T> rotation_;
};

}  // namespace detail
}  // namespace hooke::phone
