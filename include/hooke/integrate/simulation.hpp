#pragma once

/// \file
/// A run in progress: a stepper, its state and its time, moved on one sample at a time.

#include <hooke/integrate/detail/adaptive_steps.hpp>
#include <hooke/integrate/detail/fixed_steps.hpp>

namespace hooke {

namespace detail {
template <class Model, class Observer>
class BatchMember;
}  // namespace detail

/// A run that its caller moves on. A failure is reported in its `result()`, and is not thrown.
template <Stepper Method>
class Simulation {
 public:
  using State = StateOf<Method>;

  /// With an `accuracy` and fixed steps that may be shortened, this makes trial runs to find the
  /// step.
  /// \throws BadInput
  Simulation(Method stepper, State start, const Schedule& schedule)
      : Simulation(std::move(stepper), std::move(start), schedule, Role::alone) {}

  [[nodiscard]] const auto& model() const { return run_.model(); }
  [[nodiscard]] const Schedule& schedule() const { return run_.schedule; }
  [[nodiscard]] double time() const { return run_.result.time; }
  [[nodiscard]] const State& state() const { return run_.state; }
  [[nodiscard]] const RunResult& result() const { return run_.result; }

  /// Moves to the next sample. Returns false if there is none, or if the run fails on the way; the
  /// state is then the last good one. `watch(time, state)` is called at least every 64 steps.
  template <class Watch>
  [[nodiscard]] bool advance(const Watch& watch) {
    if (result().outcome != Outcome::running) return false;
    if constexpr (detail::MayAdapt<Method>) {
      if (run_.stepper.adaptive() != nullptr) return adaptive_.advance(run_, watch);
    }
    return fixed_.advance(run_, watch);
  }

  [[nodiscard]] bool advance() {
    return advance([](double /*time*/, const State& /*state*/) {});
  }

  /// Stops estimating the path's error. The estimate sometimes repeats the run from its start,
  /// which a caller in real time cannot wait for.
  void stop_estimating() {
    fixed_.monitor.reset();
    if constexpr (detail::MayAdapt<Method>) adaptive_.stop_estimating();
  }

 private:
  template <class, class>
  friend class detail::BatchMember;

  enum class Role : unsigned char { alone, trial, in_ensemble };

  Simulation(Method stepper, State start, const Schedule& schedule, Role role)
      : run_(std::move(stepper), std::move(start), schedule), fixed_(run_) {
    if (result().outcome != Outcome::running) return;
    if constexpr (detail::MayAdapt<Method>) {
      if (run_.stepper.adaptive() != nullptr) {
        adaptive_.begin(run_, role == Role::alone);
        return;
      }
    }
    begin_fixed(role);
  }

  void begin_fixed(Role role) {
    const Schedule& plan = run_.schedule;
    if constexpr (std::copy_constructible<Method>) {
      if (plan.accuracy && plan.may_shorten && role != Role::trial) return fit_step();
    }
    if (plan.check == PathCheck::none) return;
    using Monitor = detail::PathMonitor<Method>;
    const auto cheap =
        role == Role::alone ? Monitor::Mode::eightfold : Monitor::Mode::sparse_windows;
    const bool measures = plan.accuracy || plan.check == PathCheck::measure;
    fixed_.monitor.emplace(run_.stepper, run_.state, measures ? Monitor::Mode::half : cheap);
  }

  /// Finds the step that meets the accuracy. The run itself repeats the last trial, whose error is
  /// known.
  HOOKE_COLD void fit_step() {
    Schedule& plan = run_.schedule;
    int order = 1;
    if constexpr (requires { run_.stepper.order(); }) order = run_.stepper.order();
    const double most =
        std::max(2e9 / static_cast<double>(state().size() + 4), 8 * plan.duration / run_.step);
    plan.check = PathCheck::measure;
    const RunResult last = detail::fit_step(plan, order, most, [&](const Schedule& tried) {
      Simulation trial(run_.stepper, run_.state, tried, Role::trial);
      while (trial.advance() && !(trial.result().path_error > 0.5)) {
      }
      return trial.result();
    });
    run_.result.step = run_.step = plan.step;
    run_.result.path_error = last.outcome == Outcome::running ? 1 : last.path_error;
    run_.result.trusted_until = last.trusted_until;
    run_.result.warnings = last.warnings;
  }

  detail::AuditedRun<Method> run_;
  detail::FixedSteps<Method> fixed_;
  detail::AdaptiveSteps<Method> adaptive_;
};

}  // namespace hooke
