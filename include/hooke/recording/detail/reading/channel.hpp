#pragma once

/// \file
/// A sensor's readings as a channel. Its axes are judged together: their unit, and whether gravity
/// is in them.

#include <hooke/recording/detail/reading/sensor_columns.hpp>

namespace hooke::recording::detail {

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

}  // namespace hooke::recording::detail
