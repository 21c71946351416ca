#pragma once

/// \file
/// From a table's rows to each source's readings, and from its times to rising seconds.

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

/// One source's rows. A missing cell is empty.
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

inline void read_row(DelimitedText& table, const Source& columns, Readings& to) {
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
                                 ? "if commas mark the decimals too, give `decimal` comma, or else "
                                 : "",
                             "number the columns with `x_column`, `y_column` and `z_column`"));
  }
}

/// The readings of each of the layout's sources. \throws BadInput
inline std::vector<Readings> read_rows(DelimitedText& table, const Layout& layout,
                                       std::vector<Warning>& warnings) {
  std::vector<Readings> readings(layout.sources.size());
  const std::size_t first_reading = std::ranges::max(layout.sources[0].axes).value_or(0);
  RowCount notes;
  RowCount errors;
  std::optional<BadInput> words;  // They end the table, unless more numbers follow.
  std::size_t width = 0;
  std::size_t short_line = 0;
  while (table.next()) {
    const std::string_view time =
        table.cell(layout.sources[0].time > most_columns ? first_reading : layout.sources[0].time);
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
    if (std::ranges::any_of(table.cells(), is_spreadsheet_error)) errors.add(table.line());
    if (!layout.numbered) require_aligned(table, layout);
    short_line =
        std::exchange(width, table.cells().size()) > table.cells().size() ? table.line() : 0;
    for (std::size_t i = 0; i < readings.size(); ++i)
      read_row(table, layout.sources[i], readings[i]);
  }
  if (words && readings[0].rows.empty()) throw BadInput(*words);
  notes.report(warnings, "text_rows", "holds words for a time and is skipped");
  errors.report(warnings, "error_cells", "has a spreadsheet's error, which counts as no reading");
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

using Rows = std::vector<Readings::Row>;

/// The median rise of the times that do rise; zero if none does.
inline double usual_step(const Rows& rows) {
  std::vector<double> steps;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].time > rows[i - 1].time) steps.push_back(rows[i].time - rows[i - 1].time);
  }
  if (steps.empty()) return 0;
  const auto middle = steps.begin() + std::ssize(steps) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

/// A spreadsheet keeps a duration in days, under any heading. If the cells' style is lost, the
/// steps still show it: a whole number of them make a second, and no logger runs at a multiple of
/// 86,400 Hz.
inline bool counts_days(const Rows& rows) {
  const auto is_in_days = [&](std::size_t i) {
    const double rate = 1 / (86400 * (rows[i].time - rows[i - 1].time));
    return rate > 0.5 && rate < 2000 && std::abs(rate - std::round(rate)) < 1e-6;
  };
  return rows.size() > 8 &&
         std::ranges::all_of(std::array<std::size_t, 4>{1, 2, 3, rows.size() - 1}, is_in_days);
}

/// Seconds in the times' unit. With none stated, only a sensor's usual rates pass for seconds.
inline double time_scale(const Readings& readings, const Source& columns,
                         const ReadOptions& options, std::vector<Warning>& warnings) {
  if (columns.rate) return 1 / *columns.rate;
  if (readings.by_clock) return 1;
  if (options.time_unit) return std::pow(1e-3, static_cast<int>(*options.time_unit));
  const double first = readings.rows[0].time;
  const auto assume = [&](double seconds, std::string_view unit) {
    warnings.push_back(
        {"time_unit_assumed",
         text("The times ", columns.time_scale ? "do not look like seconds" : "have no unit",
              " and are taken as ", unit, "; `time_unit` says otherwise.")});
    return seconds;
  };
  if (columns.time_scale.value_or(1) == 1 && counts_days(readings.rows))
    return assume(86400, "a spreadsheet's days");
  if (columns.time_scale) return *columns.time_scale;
  const double step = usual_step(readings.rows);
  for (const double seconds : {1e-9, 1e-6, 1e-3}) {
    if (first * seconds > 1e9 && first * seconds < 4e9 && step * seconds > 1e-4)
      return seconds;  // since 1970
  }
  if (step < 0.5 && (step > 1e-5 || step == 0)) return 1;  // `fill` refuses times that fall
  if (step > 1e-9 && step <= 1e-5 && first > 1e4 * step && first < 1e5)
    return assume(86400, "a spreadsheet's days");
  const bool inertial =
      columns.measure == Measure::acceleration || columns.measure == Measure::rotation;
  if (options.any_unit && inertial && step >= 2 && step <= 250) return assume(1e-3, "milliseconds");
  throw BadInput("time_unit",
                 text("line ", readings.rows[0].line, ": the times have no unit, and rise by ",
                      step, " a row, unlike a sensor's seconds; give `time_unit` ",
                      one_of(names::time_unit), ", or `sample_rate` if they count frames"));
}

/// Where each run begins, and then where the last ends. A run begins when the clock starts again.
/// Times that keep going back are damaged, and count as one run, which `fill` refuses.
inline std::vector<std::size_t> run_starts(const Rows& rows, double seconds) {
  std::vector<std::size_t> starts{0};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if ((rows[i - 1].time - rows[i].time) * seconds >= 0.1) starts.push_back(i);
  }
  if (starts.size() > 100 || 16 * starts.size() > rows.size()) starts.resize(1);
  starts.push_back(rows.size());
  return starts;
}

/// Leaves the run that was asked for, or else the longest.
inline void keep_one_stretch(Rows& rows, double seconds, std::optional<int> run,
                             std::vector<Warning>& warnings) {
  const std::vector<std::size_t> starts = run_starts(rows, seconds);
  const std::size_t count = starts.size() - 1;
  std::size_t kept = 0;
  for (std::size_t i = 1; i < count; ++i) {
    if (starts[i + 1] - starts[i] > starts[kept + 1] - starts[kept]) kept = i;
  }
  if (run) kept = static_cast<std::size_t>(*run - 1);
  if (kept >= count)
    throw BadInput("run", text("run is ", kept + 1, ", but the table holds only ", count));
  if (count == 1) return;
  warnings.push_back(
      {"clock_restarts",
       text("The clock starts again on line ", rows[starts[1]].line, ", so only lines ",
            rows[starts[kept]].line, " to ", rows[starts[kept + 1] - 1].line, " are read: run ",
            kept + 1, " of ", count, ". `run` chooses another.")});
  rows.resize(starts[kept + 1]);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(starts[kept]));
}

/// A logger may write rows much faster than its sensor gives new readings.
inline void check_rate_of_readings(const Rows& rows, double seconds, std::string_view name,
                                   std::vector<Warning>& warnings) {
  Rows fresh;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i].values != rows[i - 1].values) fresh.push_back(rows[i]);
    if (4 * fresh.size() > rows.size()) return;
  }
  const double interval = usual_step(fresh) * seconds;
  const double of_rows = usual_step(rows) * seconds;
  if (fresh.size() < 4 || interval < 0.15 || interval < 4 * of_rows) return;
  warnings.push_back(
      {"alias",
       text("The readings", name.empty() ? "" : " of " + excerpt(name), " change only every ",
            interval,
            " s, so their real rate is far below "
            "the ",
            1 / of_rows,
            " Hz of the rows. A frequency from them may be an alias of a faster motion.")});
}

/// Readings at one time are averaged. A rare small step back in time is jitter; more is refused.
inline void fill(Channel& channel, const Readings& readings, double seconds,
                 const std::array<double, 3>& scales, double largest,
                 std::vector<Warning>& warnings) {
  const bool dated = readings.by_clock || readings.start * seconds > 1e8 || seconds == 86400;
  const double origin = dated ? readings.start : 0;
  RowCount repeated;
  RowCount early;
  double sharing = 1;
  for (const auto& [line, typed, values, filled] : readings.rows) {
    const double time = (typed - origin) * seconds;
    const Vec3<> value{values[0] * scales[0], values[1] * scales[1], values[2] * scales[2]};
    const bool credible = norm(value) < largest && std::abs(time) < 1e9;
    if (!credible) {
      throw BadInput("file",
                     text("line ", line, ": a reading of ", norm(value), " at ", time,
                          " s is beyond any phone or logger. If a spreadsheet dropped the decimal "
                          "marks, use the app's own export; for raw counts, give `scale`"));
    }
    if (channel.times.empty() || time > channel.times.back()) {
      channel.times.push_back(time);
      channel.values.push_back(value);
      sharing = 1;
    } else if (time == channel.times.back()) {
      repeated.add(line);
      channel.values.back() += (1 / ++sharing) * (value - channel.values.back());
    } else {
      early.add(line);
      if (channel.times.back() - time < 0.1 && 100 * early.count <= readings.rows.size()) continue;
      throw BadInput("file", text("line ", line, ": the time goes back from ", channel.times.back(),
                                  " s to ", time, " s; put the rows in order of time"));
    }
  }
  repeated.report(warnings, "repeated_times", "repeats a time and is averaged with the row before");
  early.report(warnings, "times_out_of_order", "steps back in time and is skipped");
}

}  // namespace hooke::recording::detail
