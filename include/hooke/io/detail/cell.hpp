#pragma once

/// \file
/// The cells of a row of delimited text, and the numbers in them.

#include <hooke/io/quantity.hpp>
#include <vector>

namespace hooke::detail {

using Cells = std::vector<std::string_view>;

inline constexpr std::size_t most_columns = 1000;

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\"'") {
  text.remove_prefix(std::min(text.find_first_not_of(padding), text.size()));
  return text.substr(0, text.find_last_not_of(padding) + 1);
}

/// Text from a file, short and harmless enough for a message.
inline std::string excerpt(std::string_view text) {
  std::size_t size = std::min<std::size_t>(text.size(), 60);
  while (size > 0 && size < text.size() && (text[size] & 0xC0) == 0x80) --size;  // whole letters
  std::string shown(text.substr(0, size));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, ' ');
  return "'" + shown + (size < text.size() ? "…'" : "'");
}

/// Cuts a line at the separators outside quotes, into at most `most_columns` + 1 cells. A run of
/// spaces is one separator.
inline void split(std::string_view line, char separator, Cells& cells) {
  // A spreadsheet that took a whole row for one cell saves it in quotes, so that is cut again.
  for (int pass = 0; pass < 2; ++pass) {
    cells.clear();
    bool quoted = false;
    for (std::size_t from = 0, i = 0; i <= line.size() && cells.size() <= most_columns; ++i) {
      if (i < line.size() && line[i] == '"') quoted = !quoted;
      if (i < line.size() && (quoted || line[i] != separator)) continue;
      const std::string_view cell = trimmed(line.substr(from, i - from));
      if (separator != ' ' || !cell.empty()) cells.push_back(cell);
      from = i + 1;
    }
    if (cells.size() != 1) return;
    line = cells[0];
  }
}

/// Such as `#NUM!`, `#NAME?`, `#####` or `Err:502`, which a spreadsheet writes in place of a
/// number.
inline bool is_spreadsheet_error(std::string_view cell) {
  if (cell.size() < 3 || cell.size() > 16 || cell.find(' ') != std::string_view::npos) return false;
  if (!cell.starts_with('#')) return cell.starts_with("Err:");
  return cell.ends_with('!') || cell.ends_with('?') || cell.ends_with('#') ||
         cell.starts_with("#N/") || cell == "#NV";
}

/// Whether a cell says that there is no value.
inline bool is_missing(std::string_view cell) {
  static constexpr auto marks = std::to_array<std::string_view>(
      {"", "NaN", "nan", "NAN", "NA", "N/A", "n/a", "null", "NULL", "-", "—"});
  return std::ranges::find(marks, cell) != marks.end() || is_spreadsheet_error(cell);
}

/// The finite number that is the whole of `digits`, whatever the locale.
inline std::optional<double> whole_number(std::string_view digits) {
  double value = 0;
  const char* const end = std::to_address(digits.end());
  const auto [rest, error] = read_number(std::to_address(digits.begin()), end, value);
  if (error != std::errc() || rest != end) return std::nullopt;
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// A number with a decimal point or comma, and perhaps typographic signs and spaces.
inline std::optional<double> cell_number(std::string_view cell) {
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  if (const auto value = whole_number(cell)) return value;
  const bool ascii = std::ranges::all_of(cell, [](unsigned char c) { return c < 0x80; });
  std::string digits = ascii ? std::string(cell) : plain(cell);
  if (digits.starts_with('+') && !digits.starts_with("+-")) digits.erase(0, 1);
  if (digits.ends_with("°")) digits.resize(digits.size() - std::string_view("°").size());
  std::ranges::replace(digits, ',', '.');
  return whole_number(digits);
}

/// The seconds since midnight of `14:05:09.250` or `14:05:09:250`, or since the hour of `05:09.2`.
/// A date before it is ignored.
inline std::optional<double> cell_clock(std::string_view cell) {
  if (cell.size() > 64 || cell.find(':') == std::string_view::npos) return std::nullopt;
  cell.remove_prefix(cell.find_last_of(" T", cell.find(':')) + 1);
  cell = cell.substr(0, cell.find_first_of(" Z+-"));
  Cells parts;
  split(cell, ':', parts);
  if (parts.size() == 2 && parts[1].find_first_of(".,") != std::string_view::npos) {
    parts.insert(parts.begin(), "0");
  }
  if (parts.size() != 3 && (parts.size() != 4 || parts[3].size() != 3)) return std::nullopt;
  constexpr std::array seconds_in{3600.0, 60.0, 1.0, 0.001};
  double seconds = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto part = cell_number(parts[i]);
    if (!part || *part >= 1000) return std::nullopt;
    seconds += *part * seconds_in.at(i);
  }
  return seconds;
}

}  // namespace hooke::detail
