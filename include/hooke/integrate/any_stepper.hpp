#pragma once

/// \file
/// An integrator that is chosen at run time.

#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/symplectic_euler.hpp>
#include <hooke/integrate/verlet.hpp>
#include <variant>

namespace hooke {

/// The methods that can step a model.
enum class Integrator : unsigned char { rk4, verlet, euler };

namespace detail {

template <class Model>
struct Steppers : std::type_identity<std::variant<Rk4<Model>>> {};
template <Splittable Model>
struct Steppers<Model>
    : std::type_identity<std::variant<Rk4<Model>, Verlet<Model>, SymplecticEuler<Model>>> {};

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

  void advance(State& y, const ScalarOf<Model>& h, Index count = 1,
               const ScalarOf<Model>& time = detail::no_time<Model>()) {
    std::visit([&](auto& stepper) { stepper.advance(y, h, count, time); }, stepper_);
  }

 private:
  using Choice = typename detail::Steppers<Model>::type;

  static Choice chosen(const Model& model, Integrator integrator) {
    if (integrator == Integrator::rk4) return Rk4<Model>(model);
    if constexpr (Splittable<Model>) {
      if (integrator == Integrator::verlet) return Verlet<Model>(model);
      return SymplecticEuler<Model>(model);
    }
    throw BadInput("integrator", "integrator must be rk4, since this model has no drift and kick");
  }

  Choice stepper_;
};

}  // namespace hooke
