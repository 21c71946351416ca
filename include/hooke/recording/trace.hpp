#pragma once

/// \file
/// One measured quantity over time.

#include <hooke/recording/recording.hpp>

namespace hooke::recording {

/// What a trace measures.
enum class Quantity : unsigned char {
  unknown,
  position,
  angle,
  velocity,
  acceleration,
  angular_velocity,
  force
};

namespace names {
inline constexpr std::array<std::string_view, 7> quantity{
    "unknown", "position", "angle", "velocity", "acceleration", "angular_velocity", "force"};
/// Of each `Quantity`.
inline constexpr std::array<std::string_view, 7> si_unit{"",     "m",     "rad", "m/s",
                                                         "m/s²", "rad/s", "N"};
}  // namespace names

/// One quantity over time.
struct Trace {
  std::vector<double> times{};  ///< s, rising
  std::vector<double> values{};
  Quantity quantity = Quantity::unknown;
  std::string unit{};  ///< The quantity's SI unit, or empty if the values' unit is not known
  std::string name{};  ///< The column's heading
  std::string run{};   ///< The run or tracked object. Traces that share it show the same thing.
  std::vector<double> pauses{};  ///< s, the times at which the clock stopped and the motion did not
  std::vector<Warning> warnings{};  ///< What the reader skipped or assumed
};

/// All that a file holds.
struct Dataset {
  std::vector<Recording> recordings{};  ///< Of motion sensors, one for each run
  std::vector<Trace> traces{};          ///< One for each column of any other table
};

}  // namespace hooke::recording
