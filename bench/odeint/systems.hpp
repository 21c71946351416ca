#pragma once

/// \file
/// The chain, the spherical pendulum and the joint, as a user of odeint would write them.

#include <algorithm>
#include <array>
#include <boost/numeric/odeint/stepper/runge_kutta4.hpp>
#include <boost/numeric/odeint/stepper/symplectic_euler.hpp>
#include <cmath>
#include <functional>
#include <memory>
#include <numbers>

#include "mover.hpp"
#include "system_scenario.hpp"

namespace hooke::bench::odeint {

class ChainSteps final : public Mover {
  using Numbers = std::vector<double>;

 public:
  explicit ChainSteps(const SystemScenario& scenario)
      : step_(scenario.step), x_(static_cast<std::size_t>(scenario.size)), v_(x_) {
    const int mode = scenario.size / 3;
    const double wave = mode * std::numbers::pi / (scenario.size + 1);
    for (std::size_t i = 0; i < x_.size(); ++i) x_[i] = std::sin(wave * static_cast<double>(i + 1));
    advance(
        1);  // odeint drifts before it kicks, so its first step from a standstill moves nothing.
    start_ = {x_, v_};
  }

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { std::tie(x_, v_) = start_; }

  [[gnu::flatten]] void advance(int steps) override {
    const auto accelerations = [k = k_](const Numbers& x, Numbers& a) {
      const std::size_t last = x.size() - 1;
      a[0] = k * (x[1] - 2 * x[0]);
      for (std::size_t i = 1; i < last; ++i) a[i] = k * (x[i - 1] - 2 * x[i] + x[i + 1]);
      a[last] = k * (x[last - 1] - 2 * x[last]);
    };
    for (int i = 0; i < steps; ++i) stepper_.do_step(accelerations, x_, v_, 0.0, step_);
  }

  [[nodiscard]] double energy() override {
    double sum = k_ * x_.back() * x_.back();
    for (std::size_t i = 0; i < x_.size(); ++i)
      sum += v_[i] * v_[i] + k_ * std::pow(x_[i] - (i > 0 ? x_[i - 1] : 0), 2);
    return sum / 2;
  }
  [[nodiscard]] Numbers outcome() override { return x_; }

 private:
  double k_ = 60;
  double step_;
  Numbers x_, v_;
  std::pair<Numbers, Numbers> start_;
  boost::numeric::odeint::symplectic_euler<Numbers> stepper_;
};

struct SphericalSystem {
  using State = std::array<double, 6>;
  static constexpr int positions = 3;
  double gravity = 9.81, length = 1, inverse_square = 1 / (length * length);
  State start{std::sin(0.5), 0, -std::cos(0.5), 0, 1, 0};

  void operator()(const State& y, State& dy, double /*time*/) const {
    const double pull = (y[3] * y[3] + y[4] * y[4] + y[5] * y[5] - gravity * y[2]) * inverse_square;
    dy = {y[3], y[4], y[5], -pull * y[0], -pull * y[1], -pull * y[2] - gravity};
  }
  void project(State& y) const {
    const double scale = length / std::sqrt(y[0] * y[0] + y[1] * y[1] + y[2] * y[2]);
    for (std::size_t i = 0; i < 3; ++i) y[i] *= scale;
    const double along = (y[0] * y[3] + y[1] * y[4] + y[2] * y[5]) * inverse_square;
    for (std::size_t i = 0; i < 3; ++i) y[i + 3] -= along * y[i];
  }
  [[nodiscard]] double energy(const State& y) const {
    return (y[3] * y[3] + y[4] * y[4] + y[5] * y[5]) / 2 + gravity * (y[2] + length);
  }
};

struct JointSystem {
  using State = std::array<double, 4>;  // position, velocity, rest position, work lost
  static constexpr int positions = 1;
  double k = 100, c = 0.1, yield = 0.1, inverse_mass = 1;
  State start{0, 2, 0, 0};

  void operator()(const State& y, State& dy, double /*time*/) const {
    const double force = -k * std::clamp(y[0] - y[2], -yield, yield) - c * y[1];
    dy = {y[1], inverse_mass * force, 0, c * y[1] * y[1]};
  }
  void project(State& y) const {
    const double slip = y[0] - y[2] - std::clamp(y[0] - y[2], -yield, yield);
    y[2] += slip;
    y[3] += k * yield * std::abs(slip);
  }
  [[nodiscard]] double energy(const State& y) const {
    return (y[1] * y[1] / inverse_mass + k * std::pow(y[0] - y[2], 2)) / 2 + y[3];
  }
};

template <class Equations>
class ProjectedSteps final : public Mover {
 public:
  explicit ProjectedSteps(double step) : step_(step) {}

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { y_ = system_.start; }
  [[gnu::flatten]] void advance(int steps) override {
    for (int i = 0; i < steps; ++i) {
      stepper_.do_step(std::cref(system_), y_, 0.0, step_);
      system_.project(y_);
    }
  }
  [[nodiscard]] double energy() override { return system_.energy(y_); }
  [[nodiscard]] std::vector<double> outcome() override {
    return {y_.begin(), y_.begin() + Equations::positions};
  }

 private:
  Equations system_;
  boost::numeric::odeint::runge_kutta4<typename Equations::State> stepper_;
  typename Equations::State y_ = system_.start;
  double step_;
};

inline std::unique_ptr<Mover> system_steps(const SystemScenario& scenario) {
  if (scenario.kind == SystemKind::chain) return std::make_unique<ChainSteps>(scenario);
  if (scenario.kind == SystemKind::spherical)
    return std::make_unique<ProjectedSteps<SphericalSystem>>(scenario.step);
  if (scenario.kind == SystemKind::joint)
    return std::make_unique<ProjectedSteps<JointSystem>>(scenario.step);
  return nullptr;
}

}  // namespace hooke::bench::odeint
