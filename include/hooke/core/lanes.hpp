#pragma once

/// \file
/// Several doubles that compute as one scalar, in SIMD registers.

#include <array>
#include <cstddef>
#include <hooke/core/detail/array_register.hpp>
#include <hooke/core/detail/vector_register.hpp>
#include <hooke/core/scalar.hpp>
#include <numeric>
#include <utility>

namespace hooke {
namespace detail {

#if defined(__AVX512F__) && defined(__AVX512DQ__)
inline constexpr std::size_t widest_register = 8;
#elif defined(__AVX__)
inline constexpr std::size_t widest_register = 4;
#else
inline constexpr std::size_t widest_register = 2;
#endif

}  // namespace detail

/// `Width` doubles side by side; an even number. No lane's result depends on another lane.
/// Lanes wider than the machine's registers use several, which hides their latency.
template <std::size_t Width>
class Lanes {
  static constexpr std::size_t part_width = std::gcd(Width, detail::widest_register);
  static constexpr std::size_t parts = Width / part_width;
  using Register = detail::Register<part_width>;
  using Part = typename Register::Doubles;

 public:
  static constexpr std::size_t width = Width;

  /// The result of a comparison, lane by lane.
  struct Mask {
    typename Register::Flags part[parts];  // NOLINT(*-c-arrays): std::array drops the vector type

    Mask operator||(const Mask& b) const {
      return each<Mask>([&](auto i) { return part[i] | b.part[i]; });
    }
    Mask operator&&(const Mask& b) const {
      return each<Mask>([&](auto i) { return part[i] & b.part[i]; });
    }
    friend bool any(const Mask& mask) {
      auto all_parts = mask.part[0];
      for (std::size_t i = 1; i < parts; ++i) all_parts = all_parts | mask.part[i];
      return Register::any(all_parts);
    }
  };

  Lanes() = default;

  /// The same value in every lane.
  Lanes(double value) : Lanes(each([&](auto) { return Register::broadcast(value); })) {}

  /// Reads `Width` consecutive doubles.
  static Lanes load(const double* from) {
    return each([&](auto i) { return Register::load(from + i * part_width); });
  }
  /// Reads `from[places[i]]` into lane i.
  static Lanes from_places(const double* from, const Index* places) {
    return each([&](auto i) {
      return [&]<std::size_t... K>(std::index_sequence<K...> /*unused*/) {
        return Part{from[places[i * part_width + K]]...};
      }(std::make_index_sequence<part_width>());
    });
  }
  void store(double* to) const {
    for (std::size_t i = 0; i < parts; ++i) Register::store(to + i * part_width, part_[i]);
  }

  /// A copy, register by register.
  [[nodiscard]] Lanes copy() const {
    return each([&](auto i) { return part_[i]; });
  }

  double operator[](std::size_t lane) const { return part_[lane / part_width][lane % part_width]; }
  void set(std::size_t lane, double value) { part_[lane / part_width][lane % part_width] = value; }

  friend Lanes operator+(const Lanes& a, const Lanes& b) {
    return each([&](auto i) { return a.part_[i] + b.part_[i]; });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) {
    return each([&](auto i) { return a.part_[i] - b.part_[i]; });
  }
  friend Lanes operator*(const Lanes& a, const Lanes& b) {
    return each([&](auto i) { return a.part_[i] * b.part_[i]; });
  }
  friend Lanes operator/(const Lanes& a, const Lanes& b) {
    return each([&](auto i) { return a.part_[i] / b.part_[i]; });
  }
  friend Lanes operator-(const Lanes& a) {
    return each([&](auto i) { return -a.part_[i]; });
  }
  Lanes& operator+=(const Lanes& b) { return *this = *this + b; }
  Lanes& operator-=(const Lanes& b) { return *this = *this - b; }
  Lanes& operator*=(const Lanes& b) { return *this = *this * b; }
  Lanes& operator/=(const Lanes& b) { return *this = *this / b; }

  friend Mask operator<(const Lanes& a, const Lanes& b) {
    return each<Mask>([&](auto i) { return a.part_[i] < b.part_[i]; });
  }
  friend Mask operator>(const Lanes& a, const Lanes& b) { return b < a; }

  friend Mask operator<=(const Lanes& a, const Lanes& b) {
    return each<Mask>([&](auto i) { return a.part_[i] <= b.part_[i]; });
  }
  friend Mask operator>=(const Lanes& a, const Lanes& b) { return b <= a; }

  friend Lanes select(const Mask& mask, const Lanes& a, const Lanes& b) {
    return each([&](auto i) { return Register::select(mask.part[i], a.part_[i], b.part_[i]); });
  }
  friend Lanes abs(const Lanes& a) { return select(a < 0, -a, a); }
  friend Lanes sqrt(const Lanes& a) {
    return each([&](auto i) { return Register::sqrt(a.part_[i]); });
  }

  // These have no instruction, and go lane by lane.
  friend Lanes sin(const Lanes& a) {
    return a.mapped([](double x) { return std::sin(x); });
  }
  friend Lanes cos(const Lanes& a) {
    return a.mapped([](double x) { return std::cos(x); });
  }
  friend Lanes exp(const Lanes& a) {
    return a.mapped([](double x) { return std::exp(x); });
  }
  friend Lanes log(const Lanes& a) {
    return a.mapped([](double x) { return std::log(x); });
  }
  friend Lanes sinh(const Lanes& a) {
    return a.mapped([](double x) { return std::sinh(x); });
  }
  friend Lanes cosh(const Lanes& a) {
    return a.mapped([](double x) { return std::cosh(x); });
  }
  friend Lanes tanh(const Lanes& a) {
    return a.mapped([](double x) { return std::tanh(x); });
  }
  friend Lanes cbrt(const Lanes& a) {
    return a.mapped([](double x) { return std::cbrt(x); });
  }
  friend Lanes expm1(const Lanes& a) {
    return a.mapped([](double x) { return std::expm1(x); });
  }
  friend Lanes log1p(const Lanes& a) {
    return a.mapped([](double x) { return std::log1p(x); });
  }
  friend Lanes erf(const Lanes& a) {
    return a.mapped([](double x) { return std::erf(x); });
  }
  friend Lanes floor(const Lanes& a) {
    return a.mapped([](double x) { return std::floor(x); });
  }
  friend Lanes pow(const Lanes& a, double power) {
    return a.mapped([&](double x) { return std::pow(x, power); });
  }

  /// A twisted coil needs it at every step. The angle is brought within π/8 of zero, where twelve
  /// terms of Gauss's continued fraction t/(1 + t²/(3 + 4t²/(5 + …))) leave less than rounding.
  friend Lanes atan2(const Lanes& y, const Lanes& x) {
    const Lanes across = abs(y), along = abs(x), sum = across + along;
    // The library knows the signs of zeros and infinities.
    if (any(select((across > 0 || x > 0) && sum < HUGE_VAL, 0, Lanes(1)) > 0)) [[unlikely]]
      return by_lane([&](std::size_t i) { return std::atan2(y[i], x[i]); });
    const Mask is_steep = across > along;
    const Lanes low = select(is_steep, along, across), high = select(is_steep, across, along);
    const Mask is_diagonal = low > (std::numbers::sqrt2 - 1) * high;
    const Lanes t = select(is_diagonal, low - high, low) / select(is_diagonal, sum, high);
    const Lanes t2 = t * t;
    Lanes above = 25, below = 1;
    for (int k = 12; k > 1; --k)
      below = std::exchange(above, (2 * k - 1) * above + (k * k * t2) * below);
    Lanes angle = t - t * t2 * below / (above + t2 * below);
    angle = select(is_diagonal, pi / 4 + angle, angle);
    angle = select(is_steep, pi / 2 - angle, angle);
    angle = select(x < 0, pi - angle, angle);
    return select(y < 0, -angle, angle);
  }

  /// Each lane takes the value of the one before it, and lane 0 takes `first`.
  [[nodiscard]] Lanes shifted_up(double first) const {
    return each([&](auto i) {
      return Register::template window<part_width - 1>(
          i == 0 ? Register::broadcast(first) : part_[i - 1], part_[i]);
    });
  }
  /// Each lane takes the value of the one after it, and the last lane takes `last`.
  [[nodiscard]] Lanes shifted_down(double last) const {
    return each([&](auto i) {
      return Register::template window<1>(
          part_[i], i + 1 == parts ? Register::broadcast(last) : part_[i + 1]);
    });
  }
  [[nodiscard]] Lanes with_last(double last) const {
    return each(
        [&](auto i) { return i + 1 == parts ? Register::with_last(part_[i], last) : part_[i]; });
  }

 private:
  struct FromParts {};
  template <class... Parts>
  Lanes(FromParts /*unused*/, const Parts&... values) : part_{values...} {}

  template <class Result = Lanes, class Operation>
  static Result each(const Operation& on_part) {
    return each<Result>(on_part, std::make_index_sequence<parts>());
  }
  template <class Result, class Operation, std::size_t... Part>
  static Result each(const Operation& on_part, std::index_sequence<Part...> /*unused*/) {
    if constexpr (std::same_as<Result, Mask>) {
      return {{on_part(Part)...}};
    } else {
      return {FromParts(), on_part(Part)...};
    }
  }

  template <class Operation>
  static Lanes by_lane(const Operation& on_lane) {
    std::array<double, Width> values{};
    for (std::size_t i = 0; i < Width; ++i) values[i] = on_lane(i);
    return load(values.data());
  }

  template <class Function>
  [[nodiscard]] Lanes mapped(const Function& f) const {
    return by_lane([&](std::size_t i) { return f((*this)[i]); });
  }

  Part part_[parts];  // NOLINT(*-c-arrays)
};

}  // namespace hooke

/// \cond
template <std::size_t Width>
struct Eigen::NumTraits<hooke::Lanes<Width>>
    : hooke::detail::EigenTraits<hooke::Lanes<Width>, double> {};
/// \endcond
