#pragma once

/// \file
/// From a table's rows to each sensor's readings, still in the file's units.

#include <hooke/recording/detail/reading/layout.hpp>
#include <limits>

namespace hooke::recording::detail {

/// Counts the rows that met one fate.
struct RowCount {
  std::size_t count = 0;
  std::size_t first_line = 0;

  void add(std::size_t line) { first_line = count++ == 0 ? line : first_line; }

  void report(std::vector<Warning>& warnings, const char* code, std::string_view fate) const {
    if (count == 0) return;
    warnings.push_back({code, count == 1 ? text("Line ", first_line, " ", fate, ".")
                                         : text("Each of ", count, " rows, the first on line ",
                                                first_line, ", ", fate, ".")});
  }
};

/// One sensor's rows. A missing cell is empty.
struct Readings {
  struct Row {
    std::size_t line;
    double time;
    std::array<double, 3> values;
    std::array<bool, 3> filled;
  };
  std::vector<Row> rows;
  RowCount untimed;
  double start = 0;       ///< The earliest first time of all the table's sensors
  bool by_clock = false;  ///< The times are of the day, in seconds.
  std::size_t seen = 0;   ///< Rows of the table so far, filled or not
};

inline std::optional<double> read_time(DelimitedText& table, std::size_t column, Readings& to) {
  const auto clock = cell_clock(table.cell(column));
  const auto time = clock ? clock : table.number(column);
  if (!time) return time;
  if (to.rows.empty()) to.by_clock = clock.has_value();
  if (to.by_clock != clock.has_value()) {
    throw table.refusal("time_column", "the times mix plain numbers with times of day");
  }
  if (!clock || to.rows.empty()) return time;
  // The clock starts again at midnight, or on the hour if it shows only minutes.
  const double turn = std::ranges::count(table.cell(column), ':') == 1 ? 3600 : 86400;
  return *time + turn * std::round((to.rows.back().time - *time) / turn);
}

inline void read_row(DelimitedText& table, const SensorColumns& columns, Readings& to) {
  Readings::Row row{table.line(), 0, {}, {}};
  const auto place = static_cast<double>(to.seen++);
  const auto time = columns.time > most_columns ? place : read_time(table, columns.time, to);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto column = columns.axes.at(axis);
    const auto value = column ? table.number(*column) : std::nullopt;
    row.values.at(axis) = value.value_or(0);
    row.filled.at(axis) = value.has_value();
  }
  if (row.filled == std::array{false, false, false}) return;  // padding beside a longer column
  if (time) {
    row.time = *time;
    to.rows.push_back(row);
  } else {
    to.untimed.add(table.line());
  }
}

/// Cells beyond the header mean that the columns may have slipped.
inline void require_aligned(const DelimitedText& table, const Layout& layout) {
  const Cells& cells = table.cells();
  const std::size_t width = layout.header.size();
  const bool spaces = table.separator() == ' ';
  if (cells.size() > width ? cell_number(cells[width]).has_value()
                           : spaces && cells.size() < width) {
    throw table.refusal("separator",
                        text("it has ", cells.size(), " cells, but the header has ", width, "; ",
                             table.separator() == ','
                                 ? "if commas mark the decimals too, give --decimal comma, or else "
                                 : "",
                             "number the columns with --x-column, --y-column and --z-column"));
  }
}

/// The readings of each of the layout's sensors. \throws BadInput
inline std::vector<Readings> read_rows(DelimitedText& table, const Layout& layout,
                                       std::vector<Warning>& warnings) {
  std::vector<Readings> readings(layout.sensors.size());
  const std::size_t first_reading = std::ranges::max(layout.sensors[0].axes).value_or(0);
  RowCount notes;
  std::optional<BadInput> words;  // They end the table, unless more numbers follow.
  std::size_t width = 0;
  std::size_t short_line = 0;
  while (table.next()) {
    const std::string_view time =
        table.cell(layout.sensors[0].time > most_columns ? first_reading : layout.sensors[0].time);
    const bool clock = table.cells().size() > 1 && cell_clock(time);  // A title may hold one too.
    if (!cell_number(time) && !clock && !is_missing(time)) {
      const bool has_numbers = std::ranges::any_of(
          table.cells(), [](std::string_view cell) { return cell_number(cell).has_value(); });
      if (has_numbers && !words) {
        words = table.refusal("time_column", text("the time is ", excerpt(time),
                                                  ", which is neither a number nor a time of day"));
      }
      notes.add(table.line());
      continue;
    }
    if (words && !is_missing(time)) {
      // Titles may stand between two runs, and then the clock starts again.
      const auto& rows = readings[0].rows;
      if (rows.size() < 8 || cell_number(time).value_or(rows.back().time) >= rows.back().time)
        throw BadInput(*words);
      words.reset();
    }
    if (!layout.numbered) require_aligned(table, layout);
    short_line =
        std::exchange(width, table.cells().size()) > table.cells().size() ? table.line() : 0;
    for (std::size_t i = 0; i < readings.size(); ++i)
      read_row(table, layout.sensors[i], readings[i]);
  }
  if (words && readings[0].rows.empty()) throw BadInput(*words);
  notes.report(warnings, "text_rows", "holds words for a time and is skipped");
  // A file that was cut off may end in the middle of a number.
  if (short_line > 0 && !layout.ragged) {
    for (Readings& sensor : readings) {
      if (!sensor.rows.empty() && sensor.rows.back().line == short_line) sensor.rows.pop_back();
    }
    RowCount{1, short_line}.report(warnings, "cut_short", "is cut short and is skipped");
  }
  double start = std::numeric_limits<double>::infinity();
  for (const Readings& sensor : readings) {
    if (!sensor.rows.empty()) start = std::min(start, sensor.rows[0].time);
  }
  for (Readings& sensor : readings) sensor.start = start;
  return readings;
}

}  // namespace hooke::recording::detail
