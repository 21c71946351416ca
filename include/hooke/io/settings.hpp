#pragma once

/// \file
/// Parameters as text: what a command line, a file or a link holds. Numbers have units as people
/// type them: `177g`, `4 cm`, `2°`, `200 GPa`, `7.85 g/cm^3`, `12 lbf/in`.

#include <hooke/core/parameter.hpp>
#include <hooke/io/detail/text.hpp>
#include <vector>

namespace hooke {

/// A key and its value, as text.
struct Setting {
  std::string key;
  std::string value;
  friend bool operator==(const Setting&, const Setting&) = default;
};

using Settings = std::vector<Setting>;

/// The shortest text that reads back as the same double, in every locale.
inline std::string format_number(double value) {
  std::array<char, 32> digits{};
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), value + 0.0).ptr};
}

/// Reads a finite number in `unit`, which is SI. A bare number is taken to be in that unit.
/// \throws BadInput, naming `key`.
double parse_quantity(std::string_view key, std::string_view typed, std::string_view unit);

/// The value of `key`, or null.
const std::string* find_setting(const Settings& settings, std::string_view key);

/// The known word that a misspelt one most resembles; empty if none is close. A word is close to
/// one that it is a part of, as `mass` is to `phone_mass`.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> known);

/// Whether a word is a unit that `parse_quantity` reads.
bool is_unit(std::string_view word);

/// The position of a name among `choices`, in any letter case. \throws BadInput, naming `key`.
std::size_t parse_choice(std::string_view key, std::string_view typed,
                         std::span<const std::string_view> choices);

/// The settings as the query of a URL: `key=value&key=value`.
std::string to_query_string(const Settings& settings);

/// Reads a query string, or a whole URL that has one in its query or its fragment. \throws BadInput
Settings parse_query_string(std::string_view link);

namespace detail {
/// How many letters must be added, dropped or changed, whatever their case.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// What to add to the refusal of a number: an angle's range in degrees, and a bare number's unit.
std::string range_hint(std::string_view typed, std::string_view unit, Range valid);
}  // namespace detail

/// Sets the member that a setting names. Returns false if the table has no such key.
/// \throws BadInput
template <Described Owner>
[[nodiscard]] bool set(Owner& owner, const Setting& setting) {
  const Parameter<Owner>* row = find_parameter<Owner>(setting.key);
  if (row == nullptr) return false;
  const double value =
      row->choices.empty()
          ? parse_quantity(row->key, setting.value, row->unit)
          : static_cast<double>(parse_choice(row->key, setting.value, row->choices));
  try {
    set(owner, *row, value);
  } catch (const BadInput& error) {
    throw BadInput(row->key,
                   error.what() + detail::range_hint(setting.value, row->unit, row->valid));
  }
  return true;
}

/// Every member that has a value, in SI and at full precision.
template <Described Owner>
Settings settings_of(const Owner& given) {
  const Owner owner = validated(given);
  Settings settings;
  for (const Parameter<Owner>& row : parameters<Owner>) {
    if (const auto value = row.value.get(owner)) {
      settings.push_back(
          {std::string(row.key), row.choices.empty()
                                     ? format_number(*value)
                                     : std::string(row.choices[static_cast<std::size_t>(*value)])});
    }
  }
  return settings;
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/io/detail/settings-inl.hpp>
#endif
