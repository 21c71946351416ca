#pragma once

/// \file
/// K x = λ M x for dense symmetric K and positive definite M, by Jacobi's rotations.

#include <algorithm>
#include <hooke/core/band_matrix.hpp>
#include <hooke/core/detail/plane_rotations.hpp>
#include <hooke/core/error.hpp>
#include <hooke/solve/detail/dense.hpp>
#include <utility>

namespace hooke {

/// Eigenvalues with their vectors.
struct [[nodiscard]] Eigenpairs {
  Status status = Status::converged;
  Vector<double> values{};    ///< In rising order.
  Eigen::MatrixXd vectors{};  ///< One to a column, with xᵀ M x = 1.
};

namespace detail {

/// Makes the columns of `basis` orthonormal under M, given `image` = M `basis`, which follows
/// along. Gram–Schmidt twice over is accurate even for nearly parallel columns.
HOOKE_LAZY
bool orthonormalise(Eigen::MatrixXd& basis, Eigen::MatrixXd& image) {
  for (Index j = 0; j < basis.cols(); ++j) {
    for (int pass = 0; pass < 2; ++pass) {
      for (Index i = 0; i < j; ++i) {
        const double overlap = image.col(i).dot(basis.col(j));
        basis.col(j) -= overlap * basis.col(i);
        image.col(j) -= overlap * image.col(i);
      }
    }
    const double squared_length = basis.col(j).dot(image.col(j));
    if (!(squared_length > 0)) return false;
    basis.col(j) *= 1 / std::sqrt(squared_length);
    image.col(j) *= 1 / std::sqrt(squared_length);
  }
  return true;
}

/// The eigenpairs within the span of an M-orthonormal `basis`, given `a` = basisᵀ K basis.
HOOKE_LAZY
Eigenpairs diagonalise(Eigen::MatrixXd a, Eigen::MatrixXd basis) {
  if (!a.allFinite()) return {Status::not_finite};
  const auto follow = [&](Index p, Index q, double c, double s) {
    turn_columns(basis, p, q, c, s);
  };
  if (!rotate_to_diagonal(a, follow)) return {Status::no_convergence};
  Eigenpairs pairs{Status::converged, a.diagonal(), std::move(basis)};
  for (Index i = 0; i < a.rows(); ++i) {
    double* const values = pairs.values.data();
    const Index lowest = std::min_element(values + i, values + a.rows()) - values;
    std::swap(values[i], values[lowest]);
    pairs.vectors.col(i).swap(pairs.vectors.col(lowest));
  }
  return pairs;
}

/// It allows for the rounding of whatever computed the matrix. \throws BadInput
HOOKE_LAZY
void require_symmetric(std::string_view name, const Eigen::MatrixXd& a) {
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < i; ++j) {
      const double size = sqrt(abs(a(i, i))) * sqrt(abs(a(j, j))) + abs(a(i, j));
      if (abs(a(i, j) - a(j, i)) > 1e-6 * size) {
        throw BadInput(
            name, text("the ", name, " matrix must be symmetric, but entry (", i, ", ", j, ") is ",
                       a(i, j), " and entry (", j, ", ", i, ") is ", a(j, i)));
      }
    }
  }
}

}  // namespace detail

/// Every eigenpair, in time n³. Zero and negative eigenvalues are returned as they are.
/// \throws BadInput unless both matrices are symmetric, and of one size.
HOOKE_LAZY
Eigenpairs jacobi(const Eigen::MatrixXd& stiffness, const Eigen::MatrixXd& mass) {
  const Index n = mass.rows();
  if (mass.cols() != n || stiffness.rows() != n || stiffness.cols() != n) {
    throw BadInput("stiffness", "the stiffness and mass matrices must be square and of one size");
  }
  detail::require_symmetric("stiffness", stiffness);
  detail::require_symmetric("mass", mass);
  if (!mass.allFinite()) return {Status::not_finite};
  Eigen::MatrixXd basis = Eigen::MatrixXd::Identity(n, n);
  Eigen::MatrixXd image = mass;
  if (!detail::orthonormalise(basis, image)) return {Status::not_definite};
  return detail::diagonalise(detail::symmetric_product(basis, BandMatrix(stiffness) * basis),
                             basis);
}

}  // namespace hooke
