#pragma once

/// \file
/// Finds where a model's `margin` turns within a long step, which neither end of the step shows.

#include <algorithm>
#include <array>
#include <hooke/core/scalar.hpp>

namespace hooke::detail {

/// A dip counts from this share of the accuracy, times the margin's range over the step.
inline constexpr double dip_share = 1e-2;

/// The first share of a step at which `margin(share)` has a minimum that is `depth` below zero and
/// below both ends. It is 1 if there is none.
template <class Margin>
double first_dip(const Margin& margin, double depth) {
  constexpr std::size_t parts = 12;  // More than a step's polynomial can turn
  std::array<double, parts + 1> seen{};
  for (std::size_t i = 0; i <= parts; ++i) seen.at(i) = margin(static_cast<double>(i) / parts);
  const double level = std::min({0.0, seen.front(), seen.back()}) - depth;
  for (std::size_t i = 1; i < parts; ++i) {
    const double curvature = seen.at(i - 1) - 2 * seen.at(i) + seen.at(i + 1);
    const double aside = (seen.at(i - 1) - seen.at(i + 1)) / (2 * curvature);
    const double vertex = (static_cast<double>(i) + aside) / parts;
    if (curvature > 0 && abs(aside) < 1 && margin(vertex) < level) return vertex;
  }
  return 1;
}

}  // namespace hooke::detail
