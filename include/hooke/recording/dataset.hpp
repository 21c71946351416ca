#pragma once

/// \file
/// What was recorded. A `Dataset` is a table of columns, each of which is a `Trace`. A `Recording`
/// is a view of those columns that a motion sensor wrote, with its three axes put together.

#include <hooke/geometry/vec3.hpp>
#include <optional>
#include <vector>

namespace hooke::recording {

/// What a trace measures.
enum class Quantity : unsigned char {
  unknown,
  position,
  angle,
  velocity,
  acceleration,
  angular_velocity,
  force,
  momentum
};

/// A motion sensor. An accelerometer includes gravity.
enum class Sensor : unsigned char { accelerometer, linear_acceleration, gyroscope };

namespace names {
inline constexpr std::array<std::string_view, 8> quantity{
    "unknown",      "position",         "angle", "velocity",
    "acceleration", "angular_velocity", "force", "momentum"};
/// Of each `Quantity`.
inline constexpr std::array<std::string_view, 8> si_unit{"",     "m",     "rad", "m/s",
                                                         "m/s²", "rad/s", "N",   "kg m/s"};
inline constexpr std::array<std::string_view, 3> sensor{"accelerometer", "linear_acceleration",
                                                        "gyroscope"};
inline constexpr std::array<std::string_view, 3> axis{"x", "y", "z"};
}  // namespace names

/// A span of a recording's time, s.
struct Window {
  double from = 0;
  double to = 0;
};

/// Which axis of which motion sensor a column is.
struct SensorAxis {
  Sensor sensor = Sensor::accelerometer;
  int axis = 0;  ///< 0, 1 or 2
  /// Set if the file leaves the unit in doubt: a guess at the SI value of a reading of 1.
  std::optional<double> assumed_scale{};
};

/// One column: a quantity over time.
struct Trace {
  std::vector<double> times{};  ///< s, rising
  std::vector<double> values{};
  Quantity quantity = Quantity::unknown;
  std::string unit{};  ///< The quantity's SI unit, or empty if the values' unit is not known
  std::string name{};  ///< The column's heading
  std::string run{};   ///< The run or tracked object. Traces that share it show the same thing.
  std::vector<double> pauses{};  ///< s, the times at which the clock stopped and the motion did not
  std::vector<Warning> warnings{};     ///< What the reader skipped or assumed
  std::optional<SensorAxis> source{};  ///< The axes of one sensor and run share their times.
};

/// All that a file holds.
struct Dataset {
  std::vector<Trace> traces{};  ///< One for each column and run
};

/// The readings of one sensor, at its own times.
struct Channel {
  Sensor sensor = Sensor::accelerometer;
  std::vector<double> times{};                 ///< s, rising
  std::vector<Vec3<>> values{};                ///< m/s² or rad/s, in the phone's axes
  std::array<bool, 3> axes{true, true, true};  ///< Which were recorded; the others hold 0.
  /// Set if the file leaves the unit in doubt. The values are then its numbers times this guess.
  std::optional<double> assumed_scale{};
};

/// All the motion sensors of one run.
struct Recording {
  std::vector<Channel> channels{};  ///< At most one for each sensor, in the order of `Sensor`
  std::vector<double> pauses{};  ///< s, the times at which the clock stopped and the phone did not
  std::vector<Warning> warnings{};  ///< What the reader skipped or assumed
  std::string run{};                ///< Its name, if the file holds several runs
};

/// A value and its standard uncertainty.
struct Measured {
  double value = 0;
  double sigma = 0;
};

/// Amplitudes against frequency, or lengths against load.
enum class CurveKind : unsigned char { resonance, load };

struct CurvePoint {
  double at = 0;                    ///< Hz, or N
  double value = 0;                 ///< An amplitude or a gain; or a length, in m
  double sigma = 0;                 ///< Of the value; 0 if only the scatter shows it
  std::optional<Measured> phase{};  ///< rad, negative if the response lags
};

/// A table with no time.
struct Curve {
  CurveKind kind = CurveKind::resonance;
  std::vector<CurvePoint> points{};
  std::string name{};               ///< The heading of the values
  std::string unit{};               ///< Their SI unit, or empty if it is not known
  std::vector<Warning> warnings{};  ///< What the reader skipped or assumed
};

/// The readings of a channel within a window, ends included.
Channel cut(const Channel& channel, Window window);

/// The readings along one axis: 0, 1 or 2.
std::vector<double> component(const Channel& channel, int axis);

/// One axis of a recording's channel, as a column.
Trace trace_of(const Recording& recording, const Channel& channel, int axis);

/// The motion sensors among the columns, with a recording for each run.
/// \throws BadInput unless the axes of each sensor are at the same times.
std::vector<Recording> recordings_of(const Dataset& dataset);

}  // namespace hooke::recording

#ifndef HOOKE_COMPILED
#include <hooke/recording/detail/dataset-inl.hpp>
#endif
