#pragma once

/// \file
/// The phone as a point on a linear spring that only pulls:
///
///     (M + m_s/3) x″ = −k max(|x| − L₀, 0) x/|x| − (M + m_s/2) g Z + damping,
///
/// where L₀ is the spring's free length, the cord, and the height of the eyebolt above the point.

#include <hooke/core/gather.hpp>
#include <hooke/elements/cord.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/load.hpp>

namespace hooke::phone {

namespace detail {

template <class T>
struct PointConstants {
  SlackSpring<T> line;
  Drag<T> radial, transverse;
  T mass, inverse_mass, weight, eye, rest_potential;
};

}  // namespace detail

/// The phone as a point. `PointModel` is this over doubles.
template <Scalar T>
class BasicPointModel {
  static constexpr View<Vec3> position{0};
  static constexpr View<Vec3> velocity{position.end()};

 public:
  using State = Vector<T, detail::Tallies(velocity.end()).end()>;
  static constexpr bool is_point = true;

  /// \throws BadInput, or NoAnswer if a given wire cannot carry the load.
  explicit BasicPointModel(const Rig& rig)
      : damped_(validated(rig).damping != Damping::none), spring_(ideal_spring_of(rig)) {
    const double load = load_of(rig).mass;
    const double eye = detail::eyebolt_height(rig);
    c_ = {{T(spring_.free_length + rig.cord_length + eye), T(spring_.stiffness)},
          detail::drag<T>(rig, rig.c_radial, rig.d_radial),
          detail::drag<T>(rig, rig.c_transverse, rig.d_transverse),
          T(load + spring_.mass / 3),
          T(1 / (load + spring_.mass / 3)),
          T((load + spring_.mass / 2) * rig.gravity),
          T(eye),
          T(0)};
    c_.rest_potential = potential(rest_guess());
  }

  /// One model in each lane.
  explicit BasicPointModel(std::span<const BasicPointModel<double>* const> models)
    requires(!std::same_as<T, double>)
      : damped_(models[0]->damped_), c_(gather<T>(models, &BasicPointModel<double>::c_)) {}
  [[nodiscard]] bool shares_lanes_with(const BasicPointModel& other) const {
    return damped_ == other.damped_;
  }

  void derivative(const State& y, State& dy) const {
    position.write(dy, velocity(y));
    velocity.write(dy, Vec3<T>{});
    tallies().clear(dy);
    damped_ ? push<Forces::all>(y, T(1), dy) : push<Forces::conservative>(y, T(1), dy);
  }

  static void drift(State& y, const T& h) { position.add(y, h * velocity(y)); }
  HOOKE_FLATTEN void kick(State& y, const T& h) const { push<Forces::conservative>(y, h, y); }
  [[nodiscard]] bool is_damped() const { return damped_; }
  void damp(const State& y, const T& h, State& out) const { push<Forces::damping>(y, h, out); }

  /// Above rest, J.
  [[nodiscard]] T energy(const State& y) const {
    return c_.mass * squared_norm(velocity(y)) / 2 + (potential(y) - c_.rest_potential);
  }

  [[nodiscard]] T dissipated(const State& y) const { return tallies().dissipated(y); }
  [[nodiscard]] T energy_noise() const { return T(1e-13) * c_.weight * -position(rest_guess()).z; }

  /// Falls through zero where the line goes slack.
  [[nodiscard]] T margin(const State& y) const {
    return squared_norm(position(y)) - square(c_.line.natural_length);
  }

  static void path(const State& y, Vector<double>& out) { detail::centre_path(position, y, out); }

  /// \cond
  /// Adds to `out` what a shaken hook does in time `h`, as seen from that hook.
  detail::HookPower shake(const State& y, const detail::Hook& hook, double h, State& out) const {
    detail::HookPower power;
    const Vec3<> drag =
        detail::drag_of_still_air(c_.transverse, position(y), velocity(y), hook, power);
    const Vec3<> force = c_.weight * hook.per_weight();
    power.supplied += dot(force, velocity(y));
    velocity.add(out, (h * c_.inverse_mass) * (force + drag));
    return power;
  }
  /// \endcond

  [[nodiscard]] PhaseSpace phase_space() const {
    PhaseSpace::Part point;
    point.add(position, -position(rest_guess()).z);
    point.add(velocity, -position(rest_guess()).z, true);
    return {{point}};
  }

  // The coordinates are x, y and z.
  static Index coordinates() { return 3; }

  [[nodiscard]] State rest_guess() const {
    State y = State::Zero();
    position.write(y, Vec3<T>{0, 0, -c_.line.natural_length - c_.weight / c_.line.stiffness});
    return y;
  }

  template <class S>
  [[nodiscard]] auto displaced(const State& y, const Vector<S>& move) const {
    Vector<S, State::SizeAtCompileTime> moved = y.template cast<S>();
    position.add(moved, position(move));
    return moved;
  }

  template <class S, int Size>
  [[nodiscard]] S potential(const Vector<S, Size>& y) const {
    return c_.line.energy(norm(position(y))) + c_.weight * position(y).z;
  }

  template <class S, int Size>
  [[nodiscard]] Vector<S> gradient(const Vector<S, Size>& y) const {
    Vector<S> result(3);
    position.write(result, plus_force({}, S(-1), position(y)));
    return result;
  }

  [[nodiscard]] Eigen::Matrix3d mass_matrix(const State& /*y*/) const {
    return c_.mass * Eigen::Matrix3d::Identity();
  }

  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y = State::Zero();
    position.write(y, motion.position.as<T>());
    velocity.write(y, motion.velocity.as<T>());
    return y;
  }

  /// The point is given the attitude of its line, so that it has sensor readings too.
  template <class S, int Size>
  [[nodiscard]] Motion<S> motion(const Vector<S, Size>& y) const {
    const S distance = norm(position(y));
    const Vec3<S> up = -position(y) / distance;
    const Vec3<S> swing = cross(velocity(y), up) / distance;
    const auto overhead = 1 + up.z < S(1e-12);  // where any half turn is a shortest one
    const Quat<S> attitude =
        shortest_rotation(Vec3<S>{0, 0, 1}, Vec3<S>{select(overhead, S(1e-6), up.x), up.y, up.z}) *
        rest_attitude.as<S>();
    const S twist = select(overhead, S(0), -swing.z / (1 + up.z));
    return {position(y),
            velocity(y),
            attitude,
            rotate(conjugate(attitude), swing + twist * up),
            position(y) + S(c_.eye) * up,
            distance - c_.eye,
            -dot(up, velocity(y))};
  }

  [[nodiscard]] bool is_slack(const State& y) const {
    return !(c_.line.tension(norm(position(y))) > 0);
  }

  static constexpr detail::Tallies tallies() { return detail::Tallies(velocity.end()); }

  [[nodiscard]] const IdealSpring& ideal_spring() const { return spring_; }

 private:
  /// sum + scale × (the conservative force at x), with little left to do after the square root.
  template <class S>
  [[nodiscard]] Vec3<S> plus_force(Vec3<S> sum, const S& scale, const Vec3<S>& x) const {
    const auto [distance, inverse] = root_and_inverse(squared_norm(x));
    sum.z -= scale * c_.weight;
    return sum - c_.line.tension(distance) * (inverse * (scale * x));
  }

  /// Adds to `out` what the forces at `y` do in time `h`.
  template <Forces Which>
  HOOKE_FLATTEN void push(const State& y, const T& h, State& out) const {
    const Vec3<T> x = position(y);
    T power = 0;
    if constexpr (Which != Forces::conservative) {
      const Vec3<T> outwards = normalised(x);
      const T rate = dot(outwards, velocity(y));
      const Vec3<T> drag =
          c_.radial.force(rate) * outwards + c_.transverse.force(velocity(y) - rate * outwards);
      power = -dot(drag, velocity(y));
      velocity.add(out, (h * c_.inverse_mass) * drag);
    }
    if constexpr (Which != Forces::damping) {
      velocity.write(out, plus_force(velocity(out), h * c_.inverse_mass, x));
    }
    tallies().template add<Which>(out, h, power, squared_norm(x) - square(c_.line.natural_length));
  }

  template <Scalar>
  friend class BasicPointModel;

  bool damped_;
  IdealSpring spring_;
  detail::PointConstants<T> c_;
};

using PointModel = BasicPointModel<double>;

}  // namespace hooke::phone
