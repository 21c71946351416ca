#pragma once

/// \file
/// The rigid phone on one uniform Love helix. It has the elastic model's wire, and so its bounce,
/// swing, rock and twist, but no waves in the spring. A third of the spring's mass is welded on at
/// the eyebolt, and half of its weight hangs there. A cord is taken to stay taut and not to
/// stretch.

#include <hooke/core/gather.hpp>
#include <hooke/elements/love_helix.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/detail/rigid_phone.hpp>
#include <hooke/solve/bisection.hpp>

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
  T initial_tension, cord_length, twist_damping;
  T winding;  // the twist for each radian of yaw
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
      : coil_(coil), damped_(rig.damping != Damping::none), held_(detail::holds_yaw(rig)) {
    const double third = coil.mass() / 3;
    c_.phone = {rig, {third, coil.mass() / 2, third * square(rig.coil_diameter / 2)}};
    c_.helix = LoveHelix<T>(coil);
    c_.radial = detail::drag<T>(rig, rig.c_radial, rig.d_radial);
    c_.initial_tension = coil.initial_tension;
    c_.cord_length = rig.cord_length;
    c_.twist_damping = damped_ && held_ ? rig.c_twist : 0;
    c_.winding = rig.hand == Hand::right ? -1 : 1;
    const auto excess = [&](double length) {
      return c_.helix.free_force(length) + coil.initial_tension - c_.phone.weight();
    };
    const Root length = bisect(excess, 0, 0.99 * coil.wire_length());
    if (length.status != Status::converged) {
      throw NoAnswer(excess(0) > 0 ? "the load does not overcome the initial_tension, and the "
                                     "light model's coils never touch; use the elastic model"
                                   : "the load would pull the spring's wire straight; use a "
                                     "lighter load or a stiffer spring");
    }
    c_.rest_depth = length.x + rig.cord_length + detail::eyebolt_height(rig);
    c_.rest_twist = c_.helix.free_twist(length.x);
    c_.rest_potential = potential(rest_guess());
  }

  /// One model in each lane.
  explicit BasicLightModel(std::span<const BasicLightModel<double>* const> models)
    requires(!std::same_as<T, double>)
      : damped_(models[0]->damped_),
        held_(models[0]->held_),
        c_(gather<T>(models, &BasicLightModel<double>::c_)) {}
  [[nodiscard]] bool shares_lanes_with(const BasicLightModel& other) const {
    return damped_ == other.damped_ && held_ == other.held_;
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
    return strain_energy(y) + c_.phone.potential(body, y);
  }

  template <class S, int Size>
  [[nodiscard]] Vector<S> gradient(const Vector<S, Size>& y) const {
    Vector<S> result(6);
    S no_power = 0;
    c_.phone.write_gradient(body, y, at_eyebolt<Forces::conservative>(y, no_power), 0, result);
    return result;
  }

  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y = State::Zero();
    c_.phone.place(body, motion, y);
    wound.write(y, c_.rest_twist + c_.winding * detail::yaw_of(motion.attitude));
    return y;
  }

  static bool is_slack(const State& /*y*/) { return false; }

  [[nodiscard]] const Coil& coil() const { return coil_; }
  /// How far the load turns the spring's lower end about +Z, rad.
  [[nodiscard]] double static_yaw() const { return c_.winding * c_.rest_twist; }

  /// Of the coil, m.
  template <class S, int Size>
  [[nodiscard]] S length(const Vector<S, Size>& y) const {
    return norm(c_.phone.eyebolt(body, y)) - c_.cord_length;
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
  /// N
  [[nodiscard]] T tension(const State& y) const {
    return c_.helix.load(length(y), twist(y)).force + c_.initial_tension;
  }

 private:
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
  [[nodiscard]] Wrench<S> at_eyebolt(const Vector<S, Size>& y, S& power) const {
    const Vec3<S> eye = c_.phone.eyebolt(body, y);
    const auto [reach, per_reach] = root_and_inverse(squared_norm(eye));
    S pull = 0;
    S couple = 0;
    if constexpr (Which != Forces::damping) {
      const S coiled = reach - c_.cord_length;
      const auto love = c_.helix.load(coiled, held_ ? wound(y) : c_.helix.free_twist(coiled));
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
    return {(-pull * per_reach) * eye, -couple * twist_axis(y)};
  }

  /// Adds to `out` what the forces at `y` do in time `h`.
  template <Forces Which>
  HOOKE_FLATTEN void push(const State& y, const T& h, State& out) const {
    T power = 0;
    const Wrench<T> line = at_eyebolt<Which>(y, power);
    c_.phone.body().push(body, y, c_.phone.template wrench<Which>(body, y, line, power), h, out);
    if constexpr (Which != Forces::conservative) tallies().dissipated.add(out, h * power);
  }

  template <Scalar>
  friend class BasicLightModel;

  Coil coil_;
  bool damped_;
  bool held_;
  detail::LightConstants<T> c_{};
};

using LightModel = BasicLightModel<double>;

}  // namespace hooke::phone
