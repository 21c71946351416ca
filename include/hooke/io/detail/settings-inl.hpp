#pragma once

#include <hooke/io/detail/units.hpp>
#include <hooke/io/settings.hpp>
#include <numeric>

namespace hooke {
namespace detail {

HOOKE_INLINE std::size_t edit_distance(std::string_view a, std::string_view b) {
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

HOOKE_INLINE std::string range_hint(std::string_view typed, std::string_view unit, Range valid) {
  std::string hint;
  if (unit == "rad") hint = text(" (", valid.low / degree, "° to ", valid.high / degree, "°)");
  const std::string number = plain(typed);
  if (!unit.empty() && number.find_first_not_of("+.0123456789") == std::string::npos &&
      parse_quantity("", number, unit) > valid.high) {
    hint += text("; a bare number is in ", unit, ", so add the unit if you meant another");
  }
  return hint;
}

/// Reads on from a whole number, if a fraction follows as in 1/16 or 1 1/2. Returns where that
/// ends.
inline const char* read_fraction(const char* rest, const char* end, double& value) {
  if (value != std::trunc(value)) return rest;
  const bool mixed = rest != end && *rest == ' ';
  unsigned above = 0;
  unsigned below = 0;
  const char* slash = mixed ? std::from_chars(rest + 1, end, above).ptr : rest;
  if (slash == end || *slash != '/') return rest;
  const char* last = std::from_chars(slash + 1, end, below).ptr;
  if (below == 0 || (mixed && (above == 0 || above >= below))) return rest;
  value = mixed ? value + std::copysign(above, value) / below : value / below;
  return last;
}

inline std::string percent_encoded(std::string_view raw) {
  constexpr std::string_view safe =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : raw) {
    const auto byte = static_cast<unsigned char>(c);
    if (safe.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += {'%', hex[byte / 16U], hex[byte % 16U]};
    }
  }
  return encoded;
}

inline std::string percent_decoded(std::string_view encoded) {
  std::string raw;
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    if (encoded[i] == '%') {
      const std::string_view digits = encoded.substr(i + 1, 2);
      unsigned byte = 0;
      if (std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16).ptr -
              digits.data() !=
          2) {
        throw BadInput("link",
                       text("link has a broken escape, '%", digits, "'; was it cut short?"));
      }
      raw += static_cast<char>(byte);
      i += 2;
    } else {
      // A plus is a space, except in an exponent such as 2e+11.
      raw += encoded[i] == '+' && (raw.empty() || lower(raw.back()) != 'e') ? ' ' : encoded[i];
    }
  }
  return raw;
}

}  // namespace detail

HOOKE_INLINE double parse_quantity(std::string_view key, std::string_view typed,
                                   std::string_view unit) {
  const auto refuse = [&](std::string_view rule) {
    return BadInput(key, detail::text(key, " is '", typed.substr(0, 60), "', but ", rule));
  };
  const std::string plain = detail::plain(typed.substr(0, 400));
  const char* const end = plain.data() + plain.size();
  double value = 0;
  const bool plus = plain.starts_with('+') && !plain.starts_with("+-");
  const auto [whole, error] = detail::read_number(plain.data() + (plus ? 1 : 0), end, value);
  const std::string finite =
      detail::text("must be a finite number", unit.empty() ? "" : " in ", unit);
  if (error != std::errc() || !std::isfinite(value) || typed.size() > 400) throw refuse(finite);
  const char* const rest = detail::read_fraction(whole, end, value);
  if (rest == end) return value;
  if (*rest == ',') throw refuse("a number has no comma: write 1234.5");

  const std::string_view suffix(rest, end);
  if (unit == "Hz" && detail::plain(suffix) == "rpm") return value / 60;
  const auto wanted = detail::parse_unit(unit);
  auto given = detail::parse_unit(suffix);
  // Catalogues write lb for the force too, as in lb/in. Only one of the two can fit.
  if (given && wanted && given->powers != wanted->powers) given = detail::parse_unit(suffix, true);
  if (unit.empty()) throw refuse("must be a plain number, with no unit");
  if (!given || !wanted || given->powers != wanted->powers) {
    const std::string other =
        unit.starts_with("rad") ? detail::text("deg", unit.substr(3)) : "a multiple of it";
    throw refuse(detail::text("its unit must be ", unit, " or ", other));
  }
  value = detail::shift_decimal(value * given->factor, given->decade);
  if (!std::isfinite(value)) throw refuse(finite);
  return value;
}

HOOKE_INLINE const std::string* find_setting(const Settings& settings, std::string_view key) {
  const auto found = std::ranges::find(settings, key, &Setting::key);
  return found == settings.end() ? nullptr : &found->value;
}

HOOKE_INLINE std::string_view nearest_name(std::string_view word,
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

HOOKE_INLINE bool is_unit(std::string_view word) { return detail::parse_unit(word).has_value(); }

HOOKE_INLINE std::size_t parse_choice(std::string_view key, std::string_view typed,
                                      std::span<const std::string_view> choices) {
  std::string name = detail::plain(typed.substr(0, 60));
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c == '-' ? '_' : detail::lower(c); });
  const auto found = std::ranges::find(choices, name);
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  throw BadInput(key, detail::text(key, " is '", typed.substr(0, 60), "', but must be ",
                                   detail::one_of(choices)));
}

HOOKE_INLINE std::string to_query_string(const Settings& settings) {
  std::string query;
  for (const auto& [key, value] : settings) {
    query += detail::text(query.empty() ? "" : "&", detail::percent_encoded(key), "=",
                          detail::percent_encoded(value));
  }
  return query;
}

HOOKE_INLINE Settings parse_query_string(std::string_view link) {
  if (link.size() > 65536) throw BadInput("link", "link is longer than the limit of 65536 bytes");
  const std::string trimmed = detail::plain(link);
  std::string_view query = trimmed;
  if (const std::size_t mark = query.find_first_of("?#"); mark != std::string_view::npos) {
    if (query.find('=') > mark) query.remove_prefix(query.find_last_of("?#", query.find('=')) + 1);
    const std::size_t fragment = query.find('#');
    if (query.find('=', fragment) != std::string_view::npos) {
      throw BadInput("link", "link has settings both before and after its '#'");
    }
    query = query.substr(0, fragment);
  } else if (query.find("://") != std::string_view::npos) {
    query = {};
  }

  Settings settings;
  while (!query.empty()) {
    const std::string_view pair = query.substr(0, query.find('&'));
    query.remove_prefix(std::min(pair.size() + 1, query.size()));
    if (query.starts_with("amp;")) query.remove_prefix(4);  // copied out of a page's source
    if (pair.empty()) continue;
    const std::size_t equals = pair.find('=');
    if (equals == std::string_view::npos) {
      throw BadInput("link",
                     detail::text("link has '", pair.substr(0, 60), "' where key=value should be"));
    }
    settings.push_back({detail::percent_decoded(pair.substr(0, equals)),
                        detail::percent_decoded(pair.substr(equals + 1))});
  }
  return settings;
}

}  // namespace hooke
