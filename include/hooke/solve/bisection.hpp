#pragma once

/// \file
/// f(x) = 0 inside a bracket, by the ITP method (interpolate, truncate, project).

#include <algorithm>
#include <cmath>
#include <concepts>
#include <hooke/core/error.hpp>
#include <limits>

namespace hooke {

/// A function's value at a point.
struct Evaluation {
  double x = 0;
  double value = 0;
};

/// What `bisect` found.
struct [[nodiscard]] Root {
  Status status = Status::converged;
  double x = 0;  ///< Within the tolerance of a sign change; on failure, the best point seen.
};

/// Bisection between two points that are already evaluated. A `tolerance` of 0 asks for all digits.
///
/// Each probe leans from the midpoint towards the secant's zero, as far as it can without needing
/// more than two probes beyond plain halving (the ITP rule of Oliveira and Takahashi). A smooth
/// function takes about eight probes; a step takes about as many as halving does.
template <std::invocable<double> Function>
Root bisect(const Function& f, Evaluation a, Evaluation b, double tolerance = 0) {
  const auto best = [&] { return std::abs(a.value) <= std::abs(b.value) ? a.x : b.x; };
  if (!std::isfinite(b.x - a.x) || std::isnan(a.value) || std::isnan(b.value)) {
    return {Status::not_finite};
  }
  if (a.value == 0 || b.value == 0) return {Status::converged, best()};
  if ((a.value < 0) == (b.value < 0)) return {Status::no_bracket, best()};
  if (b.x < a.x) std::swap(a, b);

  const double first_width = b.x - a.x;
  tolerance = std::max(tolerance, 4 * std::numeric_limits<double>::epsilon() *
                                      std::max(std::abs(a.x), std::abs(b.x)));
  double next_width_limit = 2 * first_width;
  while (b.x - a.x > tolerance) {
    const double width = b.x - a.x;
    const double middle = a.x + width / 2;
    const double secant = a.x + width * a.value / (a.value - b.value);
    const double overshoot = std::max(0.1 * width * width / first_width, tolerance / 4);
    const double lean =
        std::min(std::abs(secant - middle) - overshoot, next_width_limit - width / 2);
    const double x = lean > 0 ? middle + std::copysign(lean, secant - middle) : middle;
    const Evaluation probe{x, f(x)};
    if (std::isnan(probe.value)) return {Status::not_finite, x};
    if (probe.value == 0) return {Status::converged, x};
    ((probe.value < 0) == (a.value < 0) ? a : b) = probe;
    next_width_limit /= 2;
  }
  return {Status::converged, best()};
}

/// Bisection between `low` and `high`.
template <std::invocable<double> Function>
Root bisect(const Function& f, double low, double high, double tolerance = 0) {
  return bisect(f, Evaluation{low, f(low)}, Evaluation{high, f(high)}, tolerance);
}

}  // namespace hooke
