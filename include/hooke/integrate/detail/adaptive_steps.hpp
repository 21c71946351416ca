#pragma once

/// \file
/// Moves a run on with a method that chooses its own steps. Each step is checked, and the samples
/// come from the method's interpolating polynomial (dense output).

#include <hooke/integrate/detail/audited_run.hpp>
#include <hooke/integrate/detail/path_monitor.hpp>

namespace hooke::detail {

/// A stepper whose `adaptive()` points to such a method, or is null if another was chosen.
template <class Method>
concept MayAdapt = requires(Method& stepper) { stepper.adaptive(); };

/// It is empty for a stepper that has only fixed steps.
template <class Method>
class AdaptiveSteps {};

template <MayAdapt Method>
class AdaptiveSteps<Method> {
  using State = StateOf<Method>;
  using Model = typename AuditedRun<Method>::Model;
  using Adaptive = std::remove_pointer_t<decltype(std::declval<Method&>().adaptive())>;
  using Twin = typename TwinMonitor<Adaptive>::Twin;

 public:
  /// A run that is not `alone` makes no second run to estimate its error, unless it must measure.
  void begin(AuditedRun<Method>& run, bool alone) {
    const Schedule& schedule = run.schedule;
    // A drive may begin at any time, so a quiet stretch must not let the steps grow without limit.
    const double free = TimeDependent<Model> || Driven<Model> ? 4 * run.step : schedule.duration;
    const StepControl control{schedule.accuracy.value_or(Adaptive::usual_accuracy),
                              schedule.duration, run.step, schedule.may_shorten ? free : run.step};
    run.stepper.adaptive()->begin(run.state, 0, control);
    if (schedule.check == PathCheck::none) return;
    const Twin cheap = alone ? Twin::when_needed : Twin::never;
    twin_.emplace(run.state, control, schedule.check == PathCheck::measure ? Twin::always : cheap);
  }

  /// Moves to the next sample. Returns false if the run fails or is stopped on the way.
  template <class Watch>
  bool advance(AuditedRun<Method>& run, const Watch& watch) {
    Adaptive& method = *run.stepper.adaptive();
    double& time = run.result.time;
    const bool last = run.next_sample();
    for (;;) {
      if constexpr (WatchesEachStep<Watch>) {
        const auto state_at = [&](double t) -> const State& {
          method.at(t, run.scratch);
          return run.scratch;
        };
        // One long step may hold several crossings, so it is watched in eighths.
        for (const double until = std::min(method.time(), run.sample_time); time < until;) {
          const double from = std::exchange(time, std::min(time + method.last_step() / 8, until));
          if (time == from) time = until;
          if (run.stops_since(from, watch, state_at)) return false;
        }
      }
      if (method.time() >= run.sample_time) break;
      time = method.time();
      watch(time, method.state());
      if (!take_step(run, method)) return false;
    }
    method.at(time = run.sample_time, run.state);
    watch(time, run.state);
    if (last) run.result.outcome = Outcome::finished;
    return true;
  }

  void stop_estimating() {
    if (twin_) twin_->stop();
  }

 private:
  /// A step that ends badly is halved until the trouble has an exact time.
  bool take_step(AuditedRun<Method>& run, Adaptive& method) {
    std::optional<Fault> found;
    while (method.step()) {
      run.state = method.state();
      run.result.step = method.last_step();
      if (run.is_sound(method.time())) {
        ++run.result.steps;
        run.accept_reading();
        if (twin_) run.trust.update(twin_->follow(method), method.time(), run.result);
        return true;
      }
      found = run.fault();
      if (!method.shorten()) break;
    }
    run.state = method.state();
    run.fail(found.value_or(
        Fault{Outcome::not_finite, "the motion stopped being finite, or smooth enough for gauss"}));
    return false;
  }

  std::optional<TwinMonitor<Adaptive>> twin_;
};

}  // namespace hooke::detail
