#pragma once

/// \file
/// The columns of motion sensors, whose axes are judged together: which they are, their unit, and
/// whether gravity is in them.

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

/// Of each axis, to SI.
inline std::array<double, 3> reading_scales(const Source& columns, const ReadOptions& options,
                                            std::optional<double> given) {
  using Unit = ReadOptions::ReadingUnit;
  const bool rotation = columns.measure == Measure::rotation;
  const double sign = !rotation && options.signs == ReadOptions::Signs::inverted ? -1 : 1;
  if (options.reading_unit == Unit::si) given = 1;
  if (options.reading_unit == (rotation ? Unit::deg : Unit::g))
    given = rotation ? degrees(1) : unit_g;
  // A unit on one axis speaks for those that have none.
  const double shared = std::ranges::max(columns.scales).value_or(1);
  std::array<double, 3> scales{};
  std::ranges::transform(columns.scales, scales.begin(), [&](std::optional<double> own) {
    return sign * given.value_or(own.value_or(shared));
  });
  return scales;
}

/// For a logger that writes one axis to a row: fills the blanks between that axis's readings.
inline void interpolate_axis(Rows& rows, std::size_t axis) {
  std::optional<std::size_t> last;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].filled.at(axis)) continue;
    const Readings::Row& from = rows[last.value_or(i)];
    const double span = rows[i].time - from.time;
    for (std::size_t k = last.value_or(i) + 1; k < i && i - k < 32 && span >= 0; ++k) {
      const double share = span > 0 ? (rows[k].time - from.time) / span : 0;
      rows[k].values.at(axis) = std::lerp(from.values.at(axis), rows[i].values.at(axis), share);
      rows[k].filled.at(axis) = true;
    }
    last = i;
  }
}

/// Leaves the rows that have every axis that any row has, and returns those axes.
inline std::array<bool, 3> keep_whole_rows(Readings& readings, std::vector<Warning>& warnings) {
  std::array<bool, 3> axes{};
  for (const Readings::Row& row : readings.rows) {
    std::ranges::transform(axes, row.filled, axes.begin(), std::logical_or());
  }
  if (4 * std::ranges::count(readings.rows, axes, &Readings::Row::filled) <
      std::ssize(readings.rows)) {
    for (std::size_t axis = 0; axis < 3; ++axis) interpolate_axis(readings.rows, axis);
    warnings.push_back(
        {"interpolated",
         "The axes are on separate rows, so each is interpolated to the others' times."});
  }
  RowCount partial;
  std::erase_if(readings.rows, [&](const Readings::Row& row) {
    if (row.filled != axes) partial.add(row.line);
    return row.filled != axes;
  });
  partial.report(warnings, "missing_values", "lacks a reading and is skipped");
  readings.untimed.report(warnings, "missing_values", "lacks a time and is skipped");
  return axes;
}

/// Leaves a reading only where it is new. Zeros stand in until the sensor's first.
inline void drop_held_values(std::vector<Readings::Row>& rows, std::vector<Warning>& warnings) {
  RowCount held;
  std::array<double, 3> last{};
  std::erase_if(rows, [&](const Readings::Row& row) {
    const bool same = std::exchange(last, row.values) == row.values;
    if (same) held.add(row.line);
    return same;
  });
  held.report(warnings, "held_values", "has nothing new from one sensor and is skipped for it");
}

/// Whether accelerations include gravity; empty if they leave a doubt. A phone that goes nowhere
/// has no mean acceleration, so a mean is gravity's. If the phone tumbles, the size stays near g.
inline std::optional<bool> shows_gravity(const Channel& channel, double g = unit_g) {
  Vec3<> sum;
  double near_g = 0;
  for (const Vec3<>& value : channel.values) {
    sum += value;
    near_g += std::abs(norm(value) / g - 1) < 0.1 ? 1 : 0;
  }
  const auto count = static_cast<double>(channel.values.size());
  const double mean = norm(sum) / count / g;
  if ((mean > 0.7 && mean < 1.5) || near_g > 0.6 * count) return true;
  if (mean < 0.3 && channel.axes == std::array{true, true, true}) return false;
  return std::nullopt;
}

inline Sensor tell_sensor(const Channel& channel, const Source& columns, const Layout& layout,
                          const ReadOptions& options, std::vector<Warning>& warnings) {
  if (columns.measure == Measure::rotation) return Sensor::gyroscope;
  const bool linear = says_linear(columns.stem);
  const auto with = [](bool gravity) {
    return gravity ? Sensor::accelerometer : Sensor::linear_acceleration;
  };
  if (layout.format.name == sensor_logger && is_sensor_loggers_own(columns.stem))
    return with(columns.stem != "accelerometer");
  // Part of one swing has a mean of its own.
  if (linear && channel.times.back() - channel.times[0] < 1) return with(false);
  if (const auto gravity = shows_gravity(channel)) {
    if (*gravity && linear) {
      warnings.push_back({"gravity",
                          "The header says that gravity is left out, but the readings "
                          "include it. They are taken as an accelerometer's."});
    }
    return with(*gravity);
  }
  if (linear || columns.stem == "gf") return with(!linear);
  if (options.sensor) return with(options.sensor == Sensor::accelerometer);
  throw BadInput("sensor", layout.at_header("the readings do not show whether gravity is in them; "
                                            "give `sensor` accelerometer if it is, or `sensor` "
                                            "linear_acceleration if not"));
}

/// Whether the readings turn but keep their size, as only the system's estimate of gravity does.
inline bool is_gravity_alone(const Channel& channel) {
  const Vec3<>& first = channel.values[0];
  double turned = 0;
  double resized = 0;
  for (const Vec3<>& value : channel.values) {
    turned = std::max(turned, norm(value - first));
    resized = std::max(resized, std::abs(norm(value) - norm(first)));
  }
  return channel.values.size() >= 16 && std::abs(norm(first) / unit_g - 1) < 0.02 &&
         resized < 1e-3 * turned;
}

/// What readings with no unit look like, if not SI, and the factor that would make them so.
inline std::optional<std::pair<std::string_view, double>> likely_unit(const Channel& channel,
                                                                      Measure measure,
                                                                      bool beside_doubt) {
  if (measure == Measure::rotation) {
    const auto too_fast = [](const Vec3<>& rate) { return norm(rate) > 70; };  // full scale, rad/s
    if (!beside_doubt && std::ranges::none_of(channel.values, too_fast)) return std::nullopt;
    return {{"degrees a second or raw counts", degrees(1)}};
  }
  if (shows_gravity(channel, 1).value_or(false)) return {{"multiples of g", unit_g}};
  Vec3<> sum;
  double squares = 0;
  for (const Vec3<>& value : channel.values) {
    sum += value;
    squares += squared_norm(value);
  }
  const auto count = static_cast<double>(channel.values.size());
  const double mean = norm(sum) / count;
  const double size = std::sqrt(squares / count);
  if (size < 4 * unit_g) return std::nullopt;
  return {{"milli-g or raw counts", mean > size / 2 ? unit_g / mean : 1 / size}};
}

/// Readings with no unit are taken as SI, unless they look like something else.
inline void check_unstated_unit(Channel& channel, const Source& columns, const Layout& layout,
                                const ReadOptions& options, bool beside_doubt,
                                std::vector<Warning>& warnings) {
  const bool rotation = columns.measure == Measure::rotation;
  const std::string_view what = rotation ? "rates of rotation" : "accelerations";
  const auto likely = likely_unit(channel, columns.measure, beside_doubt);
  if (!likely) {
    // Gravity of the right size confirms the unit.
    if (rotation || !shows_gravity(channel).value_or(false)) channel.assumed_scale = 1;
    warnings.push_back(
        {"unit_assumed", text("The ", what, " have no unit and are taken as ",
                              rotation ? "rad/s" : "m/s²", "; `reading_unit` says otherwise.")});
    return;
  }
  const std::string_view cure =
      likely->second == unit_g ? "`reading_unit` g or si" : "`scale`, the m/s² of a reading of 1";
  const std::string doubt = text(what, " have no unit, and look like ", likely->first, "; give ",
                                 rotation ? "`reading_unit` deg or si, or `scale`" : cure);
  if (!options.any_unit) throw BadInput("reading_unit", layout.at_header("the " + doubt));
  warnings.push_back({"unit_unknown", text("The ", doubt, ", for an amplitude in SI.")});
  channel.assumed_scale = likely->second;
  for (Vec3<>& value : channel.values) value = likely->second * value;
}

/// Empty if the sensor has fewer than two readings. `beside_doubt` says that the table's
/// accelerations are not in SI. \throws BadInput
inline std::optional<Channel> make_channel(Readings readings, const Source& columns,
                                           const Layout& layout, const ReadOptions& options,
                                           bool beside_doubt, std::vector<Warning>& warnings) {
  Channel channel;
  channel.axes = keep_whole_rows(readings, warnings);
  if (readings.rows.size() < 2) return std::nullopt;
  const double seconds = time_scale(readings, columns, options, warnings);
  keep_one_stretch(readings.rows, seconds, layout.runs.size() > 1 ? std::nullopt : options.run,
                   warnings);
  const std::size_t column = std::ranges::max(columns.axes).value_or(0);
  check_rate_of_readings(
      readings.rows, seconds,
      layout.sources.size() > 1 && column < layout.header.size() ? layout.header[column] : "",
      warnings);
  if (layout.format.holds_values) drop_held_values(readings.rows, warnings);
  if (readings.rows.empty()) return std::nullopt;

  // One scale cannot serve two kinds of sensor, so it is the accelerometer's if there is one.
  const bool scaled =
      options.scale && (columns.measure != Measure::rotation || layout.sources.size() == 1 ||
                        options.sensor == Sensor::gyroscope);
  const bool rotation = columns.measure == Measure::rotation;
  using Unit = ReadOptions::ReadingUnit;
  const bool told =
      options.reading_unit == Unit::si || options.reading_unit == (rotation ? Unit::deg : Unit::g);
  const bool stated =
      std::ranges::max(columns.scales) || told || scaled || layout.format.si_sensors;
  fill(channel, readings, seconds,
       reading_scales(columns, options, scaled ? options.scale : std::nullopt), stated ? 1e4 : 1e7,
       warnings);
  if (channel.times.size() < 2) return std::nullopt;
  if (!stated) check_unstated_unit(channel, columns, layout, options, beside_doubt, warnings);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (channel.axes.at(axis)) continue;
    warnings.push_back(
        {"missing_axis",
         text("No readings along ", std::string_view("xyz").substr(axis, 1), " were found.")});
  }
  if (columns.measure == Measure::unnamed) {
    const bool like_gravity = channel.assumed_scale.value_or(unit_g) == unit_g &&
                              shows_gravity(channel).value_or(false) && !is_gravity_alone(channel);
    if (!like_gravity) throw unnamed_sensor(layout);
    warnings.push_back({"sensor_assumed",
                        "The columns are not named, and are taken as an "
                        "accelerometer's, since their mean is like gravity."});
  }
  channel.sensor = tell_sensor(channel, columns, layout, options, warnings);
  return channel;
}

inline std::string_view name_of(Sensor sensor) {
  return names::sensor.at(static_cast<std::size_t>(sensor));
}

/// Adds a channel in its place. Returns false if the recording has that sensor already.
[[nodiscard]] inline bool add_channel(Recording& recording, Channel channel) {
  const auto at =
      std::ranges::lower_bound(recording.channels, channel.sensor, {}, &Channel::sensor);
  if (at != recording.channels.end() && at->sensor == channel.sensor) return false;
  recording.channels.insert(at, std::move(channel));
  return true;
}

/// The sensors that some tables hold.
struct SensorTable {
  Recording recording;
  std::optional<Channel> gravity;  ///< The system's estimate of gravity alone
  std::vector<std::string> runs;   ///< The names of those that stand side by side

  /// Where gravity was taken out of the accelerations and saved apart, it is put back.
  /// \throws BadInput if there is nothing else.
  Recording& finish(const ReadOptions& options) {
    std::vector<Channel>& channels = recording.channels;
    if (channels.empty()) throw only_gravity();
    if (gravity && !options.sensor && channels[0].sensor == Sensor::linear_acceleration) {
      const std::vector<double>& times = gravity->times;
      Channel total = cut(channels[0], {times.front(), times.back()});
      total.sensor = Sensor::accelerometer;
      for (std::size_t i = 0, k = 1; i < total.times.size(); ++i) {
        while (times[k] < total.times[i]) ++k;
        const double share = (total.times[i] - times[k - 1]) / (times[k] - times[k - 1]);
        total.values[i] += (1 - share) * gravity->values[k - 1] + share * gravity->values[k];
      }
      if (total.times.size() > 1) channels.insert(channels.begin(), std::move(total));
    }
    return recording;
  }
};

/// `logger_signs` are those that Sensor Logger's metadata give. \throws BadInput
inline SensorTable read_sensor_table(DelimitedText table, ReadOptions options,
                                     std::optional<ReadOptions::Signs> logger_signs) {
  Layout layout = read_header(table);
  find_sensors(layout, table, options);
  const bool logged = layout.format.name == sensor_logger;
  if (logged && !options.signs) options.signs = logger_signs;
  for (Source& columns : layout.sources) {
    const std::string stream = squeezed(options.name) + columns.stem;
    if (columns.measure != Measure::acceleration || std::ranges::max(columns.scales) ||
        !any_word(layout.format.in_g,
                  [&](std::string_view word) { return mentions(stream, {word}); }))
      continue;
    if (options.signs == ReadOptions::Signs::inverted) columns.scales.fill(unit_g);
    if (!options.signs) layout.format.si_sensors = false;  // Only the readings can tell.
  }
  SensorTable found{{}, {}, layout.runs};
  Recording& recording = found.recording;
  if (layout.runs.size() > 1 && !options.run) {
    recording.warnings.push_back({"runs", text("Only the first of the runs ", listed(layout.runs),
                                               " is read; `run` chooses another.")});
  }
  std::vector<Readings> readings = read_rows(table, layout, recording.warnings);
  std::string others;
  bool doubt = options.scale || options.reading_unit == ReadOptions::ReadingUnit::g;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    std::vector<Warning> warnings;
    const Source& columns = layout.sources[i];
    auto channel = make_channel(std::move(readings[i]), columns, layout, options,
                                doubt && options.any_unit, warnings);
    if (!channel) continue;
    const Sensor sensor = channel->sensor;
    doubt = doubt || channel->assumed_scale.value_or(1) != 1;
    if (columns.stem == "gravity" ||
        (sensor == Sensor::accelerometer && is_gravity_alone(*channel))) {
      found.gravity = std::move(channel);
      continue;
    }
    if (options.sensor.value_or(sensor) != sensor) {
      others += text(others.empty() ? "" : " and ", name_of(sensor));
      continue;
    }
    if (!add_channel(recording, std::move(*channel))) {
      throw BadInput(
          "x_column",
          layout.at_header(text("two sets of columns hold ", name_of(sensor),
                                " readings; choose with `x_column`, `y_column` and `z_column`")));
    }
    if (logged && sensor != Sensor::gyroscope && !options.signs) {
      warnings.push_back({"signs_assumed",
                          "On an iPhone, Sensor Logger inverts accelerations "
                          "unless told not to; if it did, give `signs` inverted."});
    }
    for (Warning& warning : warnings) {
      if (std::ranges::count(recording.warnings, warning.message, &Warning::message) == 0)
        recording.warnings.push_back(std::move(warning));
    }
  }
  if (!recording.channels.empty() || found.gravity) return found;
  if (options.sensor && !others.empty()) {
    throw NoReadings("sensor", text("`sensor` is ", name_of(*options.sensor),
                                    ", but the readings are of ", others));
  }
  throw too_few_readings();
}

}  // namespace hooke::recording::detail
