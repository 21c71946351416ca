#pragma once

/// \file
/// A register as an array, in standard C++, for compilers that have no vector types.

#include <array>
#include <cmath>
#include <cstddef>
#include <hooke/core/detail/compiler.hpp>
#include <utility>

#ifndef HOOKE_HAS_EXTENSIONS

namespace hooke::detail {

template <std::size_t Width>
class Register {
  template <class Result, class Operation, std::size_t... I>
  static Result each(const Operation& on_lane, std::index_sequence<I...> /*unused*/) {
    return {{on_lane(I)...}};
  }
  template <class Result, class Operation>
  static Result each(const Operation& on_lane) {
    return each<Result>(on_lane, std::make_index_sequence<Width>());
  }

 public:
  struct Flags {
    std::array<bool, Width> lane;

    Flags operator|(const Flags& b) const {
      return each<Flags>([&](std::size_t i) { return lane[i] || b.lane[i]; });
    }
    Flags operator&(const Flags& b) const {
      return each<Flags>([&](std::size_t i) { return lane[i] && b.lane[i]; });
    }
  };

  struct Doubles {
    std::array<double, Width> lane;

    double& operator[](std::size_t i) { return lane[i]; }
    double operator[](std::size_t i) const { return lane[i]; }

    Doubles operator+(const Doubles& b) const {
      return each<Doubles>([&](std::size_t i) { return lane[i] + b[i]; });
    }
    Doubles operator-(const Doubles& b) const {
      return each<Doubles>([&](std::size_t i) { return lane[i] - b[i]; });
    }
    Doubles operator*(const Doubles& b) const {
      return each<Doubles>([&](std::size_t i) { return lane[i] * b[i]; });
    }
    Doubles operator/(const Doubles& b) const {
      return each<Doubles>([&](std::size_t i) { return lane[i] / b[i]; });
    }
    Doubles operator-() const {
      return each<Doubles>([&](std::size_t i) { return -lane[i]; });
    }
    Flags operator<(const Doubles& b) const {
      return each<Flags>([&](std::size_t i) { return lane[i] < b[i]; });
    }
    Flags operator<=(const Doubles& b) const {
      return each<Flags>([&](std::size_t i) { return lane[i] <= b[i]; });
    }
  };

  static Doubles broadcast(double x) {
    return each<Doubles>([&](std::size_t /*lane*/) { return x; });
  }
  static Doubles load(const double* from) {
    return each<Doubles>([&](std::size_t i) { return from[i]; });
  }
  static void store(double* to, const Doubles& x) {
    for (std::size_t i = 0; i < Width; ++i) to[i] = x[i];
  }

  static Doubles select(const Flags& flags, const Doubles& a, const Doubles& b) {
    return each<Doubles>([&](std::size_t i) { return flags.lane[i] ? a[i] : b[i]; });
  }

  /// `Width` neighbours of the lanes of `a` followed by those of `b`, from lane `First`.
  template <std::size_t First>
  static Doubles window(const Doubles& a, const Doubles& b) {
    return each<Doubles>(
        [&](std::size_t i) { return (First + i < Width ? a : b)[(First + i) % Width]; });
  }

  static Doubles with_last(Doubles a, double last) {
    a.lane.back() = last;
    return a;
  }

  static Doubles sqrt(const Doubles& x) {
    return each<Doubles>([&](std::size_t i) { return std::sqrt(x[i]); });
  }

  static bool any(const Flags& flags) { return flags.lane != std::array<bool, Width>{}; }
};

}  // namespace hooke::detail

#endif
