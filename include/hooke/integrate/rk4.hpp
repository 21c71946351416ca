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
  static constexpr int order() { return 4; }

  /// Takes `count` steps of `h` seconds from a time. It checks nothing: `simulate` does.
  void advance(State& y, const T& h, Index count = 1, const T& time = detail::no_time<Model>()) {
    detail::require_size(y.size(), stages_.at.size());
    if constexpr (detail::is_small<State>) {
      advance_in_registers(y, h, count, time);
    } else if constexpr (requires { detail::euler(model_, time, y, y, h, y); } &&
                         (!detail::needs_time<Model> || !requires { model().euler(y, y, h, y); })) {
      advance_fused(y, h, count, time);
    } else {
      for (Index i = 0; i < count; ++i) step(y, h, detail::time_after(time, h, i), stages_);
    }
  }

 private:
  struct Stages {
    State k1, k2, k3, k4, at;
    explicit Stages(const State& zero) : k1(zero), k2(zero), k3(zero), k4(zero), at(zero) {}
  };

  void step(State& y, const T& h, const T& t, Stages& stages) const {
    auto& [k1, k2, k3, k4, at] = stages;
    const auto along = [](const T& s) {
      return [s](const auto& from, const auto& rate) { return from + s * rate; };
    };
    const auto along_all = [&](const auto& from, const auto& a, const auto& b, const auto& c,
                               const auto& d) {
      return from + (h / 6) * (a + T(2) * (b + c)) + (h / 6) * d;
    };
    detail::derivative(model_, t, std::as_const(y), k1);
    detail::combine(at, along(h / 2), y, k1);
    detail::derivative(model_, T(t + h / 2), std::as_const(at), k2);
    detail::combine(at, along(h / 2), y, k2);
    detail::derivative(model_, T(t + h / 2), std::as_const(at), k3);
    detail::combine(at, along(h), y, k3);
    detail::derivative(model_, T(t + h), std::as_const(at), k4);
    detail::combine(y, along_all, y, k1, k2, k3, k4);
    if constexpr (Projected<Model>) detail::project(model_, T(t + h), y);
  }

  HOOKE_FLATTEN void advance_in_registers(State& state, T h, Index count, T time) const {
    State y;
    detail::assign(y, state);
    Stages stages(stages_);
    for (Index i = 0; i < count; ++i) step(y, h, detail::time_after(time, h, i), stages);
    detail::assign(state, y);
  }

  /// The same step for a model with `euler(y, base, h, out)`, which writes out = base + h f(y)
  /// without storing f. The points at which RK4 takes its slopes,
  ///
  ///     y₁ = y + ½ h k₁,   y₂ = y + ½ h k₂,   y₃ = y + h k₃,
  ///
  /// give those slopes back: h k₁ = 2(y₁ − y), h k₂ = 2(y₂ − y) and h k₃ = y₃ − y. Put into the
  /// step h (k₁ + 2k₂ + 2k₃ + k₄)/6, they make it (y₁ + 2y₂ + y₃ − 4y)/3 + h k₄/6. The first part
  /// is added to y, and a last call of `euler` adds the second. So no slope is ever stored and read
  /// again, which saves a pass over the state at each stage.
  void advance_fused(State& y, const T& h, Index count, const T& time) {
    // They begin as copies, because `euler` does not write a state's padding.
    State& y1 = stages_.k1 = y;
    State& y2 = stages_.k2 = y;
    State& y3 = stages_.k3 = y;
    for (Index i = 0; i < count; ++i) {
      const T t = detail::time_after(time, h, i);
      detail::euler(model_, t, y, y, h / 2, y1);
      detail::euler(model_, T(t + h / 2), y1, y, h / 2, y2);
      detail::euler(model_, T(t + h / 2), y2, y, h, y3);
      y += (T(1) / 3) * ((y1 + y3) + T(2) * y2 - T(4) * y);
      detail::euler(model_, T(t + h), y3, y, h / 6, y);
      if constexpr (Projected<Model>) detail::project(model_, T(t + h), y);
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
