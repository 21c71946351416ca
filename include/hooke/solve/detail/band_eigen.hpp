#pragma once

/// \file
/// The lowest eigenpairs of K x = λ M x for band matrices, in time linear in their size.

#include <cstdint>
#include <hooke/solve/detail/band_cholesky.hpp>
#include <hooke/solve/jacobi.hpp>

namespace hooke::detail {

/// Subspace iteration: (K + σ M)⁻¹ M draws `carried` vectors towards the lowest modes, and Jacobi
/// solves the small problem that they span.
HOOKE_LAZY
Eigenpairs subspace_iteration(const BandMatrix& stiffness, const BandMatrix& mass, Index count,
                              Index carried) {
  const Index n = stiffness.size();
  const auto lowest = [&](Eigenpairs pairs) {
    if (pairs.status != Status::converged) return pairs;
    pairs.values.conservativeResize(count);
    pairs.vectors.conservativeResize(n, count);
    return pairs;
  };
  if (!stiffness.is_finite() || !mass.is_finite()) return {Status::not_finite};
  if (n <= carried + 2) return lowest(jacobi(stiffness.dense(), mass.dense()));

  const double scale = eigenvalue_scale(stiffness, mass);
  double shift = 1e-10 * scale;
  const auto factors = shifted_cholesky(stiffness, mass, shift);
  if (!factors) return {Status::not_definite};

  // Any start without symmetry will do; this one is the same everywhere.
  Eigenpairs pairs{Status::converged, Vector<double>::Constant(carried, scale), {n, carried}};
  std::uint32_t seed = 1;
  for (Index i = 0; i < pairs.vectors.size(); ++i) {
    seed = 1664525U * seed + 1013904223U;
    pairs.vectors(i) = (seed / 4294967296.0 - 0.5) / std::sqrt(mass(i % n, i % n));
  }

  for (int iteration = 0; iteration < 200; ++iteration) {
    Eigen::MatrixXd basis = factors->solve(mass * pairs.vectors);
    Eigen::MatrixXd image = mass * basis;
    if (!orthonormalise(basis, image)) return {Status::not_definite};
    const Vector<double> before = pairs.values;
    pairs = diagonalise(symmetric_product(basis, stiffness * basis), basis);
    if (pairs.status != Status::converged) return pairs;
    bool settled = true;
    for (Index i = 0; i < count; ++i) {
      const double allowed = 1e-12 * abs(pairs.values[i]) + 2e-15 * scale;
      settled = settled && abs(pairs.values[i] - before[i]) <= allowed;
    }
    if (settled) return lowest(pairs);
  }
  return {Status::no_convergence};
}

/// The `count` lowest eigenpairs, or all if there are fewer, by subspace iteration. Where many
/// eigenvalues lie close together, it tries again with a larger subspace.
HOOKE_LAZY
Eigenpairs lowest_eigenpairs(const BandMatrix& stiffness, const BandMatrix& mass, Index count) {
  count = std::min(count, stiffness.size());
  for (Index carried = 2 * count + 2;; carried *= 3) {
    Eigenpairs pairs = subspace_iteration(stiffness, mass, count, carried);
    if (pairs.status != Status::no_convergence || carried > 20 * count + 100) return pairs;
  }
}

}  // namespace hooke::detail
