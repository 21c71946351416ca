#pragma once

/// \file
/// Which of a table's columns are the axes of a motion sensor.

#include <hooke/recording/detail/reading/rows.hpp>

namespace hooke::recording::detail {

/// Whether motion sensors are the table's subject: it has three axes of one, or nothing else.
inline bool is_of_sensors(const Layout& layout) {
  int sensed = 0;
  int others = 0;
  for (const Heading& heading : layout.headings) {
    const Quantity quantity = quantity_named(heading, layout.format);
    if (quantity == Quantity::position && heading.axis) return false;
    if (heading.measure == Measure::acceleration || heading.measure == Measure::rotation) {
      sensed += heading.axis ? 1 : 0;
    } else if (quantity != Quantity::unknown || quantity_of_unit(heading.unit)) {
      ++others;
    }
  }
  return sensed >= 3 || (sensed > 0 && others == 0);
}

/// Leaves the headings of one run, the first unless another is asked for.
inline void keep_one_run(Layout& layout, const ReadOptions& options) {
  for (const Heading& heading : layout.headings) {
    if (heading.measure == Measure::time && !heading.run.empty() &&
        std::ranges::count(layout.runs, heading.run) == 0)
      layout.runs.push_back(heading.run);
  }
  if (layout.runs.size() < 2) return;
  const std::string& run = layout.runs[options.run ? run_numbered(*options.run, layout.runs) : 0];
  for (Heading& heading : layout.headings) {
    if (heading.run != run) heading.measure = Measure::other;
  }
}

inline Source chosen_columns(const Layout& layout, const ReadOptions& options) {
  Source sensor;
  std::array chosen{options.x_column, options.y_column, options.z_column};
  if (!options.column.empty()) {
    const std::vector<std::size_t> named = columns_named(options.column, layout);
    const auto usable = std::ranges::find_if(named, [&](std::size_t i) {
      return i >= layout.headings.size() || layout.headings[i].measure != Measure::other;
    });
    const std::size_t column = usable != named.end() ? *usable : named[0];
    chosen.at(column < layout.headings.size() ? layout.headings[column].axis.value_or(1) : 1) =
        static_cast<int>(column) + 1;
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<int> number = chosen.at(axis);
    if (!number) continue;
    const auto column = static_cast<std::size_t>(*number - 1);
    sensor.axes.at(axis) = column;
    if (column >= layout.headings.size()) continue;
    const Heading& heading = layout.headings[column];
    if (heading.measure != Measure::acceleration && heading.measure != Measure::rotation) continue;
    sensor.stem = heading.stem;
    sensor.measure = heading.measure;
    sensor.scales.at(axis) = heading.scale;
  }
  return sensor;
}

inline std::vector<Source> named_columns(const Layout& layout) {
  std::vector<Source> sensors;
  for (std::size_t i = 0; i < layout.headings.size(); ++i) {
    const Heading& heading = layout.headings[i];
    if (!heading.axis || heading.measure == Measure::other || heading.measure == Measure::time)
      continue;
    auto sensor = std::ranges::find_if(sensors, [&](const Source& known) {
      return known.stem == heading.stem && known.measure == heading.measure;
    });
    if (sensor == sensors.end()) sensor = sensors.insert(sensor, {heading.stem, heading.measure});
    if (const auto earlier = sensor->axes.at(*heading.axis)) {
      throw BadInput("x_column",
                     layout.at_header(text("columns ", *earlier + 1, " and ", i + 1, " are both ",
                                           excerpt(layout.header[i]),
                                           "; choose with `x_column`, `y_column` and `z_column`")));
    }
    sensor->axes.at(*heading.axis) = i;
    sensor->scales.at(*heading.axis) = heading.scale;
  }
  // Beside a sensor that is named, a bare x is more likely a position or a note.
  const auto unnamed = [](const Source& s) { return s.measure == Measure::unnamed; };
  if (!std::ranges::all_of(sensors, unnamed)) std::erase_if(sensors, unnamed);
  // Beside a sensor's own stream, Sensor Logger saves raw ones and those of a watch or headphones.
  const auto extra = [&](const Source& s) {
    return layout.format.name == sensor_logger && !is_sensor_loggers_own(s.stem);
  };
  const auto own = [&](const Source& s) { return !extra(s) && s.stem != "gravity"; };
  if (std::ranges::any_of(sensors, own)) std::erase_if(sensors, extra);
  if (sensors.size() > 8) {
    throw BadInput("x_column", layout.at_header("there are more than 8 sensors; choose one with "
                                                "`x_column`, `y_column` and `z_column`"));
  }
  return sensors;
}

inline NoReadings only_gravity() {
  return {"file",
          "it holds the gravity sensor, which gives only the direction of gravity and cannot show "
          "a bounce; record the accelerometer, or give `measure` a `column` to time the tilt"};
}

inline NoReadings unnamed_sensor(const Layout& layout) {
  return {"sensor", layout.at_header("nothing says which sensor this is. For positions or angles, "
                                     "use `read_dataset`; for a motion sensor, give `sensor` " +
                                     one_of(names::sensor))};
}

/// Takes from the file's name, or the options, what the headings leave out.
inline void name_sensor(Source& sensor, const Layout& layout, const ReadOptions& options) {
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
                     "if it does, name the sensor with `sensor`");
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

inline NoReadings no_sensor_columns(const Layout& layout) {
  return {"x_column", layout.at_header(
                          text(layout.header.empty() ? "there is no header" : "the columns are ",
                               listed(layout.header),
                               ", so this is not sensor data: no column is an acceleration or a "
                               "rate of rotation along x, y or z. For positions, angles or forces, "
                               "use `read_dataset`; for a motion sensor, number its columns with "
                               "`time_column`, `x_column`, `y_column` and `z_column`"))};
}

/// Sets the sources. \throws BadInput
inline void find_sensors(Layout& layout, const DelimitedText& table, const ReadOptions& options) {
  for (Heading& heading : layout.headings) {
    if (layout.format.name == sensor_logger && heading.stem == "gravity")
      heading.measure = Measure::acceleration;
  }
  const bool timed = options.time_column || options.sample_rate || declared_rate(table) ||
                     std::ranges::count(layout.headings, Measure::time, &Heading::measure) > 0;
  keep_one_run(layout, options);
  layout.numbered =
      options.x_column || options.y_column || options.z_column || !options.column.empty();
  layout.sources =
      layout.numbered ? std::vector{chosen_columns(layout, options)} : named_columns(layout);
  if (layout.sources.empty()) {
    const bool is_static = !timed && !layout.header.empty() &&
                           !mentions(layout.headings[0].stem, {"shift", "verschieb", "period"});
    throw is_static ? no_time_column(layout) : no_sensor_columns(layout);
  }
  for (Source& sensor : layout.sources) {
    const std::size_t first = std::ranges::min(sensor.axes, {}, [](auto at) {
                                return at.value_or(most_columns);
                              }).value_or(0);
    find_times(sensor, first, table, layout, options);
    name_sensor(sensor, layout, options);
  }
}

}  // namespace hooke::recording::detail
