#include "common/axis.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace common {
namespace {

/// Variation below these, absolute and relative, is rounding noise and is drawn as constant.
constexpr double least_length = 1e-300;
constexpr double least_relative_length = 1e-12;

/// Writes digits × 10^exponent in full. Working from integers keeps 0.1 + 0.2 out of the labels.
std::string decimal(std::int64_t digits, int exponent) {
  std::string text = std::to_string(std::abs(digits));
  const auto places = static_cast<std::size_t>(std::abs(exponent));
  if (exponent >= 0) {
    text.append(places, '0');
  } else {
    if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
    text.insert(text.size() - places, 1, '.');
  }
  return digits < 0 ? "−" + text : text;
}

std::string times_power_of_ten(int exponent) {
  constexpr std::array raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = exponent < 0 ? "×10⁻" : "×10";
  for (const char digit : std::to_string(std::abs(exponent)))
    text += raised[static_cast<std::size_t>(digit - '0')];
  return text;
}

}  // namespace

void Range::include(double value) {
  if (!std::isfinite(value)) return;
  low = std::min(low, value);
  high = std::max(high, value);
}

Range Range::with_radius(double half_length) const {
  constexpr double largest = std::numeric_limits<double>::max();
  const double middle = low / 2 + high / 2;
  return {std::max(middle - half_length, -largest), std::min(middle + half_length, largest)};
}

Range Range::padded(double margin) const {
  if (low > high) return {0, 1};
  const double size = std::max(std::abs(low), std::abs(high));
  if (size < least_length) return {-1, 1};
  if (radius() < least_relative_length * size) return with_radius(size / 10);
  return margin > 0 ? with_radius(radius() * (1 + 2 * margin)) : *this;
}

std::vector<Tick> nice_ticks(Range range, double max_intervals) {
  constexpr double slack = 1e-9;
  const double least_step = range.radius() / (std::max(max_intervals, 3.0) / 2);
  auto exponent = static_cast<int>(std::floor(std::log10(least_step)));
  const double needed = least_step / std::pow(10.0, exponent) - slack;
  int multiple = 1;
  if (needed > 5) {
    ++exponent;
  } else if (needed > 1) {
    multiple = needed > 2 ? 5 : 2;
  }
  const double step = multiple * std::pow(10.0, exponent);
  const auto first = static_cast<std::int64_t>(std::ceil(range.low / step - slack));
  const auto last = static_cast<std::int64_t>(std::floor(range.high / step + slack));

  // All labels share the largest one's power of ten, and show it only if it is far from 1.
  const std::int64_t largest = std::max(std::abs(first), std::abs(last)) * multiple;
  const int power = exponent + static_cast<int>(std::to_string(largest).size()) - 1;
  const bool plain = power >= -4 && power <= 5;

  std::vector<Tick> ticks;
  for (std::int64_t i = first; i <= last; ++i) {
    const std::string label =
        plain ? decimal(i * multiple, exponent)
              : decimal(i * multiple, exponent - power) + times_power_of_ten(power);
    ticks.push_back({static_cast<double>(i) * step, i == 0 ? "0" : label});
  }
  return ticks;
}

}  // namespace common
