#pragma once

// A progress bar forecasts from the work itself. This covers the time before it has any to go by.

#include <chrono>
#include <hooke/integrate/simulate.hpp>

#include "common/progress.hpp"
#include "common/text.hpp"

namespace common {

inline bool is_adaptive(const hooke::RunOptions& options) {
  return options.integrator == hooke::Integrator::gauss ||
         options.integrator == hooke::Integrator::implicit;
}

/// What a run will take.
template <class Model>
class RunCost {
 public:
  /// `cure` names what would shorten it. The model must outlive this.
  RunCost(const Model& model, hooke::StateOf<Model> start, const hooke::RunOptions& options,
          std::string_view cure)
      : model_(&model), start_(std::move(start)), options_(options) {
    if (!options_.pace) options_.pace = hooke::pace(model, start_);
    const double longest = hooke::schedule(model, start_, options_).step;
    step_ = std::min(longest, 1 / options.rate);
    const char* reason = step_ < 9e-4 ? ", short enough for the fastest motion" : "";
    if (options.step) reason = ", the step that was given";
    if (step_ < longest) reason = ", one for each sample";
    cause_ = text(options.duration, " s takes ", std::ceil(options.duration / step_), " steps of ",
                  step_, " s", reason, "; for less, use ", cure);
  }

  [[nodiscard]] const std::string& cause() const { return cause_; }

  /// How long the run takes for so much simulated time, from a short one like it; 0 for a moment.
  [[nodiscard]] double seconds_for(double duration) const {
    using Clock = std::chrono::steady_clock;
    if (duration / step_ * static_cast<double>(start_.size()) < 1e8) return 0;
    hooke::RunOptions trial = options_;
    if (trial.check == hooke::PathCheck::estimate) trial.check = hooke::PathCheck::none;
    if (!is_adaptive(trial)) trial.accuracy.reset();
    for (trial.duration = step_;; trial.duration *= 4) {
      trial.rate = 1 / trial.duration;
      hooke::Simulation run(*model_, start_, trial);
      const Clock::time_point began = Clock::now();
      if (!run.advance()) return 0;  // The run itself says what is wrong.
      const double seconds = std::chrono::duration<double>(Clock::now() - began).count();
      if (seconds > 0.05 || trial.duration > duration / 100)
        return seconds * duration / trial.duration;
    }
  }

 private:
  const Model* model_;
  hooke::StateOf<Model> start_;
  hooke::RunOptions options_;
  double step_;
  std::string cause_;
};

/// Announces a long run whose samples are too far off for a progress bar to do so. Returns why the
/// run is as long as it is.
template <class Model>
std::string forecast(std::string_view label, const Model& model, hooke::StateOf<Model> y,
                     const hooke::RunOptions& options, std::string_view cure) {
  const RunCost<Model> cost(model, std::move(y), options, cure);
  if (options.accuracy && !options.step && !is_adaptive(options) &&
      options.integrator.value_or(hooke::Integrator::automatic) != hooke::Integrator::automatic) {
    // Before the run comes a trial that costs three, and perhaps more with shorter steps.
    if (const double least = 4 * cost.seconds_for(options.duration); least > 60)
      note_time(label, "at least", least, "an accuracy takes trial runs, and " + cost.cause());
    return cost.cause();
  }
  const double interval = std::min(options.duration, 1 / options.rate);
  if (const double wait = cost.seconds_for(interval); wait > 2)
    announce_long_work(label, wait * options.duration / interval, cost.cause());
  return cost.cause();
}

}  // namespace common
