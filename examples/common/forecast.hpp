#pragma once

#include <chrono>
#include <hooke/integrate/simulate.hpp>

#include "common/progress.hpp"
#include "common/text.hpp"

namespace common {

/// Times a few steps from a start, and announces `runs` such runs if they will be long. A progress
/// bar cannot do that when the first sample is itself hours away. Returns why a run is as long as
/// it is, after the words `before`. `cure` names what would shorten it.
template <class Model>
std::string forecast(std::string_view label, const Model& model, hooke::StateOf<Model> y,
                     const hooke::RunOptions& options, std::string_view cure, double runs = 1,
                     std::string_view before = "") {
  using Clock = std::chrono::steady_clock;
  const double longest = hooke::schedule(model, y, options).step;
  const double step = std::min(longest, 1 / options.rate);
  const double steps = options.duration / step;
  const char* reason = step < 9e-4 ? ", short enough for the fastest motion" : "";
  if (options.step) reason = ", the step that was given";
  if (step < longest) reason = ", one for each sample";
  std::string cause = text(before, options.duration, " s takes ", std::ceil(steps), " steps of ",
                           step, " s", reason, "; for less, use ", cure);
  if (steps * static_cast<double>(y.size()) < 1e8) return cause;
  auto stepper = hooke::stepper_for(model, y, options);
  for (hooke::Index count = 1;; count *= 2) {
    const Clock::time_point began = Clock::now();
    stepper.advance(y, step, count, step * static_cast<double>(count - 1));
    const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
    const auto tried = static_cast<double>(count);
    if (seconds < 0.02 && tried < steps / 100) continue;
    if (y.allFinite()) announce_long_work(label, runs * steps * seconds / tried, cause);
    return cause;
  }
}

}  // namespace common
