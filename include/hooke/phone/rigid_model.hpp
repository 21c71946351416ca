#pragma once

/// \file
/// The phone as a rigid body. A linear spring that only pulls acts on a ball joint at the eyebolt,
/// where a third of the spring's mass is welded on and half of its weight hangs.

#include <hooke/core/gather.hpp>
#include <hooke/elements/cord.hpp>
#include <hooke/phone/calibration.hpp>
#include <hooke/phone/detail/rigid_phone.hpp>

namespace hooke::phone {

namespace detail {

template <class T>
struct RigidConstants {
  HungBody<T> phone;
  SlackSpring<T> line;
  Drag<T> radial;
  T rest_depth, rest_potential;
};

}  // namespace detail

/// The phone as a rigid body on an ideal spring. `RigidModel` is this over doubles.
template <Scalar T>
class BasicRigidModel : public detail::RigidPhone<BasicRigidModel<T>, T, BodyViews(0).end()> {
  using Base = detail::RigidPhone<BasicRigidModel, T, BodyViews(0).end()>;
  friend Base;
  using Base::body;

 public:
  using Base::rest_guess;
  using Base::tallies;
  using typename Base::State;

  /// \throws BadInput, or NoAnswer if a given wire cannot carry the load.
  explicit BasicRigidModel(const Rig& rig)
      : damped_(validated(rig).damping != Damping::none), spring_(ideal_spring_of(rig)) {
    c_.phone = {rig, {spring_.mass / 3, spring_.mass / 2}};
    c_.line = {T(spring_.free_length + rig.cord_length), T(spring_.stiffness)};
    c_.radial = detail::drag<T>(rig, rig.c_radial, rig.d_radial);
    c_.rest_depth = c_.line.natural_length + c_.phone.weight() / c_.line.stiffness +
                    T(detail::eyebolt_height(rig));
    c_.rest_potential = potential(rest_guess());
  }

  /// One model in each lane.
  explicit BasicRigidModel(std::span<const BasicRigidModel<double>* const> models)
    requires(!std::same_as<T, double>)
      : damped_(models[0]->damped_), c_(gather<T>(models, &BasicRigidModel<double>::c_)) {}
  [[nodiscard]] bool shares_lanes_with(const BasicRigidModel& other) const {
    return damped_ == other.damped_;
  }

  HOOKE_FLATTEN void derivative(const State& y, State& dy) const {
    c_.phone.body().coast(body, y, dy);
    tallies().clear(dy);
    damped_ ? push<Forces::all>(y, T(1), dy) : push<Forces::conservative>(y, T(1), dy);
  }

  HOOKE_FLATTEN void drift(State& y, const T& h) const { c_.phone.body().drift(body, y, h); }
  HOOKE_FLATTEN void kick(State& y, const T& h) const { push<Forces::conservative>(y, h, y); }
  void damp(const State& y, const T& h, State& out) const { push<Forces::damping>(y, h, out); }

  /// Above rest, J.
  [[nodiscard]] T energy(const State& y) const {
    return c_.phone.body().kinetic_energy(body, y) + (potential(y) - c_.rest_potential);
  }

  [[nodiscard]] T energy_noise() const { return T(1e-13) * c_.phone.weight() * c_.rest_depth; }

  /// Falls through zero where the line goes slack.
  [[nodiscard]] T margin(const State& y) const {
    return squared_norm(c_.phone.eyebolt(body, y)) - square(c_.line.natural_length);
  }

  [[nodiscard]] PhaseSpace phase_space() const {
    return {{detail::body_part(body, c_.rest_depth)}};
  }

  template <class S>
  [[nodiscard]] auto displaced(const State& y, const Vector<S>& move) const {
    Vector<S, State::SizeAtCompileTime> moved = y.template cast<S>();
    body.displace(moved, View<Vec3>{0}(move), View<Vec3>{3}(move));
    return moved;
  }

  template <class S, int Size>
  [[nodiscard]] S potential(const Vector<S, Size>& y) const {
    return c_.line.energy(norm(c_.phone.eyebolt(body, y))) + c_.phone.potential(body, y);
  }

  template <class S, int Size>
  [[nodiscard]] Vector<S> gradient(const Vector<S, Size>& y) const {
    const Vec3<S> eye = c_.phone.eyebolt(body, y);
    const S reach = norm(eye);
    Vector<S> result(6);
    c_.phone.write_gradient(body, y, Wrench<S>{(-c_.line.tension(reach) / reach) * eye}, 0, result);
    return result;
  }

  [[nodiscard]] State placed(const Motion<>& motion) const {
    State y = State::Zero();
    c_.phone.place(body, motion, y);
    return y;
  }

  [[nodiscard]] bool is_slack(const State& y) const {
    return !(c_.line.tension(norm(c_.phone.eyebolt(body, y))) > 0);
  }

  [[nodiscard]] const IdealSpring& ideal_spring() const { return spring_; }

 private:
  /// Adds to `out` what the forces at `y` do in time `h`.
  template <Forces Which>
  HOOKE_FLATTEN void push(const State& y, const T& h, State& out) const {
    const Vec3<T> eye = c_.phone.eyebolt(body, y);
    const auto [reach, per_reach] = root_and_inverse(squared_norm(eye));
    const T tension = c_.line.tension(reach);
    T outwards = Which == Forces::damping ? T(0) : -tension;
    T power = 0;
    if constexpr (Which != Forces::conservative) {
      const T rate = dot(eye, c_.phone.eyebolt_velocity(body, y)) * per_reach;
      const T drag = c_.radial.force(rate);
      outwards += drag;
      power = -drag * rate;
    }
    const Wrench<T> load =
        c_.phone.template wrench<Which>(body, y, Wrench<T>{(outwards * per_reach) * eye}, power);
    c_.phone.body().push(body, y, load, h, out);
    tallies().template add<Which>(out, h, power, tension);
  }

  template <Scalar>
  friend class BasicRigidModel;

  bool damped_;
  IdealSpring spring_;
  detail::RigidConstants<T> c_{};
};

using RigidModel = BasicRigidModel<double>;

}  // namespace hooke::phone
