#pragma once

/// \file
/// A = L D Lᵀ for a band matrix, in time n b².

#include <hooke/core/band_matrix.hpp>
#include <optional>
#include <utility>

namespace hooke::detail {

class BandCholesky {
 public:
  /// Empty unless the matrix is positive definite, so this is also the test for that.
  static std::optional<BandCholesky> of(BandMatrix a) {
    for (Index i = 0; i < a.size(); ++i) {
      const Index first = a.first_in_row(i);
      for (Index j = first; j < i; ++j) {
        double sum = a(i, j);
        for (Index k = std::max(first, a.first_in_row(j)); k < j; ++k) sum -= a(i, k) * a(j, k);
        a(i, j) = sum;
      }
      double pivot = a(i, i);
      for (Index j = first; j < i; ++j) {
        const double factor = a(i, j) * a(j, j);
        pivot -= factor * a(i, j);
        a(i, j) = factor;
      }
      if (!(pivot > 0)) return std::nullopt;
      a(i, i) = 1 / pivot;
    }
    return BandCholesky(std::move(a));
  }

  /// A⁻¹ X.
  [[nodiscard]] Eigen::MatrixXd solve(Eigen::MatrixXd x) const {
    const BandMatrix& l = factors_;
    const auto subtract_row = [&](Index to, double factor, Index from) {
      for (Index k = 0; k < x.cols(); ++k) x(to, k) -= factor * x(from, k);
    };
    for (Index i = 0; i < l.size(); ++i) {
      for (Index j = l.first_in_row(i); j < i; ++j) subtract_row(i, l(i, j), j);
    }
    for (Index i = 0; i < l.size(); ++i) x.row(i) *= l(i, i);
    for (Index i = l.size() - 1; i > 0; --i) {
      for (Index j = l.first_in_row(i); j < i; ++j) subtract_row(j, l(i, j), i);
    }
    return x;
  }

  [[nodiscard]] double log_determinant() const {
    double sum = 0;
    for (Index i = 0; i < factors_.size(); ++i) sum -= log(factors_(i, i));
    return sum;
  }

 private:
  explicit BandCholesky(BandMatrix factors) : factors_(std::move(factors)) {}

  BandMatrix factors_;  // L below the diagonal, and 1/D on it.
};

/// The largest |K(i, i)|/M(i, i): the size of the eigenvalues of K x = λ M x, within a small
/// factor.
inline double eigenvalue_scale(const BandMatrix& k, const BandMatrix& m) {
  double scale = 0;
  for (Index i = 0; i < k.size(); ++i) scale = std::max(scale, std::abs(k(i, i)) / m(i, i));
  return scale > 0 ? scale : 1;
}

/// An eigenvalue below this cannot be told from 0.
inline double eigenvalue_noise(const BandMatrix& k, const BandMatrix& m) {
  return 64 * std::numeric_limits<double>::epsilon() * eigenvalue_scale(k, m);
}

/// Factorises K + σ M, with σ the first of `shift`, 4 `shift`, … that makes it positive definite.
inline std::optional<BandCholesky> shifted_cholesky(const BandMatrix& k, const BandMatrix& m,
                                                    double& shift) {
  for (int attempt = 0; attempt < 64; ++attempt, shift *= 4) {
    if (auto factors = BandCholesky::of(combination(1, k, shift, m))) return factors;
  }
  return std::nullopt;
}

}  // namespace hooke::detail
