#pragma once

/// \file
/// The stiffness matrix K = ∂²U/∂q², exactly, by dual numbers through a model's own gradient.

#include <algorithm>
#include <hooke/core/detail/missing.hpp>

namespace hooke {

/// M q″ + K q = 0, for small moves q from a state.
struct Linearisation {
  BandMatrix stiffness;
  BandMatrix mass;
};

/// Coordinates more than two bandwidths apart share a pass, so the cost is linear in their number.
template <Conservative Model>
BandMatrix stiffness_matrix(const Model& model, const StateOf<Model>& y) {
  detail::warn_of_near_misses<Model>();
  detail::require_state(model, y);
  if constexpr (KnowsStiffness<Model>) return model.stiffness_matrix(y);
  const Index n = model.coordinates();
  Index band = n - 1;
  if constexpr (Banded<Model>) band = std::min<Index>(band, model.bandwidth());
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

template <Conservative Model>
Linearisation linearise(const Model& model, const StateOf<Model>& y) {
  return {stiffness_matrix(model, y), model.mass_matrix(y)};
}

}  // namespace hooke
