#pragma once

/// \file
/// The lowest eigenpairs of K x = λ M x for band matrices, in time linear in their size.

#include <cstdint>
#include <hooke/core/lanes.hpp>
#include <hooke/solve/detail/band_cholesky.hpp>
#include <hooke/solve/jacobi.hpp>
#include <vector>

namespace hooke::detail {

/// Calls `change(column, spare)` for the columns of a matrix, eight at a time in lanes. What it
/// leaves in `column` is the result.
template <class Change>
Eigen::MatrixXd by_columns(Eigen::MatrixXd x, const Change& change) {
  constexpr Index width = 8;
  std::vector<Lanes<width>> column(static_cast<std::size_t>(x.rows()), 0.0), spare = column;
  for (Index first = 0; first < x.cols(); first += width) {
    const Index count = std::min(width, x.cols() - first);
    std::array<double, width> row{};
    for (Index i = 0; Lanes<width> & lanes : column) {
      for (Index k = 0; k < count; ++k) row[static_cast<std::size_t>(k)] = x(i, first + k);
      lanes = Lanes<width>::load(row.data());
      ++i;
    }
    change(column, spare);
    for (Index i = 0; const Lanes<width>& lanes : column) {
      for (Index k = 0; k < count; ++k) x(i, first + k) = lanes[static_cast<std::size_t>(k)];
      ++i;
    }
  }
  return x;
}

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

  const auto product = [](const BandMatrix& a, const Eigen::MatrixXd& x) {
    return by_columns(x, [&](auto& column, auto& spare) {
      a.multiply(column.data(), spare.data());
      column.swap(spare);
    });
  };
  for (int iteration = 0; iteration < 200; ++iteration) {
    // A power gains as much as a whole pass, but raises rounding by the spread of the values.
    const double least = pairs.values[0] + shift;
    const double spread = (pairs.values[carried - 1] + shift) / least;
    const int powers = iteration == 0 || !(spread > 1)
                           ? 1
                           : static_cast<int>(std::clamp(25 / std::log(spread), 1.0, 8.0));
    Eigen::MatrixXd basis = by_columns(pairs.vectors, [&](auto& column, auto& spare) {
      for (int power = 0; power < powers; ++power) {
        mass.multiply(column.data(), spare.data());
        factors->solve_in_place(spare.data());
        for (std::size_t i = 0; i < spare.size(); ++i) column[i] = least * spare[i];
      }
    });
    Eigen::MatrixXd image = product(mass, basis);
    if (!orthonormalise(basis, image)) return {Status::not_definite};
    const Vector<double> before = pairs.values;
    pairs = diagonalise(symmetric_product(basis, product(stiffness, basis)), basis);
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
