#pragma once

/// \file
/// The units that people type, and their sizes in SI.

#include <hooke/io/detail/read_number.hpp>
#include <hooke/io/detail/text.hpp>
#include <numbers>
#include <optional>

namespace hooke::detail {

inline constexpr double degree = std::numbers::pi / 180;  ///< rad

/// factor × 10^decade, in powers of m, kg, s and rad.
struct Unit {
  std::array<int, 4> powers{};
  int decade = 0;
  double factor = 1;
};

inline std::optional<Unit> named_unit(std::string_view name) {
  struct Named {
    std::string_view name;
    Unit unit;
    bool takes_prefix = false;
  };
  constexpr double pound = 0.45359237;
  constexpr double pound_force = 9.80665 * pound;
  constexpr double psi = pound_force / (0.0254 * 0.0254);
  static constexpr auto units = std::to_array<Named>({
      {"m", {{1, 0, 0, 0}}, true},
      {"g", {{0, 1, 0, 0}, -3}, true},
      {"s", {{0, 0, 1, 0}}, true},
      {"rad", {{0, 0, 0, 1}}, true},
      {"N", {{1, 1, -2, 0}}, true},
      {"Ns", {{1, 1, -1, 0}}, true},
      {"Nm", {{2, 1, -2, 0}}, true},
      {"Nmm", {{2, 1, -2, 0}, -3}},
      {"Nms", {{2, 1, -1, 0}}, true},
      {"Pa", {{-1, 1, -2, 0}}, true},
      {"J", {{2, 1, -2, 0}}, true},
      {"Hz", {{0, 0, -1, 0}}, true},
      {"deg", {{0, 0, 0, 1}, 0, degree}},
      {"degree", {{0, 0, 0, 1}, 0, degree}},
      {"degrees", {{0, 0, 0, 1}, 0, degree}},
      {"°", {{0, 0, 0, 1}, 0, degree}},
      {"rpm", {{0, 0, -1, 1}, 0, std::numbers::pi / 30}},
      {"sec", {{0, 0, 1, 0}}},
      {"min", {{0, 0, 1, 0}, 0, 60}},
      {"h", {{0, 0, 1, 0}, 0, 3600}},
      {"in", {{1, 0, 0, 0}, -4, 254}},
      {"inch", {{1, 0, 0, 0}, -4, 254}},
      {"inches", {{1, 0, 0, 0}, -4, 254}},
      {"ft", {{1, 0, 0, 0}, -4, 3048}},
      {"oz", {{0, 1, 0, 0}, 0, pound / 16}},
      {"lb", {{0, 1, 0, 0}, 0, pound}},
      {"lbs", {{0, 1, 0, 0}, 0, pound}},
      {"lbm", {{0, 1, 0, 0}, 0, pound}},
      {"lbf", {{1, 1, -2, 0}, 0, pound_force}},
      {"psi", {{-1, 1, -2, 0}, 0, psi}, true},
      {"ksi", {{-1, 1, -2, 0}, 3, psi}},
      {"1", {}},
  });
  static constexpr auto prefixes = std::to_array<std::pair<std::string_view, int>>({{"", 0},
                                                                                    {"G", 9},
                                                                                    {"M", 6},
                                                                                    {"k", 3},
                                                                                    {"c", -2},
                                                                                    {"m", -3},
                                                                                    {"u", -6},
                                                                                    {"µ", -6},
                                                                                    {"μ", -6}});
  for (const auto& [prefix, decade] : prefixes) {
    for (const Named& named : units) {
      // "Mm" or "Mg" is a slip of the shift key far more often than it is meant.
      const bool allowed =
          decade == 0 || (named.takes_prefix && (decade < 6 || named.name.size() > 1));
      if (allowed && name.starts_with(prefix) && name.substr(prefix.size()) == named.name) {
        return Unit{named.unit.powers, named.unit.decade + decade, named.unit.factor};
      }
    }
  }
  return std::nullopt;
}

/// Reads a product such as `N m s^2` or `kg/m^3`. Everything after a slash divides.
inline std::optional<Unit> parse_unit(std::string_view text, bool pound_is_force = false) {
  if (text.ends_with('/') || text.ends_with('*') || text.starts_with('.')) return std::nullopt;
  Unit total;
  for (int sign = 1, factors = 0; !text.empty(); ++factors) {
    const std::size_t end = std::min(text.find_first_of(" *./"), text.size());
    std::string_view word = text.substr(0, end);
    int power = 1;
    if (word.size() > 1 && word.back() >= '1' && word.back() <= '4') {
      power = word.back() - '0';
      word.remove_suffix(1);
      if (word.ends_with("^-")) power = -power;
      word.remove_suffix(word.ends_with("^-") ? 2 : static_cast<std::size_t>(word.ends_with('^')));
    }
    if (!word.empty()) {
      const auto unit =
          named_unit(pound_is_force && (word == "lb" || word == "lbs") ? "lbf" : word);
      if (!unit || factors > 16) return std::nullopt;
      for (std::size_t i = 0; i < 4; ++i) total.powers.at(i) += sign * power * unit->powers.at(i);
      total.decade += sign * power * unit->decade;
      total.factor *= std::pow(unit->factor, sign * power);
    }
    if (end < text.size() && text[end] == '/') sign = -1;
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return total;
}

/// value × 10^decade, rounded as if it had been typed so: 177 g is exactly 0.177 kg.
inline double shift_decimal(double value, int decade) {
  if (decade == 0 || !std::isfinite(value)) return value;
  std::array<char, 32> digits{};
  char* const end =
      std::to_chars(digits.data(), digits.data() + 32, value, std::chars_format::scientific).ptr;
  char* const mark = std::find(digits.data(), end, 'e');
  const std::string shifted =
      text(std::string(digits.data(), mark + 1), std::stoi(std::string(mark + 1, end)) + decade);
  value *= std::pow(10.0, decade);  // stands if the result is beyond a double
  read_number(shifted.data(), shifted.data() + shifted.size(), value);
  return value;
}

}  // namespace hooke::detail
