#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace builder {

/// A number with so many decimals, whatever the locale.
std::string fixed(double value, int decimals);

/// A number to four digits or to the unit, with no trailing zeros.
std::string brief(double value);

/// Metres as millimetres, to a tenth.
inline std::string millimetres(double metres) { return fixed(1e3 * metres, 1); }

/// Columns for people to read. Those with a unit hold numbers, and align to the right.
class Table {
 public:
  struct Column {
    std::string title;
    std::string unit{};
  };

  explicit Table(std::vector<Column> columns) : columns_(std::move(columns)) {}

  /// An empty cell has no value. A column with no values is left out.
  void add(std::vector<std::string> row) { rows_.push_back(std::move(row)); }

  /// Writes the heading, the rows and a note below them; or nothing, if there are no rows.
  void write(std::ostream& out, std::string_view heading, std::string_view note = "") const;

 private:
  std::vector<Column> columns_;
  std::vector<std::vector<std::string>> rows_;
};

/// Writes a paragraph in lines that fit a terminal. `lead` starts the first, and indents the rest.
void write_wrapped(std::ostream& out, std::string_view words, std::string_view lead = "  ");

}  // namespace builder
