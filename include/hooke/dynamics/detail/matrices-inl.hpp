#pragma once

/// \file
/// Linear algebra for matrices with no symmetry, by Eigen's solvers.

#include <algorithm>
#include <hooke/core/error.hpp>
#include <hooke/dynamics/detail/flow.hpp>

// After scalar.hpp, which must be the first to read the intrinsics.
#include <Eigen/Eigenvalues>
#include <Eigen/LU>
#include <Eigen/QR>

namespace hooke::detail {

/// It depends on the template's parameter, so that no solver is looked at before it is called.
template <class Unused, class Scalar = double>
using LateMatrix = Eigen::MatrixX<std::conditional_t<true, Scalar, Unused>>;

template <class Unused>
std::vector<Complex> eigenvalues_of(Eigen::MatrixXd a) {
  // Rows are scaled against columns until they are of a size, so that the units do not matter.
  for (int sweep = 0; sweep < 8; ++sweep) {
    for (Index i = 0; i < a.rows(); ++i) {
      const double factor = sqrt(a.row(i).norm() / a.col(i).norm());
      if (!std::isnormal(factor)) continue;
      a.col(i) *= factor;
      a.row(i) /= factor;
    }
  }
  const Eigen::EigenSolver<LateMatrix<Unused>> solver(a, false);
  if (solver.info() != Eigen::Success)
    throw NoAnswer("the multipliers did not settle, or are not finite");
  std::vector<Complex> values(solver.eigenvalues().begin(), solver.eigenvalues().end());
  for (Complex& value : values) {
    if (abs(value.imag()) <= 1e-9 * std::abs(value)) value = value.real();
  }
  std::ranges::sort(values, std::greater(),
                    [](Complex value) { return std::pair(std::abs(value), value.imag()); });
  return values;
}

template <class Unused>
std::pair<Vector<Complex>, Eigen::MatrixXcd> eigenvectors_of(const Eigen::MatrixXd& a) {
  const Eigen::EigenSolver<LateMatrix<Unused>> solver(a);
  if (solver.info() != Eigen::Success)
    throw NoAnswer("the eigenvalues did not settle, or are not finite");
  return {solver.eigenvalues(), solver.eigenvectors()};
}

template <class Unused>
Eigen::MatrixXcd complex_inverse(const Eigen::MatrixXcd& a) {
  return Eigen::PartialPivLU<LateMatrix<Unused, Complex>>(a).inverse();
}

/// The first columns of a QR decomposition's Q.
template <class Qr>
Eigen::MatrixXd first_columns(const Qr& qr, Index count) {
  Eigen::MatrixXd q = Eigen::MatrixXd::Identity(qr.rows(), count);
  q.applyOnTheLeft(qr.householderQ());
  return q;
}

template <class Unused>
Vector<double> orthonormalise(Eigen::MatrixXd& columns) {
  const Eigen::HouseholderQR<LateMatrix<Unused>> qr(columns);
  columns = first_columns(qr, columns.cols());
  return qr.matrixQR().diagonal();
}

/// How many columns of a pivoted QR decomposition are left longer than `least`.
template <class Qr>
Index rank_above(const Qr& qr, double least) {
  return (qr.matrixQR().diagonal().array().abs() > least).count();
}

template <class Unused>
Eigen::MatrixXd shortest_solver(const Eigen::MatrixXd& a, double least) {
  const Eigen::ColPivHouseholderQR<LateMatrix<Unused>> qr(Eigen::MatrixXd(a.transpose()));
  const Index rank = rank_above(qr, least);
  // With Aᵀ P = Q R, the solution is Q R⁻ᵀ Pᵀ b.
  Eigen::MatrixXd rows = first_columns(qr, rank).transpose();
  qr.matrixQR()
      .topLeftCorner(rank, rank)
      .template triangularView<Eigen::Upper>()
      .solveInPlace(rows);
  Eigen::MatrixXd solver = Eigen::MatrixXd::Zero(a.cols(), a.rows());
  for (Index k = 0; k < rank; ++k) solver.col(qr.colsPermutation().indices()[k]) = rows.row(k);
  return solver;
}

template <class Unused>
Eigen::MatrixXd independent_rows(const Eigen::MatrixXd& a) {
  const Eigen::ColPivHouseholderQR<LateMatrix<Unused>> qr(Eigen::MatrixXd(a.transpose()));
  return first_columns(qr, rank_above(qr, 1e-4));
}

}  // namespace hooke::detail
