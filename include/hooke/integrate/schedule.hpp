#pragma once

/// \file
/// What a run is asked to do, with its step already chosen.

#include <algorithm>
#include <hooke/core/parameter.hpp>
#include <optional>

namespace hooke {

/// How a run finds its `path_error`.
enum class PathCheck : unsigned char {
  estimate,  ///< As cheaply as it can
  measure,   ///< By a finer run beside it, at about three times the cost
  none,
};

/// When to sample, and how long a step may be.
struct Schedule {
  double duration = 10;  ///< s. The last sample is at exactly this time.
  double rate = 60;      ///< Samples a second, from t = 0
  double step = 1e-3;    ///< s. Steps are shortened so that a whole number fit between samples.
  /// Whether the run may change its step: halve it, up to ten times, when the energy drifts, and
  /// fit it to the `accuracy`. Only then may `Gauss` take longer steps too.
  bool may_shorten = false;
  double tolerance = 1e-3;  ///< Of the energy audit, as a share of the start's energy
  /// The error allowed in the path over the whole run, as a share of the motion's size
  std::optional<double> accuracy{};
  PathCheck check = PathCheck::estimate;
};

namespace detail {

/// With no accuracy given, a run warns when its path's error passes this.
inline constexpr double noticeable_error = 0.01;

/// \throws BadInput
inline Schedule checked(const Schedule& schedule) {
  require("tolerance", schedule.tolerance, "", above(0, 1e300));
  require("duration", schedule.duration, "s", {0, 1e150});
  require("rate", schedule.rate, "Hz", positive_range);
  require("step", schedule.step, "s", positive_range);
  if (schedule.accuracy) require("accuracy", *schedule.accuracy, "", {1e-14, 1});
  if (std::min(schedule.duration, 1 / schedule.rate) / schedule.step <= 1e15) return schedule;
  if (!schedule.may_shorten)
    throw BadInput("step", "step is too short: a sample would take more than 1e15 of them");
  throw BadInput("duration",
                 text("duration is ", schedule.duration, " s, but this motion needs steps of ",
                      schedule.step, " s, more than 1e15 to a sample; shorten the duration"));
}

}  // namespace detail
}  // namespace hooke
