#pragma once

/// \file
/// Verlet's method: half a drift, a kick, half a drift. It is symplectic and of second order, with
/// one force evaluation a step, so its energy error stays bounded and no mode is drained.

#include <hooke/integrate/stepper.hpp>
#include <utility>

namespace hooke {

/// Steps a `Splittable` model, to second order.
template <Splittable Model>
class Verlet {
 public:
  using State = StateOf<Model>;

  explicit Verlet(Model model)
      : model_(std::move(model)), middle_(detail::zero_state(model_)), damped_middle_(middle_) {}

  [[nodiscard]] const Model& model() const { return model_; }

  /// Takes `count` steps of `h` seconds. Neighbouring half drifts are one drift, and `project`
  /// follows each. It checks nothing: `simulate` does.
  void advance(State& y, const ScalarOf<Model>& h, Index count = 1) {
    detail::require_size(y, middle_);
    const ScalarOf<Model> half = h / 2;
    if (count > 0) model_.drift(y, half);
    for (Index left = count; left > 0; --left) {
      kick(y, h);
      model_.drift(y, left > 1 ? h : half);
      if constexpr (Projected<Model>) model_.project(y);
    }
  }

 private:
  /// Damping acts with the velocities of the middle of the kick, which keeps the order.
  void kick(State& y, const ScalarOf<Model>& h) {
    if constexpr (Damped<Model>) {
      if (model_.is_damped()) {
        middle_ = y;
        model_.kick(y, h);
        damped_middle_ = middle_ = ScalarOf<Model>(0.5) * (middle_ + y);
        model_.damp(middle_, h / 2, damped_middle_);
        model_.damp(damped_middle_, h, y);
        return;
      }
    }
    model_.kick(y, h);
  }

  Model model_;
  State middle_, damped_middle_;
};

/// \cond
template <class Model>
  requires(!Splittable<Model>)
Verlet(Model) -> Verlet<detail::StandIn<Model, detail::Need::splittable>>;
/// \endcond

}  // namespace hooke
