#pragma once

/// \file
/// Which columns of a table hold which sensor, and at which times.

#include <hooke/io/detail/delimited_text.hpp>
#include <hooke/phone/detail/reading/heading.hpp>
#include <hooke/phone/read_options.hpp>

namespace hooke::phone::detail {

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
};

struct Layout {
  std::vector<std::string> header;  ///< Empty if there is none
  std::size_t line = 1;             ///< Of the header
  std::vector<SensorColumns> sensors;
  bool holds_values = false;  ///< Physics Toolbox repeats a reading until the sensor has a new one.
  bool sensor_logger = false;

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

inline SensorColumns chosen_columns(const std::vector<Heading>& headings,
                                    const ReadOptions& options) {
  SensorColumns sensor;
  const std::array chosen{options.x_column, options.y_column, options.z_column};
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
  if (sensors.size() > 8) {
    throw BadInput("x_column", layout.at_header("there are more than 8 sensors; choose one with "
                                                "--x-column, --y-column and --z-column"));
  }
  return sensors;
}

/// Takes from the file's name, or the options, what the headings leave out.
inline void name_sensor(SensorColumns& sensor, const Layout& layout, const ReadOptions& options) {
  const std::string name = squeezed(options.name);
  const Measure by_name = measure_named(name);
  const bool bare = sensor.stem.empty();
  if (bare && by_name == Measure::other && !options.sensor) {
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
  } else {
    throw NoReadings("sensor",
                     layout.at_header("nothing says which sensor this is; give --sensor " +
                                      one_of(names::sensor)));
  }
}

inline NoReadings no_sensor_columns(const Layout& layout) {
  std::string found = layout.header.empty() ? "there is no header" : "the columns are";
  for (std::size_t i = 0; i < std::min<std::size_t>(layout.header.size(), 6); ++i) {
    found += text(i == 0 ? " " : ", ", excerpt(layout.header[i]));
  }
  return {"x_column",
          layout.at_header(found + ", so this is not sensor data: no column is an acceleration or "
                                   "a rate of rotation along x, y or z. If some are, number them "
                                   "with --time-column, --x-column, --y-column and --z-column")};
}

/// \throws BadInput
inline Layout find_layout(const DelimitedText& table, const ReadOptions& options) {
  Layout layout = find_header(table);
  std::vector<Heading> headings(layout.header.size());
  std::ranges::transform(layout.header, headings.begin(), read_heading);
  const bool chosen = options.x_column || options.y_column || options.z_column;
  layout.sensors =
      chosen ? std::vector{chosen_columns(headings, options)} : named_columns(headings, layout);
  if (layout.sensors.empty()) throw no_sensor_columns(layout);

  for (SensorColumns& sensor : layout.sensors) {
    const std::size_t first = std::ranges::min(sensor.axes, {}, [](auto at) {
                                return at.value_or(most_columns);
                              }).value_or(0);
    const auto time = options.time_column ? static_cast<std::size_t>(*options.time_column - 1)
                                          : time_column_for(headings, first);
    if (!time || std::ranges::count(sensor.axes, time) > 0) {
      throw NoReadings("time_column",
                       layout.at_header("no column is the time; number it with --time-column"));
    }
    sensor.time = *time;
    if (*time < headings.size() && headings[*time].measure == Measure::time) {
      sensor.time_scale = headings[*time].scale;
    }
    name_sensor(sensor, layout, options);
  }
  const auto has = [&](std::string_view stem) {
    return std::ranges::count(headings, stem, &Heading::stem) > 0;
  };
  layout.holds_values = has("time") && (has("gf") || has("w") || (has("a") && has("at")));
  layout.sensor_logger = has("secondselapsed");
  return layout;
}

}  // namespace hooke::phone::detail
