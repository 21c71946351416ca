#pragma once

/// \file
/// Dual numbers, a + b ε with ε² = 0, so that f(x + ε) = f(x) + f′(x) ε exactly.

#include <array>
#include <cstddef>
#include <hooke/core/scalar.hpp>
#include <iosfwd>
#include <limits>
#include <utility>

namespace hooke {

/// A value with its derivatives along `N` directions. `T` may be lanes, or a dual number itself.
template <Scalar T = double, std::size_t N = 1>
struct Dual {
  T value{};
  std::array<T, N> slope{};

  constexpr Dual() = default;

  /// A constant.
  template <std::convertible_to<T> U>
  constexpr Dual(const U& constant) : value(static_cast<T>(constant)) {}

  constexpr Dual(const T& at, const std::array<T, N>& slopes) : value(at), slope(slopes) {}

  /// The independent variable of one direction.
  static constexpr Dual variable(const T& at, std::size_t direction = 0) {
    Dual x(at);
    x.slope[direction] = T(1);
    return x;
  }

  friend constexpr Dual operator+(const Dual& a, const Dual& b) {
    return with_slopes(a.value + b.value, [&](auto i) { return a.slope[i] + b.slope[i]; });
  }
  friend constexpr Dual operator-(const Dual& a, const Dual& b) {
    return with_slopes(a.value - b.value, [&](auto i) { return a.slope[i] - b.slope[i]; });
  }
  friend constexpr Dual operator-(const Dual& a) {
    return with_slopes(-a.value, [&](auto i) { return -a.slope[i]; });
  }
  friend constexpr Dual operator+(const Dual& a) { return a; }
  friend constexpr Dual operator*(const Dual& a, const Dual& b) {
    return with_slopes(a.value * b.value,
                       [&](auto i) { return a.slope[i] * b.value + a.value * b.slope[i]; });
  }
  friend constexpr Dual operator/(const Dual& a, const Dual& b) {
    const T inverse = T(1) / b.value;
    const T ratio = a.value * inverse;
    return with_slopes(ratio, [&](auto i) { return (a.slope[i] - ratio * b.slope[i]) * inverse; });
  }

  // A constant has no slope, and the compiler may not drop a product with zero by itself.
  template <std::convertible_to<T> U>
  friend constexpr Dual operator*(const Dual& a, const U& b) {
    return a.chain(a.value * static_cast<T>(b), static_cast<T>(b));
  }
  template <std::convertible_to<T> U>
  friend constexpr Dual operator*(const U& a, const Dual& b) {
    return b * a;
  }
  template <std::convertible_to<T> U>
  friend constexpr Dual operator/(const Dual& a, const U& b) {
    return a * (T(1) / static_cast<T>(b));
  }
  template <std::convertible_to<T> U>
  friend constexpr Dual operator+(const Dual& a, const U& b) {
    return {a.value + static_cast<T>(b), a.slope};
  }
  template <std::convertible_to<T> U>
  friend constexpr Dual operator+(const U& a, const Dual& b) {
    return b + a;
  }
  template <std::convertible_to<T> U>
  friend constexpr Dual operator-(const Dual& a, const U& b) {
    return {a.value - static_cast<T>(b), a.slope};
  }

  constexpr Dual& operator+=(const Dual& b) { return *this = *this + b; }
  constexpr Dual& operator-=(const Dual& b) { return *this = *this - b; }
  constexpr Dual& operator*=(const Dual& b) { return *this = *this * b; }
  constexpr Dual& operator/=(const Dual& b) { return *this = *this / b; }

  friend constexpr auto operator<(const Dual& a, const Dual& b) { return a.value < b.value; }
  friend constexpr auto operator>(const Dual& a, const Dual& b) { return a.value > b.value; }
  friend constexpr auto operator<=(const Dual& a, const Dual& b) { return a.value <= b.value; }
  friend constexpr auto operator>=(const Dual& a, const Dual& b) { return a.value >= b.value; }
  /// Like the other comparisons, it looks at the values alone.
  friend constexpr bool operator==(const Dual& a, const Dual& b) { return a.value == b.value; }

  /// Writes the value, and then the slopes in brackets.
  template <class Char, class Traits>
  friend auto& operator<<(std::basic_ostream<Char, Traits>& out, const Dual& a) {
    out << a.value << " [";
    for (std::size_t i = 0; i < N; ++i) out << (i > 0 ? ", " : "") << a.slope[i];
    return out << ']';
  }

  friend constexpr Dual select(const decltype(T() < T())& mask, const Dual& a, const Dual& b) {
    return with_slopes(select(mask, a.value, b.value),
                       [&](auto i) { return select(mask, a.slope[i], b.slope[i]); });
  }

  friend Dual abs(const Dual& a) { return select(a.value < T(0), -a, a); }
  friend Dual sqrt(const Dual& a) {
    const T root = sqrt(a.value);
    return a.chain(root, T(0.5) / root);
  }
  friend Dual sin(const Dual& a) { return a.chain(sin(a.value), cos(a.value)); }
  friend Dual cos(const Dual& a) { return a.chain(cos(a.value), -sin(a.value)); }
  friend Dual exp(const Dual& a) {
    const T power = exp(a.value);
    return a.chain(power, power);
  }
  friend Dual log(const Dual& a) { return a.chain(log(a.value), T(1) / a.value); }
  friend Dual atan2(const Dual& y, const Dual& x) {
    const T inverse = T(1) / (x.value * x.value + y.value * y.value);
    return with_slopes(atan2(y.value, x.value), [&](auto i) {
      return (x.value * y.slope[i] - y.value * x.slope[i]) * inverse;
    });
  }

  // The kernels need none of these, but a user's energy may.
  friend Dual pow(const Dual& a, double power) {
    using std::pow;
    return power == 0 ? Dual(1) : a.chain(pow(a.value, power), power * pow(a.value, power - 1));
  }
  /// The base is positive.
  template <std::same_as<Dual> Power>
  friend Dual pow(const Dual& a, const Power& power) {
    return exp(power * log(a));
  }
  friend Dual cbrt(const Dual& a) {
    using std::cbrt;
    const T root = cbrt(a.value);
    return a.chain(root, T(1) / (3 * root * root));
  }
  friend Dual expm1(const Dual& a) {
    using std::expm1;
    return a.chain(expm1(a.value), exp(a.value));
  }
  friend Dual log1p(const Dual& a) {
    using std::log1p;
    return a.chain(log1p(a.value), T(1) / (1 + a.value));
  }
  friend Dual log10(const Dual& a) { return log(a) * std::numbers::log10e; }
  friend Dual erf(const Dual& a) {
    using std::erf;
    return a.chain(erf(a.value), 2 * std::numbers::inv_sqrtpi * exp(-a.value * a.value));
  }
  friend Dual floor(const Dual& a) {
    using std::floor;
    return floor(a.value);
  }
  friend Dual fabs(const Dual& a) { return abs(a); }
  friend Dual min(const Dual& a, const Dual& b) { return select(b < a, b, a); }
  friend Dual max(const Dual& a, const Dual& b) { return select(a < b, b, a); }
  friend Dual hypot(const Dual& a, const Dual& b, const Dual& c) {
    return sqrt(a * a + b * b + c * c);
  }
  friend Dual hypot(const Dual& a, const Dual& b) { return sqrt(a * a + b * b); }
  friend Dual tan(const Dual& a) { return sin(a) / cos(a); }
  friend Dual atan(const Dual& a) { return atan2(a, Dual(1)); }
  friend Dual asin(const Dual& a) { return atan2(a, sqrt((1 - a) * (1 + a))); }
  friend Dual acos(const Dual& a) { return atan2(sqrt((1 - a) * (1 + a)), a); }
  friend Dual sinh(const Dual& a) {
    using std::cosh, std::sinh;
    return a.chain(sinh(a.value), cosh(a.value));
  }
  friend Dual cosh(const Dual& a) {
    using std::cosh, std::sinh;
    return a.chain(cosh(a.value), sinh(a.value));
  }
  friend Dual tanh(const Dual& a) {
    using std::tanh;
    const T ratio = tanh(a.value);
    return a.chain(ratio, 1 - ratio * ratio);
  }

  // These too look at the value alone.
  friend bool isfinite(const Dual& a) {
    using std::isfinite;
    return isfinite(a.value);
  }
  friend bool isnan(const Dual& a) {
    using std::isnan;
    return isnan(a.value);
  }
  friend bool isinf(const Dual& a) { return !isfinite(a) && !isnan(a); }

 private:
  template <class Slope>
  static constexpr Dual with_slopes(const T& at, const Slope& slope_along) {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return Dual(at, {slope_along(I)...});
    }(std::make_index_sequence<N>());
  }

  /// f(*this), given f and f′ at the value.
  [[nodiscard]] constexpr Dual chain(const T& f, const T& derivative) const {
    return with_slopes(f, [&](auto i) { return derivative * slope[i]; });
  }
};

}  // namespace hooke

/// \cond
template <class T, std::size_t N>
struct Eigen::NumTraits<hooke::Dual<T, N>>
    : hooke::detail::EigenTraits<hooke::Dual<T, N>, hooke::detail::Real<T>> {};

// A matrix of plain numbers combines with one of dual numbers.
template <class T, std::size_t N, class Operation>
struct Eigen::ScalarBinaryOpTraits<hooke::Dual<T, N>, double, Operation> {
  using ReturnType = hooke::Dual<T, N>;
};
template <class T, std::size_t N, class Operation>
struct Eigen::ScalarBinaryOpTraits<double, hooke::Dual<T, N>, Operation> {
  using ReturnType = hooke::Dual<T, N>;
};

template <class T, std::size_t N>
// NOLINTNEXTLINE(bugprone-std-namespace-modification): the standard invites this one
struct std::numeric_limits<hooke::Dual<T, N>> : std::numeric_limits<hooke::detail::Real<T>> {};
/// \endcond
