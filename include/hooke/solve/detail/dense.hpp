#pragma once

/// \file
/// Eigen's dense algebra, as the fits need it.

#include <hooke/core/error.hpp>
#include <hooke/core/state.hpp>

// After scalar.hpp, which must be the first to read the intrinsics.
#include <Eigen/Cholesky>

namespace hooke::detail {

/// Xᵀ Y, where that is symmetric but for rounding.
HOOKE_LAZY Eigen::MatrixXd symmetric_product(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y) {
  Eigen::MatrixXd product(x.cols(), x.cols());
  product.triangularView<Eigen::Lower>() = x.transpose().lazyProduct(y);
  return product.selfadjointView<Eigen::Lower>();
}

using Cholesky = Eigen::LDLT<Eigen::MatrixXd>;

/// The factors of A + ridge · 1, for a positive semi-definite A. Its diagonal is raised by as much
/// as rounding needs. \throws NoAnswer if A is not finite.
HOOKE_LAZY Cholesky factors_of(const Eigen::MatrixXd& a, double ridge = 0) {
  for (double slack = 0; slack < 1 && a.allFinite(); slack = 1e-15 + 10 * slack) {
    Eigen::MatrixXd raised = a;
    for (Index i = 0; i < a.rows(); ++i) raised(i, i) += slack * (a(i, i) + 1e-200) + ridge;
    if (Cholesky factors(raised); (factors.vectorD().array() > 0).all()) return factors;
  }
  throw NoAnswer(
      "the slopes of the fit are not finite, so it has no uncertainties; scale the unknowns and "
      "the observations to ordinary sizes");
}

/// A⁻¹ X, a column at a time: the blocked solver for a whole matrix takes seconds more to compile.
HOOKE_LAZY Eigen::MatrixXd solved(const Cholesky& factors, Eigen::MatrixXd x) {
  for (Index j = 0; j < x.cols(); ++j)
    x.col(j) = Vector<double>(factors.solve(Vector<double>(x.col(j))));
  return x;
}

HOOKE_LAZY Eigen::MatrixXd inverse_of(const Eigen::MatrixXd& a) {
  return solved(factors_of(a), Eigen::MatrixXd::Identity(a.rows(), a.rows()));
}

}  // namespace hooke::detail
