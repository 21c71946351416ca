#pragma once

#include <chrono>
#include <hooke/integrate/simulation.hpp>

#include "common/progress.hpp"
#include "common/text.hpp"

namespace common {

/// Why a run is as long as it is. `cure` names what would shorten it.
inline std::string cause_of_work(const hooke::Schedule& schedule, std::string_view cure) {
  const double step = std::min(schedule.step, 1 / schedule.rate);
  const char* reason = step < 9e-4 ? ", short enough for the fastest motion" : "";
  if (!schedule.may_shorten) reason = ", the step that was given";
  if (step < schedule.step) reason = ", one for each sample";
  return text(schedule.duration, " s takes ", std::ceil(schedule.duration / step), " steps of ",
              step, " s", reason, "; for less, use ", cure);
}

/// Times a few steps from `y`, and announces `runs` runs of the schedule if they will be long. A
/// progress bar cannot do that when the first sample is itself hours away. `make_stepper` is called
/// only for a run that is large enough to need this.
template <class MakeStepper, class State>
void forecast(std::string_view label, const MakeStepper& make_stepper, const State& start,
              const hooke::Schedule& schedule, std::string_view cause, double runs = 1) {
  using Clock = std::chrono::steady_clock;
  const double step = std::min(schedule.step, 1 / schedule.rate);
  const double steps = schedule.duration / step;
  if (steps * static_cast<double>(start.size()) < 1e8) return;
  auto stepper = make_stepper();
  State y = start;
  for (hooke::Index count = 1;; count *= 2) {
    const Clock::time_point before = Clock::now();
    stepper.advance(y, step, count);
    const double seconds = std::chrono::duration<double>(Clock::now() - before).count();
    const auto tried = static_cast<double>(count);
    if (seconds < 0.02 && tried < steps / 100) continue;
    // Reading the state keeps the compiler from dropping the steps.
    if (y.allFinite()) announce_long_work(label, runs * steps * seconds / tried, cause);
    return;
  }
}

}  // namespace common
