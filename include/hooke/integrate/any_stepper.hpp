#pragma once

/// \file
/// An integrator that is chosen at run time.

#include <hooke/integrate/detail/any_model.hpp>
#include <hooke/integrate/gauss.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/symplectic_euler.hpp>
#include <hooke/integrate/verlet.hpp>

namespace hooke {
namespace detail {

/// A template that merely could be `Gatherable` may not compile for lanes, so its stages get them
/// only if it asks, or has a constructor for them.
template <class Model>
inline constexpr bool has_stages_in_lanes =
    FitsStages<Model> && (requires { requires Model::in_lanes; } || !AllScalars<Model>);

/// Returns `use(std::type_identity<Method>())`, for the stepper that an integrator names. Those
/// that work on the erased model have RK4 beneath them.
/// \throws BadInput if the model lacks what the integrator needs.
template <class Model, class Use>
auto with_method(Integrator integrator, const Use& use) {
  if constexpr (std::same_as<ScalarOf<Model>, double>) {
    if (integrator == Integrator::gauss)
      return use(std::type_identity<Gauss<Model, has_stages_in_lanes<Model>>>());
  } else if (is_adaptive(integrator)) {
    throw BadInput("integrator", "gauss and implicit need a model over doubles");
  }
  if (integrator != Integrator::verlet && integrator != Integrator::euler)
    return use(std::type_identity<Rk4<Model>>());
  if constexpr (Splittable<Model>) {
    if (integrator == Integrator::verlet) return use(std::type_identity<Verlet<Model>>());
    return use(std::type_identity<SymplecticEuler<Model>>());
  }
  throw BadInput(
      "integrator",
      "integrator must be auto, rk4, gauss or implicit, since this model has no drift and kick");
}

/// This is all that is compiled for a model. hooke::compiled has it for the shipped ones.
template <class Model>
std::unique_ptr<AnyModel> erased_with(const Model& model, Integrator integrator) {
  std::unique_ptr<AnyModel> made = with_method<Model>(
      integrator,
      [&]<class Method>(std::type_identity<Method> /*unused*/) { return erased<Method>(model); });
  if constexpr (std::same_as<ScalarOf<Model>, double>) made->in_lanes = has_stages_in_lanes<Model>;
  made->is_implicit = integrator == Integrator::implicit;
  if (integrator != Integrator::automatic) return made;
  made->with = [](const AnyModel& other, Integrator next) {
    return erased_with(static_cast<const ErasedModel<Model>&>(other).model(), next);
  };
  return made;
}

}  // namespace detail

/// Steps any model with this type of state, by any method.
template <class Y>
class AnyStepper {
 public:
  using State = Y;

  /// Outside a run, `automatic` is RK4, and `implicit` is refused. \throws BadInput if the model
  /// lacks what the integrator needs.
  template <System Model>
  AnyStepper(const Model& model, std::optional<Integrator> integrator)
      : erased_(detail::erased_with(model, integrator.value_or(Integrator::automatic))) {}

  /// With a stepper that has a `model()`.
  template <Stepper Method>
    requires requires(Method method) { method.model(); }
  AnyStepper(Method stepper) : erased_(detail::erased<Method>(std::move(stepper))) {}

  /// Takes `count` steps of `h` seconds from a time. It checks nothing: `simulate` does.
  void advance(State& y, double h, Index count, double time) {
    if (erased_->is_implicit)
      throw BadInput("integrator", "implicit chooses its steps over a whole run; use simulate");
    detail::Held<State> held(std::move(y));
    const detail::Steps steps{time, h, count};
    try {
      erased_->advance(held, steps);
    } catch (...) {
      y = std::move(held.y);
      throw;
    }
    y = std::move(held.y);
  }

  [[nodiscard]] int order() const { return erased_->order; }

  /// \cond
  [[nodiscard]] detail::AnyModel& erased() { return *erased_; }
  /// \endcond

 private:
  std::unique_ptr<detail::AnyModel> erased_;
};

/// \cond
template <class Model, class... Method>
AnyStepper(Model, Method...) -> AnyStepper<StateOf<Model>>;
/// \endcond

}  // namespace hooke
