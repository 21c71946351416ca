#pragma once

/// \file
/// Linear algebra for matrices with no symmetry. Eigen's solvers for them would add many seconds to
/// each file that includes this one.

#include <algorithm>
#include <complex>
#include <hooke/core/error.hpp>
#include <hooke/core/state.hpp>
#include <numeric>
#include <vector>

namespace hooke::detail {

using Complex = std::complex<double>;

/// The independent rows of a matrix, by Gram–Schmidt with pivoting. A row that is left shorter than
/// `least` depends on the others.
class RowSpace {
 public:
  RowSpace(const Eigen::MatrixXd& matrix, double least) : rows_(matrix.transpose()), basis_(rows_) {
    const Index count = rows_.cols();
    Vector<Index> order(count);
    std::iota(order.begin(), order.end(), 0);
    Index rank = 0;
    for (; rank < std::min(count, rows_.rows()); ++rank) {
      Index best = rank;
      for (Index j = rank; j < count; ++j) {
        if (basis_.col(j).squaredNorm() > basis_.col(best).squaredNorm()) best = j;
      }
      if (!(basis_.col(best).norm() > least)) break;
      basis_.col(rank).swap(basis_.col(best));
      std::swap(order[rank], order[best]);
      for (Index j = 0; j < rank; ++j) remove(j, rank);  // a second time, for what rounding left
      basis_.col(rank) /= basis_.col(rank).norm();
      for (Index j = rank + 1; j < count; ++j) remove(rank, j);
    }
    basis_ = basis_.leftCols(rank).eval();
    order_ = order.head(rank);
  }

  /// Orthonormal columns that span the rows.
  [[nodiscard]] const Eigen::MatrixXd& basis() const { return basis_; }

  /// The shortest x that meets the independent rows of A x = b.
  [[nodiscard]] Vector<double> solve(const Vector<double>& b) const {
    Vector<double> x = Vector<double>::Zero(basis_.rows());
    for (Index k = 0; k < basis_.cols(); ++k) {
      const auto row = rows_.col(order_[k]);
      x += (b[order_[k]] - row.dot(x)) / row.dot(basis_.col(k)) * basis_.col(k);
    }
    return x;
  }

 private:
  void remove(Index unit, Index from) {
    basis_.col(from) -= basis_.col(unit).dot(basis_.col(from)) * basis_.col(unit);
  }

  Eigen::MatrixXd rows_;  // as columns
  Eigen::MatrixXd basis_;
  Vector<Index> order_;
};

/// By Gauss–Jordan elimination with pivoting. It is not finite if the matrix is singular.
inline Eigen::MatrixXcd complex_inverse(Eigen::MatrixXcd a) {
  const Index n = a.rows();
  Eigen::MatrixXcd inverse = Eigen::MatrixXcd::Identity(n, n);
  for (Index k = 0; k < n; ++k) {
    Index best = k;
    for (Index j = k; j < n; ++j) {
      if (std::norm(a(k, j)) > std::norm(a(k, best))) best = j;
    }
    a.col(k).swap(a.col(best));
    inverse.col(k).swap(inverse.col(best));
    const Complex scale = 1.0 / a(k, k);
    a.col(k) *= scale;
    inverse.col(k) *= scale;
    for (Index j = 0; j < n; ++j) {
      const Complex factor = a(k, j);
      if (j == k) continue;
      a.col(j) -= factor * a.col(k);
      inverse.col(j) -= factor * inverse.col(k);
    }
  }
  return inverse;
}

/// The rotation that turns (a, b) into (r, 0).
struct Givens {
  Complex c = 1;
  Complex s = 0;

  Givens(Complex a, Complex b) {
    const double length = std::hypot(std::abs(a), std::abs(b));
    if (length == 0) return;
    c = a / length;
    s = b / length;
  }

  /// Turns rows and columns i and i + 1 of the block from `first` to `last`, which keeps its
  /// eigenvalues.
  void turn(Eigen::MatrixXcd& m, Index i, Index first, Index last) const {
    for (Index j = first; j <= last; ++j) {
      const Complex upper = m(i, j);
      m(i, j) = std::conj(c) * upper + std::conj(s) * m(i + 1, j);
      m(i + 1, j) = c * m(i + 1, j) - s * upper;
    }
    for (Index j = first; j <= last; ++j) {
      const Complex left = m(j, i);
      m(j, i) = c * left + s * m(j, i + 1);
      m(j, i + 1) = std::conj(c) * m(j, i + 1) - std::conj(s) * left;
    }
  }
};

/// Scales rows against columns until they are of a size, so that the units do not matter.
inline void balance(Eigen::MatrixXd& a) {
  for (int sweep = 0; sweep < 8; ++sweep) {
    for (Index i = 0; i < a.rows(); ++i) {
      const double factor = sqrt(a.row(i).norm() / a.col(i).norm());
      if (!std::isnormal(factor)) continue;
      a.col(i) *= factor;
      a.row(i) /= factor;
    }
  }
}

/// The eigenvalue of the last 2 × 2 block that is nearer to its corner (Wilkinson's shift).
inline Complex corner_shift(const Eigen::MatrixXcd& h, Index last) {
  const Complex half = (h(last - 1, last - 1) - h(last, last)) / 2.0;
  const Complex root = std::sqrt(half * half + h(last, last - 1) * h(last - 1, last));
  return h(last, last) +
         (std::abs(half + root) < std::abs(half - root) ? half + root : half - root);
}

/// By the shifted QR algorithm, with the largest modulus first. \throws NoAnswer
inline std::vector<Complex> eigenvalues_of(Eigen::MatrixXd a) {
  balance(a);
  const Index n = a.rows();
  Eigen::MatrixXcd h = a.cast<Complex>();
  for (Index j = 0; j + 2 < n; ++j) {
    for (Index i = n - 2; i > j; --i) Givens(h(i, j), h(i + 1, j)).turn(h, i, 0, n - 1);
  }
  const double noise = 1e-15 * a.norm();
  std::vector<Complex> values;
  int tries = 0;
  for (Index last = n - 1; last >= 0;) {
    Index first = last;
    while (first > 0 && !(std::abs(h(first, first - 1)) <= noise)) --first;
    if (first == last) {
      const Complex value = h(last, last);
      values.push_back(abs(value.imag()) > 1e-9 * std::abs(value) ? value : value.real());
      --last;
      tries = 0;
      continue;
    }
    if (++tries > 300) throw NoAnswer("the multipliers did not settle, or are not finite");
    // Now and then an odd shift breaks a cycle.
    const Complex odd = tries % 10 == 0 ? Complex(0.6, 0.8) * std::abs(h(last, last - 1)) : 0;
    Givens(h(first, first) - corner_shift(h, last) - odd, h(first + 1, first))
        .turn(h, first, first, last);
    for (Index i = first + 1; i < last; ++i)
      Givens(h(i, i - 1), h(i + 1, i - 1)).turn(h, i, first, last);
  }
  std::ranges::sort(values, std::greater(), [](Complex value) { return std::abs(value); });
  return values;
}

}  // namespace hooke::detail
