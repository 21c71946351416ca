#pragma once

/// \file
/// What a kernel may ask of a number.
///
/// Every formula is written once, over a `Scalar`: arithmetic, `sqrt` and `select`, with no `if` on
/// values. The same code then serves `double`, `float`, dual numbers and SIMD lanes. A rare, costly
/// path may stand behind `if (any(mask))`.

// GCC 12 warns about its own AVX-512 intrinsics, unless they are read first, like this.
#if defined(__AVX512F__) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"  // Of Eigen's loops that a short vector skips
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#include <Eigen/Core>
#include <cmath>
#include <concepts>
#include <hooke/core/detail/build_checks.hpp>
#include <hooke/core/detail/compiler.hpp>
#include <numbers>
#include <type_traits>

namespace hooke {

using Index = Eigen::Index;

using std::abs;
using std::atan2;
using std::cos;
using std::exp;
using std::log;
using std::sin;
using std::sqrt;

/// `if_true` where the mask holds and `if_false` elsewhere. Both have been evaluated.
template <std::floating_point T>
constexpr T select(bool mask, T if_true, std::type_identity_t<T> if_false) {
  return mask ? if_true : if_false;
}

/// Whether the mask holds in any lane.
constexpr bool any(bool mask) { return mask; }

/// A number that the kernels can compute with.
template <class T>
concept Scalar = requires(const T& a) {
  { T(0.5) * a + a / a - (-a) } -> std::convertible_to<T>;
  { sqrt(a) } -> std::convertible_to<T>;
  { select(a < a, a, a) } -> std::convertible_to<T>;
  { any(a < a) } -> std::same_as<bool>;
};

template <Scalar T>
constexpr T square(const T& x) {
  return x * x;
}

/// max(x, 0). A NaN stays a NaN.
template <Scalar T>
constexpr T positive_part(const T& x) {
  return select(x < T(0), T(0), x);
}

/// √x and 1/√x.
template <class T>
struct RootAndInverse {
  T root;
  T inverse;
};

/// √x and 1/√x. The root and the division do not wait for each other.
template <Scalar T>
RootAndInverse<T> root_and_inverse(const T& x) {
  RootAndInverse<T> found{sqrt(x), T(1) / x};  // GCC would copy a const root through memory.
  found.inverse = found.root * found.inverse;
  return found;
}

inline constexpr double pi = std::numbers::pi;

/// An angle in degrees, as radians.
constexpr double degrees(double angle) { return angle * (pi / 180); }

namespace detail {

/// The built-in type whose precision a scalar has.
template <class T>
using Real = typename Eigen::NumTraits<T>::Literal;

/// Lets Eigen's matrices hold the scalar `T`, which has the precision of `Builtin`.
template <class T, class Builtin>
struct EigenTraits : Eigen::NumTraits<Builtin> {
  using Real = T;
  using NonInteger = T;
  using Nested = T;
  using Literal = Builtin;
  enum : int { RequireInitialization = 1 };  // NOLINT(readability-identifier-naming,*-enum-size)
};

}  // namespace detail
}  // namespace hooke
