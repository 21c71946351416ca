#pragma once

/// \file
/// The rigid phone on one uniform Love helix. It has the elastic model's wire, and so its bounce,
/// swing, rock and twist, but no waves in the spring. A third of the spring's mass is welded on at
/// the eyebolt, and half of its weight hangs there. A cord is in series with the helix, and
/// stretches and goes slack as the elastic model's does.

#include <hooke/core/gather.hpp>
#include <hooke/elements/cord.hpp>
#include <hooke/elements/love_helix.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/detail/rigid_phone.hpp>

namespace hooke::phone {
namespace detail {

/// Whether the spring resists the phone's yaw.
inline bool holds_yaw(const Rig& rig) {
  return rig.top_twist == Twist::locked && rig.eye_twist == Twist::locked && rig.cord_length == 0;
}

template <class T>
struct LightConstants {
  HungBody<T> phone;
  LoveHelix<T> helix;
  Drag<T> radial;
  Cord<T> cord;
  T initial_tension, twist_damping;
  T own_weight;              // half the spring's, which a cord does not carry
  T swing_gain;              // J, for each unit of 1 − cos θ of the line
  T rest_length, rest_rate;  // of the helix
  T winding;                 // the twist for each radian of yaw
  T rest_depth, rest_twist, rest_potential;
};

}  // namespace detail

/// The phone on a helix with no waves. `LightModel` is this over doubles.
template <Scalar T>
class BasicLightModel : public detail::RigidPhone<BasicLightModel<T>, T, BodyViews(0).end() + 1> {
  using Base = detail::RigidPhone<BasicLightModel, T, BodyViews(0).end() + 1>;
  friend Base;
  using Base::body;
  static constexpr Entry wound{body.end()};  // rad, the twist if both ends hold it

 public:
  using Base::rest_guess;
  using Base::tallies;
  using typename Base::State;

  /// \throws BadInput, or NoAnswer if there is no such spring or it cannot carry the load.
  explicit BasicLightModel(const Rig& rig) : BasicLightModel(rig, coil_of(rig)) {}

  /// For a rig whose `coil_of` is known already.
  BasicLightModel(const Rig& rig, const Coil& coil)
      : coil_(coil),
        damped_(rig.damping != Damping::none),
        held_(detail::holds_yaw(rig)),
        has_cord_(rig.cord_length > 0) {
    const double load = load_of(rig).mass * rig.gravity;
    const double half = coil.mass() / 2;
    const double length = detail::length_under(coil, load + half * rig.gravity);
    const double rate = LoveHelix<>(coil).free_stiffness(length);
    const Cord<> cord{rig.cord_length};
    const double reach = length + (has_cord_ ? cord.length_under(load) : 0);
    const double depth = reach + detail::eyebolt_height(rig);
    // Above a cord, the spring's end makes only this share of the eyebolt's bounce.
    const double share = has_cord_ ? cord.stiffness / (cord.stiffness + rate) : 1;
    const double third = coil.mass() / 3 * square(share);
    c_.phone = {rig, {third, half, third * square(rig.coil_diameter / 2)}};
    c_.helix = LoveHelix<T>(coil);
    c_.radial = detail::drag<T>(rig, rig.c_radial, rig.d_radial);
    c_.cord = {rig.cord_length};
    c_.initial_tension = coil.initial_tension;
    c_.twist_damping = damped_ && held_ ? rig.c_twist : 0;
    c_.own_weight = half * rig.gravity;
    // It also swings on a shorter arm than the eyebolt. This takes away the weight that it does not
    // lift, and makes up, at the swing's frequency, for the inertia that it does not have.
    c_.swing_gain =
        rig.gravity * (half * (length - reach) +
                       (third * square(reach) - coil.mass() / 3 * square(length)) / depth);
    c_.winding = rig.hand == Hand::right ? -1 : 1;
    c_.rest_length = length;
    c_.rest_rate = rate;
    c_.rest_depth = depth;
    c_.rest_twist = c_.helix.free_twist(length);
    c_.rest_potential = potential(rest_guess());
  }

  /// One model in each lane.
  explicit BasicLightModel(std::span<const BasicLightModel<double>* const> models)
    requires(!std::same_as<T, double>)
      : damped_(models[0]->damped_),
        held_(models[0]->held_),
        has_cord_(models[0]->has_cord_),
        c_(gather<T>(models, &BasicLightModel<double>::c_)) {}
  [[nodiscard]] bool shares_lanes_with(const BasicLightModel& other) const {
    return damped_ == other.damped_ && held_ == other.held_ && has_cord_ == other.has_cord_;
  }

  HOOKE_FLATTEN void derivative(const State& y, State& dy) const {
    c_.phone.body().coast(body, y, dy);
    wound.write(dy, twist_rate(y));
    tallies().clear(dy);
    damped_ ? push<Forces::all>(y, T(1), dy) : push<Forces::conservative>(y, T(1), dy);
  }

  void drift(State& y, const T& h) const {
    const Quat<T> before = body.attitude(y);
    c_.phone.body().drift(body, y, h);
    wind_from(before, y);
  }
  HOOKE_FLATTEN void kick(State& y, const T& h) const { push<Forces::conservative>(y, h, y); }
  void damp(const State& y, const T& h, State& out) const { push<Forces::damping>(y, h, out); }

  /// Above rest, J.
  [[nodiscard]] T energy(const State& y) const {
    return c_.phone.body().kinetic_energy(body, y) + (potential(y) - c_.rest_potential);
  }
  [[nodiscard]] T energy_noise() const {
    return T(1e-13) * (c_.phone.weight() * c_.rest_depth + abs(c_.rest_potential));
  }

  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
    if (length(y) > 0.995 * c_.helix.wire_length()) return "the spring's wire is pulled straight";
    if (body.attitude(y).y_axis().z < -0.98) return "the phone turns upside down";
    return std::nullopt;
  }

  [[nodiscard]] PhaseSpace phase_space() const {
    return {.parts = {detail::body_part(body, c_.rest_depth)},
            .complete = [model = *this](const Vector<double>& before, Vector<double>& moved) {
              model.wind_from(body.attitude(before), moved);
            }};
  }

  template <class S>
  [[nodiscard]] auto displaced(const State& y, const Vector<S>& move) const {
    Vector<S, State::SizeAtCompileTime> moved = y.template cast<S>();
    body.displace(moved, View<Vec3>{0}(move), View<Vec3>{3}(move));
    wind_from(body.attitude(y).template as<S>(), moved);
    return moved;
  }

  template <class S, int Size>
  [[nodiscard]] S potential(const Vector<S, Size>& y) const {
    const S without_cord = strain_energy(y) + c_.phone.potential(body, y);
    if (!has_cord_) return without_cord;
    const Vec3<S> eye = c_.phone.eyebolt(body, y);
    const S reach = norm(eye);
    const S cord = cord_span(reach);
    return without_cord + c_.cord.energy(cord) + c_.own_weight * cord +
           c_.swing_gain * (1 + eye.z / reach);
  }

  template <class S, int Size>
  [[nodiscard]] Vector<S> gradient(const Vector<S, Size>& y) const {
    Vector<S> result(6);
    S unread = 0;
    c_.phone.write_gradient(body, y, at_eyebolt<Forces::conservative>(y, unread, unread), 0,
                            result);
    return result;
  }

  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y = State::Zero();
    c_.phone.place(body, motion, y);
    wound.write(y, c_.rest_twist + c_.winding * detail::yaw_of(motion.attitude));
    return y;
  }

  [[nodiscard]] bool is_slack(const State& y) const { return has_cord_ && !(tension(y) > 0); }

  [[nodiscard]] const Coil& coil() const { return coil_; }
  /// How far the load turns the spring's lower end about +Z, rad.
  [[nodiscard]] double static_yaw() const { return c_.winding * c_.rest_twist; }

  /// Of the coil, m.
  template <class S, int Size>
  [[nodiscard]] S length(const Vector<S, Size>& y) const {
    const S reach = norm(c_.phone.eyebolt(body, y));
    return has_cord_ ? reach - cord_span(reach) : reach;
  }
  /// From no stress, and positive for winding up, rad.
  template <class S, int Size>
  [[nodiscard]] S twist(const Vector<S, Size>& y) const {
    return held_ ? wound(y) : c_.helix.free_twist(length(y));
  }
  /// J
  template <class S, int Size>
  [[nodiscard]] S strain_energy(const Vector<S, Size>& y) const {
    return c_.helix.energy(length(y), twist(y)) + c_.initial_tension * length(y);
  }
  /// N, in the cord if there is one
  [[nodiscard]] T tension(const State& y) const {
    if (has_cord_) return c_.cord.tension(cord_span(norm(c_.phone.eyebolt(body, y))));
    return c_.helix.load(length(y), twist(y)).force + c_.initial_tension;
  }

 private:
  /// The distance between the cord's ends, at which it balances the helix. Each round takes the
  /// helix as linear, and leaves of the error its change of rate over the stiffness of the two.
  template <class S>
  [[nodiscard]] S cord_span(const S& reach) const {
    S span = reach - c_.rest_length;
    for (int round = 0; round < 4; ++round) {
      const S pull = c_.helix.free_force(reach - span) + (c_.initial_tension - c_.own_weight) +
                     c_.rest_rate * (span - c_.cord.natural_length);
      span = c_.cord.natural_length + c_.cord.extension_against(pull, c_.rest_rate);
    }
    return span;
  }

  /// A small turn of the phone changes the twist by its product with this, in world axes.
  template <class S, int Size>
  [[nodiscard]] Vec3<S> twist_axis(const Vector<S, Size>& y) const {
    const Vec3<S> up = body.attitude(y).y_axis();
    return (c_.winding / (1 + up.z)) * (up + Vec3<S>{0, 0, 1});
  }

  template <class S, int Size>
  [[nodiscard]] S twist_rate(const Vector<S, Size>& y) const {
    const Quat<S> q = body.attitude(y);
    const Vec3<S> omega = body.angular_velocity(y);
    const Vec3<S> vertical = conjugate(q).z_axis();  // in the phone's axes
    return c_.winding * (omega.y + dot(vertical, omega)) / (1 + vertical.y);
  }

  /// Adds the change of yaw, which is less than a whole turn, since an earlier attitude.
  template <class S, int Size>
  void wind_from(const Quat<S>& before, Vector<S, Size>& y) const {
    const Quat<S> a = before * conjugate(rest_attitude).as<S>();
    const Quat<S> b = body.attitude(y) * conjugate(rest_attitude).as<S>();
    wound.add(y, 2 * c_.winding * atan2(a.w * b.z - a.z * b.w, a.w * b.w + a.z * b.z));
  }

  template <Forces Which, class S, int Size>
  [[nodiscard]] Wrench<S> at_eyebolt(const Vector<S, Size>& y, S& power, S& tension) const {
    const Vec3<S> eye = c_.phone.eyebolt(body, y);
    const auto [reach, per_reach] = root_and_inverse(squared_norm(eye));
    S pull = 0;
    S couple = 0;
    S sinking = 0;
    if (Which != Forces::damping && has_cord_) {
      tension = c_.cord.tension(cord_span(reach));
      sinking = c_.swing_gain * per_reach;
      pull = tension + c_.own_weight - sinking * eye.z * per_reach;
    } else if (Which != Forces::damping) {
      const auto love = c_.helix.load(reach, held_ ? wound(y) : c_.helix.free_twist(reach));
      pull = love.force + c_.initial_tension;
      couple = love.couple;
    }
    if constexpr (Which != Forces::conservative) {
      const S rate = dot(eye, c_.phone.eyebolt_velocity(body, y)) * per_reach;
      const S drag = -c_.radial.force(rate);
      const S turning = twist_rate(y);
      pull += drag;
      couple += c_.twist_damping * turning;
      power += drag * rate + c_.twist_damping * square(turning);
    }
    return {(-pull * per_reach) * eye - Vec3<S>{0, 0, sinking}, -couple * twist_axis(y)};
  }

  /// Adds to `out` what the forces at `y` do in time `h`.
  template <Forces Which>
  HOOKE_FLATTEN void push(const State& y, const T& h, State& out) const {
    T power = 0;
    T tension = 1;  // Only a cord goes slack.
    const Wrench<T> line = at_eyebolt<Which>(y, power, tension);
    c_.phone.body().push(body, y, c_.phone.template wrench<Which>(body, y, line, power), h, out);
    tallies().template add<Which>(out, h, power, tension);
  }

  template <Scalar>
  friend class BasicLightModel;

  Coil coil_;
  bool damped_;
  bool held_;
  bool has_cord_;
  detail::LightConstants<T> c_{};
};

using LightModel = BasicLightModel<double>;

}  // namespace hooke::phone
