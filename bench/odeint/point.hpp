#pragma once

/// \file
/// The point model in plain Eigen.

#include <algorithm>
#include <array>
#include <cmath>

#include "scenario.hpp"

namespace hooke::bench::odeint {

class PointSystem {
 public:
  using State = std::array<double, 6>;  ///< Position and velocity

  explicit PointSystem(const Scenario& scenario) {
    const phone::Rig& rig = scenario.rig;
    mass_ = rig.phone_mass + rig.spring_mass / 3;
    natural_length_ = rig.spring_length + rig.phone_length / 2;
    stiffness_per_mass_ = rig.spring_k / mass_;
    weight_per_mass_ = (rig.phone_mass + rig.spring_mass / 2) * rig.gravity / mass_;
  }

  static State start(const Scenario& scenario) {
    const Eigen::Vector3d& x = scenario.phone.position;
    return {x.x(), x.y(), x.z(), 0, 0, 0};
  }

  void operator()(const State& y, State& dy, double /*time*/) const {
    const Eigen::Vector3d x(y[0], y[1], y[2]);
    const double distance = x.norm();
    const double stretch = std::max(distance - natural_length_, 0.0);
    const Eigen::Vector3d pull = (-stiffness_per_mass_ * stretch / distance) * x;
    dy = {y[3], y[4], y[5], pull.x(), pull.y(), pull.z() - weight_per_mass_};
  }

  static void renormalise(State& /*y*/) {}

  [[nodiscard]] double energy(const State& y) const {
    const double stretch = std::max(std::hypot(y[0], y[1], y[2]) - natural_length_, 0.0);
    const double speed2 = Eigen::Vector3d(y[3], y[4], y[5]).squaredNorm();
    return mass_ *
           ((speed2 + stiffness_per_mass_ * stretch * stretch) / 2 + weight_per_mass_ * y[2]);
  }

  static Eigen::Vector3d centre(const State& y) { return {y[0], y[1], y[2]}; }

  static std::vector<double> outcome(const State& y) {
    return landmarks(Eigen::Vector3d(y[0], y[1], y[2]));
  }

 private:
  double mass_;
  double natural_length_;
  double stiffness_per_mass_;
  double weight_per_mass_;
};

}  // namespace hooke::bench::odeint
