#pragma once

/// \file
/// A = L D Lᵀ for a band matrix, in time n b².

#include <hooke/core/band_matrix.hpp>
#include <optional>
#include <utility>

namespace hooke::detail {

/// Turns A into L below the diagonal, and 1/D on it. Returns how many of its eigenvalues are not
/// positive, which is that many of D (Sylvester's law of inertia). It stops if that passes `most`.
HOOKE_NOINLINE inline Index factorise(BandMatrix& a, Index most) {
  Index found = 0;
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
    if (!(pivot > 0) && ++found > most) break;
    a(i, i) = 1 / (pivot == 0 ? -1e-150 : pivot);
  }
  return found;
}

class BandCholesky {
 public:
  /// Empty unless the matrix is positive definite, so this is also the test for that.
  static std::optional<BandCholesky> of(BandMatrix a) {
    if (factorise(a, 0) > 0) return std::nullopt;
    return BandCholesky(std::move(a));
  }

  /// Of any matrix, without pivoting. `negative` counts the eigenvalues that are not positive.
  static BandCholesky of_indefinite(BandMatrix a, Index& negative) {
    negative = factorise(a, a.size());
    return BandCholesky(std::move(a));
  }

  /// A⁻¹ X, for a vector or a matrix.
  template <class Derived>
  [[nodiscard]] HOOKE_NOINLINE auto solve(const Eigen::MatrixBase<Derived>& given) const {
    typename Derived::PlainObject x = given.derived();
    for (Index k = 0; k < x.cols(); ++k) solve_in_place(x.data() + k * x.rows());
    return x;
  }

  /// The same for one column of any scalar.
  template <class S>
  HOOKE_FLATTEN void solve_in_place(S* x) const {
    const BandMatrix& l = factors_;
    for (Index i = 0; i < l.size(); ++i) {
      S sum = x[i];
      for (Index j = l.first_in_row(i); j < i; ++j) sum -= l(i, j) * x[j];
      x[i] = sum;
    }
    for (Index i = 0; i < l.size(); ++i) x[i] *= l(i, i);
    for (Index i = l.size() - 1; i > 0; --i) {
      const S known = x[i];
      for (Index j = l.first_in_row(i); j < i; ++j) x[j] -= l(i, j) * known;
    }
  }

 private:
  explicit BandCholesky(BandMatrix factors) : factors_(std::move(factors)) {}

  BandMatrix factors_;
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
HOOKE_NOINLINE inline std::optional<BandCholesky> shifted_cholesky(const BandMatrix& k,
                                                                   const BandMatrix& m,
                                                                   double& shift) {
  for (int attempt = 0; attempt < 64; ++attempt, shift *= 4) {
    if (auto factors = BandCholesky::of(combination(1, k, shift, m))) return factors;
  }
  return std::nullopt;
}

/// How many eigenvalues are at or above a value. It stops if that passes `most`.
HOOKE_NOINLINE inline Index eigenvalues_from(double value, const BandMatrix& k, const BandMatrix& m,
                                             Index most = std::numeric_limits<Index>::max()) {
  BandMatrix shifted = combination(value, m, -1, k);
  return factorise(shifted, most);
}

/// The highest eigenvalue, from above and to a relative `tolerance`; 0 if none is positive.
///
/// λ M − K is positive definite just when λ is above the spectrum, so halving finds its top.
HOOKE_NOINLINE inline double highest_eigenvalue(const BandMatrix& stiffness, const BandMatrix& mass,
                                                double tolerance = 1e-10) {
  const auto is_above = [&](double value) {
    return eigenvalues_from(value, stiffness, mass, 0) == 0;
  };
  const double scale = eigenvalue_scale(stiffness, mass);
  double low = 0;
  double high = 2 * scale;
  for (; !is_above(high); high *= 2) {
    if (!std::isfinite(high) || !(high > 0)) {
      throw BadInput("mass", "the matrices must be finite, and the mass matrix positive definite");
    }
    low = high;
  }
  while (high - low > tolerance * high) {
    const double middle = (low + high) / 2;
    (is_above(middle) ? high : low) = middle;
    if (high < 1e-16 * scale) return 0;
  }
  return high;
}

}  // namespace hooke::detail
