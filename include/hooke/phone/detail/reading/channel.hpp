#pragma once

/// \file
/// From one sensor's rows to a channel: SI units, rising times, and whether gravity is in it.

#include <hooke/phone/detail/reading/rows.hpp>

namespace hooke::phone::detail {

/// Seconds in the times' unit. With none stated, only a sensor's usual rates pass for seconds.
inline double time_scale(const Readings& readings, const SensorColumns& columns,
                         const ReadOptions& options) {
  if (readings.by_clock) return 1;
  if (options.time_unit) return std::pow(1e-3, static_cast<int>(*options.time_unit));
  if (columns.time_scale) return *columns.time_scale;
  const auto& rows = readings.rows;
  if (rows[0].time > 1e18 && rows[0].time < 4e18) return 1e-9;  // since 1970
  const double step = (rows.back().time - rows[0].time) / static_cast<double>(rows.size() - 1);
  if (step < 0.5 && (step > 1e-5 || step <= 0)) return 1;  // `fill` refuses times that fall
  throw BadInput("time_unit", text("line ", rows[0].line, ": the times have no unit, and rise by ",
                                   step, " a row, unlike a sensor's seconds; give --time-unit ",
                                   one_of(names::time_unit)));
}

/// Of each axis, to SI.
inline std::array<double, 3> reading_scales(const SensorColumns& columns,
                                            const ReadOptions& options) {
  using Unit = ReadOptions::ReadingUnit;
  const bool rotation = columns.measure == Measure::rotation;
  const double sign = !rotation && options.signs == ReadOptions::Signs::inverted ? -1 : 1;
  std::optional<double> given;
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

/// Leaves the rows that have every axis that any row has, and returns those axes.
inline std::array<bool, 3> keep_whole_rows(Readings& readings, std::vector<Warning>& warnings) {
  std::array<bool, 3> axes{};
  for (const Readings::Row& row : readings.rows) {
    std::ranges::transform(axes, row.filled, axes.begin(), std::logical_or());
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

/// Readings at one time are averaged. A rare small step back in time is jitter; more is refused.
inline void fill(Channel& channel, const Readings& readings, double seconds,
                 const std::array<double, 3>& scales, std::vector<Warning>& warnings) {
  constexpr double beyond_any_phone = 1e4;  // m/s² or rad/s
  const double origin = readings.by_clock || readings.start * seconds > 1e8 ? readings.start : 0;
  RowCount repeated;
  RowCount early;
  double sharing = 1;
  for (const auto& [line, typed, values, filled] : readings.rows) {
    const double time = (typed - origin) * seconds;
    const Vec3<> value{values[0] * scales[0], values[1] * scales[1], values[2] * scales[2]};
    const bool credible = norm(value) < beyond_any_phone && std::abs(time) < 1e9;
    if (!credible) {
      throw BadInput("file", text("line ", line, ": a reading of ", norm(value), " at ", time,
                                  " s is beyond any phone. If a spreadsheet dropped the decimal "
                                  "marks, use the app's own export"));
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
                                  " s to ", time, " s; keep one run in a file, in order of time"));
    }
  }
  repeated.report(warnings, "repeated_times", "repeats a time and is averaged with the row before");
  early.report(warnings, "times_out_of_order", "steps back in time and is skipped");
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

inline Sensor tell_sensor(const Channel& channel, const SensorColumns& columns,
                          const Layout& layout, const ReadOptions& options,
                          std::vector<Warning>& warnings) {
  if (columns.measure == Measure::rotation) return Sensor::gyroscope;
  const bool linear = says_linear(columns.stem);
  const auto with = [](bool gravity) {
    return gravity ? Sensor::accelerometer : Sensor::linear_acceleration;
  };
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
                                            "give --sensor accelerometer if it is, or --sensor "
                                            "linear_acceleration if not"));
}

/// Readings with no unit are taken as SI, unless they look like multiples of g or degrees.
inline void check_unstated_unit(const Channel& channel, const SensorColumns& columns,
                                const Layout& layout, std::vector<Warning>& warnings) {
  const bool rotation = columns.measure == Measure::rotation;
  const auto too_fast = [](const Vec3<>& rate) { return norm(rate) > 70; };  // full scale, rad/s
  if (rotation ? std::ranges::any_of(channel.values, too_fast)
               : shows_gravity(channel, 1).value_or(false)) {
    throw BadInput(
        "reading_unit",
        layout.at_header(text("the readings have no unit, and look like ",
                              rotation ? "degrees a second" : "multiples of g",
                              "; give --reading-unit ", rotation ? "deg" : "g", " or si")));
  }
  if (layout.sensor_logger) return;
  warnings.push_back(
      {"unit_assumed", text("The ", rotation ? "rates of rotation" : "accelerations",
                            " have no unit and are taken as ", rotation ? "rad/s" : "m/s²",
                            "; --reading-unit says otherwise.")});
}

/// Empty if the sensor has fewer than two readings. \throws BadInput
inline std::optional<Channel> make_channel(Readings readings, const SensorColumns& columns,
                                           const Layout& layout, const ReadOptions& options,
                                           std::vector<Warning>& warnings) {
  Channel channel;
  channel.axes = keep_whole_rows(readings, warnings);
  if (readings.rows.size() < 2) return std::nullopt;
  const double seconds = time_scale(readings, columns, options);
  if (layout.holds_values) drop_held_values(readings.rows, warnings);
  if (readings.rows.empty()) return std::nullopt;
  fill(channel, readings, seconds, reading_scales(columns, options), warnings);
  if (channel.times.size() < 2) return std::nullopt;
  if (!std::ranges::max(columns.scales) && !options.reading_unit && !layout.holds_values) {
    check_unstated_unit(channel, columns, layout, warnings);
  }
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (channel.axes.at(axis)) continue;
    warnings.push_back(
        {"missing_axis",
         text("No readings along ", std::string_view("xyz").substr(axis, 1), " were found.")});
  }
  channel.sensor = tell_sensor(channel, columns, layout, options, warnings);
  return channel;
}

}  // namespace hooke::phone::detail
