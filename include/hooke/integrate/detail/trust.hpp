#pragma once

/// \file
/// How long a run's path can be trusted, and the step at which it can be to its end.

#include <algorithm>
#include <cmath>
#include <hooke/integrate/run_result.hpp>
#include <hooke/integrate/schedule.hpp>
#include <utility>

namespace hooke::detail {

class Trust {
 public:
  explicit Trust(const Schedule& schedule)
      : limit_(schedule.accuracy.value_or(noticeable_error)), asked_(schedule.accuracy) {}

  /// Takes in the error so far. A better estimate, or a larger motion, may lower it again.
  void update(double error, double time, RunResult& result) {
    result.path_error = error;
    if (error <= limit_ / 100) small_until_ = time;
    if (error <= limit_) {
      within_until_ = time;
      result.trusted_until.reset();
      result.warnings.clear();
      chaotic_ = false;
      return;
    }
    // An error that merely accumulates grows no faster than the square of the time.
    const bool chaotic = result.trusted_until ? error > 30 * limit_ && time < 2.5 * within_until_
                                              : small_until_ > 0.3 * time;
    if (result.trusted_until && (chaotic_ || !chaotic)) return;
    result.trusted_until = within_until_;
    chaotic_ = chaotic;
    std::string cure = asked_ ? "ask for less accuracy or a shorter duration"
                              : "ask for an accuracy, or use a shorter step";
    if (chaotic)
      cure = "its error grows exponentially, as in chaos, so shorter steps would add little time";
    result.warnings = {
        {chaotic ? "chaotic" : "path_error",
         text("the path can be trusted to ", limit_,
              " of the motion's size only until t = ", within_until_, " s: ", cure)}};
  }

 private:
  double limit_;
  bool asked_;
  bool chaotic_ = false;
  double small_until_ = 0;
  double within_until_ = 0;
};

/// Makes trial runs, each of which measures its own error, and shortens the schedule's step until
/// one meets the accuracy. It gives up if the motion is chaotic, if rounding sets the error, or at
/// `most_steps`. `trial(schedule)` may stop once its error passes 0.5. Returns the last result.
template <class Trial>
RunResult fit_step(Schedule& schedule, int order, double most_steps, const Trial& trial) {
  const double accuracy = *schedule.accuracy;
  RunResult result = trial(schedule);
  for (int round = 0; round < 8 && !result.failed(); ++round) {
    const double error = result.path_error.value_or(0);
    const bool whole = result.outcome == Outcome::finished;
    if (whole && error <= 0.7 * accuracy) break;
    const double gain = whole ? std::pow(error / (0.4 * accuracy), 1.0 / order) : 4;
    const double longest = std::min(schedule.step, 1 / schedule.rate);
    const double step = std::max(
        std::min(longest, whole ? 2 * result.step : longest) / std::clamp(gain, 1.3, 100.0),
        schedule.duration / most_steps);
    if (step > 0.9 * longest) break;
    schedule.step = step;
    const RunResult coarser = std::exchange(result, trial(schedule));
    const bool stalled = result.outcome == Outcome::finished
                             ? whole && gain > 2 && result.path_error > 0.9 * error
                             : result.time < 1.6 * coarser.time;
    if (stalled) break;
  }
  return result;
}

}  // namespace hooke::detail
