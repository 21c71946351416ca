#pragma once

/// \file
/// Products and inverses of small dense matrices. Each of Eigen's own takes seconds to compile, in
/// every file that includes it, and is no faster at these sizes.

#include <hooke/core/error.hpp>
#include <hooke/solve/detail/band_cholesky.hpp>

namespace hooke::detail {

/// Xᵀ Y, made exactly symmetric.
inline Eigen::MatrixXd symmetric_product(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y) {
  Eigen::MatrixXd product(x.cols(), x.cols());
  for (Index i = 0; i < x.cols(); ++i) {
    for (Index j = 0; j <= i; ++j) product(i, j) = product(j, i) = x.col(i).dot(y.col(j));
  }
  return product;
}

/// X Y.
inline Eigen::MatrixXd product_of(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y) {
  Eigen::MatrixXd product = Eigen::MatrixXd::Zero(x.rows(), y.cols());
  for (Index j = 0; j < y.cols(); ++j) {
    for (Index k = 0; k < x.cols(); ++k) product.col(j) += y(k, j) * x.col(k);
  }
  return product;
}

/// Xᵀ y.
inline Vector<double> transposed_product(const Eigen::MatrixXd& x, const Vector<double>& y) {
  Vector<double> product(x.cols());
  for (Index j = 0; j < x.cols(); ++j) product[j] = x.col(j).dot(y);
  return product;
}

/// The factors of A + ridge · 1, for a positive semi-definite A. Its diagonal is raised by as much
/// as rounding needs. \throws NoAnswer if A is not finite.
inline BandCholesky factors_of(const Eigen::MatrixXd& a, double ridge = 0) {
  for (double slack = 0; slack < 1 && a.allFinite(); slack = 1e-15 + 10 * slack) {
    BandMatrix raised(a);
    for (Index i = 0; i < a.rows(); ++i) raised(i, i) += slack * (a(i, i) + 1e-200) + ridge;
    if (auto factors = BandCholesky::of(std::move(raised))) return *factors;
  }
  throw NoAnswer(
      "the slopes of the fit are not finite, so it has no uncertainties; scale the unknowns and "
      "the observations to ordinary sizes");
}

inline Eigen::MatrixXd inverse_of(const Eigen::MatrixXd& a) {
  return factors_of(a).solve(Eigen::MatrixXd::Identity(a.rows(), a.rows()));
}

}  // namespace hooke::detail
