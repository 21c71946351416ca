#pragma once

/// \file
/// A table of numbers in text, as apps, people and spreadsheets save it, read a row at a time.

#include <hooke/io/detail/units.hpp>
#include <vector>

namespace hooke::detail {

using Cells = std::vector<std::string_view>;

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

/// With ASCII for its full-width forms, U+FF01 to U+FF5E, which East Asian keyboards type.
inline std::string narrowed(std::string_view typed) {
  std::string result;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    const std::string_view three = typed.substr(i, 3);
    const bool wide = three.size() == 3 && three >= "\uff01" && three <= "\uff5e";
    result += wide ? static_cast<char>(0x20 + (three[1] & 1) * 0x40 + (three[2] & 0x3F)) : typed[i];
    i += wide ? 2 : 0;
  }
  return result;
}

/// Spells a number in ASCII, whichever locale wrote it.
inline std::string in_ascii(std::string_view cell) {
  static constexpr auto spellings = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"\u200e", ""},
       {"\u200f", ""},
       {"\u061c", ""},  // marks of direction
       {"\u2013", "-"},
       {"\u066b", "."},
       {"×10^", "e"},
       {" 10^", "e"},
       {"\u0415", "e"},
       {"\u0627\u0633", "e"},
       {"\u0623\u0633", "e"}});
  std::string digits = plain(narrowed(cell));
  for (std::size_t i = 0; i + 1 < digits.size(); ++i) {
    // The Arabic and the Persian digits are U+0660 and U+06F0 onwards.
    const int digit =
        static_cast<unsigned char>(digits[i + 1]) - (digits[i] == '\xD9' ? 0xA0 : 0xB0);
    if ((digits[i] == '\xD9' || digits[i] == '\xDB') && digit >= 0 && digit <= 9)
      digits.replace(i, 2, 1, static_cast<char>('0' + digit));
  }
  return respelled(std::move(digits), spellings);
}

/// A number with a decimal point or comma, and perhaps typographic signs and spaces.
inline std::optional<double> cell_number(std::string_view cell) {
  if (cell.empty() || cell.size() > 64) return std::nullopt;
  if (const auto value = whole_number(cell)) return value;
  const bool ascii = std::ranges::all_of(cell, [](unsigned char c) { return c < 0x80; });
  std::string digits = ascii ? std::string(cell) : in_ascii(cell);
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

/// Hands out the lines that hold something.
struct Lines {
  std::string_view rest;
  std::string_view line{};
  std::size_t number = 0;  ///< Of `line`, from 1

  bool next() {
    while (!rest.empty()) {
      line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(std::min(line.size() + 1, rest.size()));
      ++number;
      if (line.find_first_not_of(" \t\r\",;|\x1A") != std::string_view::npos) return true;
    }
    return false;
  }
};

/// A line that begins with `#`, other than by a spreadsheet's error in its first cell.
inline bool is_comment(std::string_view line, char separator) {
  return line.starts_with('#') &&
         !is_spreadsheet_error(trimmed(line.substr(0, line.find(separator))));
}

/// The share of a line's filled cells that are numbers; 0 unless two are.
inline double numeric_share(std::string_view line, char separator) {
  Cells cells;
  split(line, separator, cells);
  std::erase(cells, "");
  const auto numbers = std::ranges::count_if(cells, [](std::string_view cell) {
    return cell_number(cell) || cell_clock(cell) || is_missing(cell);
  });
  if (numbers < 2 || is_comment(line, separator)) return 0;
  return static_cast<double>(numbers) / static_cast<double>(cells.size());
}

/// 0 leaves a mark to be found from the text.
struct Dialect {
  char separator = 0;
  char decimal = 0;
  bool one_column = false;  ///< A row may be one number alone.
  std::size_t titles = 0;   ///< So many lines hold no readings, whatever they look like.
};

class DelimitedText {
 public:
  /// Finds the separator and the first row of numbers. `utf8` must outlive this.
  DelimitedText(std::string_view utf8, Dialect given)
      : lines_{utf8}, dialect_(given), decimal_given_(given.decimal != 0) {
    require_size(utf8.size(), count_lines(utf8));
    for (Lines ahead = lines_; head_.size() < most_title_lines && ahead.next(); lines_ = ahead) {
      if (const char separator = ahead.number > given.titles ? separator_at(ahead) : '\0') {
        dialect_.separator = separator;
        has_rows_ = true;
        return;
      }
      head_.push_back(ahead);
    }
  }

  [[nodiscard]] bool has_rows() const { return has_rows_; }
  [[nodiscard]] char separator() const { return dialect_.separator; }
  /// The lines above the numbers: titles, the header, units.
  [[nodiscard]] const std::vector<Lines>& head() const { return head_; }

  /// Moves to the next row that is neither empty nor a `#` comment.
  bool next() {
    do {
      if (!lines_.next()) return false;
    } while (is_comment(lines_.line, dialect_.separator));
    split(lines_.line, dialect_.separator, cells_);
    if (cells_.size() > most_columns) throw refusal("file", "it has more than 1000 columns");
    if (dialect_.separator == ',' && dialect_.decimal == ',' && decimal_given_) join_halves();
    return true;
  }

  [[nodiscard]] std::size_t line() const { return lines_.number; }
  [[nodiscard]] const Cells& cells() const { return cells_; }
  /// Empty beyond the row's end.
  [[nodiscard]] std::string_view cell(std::size_t column) const {
    return column < cells_.size() ? cells_[column] : "";
  }

  /// Empty for a missing value. \throws BadInput for words, or if the decimal mark changes.
  std::optional<double> number(std::size_t column) {
    const std::string_view typed = cell(column);
    const auto value = cell_number(typed);
    if (!value && is_missing(typed)) return std::nullopt;
    const auto refuse = [&](std::string_view key, std::string_view cause) {
      return refusal(key, text("column ", column + 1, " is ", excerpt(typed), ", ", cause));
    };
    const std::size_t at = typed.find_first_of(".,");
    if (!value) {
      throw refuse("file", at != typed.find_last_of(".,")
                               ? "with its digits in groups: a spreadsheet may have taken the "
                                 "decimal mark for a thousands mark, so use the app's own export"
                               : "which is not a number");
    }
    if (at != std::string_view::npos) {
      if (dialect_.decimal == 0) dialect_.decimal = typed[at];
      if (dialect_.decimal != typed[at]) {
        throw refuse("decimal", text("but the decimal mark ", decimal_given_ ? "given" : "so far",
                                     " is a ", typed[at] == '.' ? "comma" : "point",
                                     "; write every number with one mark and no thousands marks"));
      }
    }
    return value;
  }

  /// An error that names the current line.
  [[nodiscard]] BadInput refusal(std::string_view key, std::string_view cause) const {
    return {key, text("line ", line(), ": ", cause)};
  }

 private:
  /// The separator that best cuts this line and the next into numbers, or 0.
  [[nodiscard]] char separator_at(Lines at) const {
    const std::string_view first = at.line;
    const std::string_view second = at.next() ? at.line : first;
    char best = 0;
    double best_share = 0.4;
    for (const char separator : {'\t', ';', '|', ',', ' '}) {
      if (dialect_.separator != 0 && dialect_.separator != separator) continue;
      const double share = numeric_share(first, separator);
      const bool confirmed = share == 1 || numeric_share(second, separator) > 0;
      // A title has spaces too, and may hold a date and a time.
      if (share > best_share && confirmed && (separator != ' ' || share == 1)) {
        best = separator;
        best_share = share;
      }
    }
    const bool alone = best == 0 && dialect_.one_column && cell_number(trimmed(first)) &&
                       cell_number(trimmed(second));
    return alone ? '\t' : best;
  }

  /// Makes `0,25,1,5` two cells. Both marks are commas, and nothing is quoted.
  void join_halves() {
    if (lines_.line.find('"') != std::string_view::npos) return;
    while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
    if (cells_.size() % 2 != 0) {
      throw refusal("decimal", "commas mark both cells and decimals, and they do not pair up");
    }
    for (std::size_t i = 0; i < cells_.size(); i += 2) {
      cells_[i / 2] = {std::to_address(cells_[i].begin()), std::to_address(cells_[i + 1].end())};
    }
    cells_.resize(cells_.size() / 2);
  }

  Lines lines_;
  Dialect dialect_;
  bool decimal_given_;
  bool has_rows_ = false;
  std::vector<Lines> head_;
  Cells cells_;
};

}  // namespace hooke::detail
