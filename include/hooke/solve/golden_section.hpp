#pragma once

/// \file
/// The minimum of a function with one dip, by golden section.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <hooke/core/error.hpp>
#include <hooke/solve/bisection.hpp>
#include <limits>
#include <numbers>

namespace hooke {

/// The search ends as soon as either of these holds.
struct GoldenSectionOptions {
  double width = 0;     ///< The bracket is no wider than this.
  double flatness = 0;  ///< The function at both its ends is less than this above the best value.
};

/// What `golden_section` found.
struct [[nodiscard]] Minimum {
  Status status = Status::converged;
  double x = 0;
  double value = 0;
};

/// Narrows a bracket that is already evaluated; `best` lies inside it or on an end. Each probe
/// splits the larger side of the best point in the golden ratio.
template <std::invocable<double> Function>
Minimum golden_section(const Function& f, Evaluation low, Evaluation best, Evaluation high,
                       const GoldenSectionOptions& options = {}) {
  if (!std::isfinite(high.x - low.x) || std::isnan(best.value)) return {Status::not_finite};
  if (high.x < low.x) std::swap(low, high);
  const double width = std::max(options.width, 8 * std::numeric_limits<double>::epsilon() *
                                                   std::max(std::abs(low.x), std::abs(high.x)));
  while (high.x - low.x > width &&
         !(std::max(low.value, high.value) - best.value < options.flatness)) {
    const double far_end = high.x - best.x > best.x - low.x ? high.x : low.x;
    const double x = best.x + (2 - std::numbers::phi) * (far_end - best.x);
    Evaluation probe{x, f(x)};
    if (std::isnan(probe.value)) return {Status::not_finite, x, 0};
    if (probe.value < best.value) std::swap(probe, best);
    (probe.x < best.x ? low : high) = probe;
  }
  return {Status::converged, best.x, best.value};
}

/// The minimum between `low` and `high`. The ends themselves are not evaluated.
template <std::invocable<double> Function>
Minimum golden_section(const Function& f, double low, double high,
                       const GoldenSectionOptions& options = {}) {
  constexpr double unknown = std::numeric_limits<double>::infinity();
  const double x = low + (2 - std::numbers::phi) * (high - low);
  return golden_section(f, {low, unknown}, {x, f(x)}, {high, unknown}, options);
}

}  // namespace hooke
