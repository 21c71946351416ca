#pragma once

/// \file
/// A run that is moved on by a method that chooses its own steps.

#include <hooke/integrate/detail/fixed_steps.hpp>

namespace hooke::detail {

/// Each step is checked, and the samples come from the method's polynomial (dense output). With no
/// such method, it takes equal steps.
class AdaptiveSteps : public FixedSteps {
 public:
  /// For a run that names `gauss`, and asks for none.
  static constexpr double gauss_accuracy = 1e-8;

  using FixedSteps::FixedSteps;

  /// Begins the model's method.
  HOOKE_COLD HOOKE_NOINLINE void adapt(const AnyState& start, double accuracy, Company company) {
    if (result.outcome != Outcome::running) return;
    twin_.reset();
    method_ = adaptive_run(*model_, start);
    const StepControl control = control_for(model_->integrator(), step_, accuracy);
    method_->begin(start, control);
    saved->assign(start);
    if (options.check == PathCheck::none) return;
    using Twin = TwinMonitor::Twin;
    const Twin cheap = company == Company::alone ? Twin::when_needed : Twin::never;
    twin_ = std::make_unique<TwinMonitor>(
        *model_, start, control, options.check == PathCheck::measure ? Twin::always : cheap);
  }

  bool advance() override {
    if (!method_) return FixedSteps::advance();
    if (result.outcome != Outcome::running) return false;
    const bool last = next_sample();
    for (;;) {
      if (has_events() && !watch_step()) return false;
      if (glancer() != nullptr) glance_at_step();
      if (method_->time >= sample_time_) break;
      result.time = method_->time;
      if (!watchers.empty()) {
        method_->at(result.time, *state);
        tell_watchers(result.time);
      }
      if (!take_step()) return !method_ && FixedSteps::advance();
    }
    method_->at(result.time = sample_time_, *state);
    tell_watchers(result.time);
    if (last) result.outcome = Outcome::finished;
    return true;
  }

  void stop_estimating() override {
    FixedSteps::stop_estimating();
    if (twin_) twin_->stop();
  }

 protected:
  [[nodiscard]] StepControl control_for(Integrator method, double first, double accuracy) const {
    // A drive may begin at any time, so a quiet stretch must not let the steps grow without limit.
    const double quiet =
        method == Integrator::implicit ? std::max(4 * first, 1 / options.rate) : 4 * first;
    const double free = model_->needs_time || model_->is_supplied ? quiet : options.duration;
    const bool is_chosen = integrator_of(options) == Integrator::automatic;
    return {accuracy, options.duration, first, options.step ? first : free,
            is_chosen ? faint_energy : HUGE_VAL};
  }

  /// Is asked before each step, and after one that failed. It may end the method, at the state
  /// `saved`, and return true.
  virtual bool gives_way(bool /*failed*/) { return false; }

  const AnyState& state_at(double time) override {
    if (!method_) return FixedSteps::state_at(time);
    method_->at(time, *scratch_);
    return *scratch_;
  }

  std::unique_ptr<AnyAdaptive> method_;
  std::unique_ptr<TwinMonitor> twin_;

 private:
  /// One long step may hold several crossings, so it is watched in eighths. Returns false if an
  /// event stops the run.
  HOOKE_NOINLINE bool watch_step() {
    double& time = result.time;
    for (const double until = std::min(method_->time, sample_time_); time < until;) {
      const double from = std::exchange(time, std::min(time + method_->last_step / 8, until));
      if (time == from) time = until;
      if (may_have_crossed(time, state_at(time)) && stops_since(from)) return false;
    }
    return true;
  }

  /// From the present time, as far as the last step or the sample.
  HOOKE_NOINLINE void glance_at_step() {
    // A stiff method's polynomial holds nothing of the fast modes that the interval is meant for.
    const double gap =
        std::min(model_->is_implicit ? HUGE_VAL : glancer()->interval, method_->last_step / 8);
    const double span = std::min(method_->time, sample_time_) - result.time;
    const auto count = span > 0 ? static_cast<Index>(std::min(std::ceil(span / gap), 1e6)) : 0;
    for (Index i = 1; i <= count; ++i) {
      const double time = result.time + span * static_cast<double>(i) / static_cast<double>(count);
      glancer()->glance(time, state_at(std::min(time, method_->time)));
    }
  }

  /// A step that ends badly is halved until the trouble has an exact time.
  HOOKE_NOINLINE bool take_step() {
    if (gives_way(false)) return false;
    std::optional<Reading> bad;
    while (method_->step(*saved)) {
      result.step = method_->last_step;
      const Reading reading = model_->read(*saved, method_->time);
      if (is_sound(reading)) {
        ++result.steps;
        accept(reading);
        if (twin_) trust_.update(twin_->follow(*method_, *saved), method_->time, result);
        return true;
      }
      bad = reading;
      state->assign(*saved);
      if (!method_->shorten(*saved)) break;
    }
    if (gives_way(true)) return false;
    bad ? fail(fault(*bad), *bad)
        : fail(Outcome::not_finite, {},
               "the motion stopped being finite, or smooth enough for this integrator");
    state->assign(*saved);
    return false;
  }
};

}  // namespace hooke::detail
