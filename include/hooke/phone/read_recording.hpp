#pragma once

/// \file
/// Reads what phyphox, Physics Toolbox or Sensor Logger exported as text, even after a person or a
/// spreadsheet has saved it again.
///
///     std::ifstream file("Raw Data.csv", std::ios::binary);
///     const hooke::phone::Recording recording = hooke::phone::read_recording(file);

#include <hooke/io/detail/text_encoding.hpp>
#include <hooke/phone/detail/reading/channel.hpp>

namespace hooke::phone {
namespace detail {

inline Dialect dialect_of(const ReadOptions& options) {
  const auto mark = [](std::string_view marks, auto choice) {
    return choice ? marks[static_cast<std::size_t>(*choice)] : '\0';
  };
  return {mark(",;\t |", options.separator), mark(".,", options.decimal)};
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

/// `read_recording`, for text that is in memory and in UTF-8.
inline Recording parse_recording(std::string_view utf8, const ReadOptions& options) {
  DelimitedText table(utf8, dialect_of(validated(options)));
  if (!table.has_rows()) {
    throw NoReadings("separator", text("there are no rows of numbers, so this is not sensor data",
                                       options.separator ? " with that --separator" : ""));
  }
  const Layout layout = find_layout(table, options);
  Recording recording;
  std::vector<Readings> readings = read_rows(table, layout, options, recording.warnings);
  std::string others;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    std::vector<Warning> warnings;
    auto channel =
        make_channel(std::move(readings[i]), layout.sensors[i], layout, options, warnings);
    if (!channel) continue;
    const Sensor sensor = channel->sensor;
    if (options.sensor.value_or(sensor) != sensor) {
      others += text(others.empty() ? "" : " and ", name_of(sensor));
      continue;
    }
    if (!add_channel(recording, std::move(*channel))) {
      throw BadInput(
          "x_column",
          layout.at_header(text("two sets of columns hold ", name_of(sensor),
                                " readings; choose with --x-column, --y-column and --z-column")));
    }
    if (layout.sensor_logger && sensor != Sensor::gyroscope && !options.signs) {
      warnings.push_back({"signs_assumed",
                          "On an iPhone, Sensor Logger inverts accelerations "
                          "unless told not to; if it did, give --signs inverted."});
    }
    recording.warnings.insert(recording.warnings.end(), warnings.begin(), warnings.end());
  }
  if (!recording.channels.empty()) return recording;
  if (options.sensor && !others.empty()) {
    throw NoReadings("sensor", text("--sensor is ", name_of(*options.sensor),
                                    ", but the readings are of ", others));
  }
  throw NoReadings("file", "there are fewer than two readings at different times");
}

}  // namespace detail

/// Reads up to 10 million rows and 1 GB. Whether gravity is included is told from the readings.
/// \throws BadInput, naming the line, the cause, and the option that settles it if one does.
inline Recording read_recording(std::istream& in, const ReadOptions& options = {}) {
  const std::string utf8 = hooke::detail::decoded(detail::read_all(in));
  return detail::parse_recording(utf8, options);
}

}  // namespace hooke::phone
