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
  static constexpr int order() { return 2; }

  /// Takes `count` steps of `h` seconds. Neighbouring half drifts are one drift, and `project`
  /// follows each. It checks nothing: `simulate` does.
  void advance(State& y, const ScalarOf<Model>& h, Index count = 1,
               const ScalarOf<Model>& time = detail::no_time<Model>()) {
    detail::require_size(y.size(), middle_.size());
    const ScalarOf<Model> half = h / 2;
    if (count > 0) model_.drift(y, half);
    for (Index left = count; left > 0; --left) {
      const auto middle = detail::time_after<ScalarOf<Model>>(time + half, h, count - left);
      const ScalarOf<Model> onward = left > 1 ? h : half;
      kick(y, h, middle);
      model_.drift(y, onward);
      if constexpr (Projected<Model>) detail::project(model_, ScalarOf<Model>(middle + onward), y);
    }
  }

 private:
  /// Damping acts with the velocities of the middle of the kick, which keeps the order.
  void kick(State& y, const ScalarOf<Model>& h, const ScalarOf<Model>& t) {
    const Model& model = model_;
    if constexpr (Damped<Model>) {
      if (detail::is_damped(model)) {
        detail::assign(middle_, y);
        detail::kick(model, t, y, h);
        const auto mean = [](const auto& a, const auto& b) {
          return ScalarOf<Model>(0.5) * (a + b);
        };
        detail::combine(middle_, mean, middle_, y);
        detail::assign(damped_middle_, middle_);
        detail::damp(model, t, middle_, ScalarOf<Model>(h / 2), damped_middle_);
        detail::damp(model, t, damped_middle_, h, y);
        return;
      }
    }
    detail::kick(model, t, y, h);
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
