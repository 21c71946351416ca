#pragma once

// How the programs that read recordings show a number with its uncertainty, and a long curve.

#include <algorithm>
#include <cmath>
#include <hooke/recording/measurement.hpp>
#include <iomanip>
#include <span>

#include "common/chart.hpp"
#include "common/text.hpp"
#include "common/trace.hpp"

namespace app {

/// A value, to the second digit of its uncertainty.
inline std::string with_sigma(double value, double sigma, std::string_view unit = "") {
  const std::string_view space = unit.empty() ? "" : " ";
  if (!std::isnormal(sigma)) return common::text(value, space, unit);
  if (sigma >= 1e3 || sigma < 1e-11) {
    const double power = std::floor(std::log10(std::max(std::abs(value), sigma)));
    const double scale = std::pow(10.0, power);
    return common::text("(", with_sigma(value / scale, std::max(sigma / scale, 1e-11)), ")e", power,
                        space, unit);
  }
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(sigma))), 0, 12);
  return common::text(std::fixed, std::setprecision(decimals), value, " ± ", sigma, space, unit);
}

inline std::string kind_name(hooke::recording::StretchKind kind) {
  return std::string(hooke::recording::names::stretch_kind.at(static_cast<std::size_t>(kind)));
}

/// A curve through `value(i)` at each `times[i]` where that is a number, thinned for drawing.
template <class Value>
common::Series curve(std::string name, std::span<const double> times, const Value& value) {
  common::Trace trace;
  for (std::size_t i = 0; i < times.size(); ++i) {
    if (const double y = value(i); !std::isnan(y)) trace.add(times[i], y);
  }
  return {std::move(name), trace.points()};
}

}  // namespace app
