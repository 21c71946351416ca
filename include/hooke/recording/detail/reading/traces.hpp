#pragma once

/// \file
/// The columns of any other table: what each measures, in which unit, and of which run or object.

#include <hooke/recording/detail/reading/rows.hpp>

namespace hooke::recording::detail {

/// A column of readings.
struct Column {
  std::size_t index = 0;
  Heading heading{};
  Quantity quantity = Quantity::unknown;
  std::optional<double> scale{};  ///< To SI
  std::string object{};           ///< The marker or track that it follows
};

/// What a column measures, by its unit or else by its name.
inline Column column_at(std::size_t index, const Layout& layout, const ReadOptions& options) {
  using enum Quantity;
  const Format& format = layout.format;
  Column column{index, layout.headings[index]};
  const Heading& heading = column.heading;
  column.quantity = quantity_named(heading, format);
  std::string unit = heading.unit;
  if (unit.empty() && index < layout.header.size()) {
    const std::string& name = layout.header[index];  // such as x_mm or theta/deg
    if (const std::size_t at = name.find_last_of("_ /"); at != std::string::npos)
      unit = lowered(name.substr(at + 1));
  }
  if (const auto stated = quantity_of_unit(unit)) std::tie(column.quantity, column.scale) = *stated;
  const bool suffixed = heading.unit.empty() && heading.stem.ends_with(unit);
  if (const auto weight =
          weight_of(std::string_view(heading.stem)
                        .substr(0, heading.stem.size() - (suffixed ? unit.size() : 0)),
                    unit))
    std::tie(column.quantity, column.scale) = std::pair(force, weight);
  if (format.name == own_run && heading.axis && index < layout.header.size()) {
    // A body has NAME.x and NAME.turn.x. The other columns follow from those.
    const std::string& name = layout.header[index];
    const bool turns = mentions(name, {".turn."});
    const bool of_body = turns || name.find('.') + 2 == name.size();
    column.quantity = unknown;
    if (of_body) std::tie(column.quantity, column.scale) = std::pair(turns ? angle : position, 1.0);
  }
  if (heading.stem == "gf") column.scale = unit_g;
  const bool turning = column.quantity == angle || column.quantity == angular_velocity;
  if (format.si_sensors && !column.scale && (turning || column.quantity == acceleration))
    column.scale = 1;

  using Unit = ReadOptions::ReadingUnit;
  if (options.reading_unit == Unit::si) column.scale = 1;
  if (options.reading_unit == Unit::deg && (turning || column.quantity == unknown)) {
    column.scale = degrees(1);
    if (!turning) column.quantity = angle;
  }
  if (options.reading_unit == Unit::g &&
      (column.quantity == acceleration || column.quantity == unknown))
    std::tie(column.quantity, column.scale) = std::pair(acceleration, unit_g);
  if (options.scale) column.scale = options.scale;
  // Only a length is commonly written as a bare x or y and given a scale.
  if (column.scale && column.quantity == unknown && heading.axis && heading.stem.empty())
    column.quantity = position;

  column.object = layout.above[index];
  if (format.lost_as_zeros && column.object.empty() && heading.axis) {
    const std::string& name = layout.header[index];
    column.object = trimmed(std::string_view(name).substr(0, find_axis(name)), " _.:");
  }
  return column;
}

/// The columns that were asked for, or else all that hold readings.
inline std::vector<Column> columns_to_read(const Layout& layout, const ReadOptions& options) {
  std::vector<std::size_t> chosen;
  if (!options.column.empty()) chosen = columns_named(options.column, layout);
  for (const auto& number : {options.x_column, options.y_column, options.z_column}) {
    if (number) chosen.push_back(static_cast<std::size_t>(*number - 1));
  }
  const bool asked = !chosen.empty();
  for (std::size_t i = 0; i < layout.headings.size() && !asked; ++i) {
    const Heading& heading = layout.headings[i];
    const bool counts =
        is_among(heading.stem, {"frame", "frame#", "subframe", "step", "index", "sample", "n"});
    if (heading.measure != Measure::time && !counts &&
        std::cmp_not_equal(i + 1, options.time_column.value_or(0)) &&
        (i >= layout.numeric.size() || layout.numeric[i]))
      chosen.push_back(i);
  }
  std::vector<Column> columns;
  for (const std::size_t index : chosen) {
    if (index >= layout.headings.size()) {
      throw BadInput("column", text("column is ", index + 1, ", but the table has only ",
                                    layout.headings.size()));
    }
    columns.push_back(column_at(index, layout, options));
  }
  return columns;
}

/// An angle that passes ±180° jumps by a turn.
inline void unwrap(std::vector<double>& angles, std::optional<double> scale) {
  const auto [low, high] = std::ranges::minmax(angles);
  const double turn = scale || high - low < 7 ? 2 * pi : 360;
  if (high - low > 1.001 * turn) return;
  for (std::size_t i = 1; i < angles.size(); ++i) {
    const double turns = (angles[i - 1] - angles[i]) / turn;
    if (std::abs(turns - std::round(turns)) < 0.15) angles[i] += turn * std::round(turns);
  }
}

/// Empty if there are fewer than two readings.
inline std::optional<Trace> make_trace(const Readings& readings, double seconds, Column column,
                                       const Layout& layout, std::vector<Warning> warnings) {
  check_rate_of_readings(readings.rows, seconds, "", warnings);
  Channel channel;
  fill(channel, readings, seconds, {column.scale.value_or(1), 0, 0}, 1e100, warnings);
  if (channel.times.size() < 2) return std::nullopt;
  Trace trace{std::move(channel.times), component(channel, 0), column.quantity};
  trace.name = column.index < layout.header.size() && !layout.header[column.index].empty()
                   ? layout.header[column.index]
                   : text("column ", column.index + 1);
  take_run(trace.name);
  if (column.quantity == Quantity::angle) unwrap(trace.values, column.scale);
  const auto [low, high] = std::ranges::minmax(trace.values);
  // With no calibration, or one in centimetres, a motion that fills a video spans many units.
  if (layout.format.name == tracker && !column.scale && column.quantity == Quantity::position &&
      !mentions(column.heading.stem, {"pixel"}) && high - low < 3 && std::max(-low, high) < 5) {
    column.scale = 1;
    warnings.push_back(
        {"unit_assumed", "Tracker's lengths are taken as metres; `scale` says otherwise."});
  }
  if (column.scale) trace.unit = names::si_unit.at(static_cast<std::size_t>(column.quantity));
  if (trace.unit.empty()) {
    warnings.push_back(
        {"unit_unknown", column.quantity == Quantity::unknown
                             ? "The heading does not say what is measured, so there is no "
                               "amplitude in SI; put a unit in it, as in x (cm)."
                             : "The unit is not stated, so there is no amplitude in SI; give "
                               "`scale`, the SI value of a reading of 1."});
  }
  trace.warnings = std::move(warnings);
  return trace;
}

/// Names each column's run: by its heading, by the name above its times, or by its place.
inline std::vector<std::string> runs_of(const std::vector<Column>& columns, const Layout& layout) {
  std::vector<std::string> runs;
  std::vector<std::size_t> clocks;
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    if (time_column_for(layout.headings, i + 2) == i) clocks.push_back(i);
  }
  for (const Column& column : columns) {
    const auto place = std::max<std::ptrdiff_t>(
        1, std::ranges::upper_bound(clocks, column.index) - clocks.begin());
    if (!column.heading.run.empty() || clocks.size() < 2) {
      runs.push_back(column.heading.run);
    } else {
      const std::string& above = layout.above[clocks[static_cast<std::size_t>(place - 1)]];
      runs.push_back(above.empty() ? text("run ", place) : above);
    }
  }
  return runs;
}

/// A lost marker has zeros on all its axes, which stand side by side.
inline void drop_lost_markers(std::vector<Readings>& readings, const std::vector<Column>& columns,
                              bool declared, std::vector<Warning>& warnings) {
  RowCount lost;
  for (std::size_t first = 0; first < columns.size();) {
    const bool triple = first + 2 < columns.size() &&
                        columns[first].heading.axis.value_or(0) == 0 &&
                        columns[first + 2].heading.axis.value_or(2) == 2 &&
                        (declared || columns[first].quantity == Quantity::position);
    const std::size_t count = triple ? 3 : 1;
    const auto axes = std::span(readings).subspan(first, count);
    std::vector<std::size_t> zeros;
    for (const Readings& axis : axes) {
      for (const Readings::Row& row : axis.rows) {
        if (row.values[0] == 0 && (triple || declared)) zeros.push_back(row.line);
      }
    }
    std::ranges::sort(zeros);
    for (Readings& axis : axes) {
      std::erase_if(axis.rows, [&](const Readings::Row& row) {
        const bool gone =
            row.values[0] == 0 && std::ranges::equal_range(zeros, row.line).size() == count;
        if (gone && &axis == axes.data()) lost.add(row.line);
        return gone;
      });
    }
    first += count;
  }
  lost.report(warnings, "lost_marker",
              "has zeros for a marker that was lost, and is skipped for it");
}

/// \throws BadInput
inline std::vector<Trace> read_trace_table(DelimitedText table, ReadOptions options) {
  Layout layout = read_header(table);
  std::vector<Warning> shared;
  if (layout.header.empty() && !options.time_column && !options.sample_rate &&
      !declared_rate(table)) {
    options.time_column = 1;
    shared.push_back(
        {"time_assumed", "There is no header, so the first column is taken as the time."});
  }
  std::vector<Column> columns = columns_to_read(layout, options);
  const std::vector<std::string> runs = runs_of(columns, layout);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    columns[i].heading.run = runs[i];
    if (std::ranges::count(layout.runs, runs[i]) == 0) layout.runs.push_back(runs[i]);
  }
  const bool side_by_side = layout.runs.size() > 1 || (!runs.empty() && !runs[0].empty());
  if (options.run && side_by_side) {
    const std::string& run = layout.runs[run_numbered(*options.run, layout.runs)];
    std::erase_if(columns, [&](const Column& column) { return column.heading.run != run; });
  }
  if (columns.empty())
    throw NoReadings("column",
                     layout.at_header("no column holds readings; choose one with `column`"));
  for (const Column& column : columns) {
    Source& read = layout.sources.emplace_back();
    read.axes[0] = column.index;
    find_times(read, column.index, table, layout, options);
  }
  layout.numbered = table.separator() != ',' || layout.header.empty() || !options.column.empty();
  layout.ragged = true;
  std::vector<Readings> readings = read_rows(table, layout, shared);
  drop_lost_markers(readings, columns, layout.format.lost_as_zeros, shared);

  std::vector<Trace> traces;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Readings all = std::move(readings[i]);
    if (all.rows.size() < 2) continue;
    std::vector<Warning> warnings = shared;
    all.untimed.report(warnings, "missing_values", "lacks a time and is skipped");
    const double seconds = time_scale(all, layout.sources[i], options, warnings);
    if (options.run && !side_by_side) keep_one_stretch(all.rows, seconds, options.run, warnings);
    const std::vector<std::size_t> starts = run_starts(all.rows, seconds);
    if (starts.size() > 2) {
      warnings.push_back(
          {"clock_restarts", text("The clock starts again on line ", all.rows[starts[1]].line,
                                  ", so each stretch is a run of its own.")});
    }
    const Rows rows = std::move(all.rows);
    for (std::size_t k = 0; k + 1 < starts.size(); ++k) {
      all.rows.assign(rows.begin() + static_cast<std::ptrdiff_t>(starts[k]),
                      rows.begin() + static_cast<std::ptrdiff_t>(starts[k + 1]));
      auto trace = make_trace(all, seconds, columns[i], layout, warnings);
      if (!trace) continue;
      const std::string& run = columns[i].heading.run;
      for (const std::string& part : {run, starts.size() > 2 ? text("run ", k + 1) : "",
                                      columns[i].object == run ? "" : columns[i].object}) {
        if (!part.empty()) trace->run += trace->run.empty() ? part : ", " + part;
      }
      traces.push_back(std::move(*trace));
    }
  }
  if (traces.empty()) throw too_few_readings();
  return traces;
}

}  // namespace hooke::recording::detail
