#pragma once

/// \file
/// The motion sensors of a table, as a recording.

#include <hooke/recording/detail/reading/channel.hpp>

namespace hooke::recording::detail {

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
