#pragma once

/// \file
/// An integrator that is chosen at run time.

#include <hooke/integrate/gauss.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/symplectic_euler.hpp>
#include <hooke/integrate/verlet.hpp>
#include <variant>

namespace hooke {

/// The methods that can step a model.
enum class Integrator : unsigned char { rk4, verlet, euler, gauss };

namespace detail {

/// Every model is compiled for every integrator. A template that merely could be `Gatherable` may
/// not compile for lanes, so it gets them only if it asks, or has a constructor for them.
template <class Model>
using AnyGauss = Gauss<Model, FitsStages<Model> && (InvitesLanes<Model> || !AllScalars<Model>)>;

template <class Model, class... Others>
struct Steppers : std::type_identity<std::variant<Rk4<Model>, Others...>> {};
template <Splittable Model, class... Others>
struct Steppers<Model, Others...>
    : std::type_identity<
          std::variant<Rk4<Model>, Verlet<Model>, SymplecticEuler<Model>, Others...>> {};

template <class Model>
struct AllSteppers : Steppers<Model> {};
template <class Model>
  requires std::same_as<ScalarOf<Model>, double>
struct AllSteppers<Model> : Steppers<Model, AnyGauss<Model>> {};

}  // namespace detail

/// Steps a model with the `Integrator` that it is given.
template <System Model>
class AnyStepper {
 public:
  using State = StateOf<Model>;

  /// \throws BadInput if the model lacks what the integrator needs.
  AnyStepper(const Model& model, Integrator integrator) : stepper_(chosen(model, integrator)) {}

  [[nodiscard]] const Model& model() const {
    return std::visit([](const auto& stepper) -> const Model& { return stepper.model(); },
                      stepper_);
  }

  HOOKE_NOINLINE void advance(State& y, const ScalarOf<Model>& h, Index count = 1,
                              const ScalarOf<Model>& time = detail::no_time<Model>()) {
    std::visit([&](auto& stepper) { stepper.advance(y, h, count, time); }, stepper_);
  }

  [[nodiscard]] int order() const {
    return std::visit([](const auto& stepper) { return stepper.order(); }, stepper_);
  }

  /// \cond
  /// Null unless the integrator chooses its own steps.
  auto* adaptive()
    requires std::same_as<ScalarOf<Model>, double>
  {
    return std::get_if<detail::AnyGauss<Model>>(&stepper_);
  }
  /// \endcond

 private:
  using Choice = typename detail::AllSteppers<Model>::type;

  static Choice chosen(const Model& model, Integrator integrator) {
    if (integrator == Integrator::rk4) return Rk4<Model>(model);
    if (integrator == Integrator::gauss) {
      if constexpr (std::same_as<ScalarOf<Model>, double>) return detail::AnyGauss<Model>(model);
      throw BadInput("integrator", "gauss needs a model over doubles");
    }
    if constexpr (Splittable<Model>) {
      if (integrator == Integrator::verlet) return Verlet<Model>(model);
      return SymplecticEuler<Model>(model);
    }
    throw BadInput("integrator",
                   "integrator must be rk4 or gauss, since this model has no drift and kick");
  }

  Choice stepper_;
};

}  // namespace hooke
