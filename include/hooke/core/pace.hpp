#pragma once

/// \file
/// The time scales of a run, from which its step is chosen.

#include <optional>

namespace hooke {

/// The time scales of a run, given as its fastest rates, each in 1/s.
struct Pace {
  double at_rest = 0;   ///< The highest ω of small oscillations
  double in_reach = 0;  ///< The highest ω in the states that the start's energy leads to
  double decay = 0;     ///< The fastest rate of the linear dashpots
  double possible = 0;  ///< The fastest rate of an event that may not happen, such as an impact
  double turn = 0;      ///< The fastest spin
  /// The ω of the motion that the steps must follow closely; the rates above need only be stable.
  /// By default, the larger of `at_rest` and `in_reach`, or `decay` if both are 0.
  std::optional<double> followed{};
  /// s. If it is given, it stands in for the step that `followed` asks for.
  std::optional<double> longest_step{};
};

namespace detail {

/// s. The shipped rigs are of a laboratory's size, and no step of theirs is longer than this.
inline constexpr double laboratory_step = 1e-3;

}  // namespace detail
}  // namespace hooke
