#pragma once

/// \file
/// What a phone's sensors measured.

#include <array>
#include <hooke/core/error.hpp>
#include <hooke/geometry/vec3.hpp>
#include <vector>

namespace hooke::phone {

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
};

/// All the sensors of one recording.
struct Recording {
  std::vector<Channel> channels{};  ///< At most one for each sensor, in the order of `Sensor`
  std::vector<double> pauses{};  ///< s, the times at which the clock stopped and the phone did not
  std::vector<Warning> warnings{};  ///< What the reader skipped or assumed
};

}  // namespace hooke::phone
