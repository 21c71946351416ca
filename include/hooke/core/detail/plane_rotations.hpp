#pragma once

/// \file
/// Jacobi's rotations, which make a symmetric matrix diagonal: for modes, and for principal axes.

#include <hooke/core/scalar.hpp>
#include <limits>

namespace hooke::detail {

/// Turns columns p and q of `a` by the angle with this cosine and sine.
template <class Matrix>
void turn_columns(Matrix& a, Index p, Index q, double c, double s) {
  const Index rows = a.rows();
  double* __restrict const x = &a(0, p);
  double* __restrict const y = &a(0, q);
  for (Index i = 0; i < rows; ++i) {
    const double first = x[i];
    x[i] = c * first - s * y[i];
    y[i] = s * first + c * y[i];
  }
}

/// Tells `follow(p, q, cosine, sine)` of each rotation, none of which is by more than 45°. Returns
/// whether `a` became diagonal.
template <class Matrix, class Follow>
bool rotate_to_diagonal(Matrix& a, const Follow& follow) {
  for (int sweep = 0; sweep <= 100; ++sweep) {
    bool rotated = false;
    for (Index p = 0; p < a.rows(); ++p) {
      for (Index q = p + 1; q < a.rows(); ++q) {
        const double off = a(p, q);
        const double app = a(p, p);
        const double aqq = a(q, q);
        if (square(off) <= square(std::numeric_limits<double>::epsilon()) * abs(app * aqq))
          continue;
        const double cot = (aqq - app) / (2 * off);  // of twice the angle
        const double tan = std::copysign(1.0, cot) / (abs(cot) + sqrt(1 + cot * cot));
        const double c = 1 / sqrt(1 + tan * tan);
        turn_columns(a, p, q, c, c * tan);
        follow(p, q, c, c * tan);
        for (Index i = 0; i < a.rows(); ++i) {
          a(p, i) = a(i, p);
          a(q, i) = a(i, q);
        }
        a(p, p) = app - tan * off;
        a(q, q) = aqq + tan * off;
        a(p, q) = a(q, p) = 0;
        rotated = true;
      }
    }
    if (!rotated) return true;
  }
  return false;
}

}  // namespace hooke::detail
