#pragma once

#include <array>
#include <cmath>
#include <iomanip>
#include <string_view>

#include "common/text.hpp"

namespace springs {

/// A unit in which people read a figure.
struct ShownUnit {
  std::string_view name;
  double size = 1;  ///< In SI

  /// A value in SI, to so many significant digits of this unit.
  [[nodiscard]] std::string operator()(double value, int digits = 4) const {
    value /= size;
    if (std::abs(value) < 1e-9) value = 0;
    const int whole =
        value == 0 ? digits : 1 + static_cast<int>(std::floor(std::log10(std::abs(value))));
    return common::text(std::fixed, std::setprecision(std::max(digits - whole, 0)), value,
                        name.empty() ? "" : " ", name);
  }
};

struct Units {
  ShownUnit length, force, rate, stress, mass;
};

inline constexpr ShownUnit hertz{"Hz"};
inline constexpr Units metric_units{{"mm", 1e-3}, {"N"}, {"N/mm", 1e3}, {"MPa", 1e6}, {"g", 1e-3}};
inline constexpr Units inch_units = [] {
  constexpr double inch = 0.0254, pound = 0.45359237, lbf = 9.80665 * pound;
  return Units{{"in", inch},
               {"lbf", lbf},
               {"lbf/in", lbf / inch},
               {"ksi", 1e3 * lbf / (inch * inch)},
               {"lb", pound}};
}();
inline constexpr std::array<std::string_view, 2> unit_names{"metric", "inch"};

}  // namespace springs
