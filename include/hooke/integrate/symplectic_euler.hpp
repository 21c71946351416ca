#pragma once

/// \file
/// Semi-implicit Euler: v += h a(x, v), then x += h v. It is symplectic and of first order.
///
/// An oscillation at ω with a damping rate γ is stable while h²ω² + 2hγ < 4. The energy is bounded,
/// not flat: with a = hω/2, a mode let go from a standstill is off by −a/(1 + a) to a/(1 − a).

#include <hooke/integrate/stepper.hpp>
#include <utility>

namespace hooke {

/// Steps a `Splittable` model, to first order.
template <Splittable Model>
class SymplecticEuler {
 public:
  using State = StateOf<Model>;

  explicit SymplecticEuler(Model model)
      : model_(std::move(model)), before_(detail::zero_state(model_)) {}

  [[nodiscard]] const Model& model() const { return model_; }
  static constexpr int order() { return 1; }

  /// Takes `count` steps of `h` seconds. It checks nothing: `simulate` does.
  void advance(State& y, const ScalarOf<Model>& h, Index count = 1,
               const ScalarOf<Model>& time = detail::no_time<Model>()) {
    detail::require_size(y.size(), before_.size());
    const Model& model = model_;
    for (Index i = 0; i < count; ++i) {
      [[maybe_unused]] const ScalarOf<Model> t = detail::time_after(time, h, i);
      if constexpr (Damped<Model>) {
        if (detail::is_damped(model)) {
          detail::assign(before_, y);
          detail::damp(model, t, before_, h, y);
        }
      }
      if constexpr (requires { model.kick_and_drift(y, h); } && !detail::needs_time<Model>) {
        model_.kick_and_drift(y, h);
      } else {
        detail::kick(model, t, y, h);
        model_.drift(y, h);
      }
      if constexpr (Projected<Model>) detail::project(model, ScalarOf<Model>(t + h), y);
    }
  }

 private:
  Model model_;
  State before_;
};

/// \cond
template <class Model>
  requires(!Splittable<Model>)
SymplecticEuler(Model) -> SymplecticEuler<detail::StandIn<Model, detail::Need::splittable>>;
/// \endcond

}  // namespace hooke
