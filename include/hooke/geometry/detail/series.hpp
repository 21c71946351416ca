#pragma once

/// \file
/// Trigonometry as functions of a squared angle: a short series near zero, which is fast and has a
/// slope there, and the library functions beyond. The switch is where the series' first missing
/// term reaches the rounding error of the scalar, so neither side is an approximation.

#include <hooke/core/scalar.hpp>
#include <limits>

namespace hooke::detail {

/// About the largest x at which `coefficient` xⁿ is lost in the rounding of 1.
template <class T>
consteval Real<T> series_limit(long double coefficient, int n) {
  for (long double x = 1;; x *= 0.9L) {
    long double term = coefficient;
    for (int i = 0; i < n; ++i) term *= x;
    if (term < std::numeric_limits<Real<T>>::epsilon() / 2) return static_cast<Real<T>>(x);
  }
}

template <class T>
consteval Real<T> fraction(int numerator, int denominator) {
  return static_cast<Real<T>>(numerator) / static_cast<Real<T>>(denominator);
}

template <class T>
struct CosSinc {
  T cos;
  T sinc;  ///< sin(a)/a
};

template <Scalar T>
HOOKE_NOINLINE CosSinc<T> far_cos_sinc(T squared) {
  const T angle = sqrt(squared);
  return {cos(angle), sin(angle) / angle};
}

/// cos a and sin(a)/a, from a².
template <Scalar T>
CosSinc<T> cos_sinc(const T& x) {
  const T x2 = x * x;
  CosSinc<T> result{
      (1 - fraction<T>(1, 2) * x) + x2 * (fraction<T>(1, 24) - fraction<T>(1, 720) * x),
      (1 - fraction<T>(1, 6) * x) + x2 * (fraction<T>(1, 120) - fraction<T>(1, 5040) * x)};
  const auto wide = x > T(series_limit<T>(1.0L / 40320, 4));
  if (any(wide)) [[unlikely]] {
    const CosSinc<T> exact = far_cos_sinc(x);
    result.cos = select(wide, exact.cos, result.cos);
    result.sinc = select(wide, exact.sinc, result.sinc);
  }
  return result;
}

/// (a, b) as seen from axes that have turned by the angle with this cosine and sine.
template <Scalar T>
void turn_pair(const T& cosine, const T& sine, T& a, T& b) {
  const T first = a;
  a = cosine * first + sine * b;
  b = cosine * b - sine * first;
}

/// The largest argument of `arcsine_ratio`.
template <class T>
inline constexpr Real<T> arcsine_limit = series_limit<T>(231.0L / 13312, 6);

/// asin(s)/s, from s² ≤ `arcsine_limit`.
template <Scalar T>
T arcsine_ratio(const T& x) {
  const T x2 = x * x;
  return (1 + fraction<T>(1, 6) * x) +
         x2 * ((fraction<T>(3, 40) + fraction<T>(5, 112) * x) +
               x2 * (fraction<T>(35, 1152) + fraction<T>(63, 2816) * x));
}

}  // namespace hooke::detail
