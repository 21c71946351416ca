#pragma once

/// \file
/// The minimum of a function with one dip, by golden section.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <hooke/solve/bisection.hpp>
#include <hooke/solve/status.hpp>
#include <limits>
#include <numbers>

namespace hooke {

struct [[nodiscard]] Minimum {
  Status status = Status::converged;
  double x = 0;
  double value = 0;
};

/// Narrows [low, high] to `tolerance` around its minimum, from a point inside it that is already
/// evaluated. Each probe splits the larger side of the best point in the golden ratio.
template <std::invocable<double> Function>
Minimum golden_section(Function&& f, double low, Evaluation best, double high, double tolerance) {
  constexpr double short_part = 2 - std::numbers::phi;
  tolerance = std::max(tolerance, 8 * std::numeric_limits<double>::epsilon() *
                                      std::max(std::abs(low), std::abs(high)));
  if (std::isnan(best.value)) return {Status::not_finite, best.x, 0};
  while (high - low > tolerance) {
    const double far_end = high - best.x > best.x - low ? high : low;
    const double x = best.x + short_part * (far_end - best.x);
    Evaluation probe{x, f(x)};
    if (std::isnan(probe.value)) return {Status::not_finite, x, 0};
    if (probe.value < best.value) std::swap(probe, best);
    (probe.x < best.x ? low : high) = probe.x;
  }
  return {Status::converged, best.x, best.value};
}

/// Narrows [low, high] to `tolerance` around its minimum.
template <std::invocable<double> Function>
Minimum golden_section(Function&& f, double low, double high, double tolerance) {
  const double x = low + (2 - std::numbers::phi) * (high - low);
  return golden_section(f, low, Evaluation{x, f(x)}, high, tolerance);
}

}  // namespace hooke
