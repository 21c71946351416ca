#pragma once

/// \file
/// The classical Runge–Kutta method: fourth order, four evaluations a step.

#include <hooke/integrate/stepper.hpp>
#include <utility>

namespace hooke {

template <System Model>
class Rk4 {
 public:
  using State = StateOf<Model>;

  explicit Rk4(Model model)
      : model_(std::move(model)),
        k1_(detail::zero_state(model_)),
        k2_(k1_),
        k3_(k1_),
        k4_(k1_),
        stage_(k1_) {}

  [[nodiscard]] const Model& model() const { return model_; }

  /// Takes `count` steps of `h` seconds. It checks nothing: `simulate` does.
  void advance(State& y, const ScalarOf<Model>& h, Index count = 1) {
    using T = ScalarOf<Model>;
    detail::require_size(y, stage_);
    const T half = h / 2;
    const T sixth = h / 6;
    for (Index step = 0; step < count; ++step) {
      model_.derivative(y, k1_);
      stage_ = y + half * k1_;
      model_.derivative(stage_, k2_);
      stage_ = y + half * k2_;
      model_.derivative(stage_, k3_);
      stage_ = y + h * k3_;
      model_.derivative(stage_, k4_);
      y += sixth * (k1_ + T(2) * (k2_ + k3_) + k4_);
      if constexpr (Projected<Model>) model_.project(y);
    }
  }

 private:
  Model model_;
  State k1_, k2_, k3_, k4_, stage_;
};

}  // namespace hooke
