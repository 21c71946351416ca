#pragma once

/// \file
/// A table's header, and which of its columns and runs the options name.

#include <hooke/recording/detail/reading/formats.hpp>

namespace hooke::recording::detail {

/// A table is sound, but is not of the sensor sought. A reader of many tables passes over it.
class NoReadings : public BadInput {
 public:
  using BadInput::BadInput;
};

/// Columns that are read together, from 0: the axes of one sensor, or any other column alone.
struct Source {
  std::string stem;
  Measure measure = Measure::unnamed;
  std::array<std::optional<std::size_t>, 3> axes{};
  std::array<std::optional<double>, 3> scales{};
  std::size_t time = 0;
  std::optional<double> time_scale{};
  std::optional<double> rate{};  ///< Hz. If set, the times come from the rows' order.
};

/// What a table's header says, and what is to be read from its rows.
struct Layout {
  std::vector<std::string> header{};  ///< With the units below it; empty if there is none
  std::size_t line = 1;               ///< Of the header
  std::vector<Heading> headings{};    ///< For each column
  std::vector<std::string> above{};   ///< The name of each column's run or object
  std::vector<bool> numeric{};        ///< Which columns hold numbers
  Format format{};
  std::vector<Source> sources{};
  bool numbered = false;  ///< The user chose the columns, so the header need not match the rows.
  bool ragged = false;    ///< Its columns may end on different rows.
  std::vector<std::string> runs{};  ///< The names of those that stand side by side

  [[nodiscard]] std::string at_header(std::string_view cause) const {
    return text("line ", line, ": ", cause);
  }
};

inline Dialect dialect_of(std::string_view utf8, const ReadOptions& options) {
  const std::size_t titles = declared_header(utf8);
  const auto mark = [](std::string_view marks, auto choice) {
    return choice ? marks[static_cast<std::size_t>(*choice)] : '\0';
  };
  return {mark(",;\t |", options.separator), mark(".,", options.decimal),
          options.sample_rate.has_value() || titles > 0, titles};
}

inline bool is_unit(std::string_view cell) {
  const std::string unit = lowered(plain(trimmed(cell, "()[] ")));
  return quantity_of_unit(unit) || measure_of_unit(unit).first == Measure::time;
}

/// \throws BadInput if it has no rows.
inline DelimitedText table_of(std::string_view utf8, const ReadOptions& options) {
  DelimitedText table(utf8, dialect_of(utf8, validated(options)));
  if (table.has_rows()) return table;
  if (table.head().size() > 2) {
    const Lines& row = table.head()[table.head().size() / 2];
    for (Cells cells; const char separator : {'\t', ';', ','}) {
      split(row.line, separator, cells);
      for (const std::string_view cell : cells) {
        const std::size_t end = std::min(cell.find_first_not_of("+-.,0123456789"), cell.size());
        const bool unit = is_unit(cell.substr(end)) || cell.ends_with("Hz");
        if (unit && cell_number(cell.substr(0, end))) {
          throw NoReadings(
              "file",
              text(
                  "line ", row.number, ": ", excerpt(cell),
                  " has a unit in its cell; write each unit once, in the heading, as in Time (s)"));
        }
      }
    }
  }
  throw NoReadings("separator", text("there are no rows of numbers, so this is not sensor data",
                                     options.separator ? " with that `separator`" : "",
                                     "; for one column of readings alone, give `sample_rate`"));
}

/// The first rows of a table, which show how wide it is and which columns hold numbers.
inline std::vector<bool> numeric_columns(DelimitedText table) {
  std::vector<int> votes;
  for (int row = 0; row < 12 && table.next(); ++row) {
    for (std::size_t i = 0; i < table.cells().size(); ++i) {
      const std::string_view cell = table.cell(i);
      if (cell.empty()) continue;
      votes.resize(std::max(votes.size(), i + 1));
      if (!is_missing(cell)) votes[i] += cell_number(cell) ? 1 : -1;
    }
  }
  std::vector<bool> numeric(votes.size());
  for (std::size_t i = 0; i < votes.size(); ++i) numeric[i] = votes[i] >= 0;
  return numeric;
}

inline std::vector<std::string> cells_of(const Lines& at, char separator) {
  Cells cells;
  split(at.line.substr(at.line.starts_with('#') ? 1 : 0), separator, cells);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return {cells.begin(), cells.end()};
}

/// Qualisys may write no header, but only a list of markers, each of which has three columns.
inline std::vector<std::string> marker_headings(const DelimitedText& table, std::size_t width) {
  std::vector<std::string> headings;
  for (const Lines& above : table.head()) {
    if (!above.line.starts_with("MARKER_NAMES")) continue;
    const std::vector<std::string> names = cells_of(above, table.separator());
    headings.clear();
    if (width == 3 * names.size() - 1) headings = {"Frame", "Time (s)"};
    for (std::size_t i = 1; i < names.size(); ++i) {
      for (const char* axis : {" X", " Y", " Z"}) headings.push_back(names[i] + axis);
    }
  }
  return headings.size() == width ? headings : std::vector<std::string>();
}

/// The headings of a format that declares its header, as `name (unit)`. LabVIEW's units stand in a
/// line above, one cell along, and CASSY writes `"name" symbol / unit`.
inline std::vector<std::string> declared_headings(DelimitedText table, const Format& format) {
  std::vector<std::string> names;
  std::vector<std::string> units;
  for (const Lines& above : table.head()) {
    if (!format.units.empty() && above.line.starts_with(format.units))
      units = cells_of(above, table.separator());
    if (is_header(above.line, format)) names = cells_of(above, table.separator());
  }
  const bool paired = std::ranges::count(names, format.header) > 1;  // Each has its own times.
  table.next();
  for (std::size_t i = 0; i < names.size(); ++i) {
    std::string& name = names[i];
    if (name == format.header) {
      name = table.cell(i).empty() ? "" : "Time (s)";
      continue;
    }
    if (name.starts_with(format.header)) name.erase(0, format.header.size());
    std::erase(name, '"');
    if (const std::size_t at = name.find(" / "); at != std::string::npos)
      name.replace(at, 3, " (") += ')';
    if (i < units.size() && !units[i].empty() && (!paired || i % 2 == 1))
      name += text(" (", units[i], ")");
  }
  return names;
}

/// Of the last lines above the numbers, the header is the one that names most columns. Vernier
/// writes long names, short names and units, in that order, so of equals the first counts. Notes
/// may stand between a header that names axes and its numbers.
inline Layout read_header(const DelimitedText& table) {
  const std::vector<Lines>& head = table.head();
  Layout layout{.numeric = numeric_columns(table)};
  std::size_t width = layout.numeric.size();
  std::size_t at = head.size();
  std::ptrdiff_t most = 0;
  for (std::size_t up = 1; up <= head.size() && (up <= 4 || most < 2); ++up) {
    const std::size_t i = head.size() - up;
    std::vector<std::string> cells = cells_of(head[i], table.separator());
    auto known = std::ranges::count_if(cells, [](const std::string& cell) {
      const Heading heading = read_heading(cell);
      return heading.axis || heading.measure == Measure::time || quantity_of_unit(heading.unit) ||
             quantity_named(heading, {}) != Quantity::unknown;
    });
    const auto has_axis = [](const std::string& cell) {
      return read_heading(cell).axis.has_value();
    };
    if (up > 4 && (known < 2 || cells.size() < width || std::ranges::none_of(cells, has_axis)))
      continue;
    if (std::ranges::all_of(cells, is_unit)) known = std::min<std::ptrdiff_t>(known, 2);
    const bool is_setting = cells.size() > 1 && (cell_number(cells[1]) || cell_clock(cells[1]));
    if (cells.size() < std::min<std::size_t>(width, 2) || known < most) continue;
    if (is_setting && format_of(table, {}).positions) continue;
    if (known == 0 && (at < head.size() || cells.size() < width)) continue;
    std::tie(at, most, layout.line) = std::tuple(i, known, head[i].number);
    layout.header = std::move(cells);
  }
  for (std::size_t i = at + 1; i < head.size(); ++i) {
    const std::vector<std::string> cells = cells_of(head[i], table.separator());
    if (cells.size() > layout.header.size()) layout.header.resize(cells.size());
    for (std::size_t k = 0; k < cells.size(); ++k) {
      std::string& name = layout.header[k];
      const Heading heading = read_heading(name);
      const std::string_view unit = trimmed(cells[k], "()[]-= ");
      // An axis in a unit that is not known, such as µT, must not pass for an acceleration.
      if (heading.unit.empty() && !unit.empty() &&
          (is_unit(unit) || (heading.axis && is_unit(cells[0])))) {
        name += text(" (", unit, ")");
      } else if (name.empty()) {
        name = cells[k];
      }
    }
  }
  if (const Format format = format_of(table, {}); !format.header.empty()) {
    layout.header = declared_headings(table, format);
    at = head.size();
  }
  if (layout.header.empty()) layout.header = marker_headings(table, width);
  for (const std::string& name : layout.header) layout.headings.push_back(read_heading(name));
  layout.format = format_of(table, layout.headings);
  if (at > 0 && at < head.size()) layout.above = cells_of(head[at - 1], table.separator());
  // A title or a setting is no row of names.
  const bool settings =
      !layout.above.empty() && !layout.above[0].empty() && layout.above.size() < 3;
  if (settings && layout.format.name != tracker) layout.above.clear();
  width = std::max(width, layout.header.size());
  layout.above.resize(width);
  layout.headings.resize(width);
  for (std::size_t k = 1; k < width; ++k) {
    if (layout.above[k].empty()) layout.above[k] = layout.above[k - 1];
  }
  return layout;
}

/// Sensors that stand side by side each follow their own times. Of two clocks in a row, the one
/// with a unit is taken.
inline std::optional<std::size_t> time_column_for(const std::vector<Heading>& headings,
                                                  std::size_t column) {
  std::optional<std::size_t> best;
  for (std::size_t i = 0; i < headings.size() && (i < column || !best); ++i) {
    if (headings[i].measure != Measure::time || headings[i].axis) continue;
    const bool same_run = best && headings[i - 1].measure == Measure::time;
    if (!same_run || (headings[i].scale && !headings[*best].scale)) best = i;
  }
  return best;
}

inline std::string listed(const std::vector<std::string>& names) {
  std::string list;
  for (std::size_t i = 0; i < std::min<std::size_t>(names.size(), 6); ++i) {
    list += text(i == 0 ? "" : ", ", excerpt(names[i]));
  }
  return names.size() > 6 ? list + " and more" : list;
}

/// The columns that `wanted` names, from 0: by number, by whole heading, or else by part of one.
/// \throws BadInput if there is none.
inline std::vector<std::size_t> columns_named(const std::string& wanted, const Layout& layout) {
  const auto number = whole_number(wanted);
  if (number >= 1 && number <= most_columns && *number == std::floor(*number))
    return {static_cast<std::size_t>(*number) - 1};
  std::vector<std::size_t> whole;
  std::vector<std::size_t> part;
  const std::string key = squeezed(wanted);
  for (std::size_t i = 0; i < layout.header.size() && !key.empty(); ++i) {
    std::string name = layout.header[i];
    const std::string all = squeezed(name);
    take_run(name);
    take_unit(name);
    const auto axis = read_heading(name).axis;
    const bool is_axis = is_among(key, {"x", "y", "z"});
    if (all == key || squeezed(name) == key) whole.push_back(i);
    if (is_axis ? axis == static_cast<std::size_t>(key[0] - 'x') : mentions(all, {key}))
      part.push_back(i);
  }
  if (!whole.empty() || !part.empty()) return whole.empty() ? part : whole;
  throw NoReadings("column", layout.at_header(text("column is ", excerpt(wanted),
                                                   ", but must be a number from 1 or a heading: ",
                                                   listed(layout.header))));
}

/// The number that ends a run's name.
inline std::optional<int> number_of_run(std::string_view name) {
  const auto number = whole_number(name.substr(name.find_last_not_of("0123456789") + 1));
  return number >= 1 && number <= 1e6 ? std::optional(static_cast<int>(number.value_or(1)))
                                      : std::nullopt;
}

/// The run that `number` names: the one with that number in its name, or else the one in that
/// place.
/// \throws BadInput if there is none.
inline std::size_t run_numbered(int number, const std::vector<std::string>& runs) {
  const auto named = std::ranges::find(runs, std::optional(number), number_of_run);
  if (named != runs.end()) return static_cast<std::size_t>(named - runs.begin());
  const auto place = static_cast<std::size_t>(number - 1);
  if (place < runs.size() && !number_of_run(runs[place])) return place;
  throw BadInput("run", text("run is ", number, ", but the table holds only ", listed(runs)));
}

inline NoReadings too_few_readings() {
  return {"file", "there are fewer than two readings at different times"};
}

inline NoReadings no_time_column(const Layout& layout) {
  return {"time_column", layout.at_header(text(
                             layout.header.empty() ? "there is no header" : "the columns are ",
                             listed(layout.header),
                             ", so the table has no time, and holds no "
                             "oscillation. If a column is the time, number it with `time_column`; "
                             "if the rows are evenly spaced in time, give `sample_rate`"))};
}

/// Sets where the times of the readings in `column` come from. \throws BadInput
inline void find_times(Source& columns, std::size_t column, const DelimitedText& table,
                       const Layout& layout, const ReadOptions& options) {
  const auto time = options.time_column ? static_cast<std::size_t>(*options.time_column - 1)
                                        : time_column_for(layout.headings, column);
  columns.rate = options.sample_rate || time ? options.sample_rate : declared_rate(table);
  if (columns.rate) {
    // A count of frames shows those that were dropped.
    const auto frames = std::ranges::find_if(layout.headings, [](const Heading& heading) {
      return is_among(heading.stem, {"frame", "frame#"});
    });
    columns.time = frames == layout.headings.end()
                       ? most_columns + 1
                       : static_cast<std::size_t>(frames - layout.headings.begin());
    return;
  }
  if (!time || std::ranges::count(columns.axes, time) > 0) throw no_time_column(layout);
  columns.time = *time;
  if (*time < layout.headings.size() && layout.headings[*time].measure == Measure::time) {
    columns.time_scale = layout.headings[*time].scale;
  }
  if (layout.format.name == tracker) columns.time_scale = 1;
}

}  // namespace hooke::recording::detail
