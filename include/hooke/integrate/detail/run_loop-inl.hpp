#pragma once

/// \file
/// Which kind of run the options ask for.

#include <hooke/integrate/detail/automatic_steps.hpp>

namespace hooke::detail {

/// Makes trial runs, each of which measures its own error, and shortens the step until one meets
/// the accuracy. It gives up if the motion is chaotic, if rounding sets the error, or at too many
/// steps. The run that it returns repeats the last trial, whose error is known.
HOOKE_COLD inline std::unique_ptr<RunLoop> run_to_accuracy(AnyModel& model, const AnyState& start,
                                                           const RunOptions& options,
                                                           Schedule first, double accuracy) {
  const auto trial = [&] {
    auto run = std::make_unique<FixedSteps>(model, start, options, first);
    run->estimate(start, PathMonitor::Mode::half);
    while (run->advance() && !(run->result.path_error > 0.5)) {
    }
    return run;
  };
  const double most_steps =
      std::max(2e9 / static_cast<double>(model.size + 4), 8 * options.duration / first.step);
  std::unique_ptr<FixedSteps> tried = trial();
  for (int round = 0; round < 8 && !tried->result.failed(); ++round) {
    const double error = tried->result.path_error.value_or(0);
    const double reached = tried->result.time;
    const bool whole = tried->result.outcome == Outcome::finished;
    if (whole && error <= 0.7 * accuracy) break;
    const double gain = whole ? std::pow(error / (0.4 * accuracy), 1.0 / model.order) : 4;
    const double longest = std::min(first.step, 1 / options.rate);
    const double step = std::max(
        std::min(longest, whole ? 2 * tried->result.step : longest) / std::clamp(gain, 1.3, 100.0),
        options.duration / most_steps);
    if (step > 0.9 * longest) break;
    first.step = step;
    tried = trial();
    const bool stalled = tried->result.outcome == Outcome::finished
                             ? whole && gain > 2 && tried->result.path_error > 0.9 * error
                             : tried->result.time < 1.6 * reached;
    if (stalled) break;
  }
  auto run = std::make_unique<FixedSteps>(model, start, options, first);
  RunResult& last = tried->result;
  run->result.path_error = last.outcome == Outcome::running ? 1 : last.path_error;
  run->result.trusted_until = last.trusted_until;
  run->result.warnings.swap(last.warnings);
  return run;
}

HOOKE_COLD HOOKE_INLINE std::unique_ptr<RunLoop> start_run(AnyModel& model, const AnyState& start,
                                                           const RunOptions& options,
                                                           const Schedule& first, Company company) {
  if (is_adaptive(model.integrator())) {
    auto run = std::make_unique<AdaptiveSteps>(model, start, options, first);
    const double usual = model.is_implicit ? Trust::usual_accuracy : AdaptiveSteps::gauss_accuracy;
    run->adapt(start, options.accuracy.value_or(usual), company);
    return run;
  }
  if (model.with != nullptr && integrator_of(options) == Integrator::automatic)
    return std::make_unique<AutomaticSteps>(model, start, options, first, company);
  if (options.accuracy && !options.step)
    return run_to_accuracy(model, start, options, first, *options.accuracy);
  auto run = std::make_unique<FixedSteps>(model, start, options, first);
  run->estimate(start, company);
  return run;
}

HOOKE_COLD HOOKE_INLINE RunResult result_of(const RunLoop& run) {
  RunResult result = run.result;
  if (result.failed()) throw RunError(std::move(result));
  if (result.outcome == Outcome::running) result.outcome = Outcome::stopped;
  return result;
}

}  // namespace hooke::detail
