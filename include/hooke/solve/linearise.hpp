#pragma once

/// \file
/// The stiffness matrix K = ∂²U/∂q², exactly, by dual numbers through a model's own gradient.

#include <algorithm>
#include <hooke/core/detail/model_checks.hpp>
#include <hooke/solve/newton.hpp>

namespace hooke {

/// M q″ + K q = 0, for small moves q from a state.
struct Linearisation {
  BandMatrix stiffness;
  BandMatrix mass;
};

/// Coordinates more than two bandwidths apart share a pass, so the cost is linear in their number.
template <Conservative Model>
BandMatrix stiffness_matrix(const Model& model, const StateOf<Model>& y) {
  detail::require_state(model, y);
  if constexpr (requires { BandMatrix(model.stiffness_matrix(y)); }) {
    return model.stiffness_matrix(y);
  } else {
    const Index n = model.coordinates();
    Index band = n - 1;
    if constexpr (requires { model.bandwidth(); }) band = std::min<Index>(band, model.bandwidth());
    const Index passes = std::min(n, 2 * band + 1);
    BandMatrix stiffness(n, band);
    Vector<Dual<>> move(n);
    for (Index pass = 0; pass < passes; ++pass) {
      for (Index j = 0; j < n; ++j) move[j] = {0.0, {j % passes == pass ? 1.0 : 0.0}};
      const Vector<Dual<>> gradient = model.gradient(model.displaced(y, move));
      for (Index j = pass; j < n; j += passes) {
        // Turns do not commute, so away from equilibrium only the symmetric part is the Hessian.
        for (Index i = stiffness.first_in_row(j); i <= std::min(n - 1, j + band); ++i) {
          stiffness(std::max(i, j), std::min(i, j)) += gradient[i].slope[0] * (i == j ? 1 : 0.5);
        }
      }
    }
    return stiffness;
  }
}

template <Conservative Model>
Linearisation linearise(const Model& model, const StateOf<Model>& y) {
  return {stiffness_matrix(model, y), model.mass_matrix(y)};
}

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

/// Goes downhill from the model's `rest_guess()`.
template <class Model>
NewtonResult<StateOf<Model>> find_rest(const Model& model) {
  return newton(StaticProblem<Model>{&model}, StateOf<Model>(model.rest_guess()));
}

}  // namespace detail
}  // namespace hooke
