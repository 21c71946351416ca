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
        stepper_(model, integrator),
        start_(std::move(start)),
        y_(start_),
        step_(step) {}

  [[nodiscard]] double step() const override { return step_; }
  void restart() override { y_ = start_; }
  void advance(int steps) override { stepper_.advance(y_, step_, steps); }
  [[nodiscard]] double energy() override {
    const Model& model = stepper_.model();
    if constexpr (requires { model.dissipated(y_); })
      return model.energy(y_) + model.dissipated(y_);
    return model.energy(y_);
  }
  [[nodiscard]] std::vector<double> outcome() override { return outcome_(stepper_.model(), y_); }

 private:
  Outcome outcome_;
  AnyStepper<Model> stepper_;
  StateOf<Model> start_;
  StateOf<Model> y_;
  double step_;
};

}  // namespace hooke::bench::own
