#pragma once

/// \file
/// Parameters as text: what a command line, a file or a link holds.

#include <hooke/core/parameter.hpp>
#include <hooke/io/quantity.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace hooke {

/// A key and its value, as text.
struct Setting {
  std::string key;
  std::string value;
  friend bool operator==(const Setting&, const Setting&) = default;
};

using Settings = std::vector<Setting>;

/// The value of `key`, or null.
inline const std::string* find_setting(const Settings& settings, std::string_view key) {
  const auto found = std::ranges::find(settings, key, &Setting::key);
  return found == settings.end() ? nullptr : &found->value;
}

namespace detail {

inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// How many letters must be added, dropped or changed, whatever their case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = diagonal + (lower(letter) == lower(b[j - 1]) ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({change, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// What to add to the refusal of a number: an angle's range in degrees, and a bare number's unit.
inline std::string range_hint(std::string_view typed, std::string_view unit, Range valid) {
  std::string hint;
  if (unit == "rad")
    hint = text(" (", valid.low / degrees(1), "° to ", valid.high / degrees(1), "°)");
  const std::string number = plain(typed);
  if (!unit.empty() && number.find_first_not_of("+.0123456789") == std::string::npos &&
      parse_quantity("", number, unit) > valid.high) {
    hint += text("; a bare number is in ", unit, ", so add the unit if you meant another");
  }
  return hint;
}

}  // namespace detail

/// The known word that a misspelt one most resembles; empty if none is close. A word is close to
/// one that it is a part of, as `mass` is to `phone_mass`.
inline std::string_view nearest_name(std::string_view word,
                                     std::span<const std::string_view> known) {
  word = word.substr(0, 60);
  const auto distance = [&](std::string_view candidate) -> std::pair<std::size_t, std::size_t> {
    const std::size_t edits = detail::edit_distance(word, candidate);
    if (edits == 0) return {0, 0};
    if (detail::text("_", candidate, "_").find(detail::text("_", word, "_")) != std::string::npos)
      return {1, 0};
    return {word.size() > 2 && candidate.find(word) != std::string_view::npos ? 1 : edits, edits};
  };
  const auto best = std::ranges::min_element(known, {}, distance);
  const std::size_t limit = std::max<std::size_t>(1, word.size() / 2);
  return best != known.end() && distance(*best).first <= limit ? *best : "";
}

/// Whether a word is a unit that `parse_quantity` reads.
inline bool is_unit(std::string_view word) { return detail::parse_unit(word).has_value(); }

/// The position of a name among `choices`, in any letter case. \throws BadInput, naming `key`.
inline std::size_t parse_choice(std::string_view key, std::string_view typed,
                                std::span<const std::string_view> choices) {
  std::string name = detail::plain(typed.substr(0, 60));
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c == '-' ? '_' : detail::lower(c); });
  const auto found = std::ranges::find(choices, name);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw BadInput(key, detail::text(key, " is '", typed.substr(0, 60), "', but must be ",
                                   detail::one_of(choices)));
}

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
