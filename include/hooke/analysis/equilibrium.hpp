#pragma once

/// \file
/// The state at rest: ∇U = 0.

#include <hooke/analysis/linearise.hpp>
#include <hooke/core/error.hpp>
#include <hooke/solve/newton.hpp>

namespace hooke {
namespace detail {

template <class Model>
struct StaticProblem {
  using State = StateOf<Model>;
  const Model* model;

  [[nodiscard]] double value(const State& y) const { return model->potential(y); }
  [[nodiscard]] Vector<double> gradient(const State& y) const { return model->gradient(y); }
  [[nodiscard]] BandMatrix hessian(const State& y) const { return stiffness_matrix(*model, y); }
  [[nodiscard]] BandMatrix metric(const State& y) const { return model->mass_matrix(y); }
  [[nodiscard]] State moved(const State& y, const Vector<double>& move) const {
    return model->displaced(y, move);
  }
};

}  // namespace detail

/// The equilibrium that lies downhill from the model's `rest_guess()`. A guess that is already an
/// unstable equilibrium stays where it is, and its modes show the instability.
/// \throws NoAnswer if there is none.
template <Conservative Model>
StateOf<Model> equilibrium(const Model& model) {
  auto result = newton(detail::StaticProblem<Model>{&model}, StateOf<Model>(model.rest_guess()));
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
