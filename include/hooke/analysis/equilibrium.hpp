#pragma once

/// \file
/// The state at rest: ∇U = 0.

#include <hooke/solve/linearise.hpp>

namespace hooke {

/// The equilibrium that lies downhill from the model's `rest_guess()`. A guess that is already an
/// unstable equilibrium stays where it is, and its modes show the instability.
/// \throws NoAnswer if there is none.
template <Conservative Model>
StateOf<Model> equilibrium(const Model& model) {
  if constexpr (requires { requires Model::knows_rest; }) return model.rest_guess();
  auto result = detail::find_rest(model);
  if (result.status == Status::not_finite) {
    throw NoAnswer("no equilibrium: the potential or its slope is not finite near the rest guess");
  }
  if (result.status != Status::converged) {
    throw NoAnswer(detail::text("no equilibrium after ", result.iterations,
                                " Newton steps: the potential may fall without limit"));
  }
  return std::move(result.point);
}

/// \cond
template <class Model>
  requires(!Conservative<Model>)
Vector<double> equilibrium(const Model& /*model*/) {
  static_assert(detail::name_missing<Model, detail::Need::conservative>());
  return {};
}
/// \endcond

}  // namespace hooke
