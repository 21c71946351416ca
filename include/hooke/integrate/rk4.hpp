#pragma once

/// \file
/// The classical Runge–Kutta method: fourth order, four evaluations a step.

#include <hooke/integrate/stepper.hpp>
#include <utility>

namespace hooke {

/// Steps any `System`.
template <System Model>
class Rk4 {
  using T = ScalarOf<Model>;

 public:
  using State = StateOf<Model>;

  explicit Rk4(Model model) : model_(std::move(model)), stages_(detail::zero_state(model_)) {}

  [[nodiscard]] const Model& model() const { return model_; }

  /// Takes `count` steps of `h` seconds. It checks nothing: `simulate` does.
  void advance(State& y, const T& h, Index count = 1) {
    detail::require_size(y, stages_.at);
    if constexpr (detail::is_small<State>) {
      advance_in_registers(y, h, count);
    } else if constexpr (requires { model_.euler(y, y, h, y); }) {
      advance_fused(y, h, count);
    } else {
      for (Index i = 0; i < count; ++i) step(y, h, stages_);
    }
  }

 private:
  struct Stages {
    State k1, k2, k3, k4, at;
    explicit Stages(const State& zero) : k1(zero), k2(zero), k3(zero), k4(zero), at(zero) {}
  };

  void step(State& y, const T& h, Stages& stages) const {
    auto& [k1, k2, k3, k4, at] = stages;
    model_.derivative(y, k1);
    detail::assign(at, y + (h / 2) * k1);
    model_.derivative(at, k2);
    detail::assign(at, y + (h / 2) * k2);
    model_.derivative(at, k3);
    detail::assign(at, y + h * k3);
    model_.derivative(at, k4);
    detail::assign(y, y + (h / 6) * (k1 + T(2) * (k2 + k3)) + (h / 6) * k4);
    if constexpr (Projected<Model>) model_.project(y);
  }

  HOOKE_FLATTEN void advance_in_registers(State& state, T h, Index count) const {
    State y;
    detail::assign(y, state);
    Stages stages(stages_);
    for (Index i = 0; i < count; ++i) step(y, h, stages);
    detail::assign(state, y);
  }

  /// The same step for a model with `euler(y, base, h, out)`, which writes out = base + h f(y)
  /// without storing f. The stages stand in for the slopes: h k₁ = 2 (y₁ − y), and so on.
  void advance_fused(State& y, const T& h, Index count) {
    State& y1 = stages_.k1 = y;
    State& y2 = stages_.k2 = y;
    State& y3 = stages_.k3 = y;
    for (Index i = 0; i < count; ++i) {
      model_.euler(y, y, h / 2, y1);
      model_.euler(y1, y, h / 2, y2);
      model_.euler(y2, y, h, y3);
      y += (T(1) / 3) * ((y1 + y3) + T(2) * y2 - T(4) * y);
      model_.euler(y3, y, h / 6, y);
      if constexpr (Projected<Model>) model_.project(y);
    }
  }

  Model model_;
  Stages stages_;
};

/// \cond
template <class Model>
  requires(!System<Model>)
Rk4(Model) -> Rk4<detail::StandIn<Model, detail::Need::system>>;
/// \endcond

}  // namespace hooke
