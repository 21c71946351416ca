#pragma once

/// \file
/// Moves a run on with equal steps, in blocks of up to 64 that are checked only at their end.
///
/// A block that ends badly is repeated one step at a time. So a failure has an exact time and a
/// cause, and a healthy run pays almost nothing for that. If the step may be shortened, the block
/// is then tried again with half the step.

#include <hooke/integrate/detail/audited_run.hpp>
#include <hooke/integrate/detail/path_monitor.hpp>

namespace hooke::detail {

template <class Method>
class FixedSteps {
  using State = StateOf<Method>;

 public:
  explicit FixedSteps(const AuditedRun<Method>& run)
      : saved_(run.state), interval_(1 / run.schedule.rate) {}

  std::optional<PathMonitor<Method>> monitor;  ///< Empty if the path's error is not estimated

  /// Moves to the next sample. Returns false if the run fails or is stopped on the way.
  template <class Watch>
  bool advance(AuditedRun<Method>& run, const Watch& watch) {
    longest_block_ = WatchesEachStep<Watch> ? 1 : 64;
    do {
      const double from = run.result.time;
      const auto [h, count] = begin_block(run);
      run.take_steps(run.state, h, count, from);
      if (end_block(run)) {
        const auto state_at = [&](double t) -> const State& {
          if (t == run.result.time) return run.state;
          run.scratch = saved_;
          run.take_steps(run.scratch, t - from, 1, from);
          return run.scratch;
        };
        if (run.stops_since(from, watch, state_at)) return false;
        watch(run.result.time, run.state);
      }
      if (run.result.failed()) return false;
    } while (!is_at_sample());
    return true;
  }

  [[nodiscard]] bool is_at_sample() const { return steps_left_ == 0; }

  /// Returns the step and the count of the next block, which the caller takes in the run's state.
  std::pair<double, Index> begin_block(AuditedRun<Method>& run) {
    if (is_at_sample()) {
      const bool last = run.next_sample();
      if (const double span = last ? run.sample_time - run.result.time : interval_; span != span_) {
        span_ = span;
        steps_in_span_ =
            std::max<Index>(1, static_cast<Index>(std::ceil(span / run.step * (1 - 1e-9))));
        run.result.step = span / static_cast<double>(steps_in_span_);
      }
      steps_left_ = steps_in_span_;
    }
    detail::assign(saved_, run.state);
    return {run.result.step, block_size()};
  }

  /// Checks the state that the block reached. Returns false if the run has had to go back.
  bool end_block(AuditedRun<Method>& run) {
    RunResult& result = run.result;
    const Index count = block_size();
    if (!run.is_sound(time_after(run, count)) && !recover(run, count)) return false;
    steps_left_ -= count;
    result.steps += count;
    result.time = time_after(run, 0);
    run.accept_reading();
    const bool last = is_at_sample() && run.sample_time == run.schedule.duration;
    if (last) result.outcome = Outcome::finished;
    if (monitor && monitor->follow(run.stepper, run.state, result.time, result.step, count, last))
      run.trust.update(monitor->error(), result.time, result);
    return true;
  }

 private:
  [[nodiscard]] Index block_size() const { return std::min(steps_left_, longest_block_); }

  /// The time a number of steps into the block.
  [[nodiscard]] double time_after(const AuditedRun<Method>& run, Index steps) const {
    return run.sample_time - static_cast<double>(steps_left_ - steps) * run.result.step;
  }

  /// Goes back to the start of the block, with half the step.
  void halve(AuditedRun<Method>& run) {
    run.state = saved_;
    run.step = run.result.step /= 2;
    run.budget = {run.budget.halvings + 1, run.result.time, run.result.energy_error};
    steps_left_ *= 2;
    span_ = 0;
  }

  /// Repeats a bad block step by step, and then halves the step or fails at the last good state.
  /// Returns true if the block turns out to be sound after all, as rounding can make it.
  HOOKE_COLD bool recover(AuditedRun<Method>& run, Index count) {
    run.state = saved_;
    for (Index done = 0; done < count; ++done) {
      run.scratch = run.state;
      run.take_steps(run.state, run.result.step, 1, time_after(run, done));
      if (run.is_sound(time_after(run, done + 1))) continue;
      const Fault found = run.fault();
      if (found.outcome != Outcome::left_domain && run.budget.can_halve(run.schedule)) {
        halve(run);
      } else {
        run.state = run.scratch;
        run.result.time += static_cast<double>(done) * run.result.step;
        run.result.steps += done;
        run.fail(found);
      }
      return false;
    }
    return true;
  }

  State saved_;      // at the start of the block
  double interval_;  // between samples
  Index longest_block_ = 64;
  Index steps_left_ = 0;  // to the next sample
  double span_ = 0;       // between samples, when the step was last fitted
  Index steps_in_span_ = 0;
};

}  // namespace hooke::detail
