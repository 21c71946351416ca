#pragma once

/// \file
/// hooke's steppers with nothing around them.

#include <functional>
#include <hooke/integrate/any_stepper.hpp>

#include <utility>

#include "mover.hpp"

namespace hooke::bench::own {

template <class Model>
class Steps final : public Mover {
 public:
  using Outcome = std::function<std::vector<double>(const Model&, const StateOf<Model>&)>;

  Steps(Outcome outcome, const Model& model, Integrator integrator, StateOf<Model> start,
        double step)
      : outcome_(std::move(outcome)),
        model_(model),
        stepper_(model, integrator),
        start_(std::move(start)),
        y_(start_),
        step_(step) {}

  [[nodiscard]] double step() const override { return step_; }
  void restart() override {
    y_ = start_;
    time_ = 0;
  }
  void advance(int steps) override {
    stepper_.advance(y_, step_, steps, time_);
    time_ += steps * step_;
  }
  [[nodiscard]] double energy() override {
    if constexpr (requires { model_.dissipated(y_); })
      return model_.energy(y_) + model_.dissipated(y_);
    return model_.energy(y_);
  }
  [[nodiscard]] std::vector<double> outcome() override { return outcome_(model_, y_); }

 private:
  Outcome outcome_;
  Model model_;
  AnyStepper<StateOf<Model>> stepper_;
  StateOf<Model> start_;
  StateOf<Model> y_;
  double step_;
  double time_ = 0;
};

}  // namespace hooke::bench::own
