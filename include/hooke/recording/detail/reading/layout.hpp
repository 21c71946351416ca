#pragma once

/// \file
/// Which columns of a table hold which sensor, and at which times.

#include <hooke/recording/detail/reading/formats.hpp>
#include <hooke/recording/read_options.hpp>

namespace hooke::recording::detail {

/// A table is sound, but is not of the sensor sought. A reader of many tables passes over it.
class NoReadings : public BadInput {
 public:
  using BadInput::BadInput;
};

/// The columns of one sensor, from 0.
struct SensorColumns {
  std::string stem;
  Measure measure = Measure::unnamed;
  std::array<std::optional<std::size_t>, 3> axes{};
  std::array<std::optional<double>, 3> scales{};
  std::size_t time = 0;
  std::optional<double> time_scale{};
  std::optional<double> rate{};  ///< Hz. If set, the times come from the rows' order.
};

struct Layout {
  std::vector<std::string> header;  ///< Empty if there is none
  std::size_t line = 1;             ///< Of the header
  std::vector<SensorColumns> sensors;
  Format format{};
  bool numbered = false;  ///< The user chose the columns, so the header need not match the rows.
  bool ragged = false;    ///< Its columns may end on different rows.
  std::vector<std::string> runs;  ///< The names of those that stand side by side

  [[nodiscard]] std::string at_header(std::string_view cause) const {
    return text("line ", line, ": ", cause);
  }
};

/// The header is the last line above the numbers that names an axis, or else the very last. A row
/// of units may follow it.
inline Layout find_header(const DelimitedText& table) {
  Layout layout;
  Cells cells;
  std::vector<std::string> below;
  for (auto above = table.head().rbegin(); above != table.head().rend(); ++above) {
    split(above->line, table.separator(), cells);
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    const bool named = cells.size() > 1 && std::ranges::any_of(cells, [](std::string_view cell) {
                         return read_heading(cell).axis.has_value();
                       });
    if (named || above == table.head().rbegin()) {
      layout.header.assign(cells.begin(), cells.end());
      layout.line = above->number;
    }
    if (named) {
      for (std::size_t i = 0; i < std::min(below.size(), cells.size()) && below.size() > 1; ++i) {
        const std::string_view unit = trimmed(below[i], "()[]-=");
        if (!unit.empty()) layout.header[i] += text(" (", unit, ")");
      }
      break;
    }
    below.assign(cells.begin(), cells.end());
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

/// Leaves the headings of one run, the first unless another is asked for.
inline void keep_one_run(std::vector<Heading>& headings, Layout& layout,
                         const ReadOptions& options) {
  for (const Heading& heading : headings) {
    if (heading.measure == Measure::time && !heading.run.empty() &&
        std::ranges::count(layout.runs, heading.run) == 0)
      layout.runs.push_back(heading.run);
  }
  if (layout.runs.size() < 2) return;
  const std::string& run = layout.runs[options.run ? run_numbered(*options.run, layout.runs) : 0];
  for (Heading& heading : headings) {
    if (heading.run != run) heading.measure = Measure::other;
  }
}

inline SensorColumns chosen_columns(const std::vector<Heading>& headings, const Layout& layout,
                                    const ReadOptions& options) {
  SensorColumns sensor;
  std::array chosen{options.x_column, options.y_column, options.z_column};
  if (!options.column.empty()) {
    const std::vector<std::size_t> named = columns_named(options.column, layout);
    const auto usable = std::ranges::find_if(named, [&](std::size_t i) {
      return i >= headings.size() || headings[i].measure != Measure::other;
    });
    const std::size_t column = usable != named.end() ? *usable : named[0];
    chosen.at(column < headings.size() ? headings[column].axis.value_or(1) : 1) =
        static_cast<int>(column) + 1;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<int> number = chosen.at(axis);
    if (!number) continue;
    const auto column = static_cast<std::size_t>(*number - 1);
    sensor.axes.at(axis) = column;
    if (column >= headings.size()) continue;
    const Heading& heading = headings[column];
    if (heading.measure != Measure::acceleration && heading.measure != Measure::rotation) continue;
    sensor.stem = heading.stem;
    sensor.measure = heading.measure;
    sensor.scales.at(axis) = heading.scale;
  }
  return sensor;
}

inline bool is_sensor_loggers_own(std::string_view stream) {
  return is_among(stream, {"accelerometer", "totalacceleration", "gyroscope", "gravity"});
}

inline std::vector<SensorColumns> named_columns(const std::vector<Heading>& headings,
                                                const Layout& layout) {
  std::vector<SensorColumns> sensors;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const Heading& heading = headings[i];
    if (!heading.axis || heading.measure == Measure::other || heading.measure == Measure::time)
      continue;
    auto sensor = std::ranges::find_if(sensors, [&](const SensorColumns& known) {
      return known.stem == heading.stem && known.measure == heading.measure;
    });
    if (sensor == sensors.end()) sensor = sensors.insert(sensor, {heading.stem, heading.measure});
    if (const auto earlier = sensor->axes.at(*heading.axis)) {
      throw BadInput("x_column",
                     layout.at_header(text("columns ", *earlier + 1, " and ", i + 1, " are both ",
                                           excerpt(layout.header[i]),
                                           "; choose with --x-column, --y-column and --z-column")));
    }
    sensor->axes.at(*heading.axis) = i;
    sensor->scales.at(*heading.axis) = heading.scale;
  }
  // Beside a sensor that is named, a bare x is more likely a position or a note.
  const auto unnamed = [](const SensorColumns& s) { return s.measure == Measure::unnamed; };
  if (!std::ranges::all_of(sensors, unnamed)) std::erase_if(sensors, unnamed);
  // Beside a sensor's own stream, Sensor Logger saves raw ones and those of a watch or headphones.
  const auto extra = [&](const SensorColumns& s) {
    return layout.format.name == sensor_logger && !is_sensor_loggers_own(s.stem);
  };
  if (!std::ranges::all_of(sensors, extra)) std::erase_if(sensors, extra);
  if (sensors.size() > 8) {
    throw BadInput("x_column", layout.at_header("there are more than 8 sensors; choose one with "
                                                "--x-column, --y-column and --z-column"));
  }
  return sensors;
}

inline NoReadings only_gravity() {
  return {"file",
          "it holds the gravity sensor, which gives only the direction of gravity and cannot show "
          "a bounce; record the accelerometer, or give hooke-measure a --column to time the tilt"};
}

inline NoReadings unnamed_sensor(const Layout& layout) {
  return {"sensor", layout.at_header("nothing says which sensor this is. For positions or angles, "
                                     "use hooke-measure; for a motion sensor, give --sensor " +
                                     one_of(names::sensor))};
}

/// Takes from the file's name, or the options, what the headings leave out.
inline void name_sensor(SensorColumns& sensor, const Layout& layout, const ReadOptions& options) {
  const std::string name = squeezed(options.name);
  const Measure by_name = measure_named(name);
  const bool bare = sensor.stem.empty();
  if (layout.format.name == sensor_logger && bare && is_sensor_loggers_own(name)) {
    sensor.stem = name;
    if (name == "gravity") sensor.measure = Measure::acceleration;
  } else if (bare && name == "gravity" && !options.sensor) {
    throw only_gravity();
  } else if (bare && by_name == Measure::other && !options.sensor) {
    throw NoReadings("sensor",
                     "by its name it holds neither accelerations nor rates of rotation; "
                     "if it does, name the sensor with --sensor");
  }
  if (bare && says_linear(name)) sensor.stem = "linear";
  if (sensor.measure != Measure::unnamed) return;
  if (by_name == Measure::acceleration || by_name == Measure::rotation) {
    sensor.measure = by_name;
  } else if (options.sensor) {
    sensor.measure =
        options.sensor == Sensor::gyroscope ? Measure::rotation : Measure::acceleration;
  } else if (!options.any_unit || layout.format.positions ||
             std::ranges::count(sensor.axes, std::optional<std::size_t>()) > 0) {
    throw unnamed_sensor(layout);
  }
}

inline NoReadings no_time_column(const Layout& layout) {
  return {"time_column", layout.at_header(text(
                             layout.header.empty() ? "there is no header" : "the columns are ",
                             listed(layout.header),
                             ", so the table has no time, and a static table holds no "
                             "oscillation. If a column is the time, number it with --time-column; "
                             "if the rows are evenly spaced in time, give --sample-rate"))};
}

inline NoReadings no_sensor_columns(const Layout& layout) {
  return {"x_column", layout.at_header(
                          text(layout.header.empty() ? "there is no header" : "the columns are ",
                               listed(layout.header),
                               ", so this is not sensor data: no column is an acceleration or a "
                               "rate of rotation along x, y or z. For positions, angles or forces, "
                               "use hooke-measure; for a motion sensor, number its columns with "
                               "--time-column, --x-column, --y-column and --z-column"))};
}

/// Sets where the times of the readings in `column` come from. \throws BadInput
inline void find_times(SensorColumns& columns, std::size_t column, const DelimitedText& table,
                       const std::vector<Heading>& headings, const Layout& layout,
                       const ReadOptions& options) {
  const auto time = options.time_column ? static_cast<std::size_t>(*options.time_column - 1)
                                        : time_column_for(headings, column);
  columns.rate = options.sample_rate || time ? options.sample_rate : declared_rate(table);
  if (columns.rate) {
    // A count of frames shows those that were dropped.
    const auto frames = std::ranges::find_if(headings, [](const Heading& heading) {
      return is_among(heading.stem, {"frame", "frame#"});
    });
    columns.time = frames == headings.end() ? most_columns + 1
                                            : static_cast<std::size_t>(frames - headings.begin());
    return;
  }
  if (!time || std::ranges::count(columns.axes, time) > 0) throw no_time_column(layout);
  columns.time = *time;
  if (*time < headings.size() && headings[*time].measure == Measure::time) {
    columns.time_scale = headings[*time].scale;
  }
  if (layout.format.name == tracker) columns.time_scale = 1;
}

/// \throws BadInput
inline Layout find_layout(const DelimitedText& table, const ReadOptions& options) {
  Layout layout = find_header(table);
  std::vector<Heading> headings(layout.header.size());
  std::ranges::transform(layout.header, headings.begin(), read_heading);
  layout.format = format_of(table, headings);
  for (Heading& heading : headings) {
    if (layout.format.name == sensor_logger && heading.stem == "gravity")
      heading.measure = Measure::acceleration;
  }
  const bool timed = options.time_column || options.sample_rate || declared_rate(table) ||
                     std::ranges::count(headings, Measure::time, &Heading::measure) > 0;
  keep_one_run(headings, layout, options);
  layout.numbered =
      options.x_column || options.y_column || options.z_column || !options.column.empty();
  layout.sensors = layout.numbered ? std::vector{chosen_columns(headings, layout, options)}
                                   : named_columns(headings, layout);
  if (layout.sensors.empty()) {
    const bool is_static = !timed && !headings.empty() &&
                           !mentions(headings[0].stem, {"shift", "verschieb", "period"});
    throw is_static ? no_time_column(layout) : no_sensor_columns(layout);
  }
  for (SensorColumns& sensor : layout.sensors) {
    const std::size_t first = std::ranges::min(sensor.axes, {}, [](auto at) {
                                return at.value_or(most_columns);
                              }).value_or(0);
    find_times(sensor, first, table, headings, layout, options);
    name_sensor(sensor, layout, options);
  }
  return layout;
}

}  // namespace hooke::recording::detail
