#pragma once

/// \file
/// The rigid model in plain Eigen.

#include <algorithm>
#include <array>

#include "odeint/hung_phone.hpp"

namespace hooke::bench::odeint {

class RigidSystem {
 public:
  using State = std::array<double, body_size>;

  explicit RigidSystem(const Scenario& scenario)
      : phone_(scenario.rig, {scenario.rig.spring_mass / 3, scenario.rig.spring_mass / 2}),
        natural_length_(scenario.rig.spring_length),
        stiffness_(scenario.rig.spring_k) {}

  [[nodiscard]] State start(const Scenario& scenario) const {
    State y{};
    phone_.start(scenario.phone, BodyOut(y.data()));
    return y;
  }

  [[gnu::flatten]] void operator()(const State& y, State& dy, double /*time*/) const {
    const BodyIn body(y.data());
    const Matrix3d axes = body.attitude.toRotationMatrix();
    const Vector3d eye = phone_.eyebolt(body, axes);
    const double reach = eye.norm();
    const double tension = stiffness_ * std::max(reach - natural_length_, 0.0);
    phone_.write_rates(body, axes, (-tension / reach) * eye, Vector3d::Zero(), BodyOut(dy.data()));
  }

  [[gnu::flatten]] static void renormalise(State& y) { BodyOut(y.data()).attitude.normalize(); }

  [[nodiscard]] double energy(const State& y) const {
    const BodyIn body(y.data());
    const double reach = phone_.eyebolt(body, body.attitude.toRotationMatrix()).norm();
    return phone_.energy(body) + stiffness_ * square(std::max(reach - natural_length_, 0.0)) / 2;
  }

  [[nodiscard]] Vector3d centre(const State& y) const {
    return phone_.pose(BodyIn(y.data())).position;
  }

  [[nodiscard]] std::vector<double> outcome(const State& y) const {
    return landmarks(phone_.pose(BodyIn(y.data())));
  }

 private:
  HungPhone phone_;
  double natural_length_;
  double stiffness_;
};

}  // namespace hooke::bench::odeint
