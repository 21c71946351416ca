#pragma once

/// \file
/// What the motion sensors of a phone or a logger measured.

#include <algorithm>
#include <array>
#include <hooke/core/error.hpp>
#include <hooke/geometry/vec3.hpp>
#include <optional>
#include <vector>

namespace hooke::recording {

/// What a channel measures.
enum class Sensor : unsigned char { accelerometer, linear_acceleration, gyroscope };

namespace names {
inline constexpr std::array<std::string_view, 3> sensor{"accelerometer", "linear_acceleration",
                                                        "gyroscope"};
}

/// A span of a recording's time, s.
struct Window {
  double from = 0;
  double to = 0;
};

/// The readings of one sensor, at its own times.
struct Channel {
  Sensor sensor = Sensor::accelerometer;       ///< An accelerometer includes gravity.
  std::vector<double> times{};                 ///< s, rising
  std::vector<Vec3<>> values{};                ///< m/s² or rad/s, in the phone's axes
  std::array<bool, 3> axes{true, true, true};  ///< Which were recorded; the others hold 0.
  /// Set if the file leaves the unit in doubt. The values are then its numbers times this guess.
  std::optional<double> assumed_scale{};
};

/// All the sensors of one recording.
struct Recording {
  std::vector<Channel> channels{};  ///< At most one for each sensor, in the order of `Sensor`
  std::vector<double> pauses{};  ///< s, the times at which the clock stopped and the phone did not
  std::vector<Warning> warnings{};  ///< What the reader skipped or assumed
  std::string run{};                ///< Its name, if the file holds several runs
};

/// The readings of a channel within a window, ends included.
inline Channel cut(const Channel& channel, Window window) {
  const auto first = std::ranges::lower_bound(channel.times, window.from);
  const auto end = std::upper_bound(first, channel.times.end(), window.to);
  const auto values = channel.values.begin() + (first - channel.times.begin());
  return {channel.sensor,
          {first, end},
          {values, values + (end - first)},
          channel.axes,
          channel.assumed_scale};
}

/// The readings along one axis: 0, 1 or 2.
inline std::vector<double> component(const Channel& channel, int axis) {
  std::vector<double> values(channel.values.size());
  std::ranges::transform(channel.values, values.begin(), [&](const Vec3<>& v) { return v[axis]; });
  return values;
}

}  // namespace hooke::recording
