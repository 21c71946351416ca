#pragma once

/// \file
/// The two ways in which a run is moved on: by equal steps, or by a method that chooses its own.

#include <hooke/integrate/detail/audited_run.hpp>
#include <hooke/integrate/detail/path_monitor.hpp>

namespace hooke::detail {

/// Equal steps go in blocks of up to 64, which are checked only at their end.
///
/// A block that ends badly is repeated one step at a time. So a failure has an exact time and a
/// cause, and a healthy run pays almost nothing for that. If the library chose the step, the block
/// is then tried again with half of it or, if it holds a clash, with half of the clash's own step.
class FixedSteps final : public AuditedRun {
 public:
  HOOKE_NOINLINE HOOKE_COLD FixedSteps(AnyModel& model, const AnyState& start,
                                       const RunOptions& given, const Schedule& first,
                                       std::optional<PathMonitor::Mode> monitor)
      : AuditedRun(model, start, given, first), interval_(1 / given.rate) {
    if (monitor) monitor_ = std::make_unique<PathMonitor>(model, start, *monitor);
  }

  bool advance() override {
    if (result.outcome != Outcome::running) return false;
    do {
      const Steps steps = begin_block(64);
      if (has_events()) {
        if (!watch_block(steps)) return false;
      } else if (end_block(take_block(steps))) {
        tell_watchers(result.time);
      } else if (glancer() != nullptr) {
        glancer()->forget();
      }
      if (result.failed()) return false;
    } while (!at_sample);
    return true;
  }

  void stop_estimating() override { monitor_.reset(); }

  Steps begin_block(Index most) override {
    if (at_sample) {
      const bool last = next_sample();
      if (const double span = last ? sample_time_ - result.time : interval_; span != span_) {
        span_ = span;
        steps_in_span_ =
            std::max<Index>(1, static_cast<Index>(std::ceil(span / step_ * (1 - 1e-9))));
        result.step = span / static_cast<double>(steps_in_span_);
      }
      steps_left_ = steps_in_span_;
      at_sample = false;
    }
    count_ = std::min(steps_left_, most);
    model_->added_steps = 0;
    return {result.time, result.step, count_};
  }

  bool end_block(const Reading& reading) override {
    const Index added = model_->added_steps;
    if (is_sound(reading)) {
      accept(reading);
    } else if (!recover(reading)) {
      return false;
    }
    steps_left_ -= count_;
    at_sample = steps_left_ == 0;
    result.steps += count_ + added;
    result.time = time_after(0);
    const bool last = at_sample && sample_time_ == options.duration;
    if (last) result.outcome = Outcome::finished;
    if (monitor_ && added > 0) monitor_->note_clash();
    if (monitor_ && monitor_->follow(*state, result.time, result.step, count_, last))
      trust_.update(monitor_->error(), result.time, result);
    return true;
  }

 private:
  /// The time a number of steps into the block.
  [[nodiscard]] double time_after(Index steps) const {
    return sample_time_ - static_cast<double>(steps_left_ - steps) * result.step;
  }

  Reading take_block(const Steps& steps) {
    model_->glancer = glancer();
    const Reading reading = model_->take(steps, time_after(count_), *state, *saved);
    model_->glancer = nullptr;
    return reading;
  }

  /// Takes a block step by step, and ends it early where an event's function may have crossed zero.
  /// Returns false if the event stops the run.
  HOOKE_NOINLINE bool watch_block(const Steps& steps) {
    if (!before_) before_ = state->clone();
    saved->assign(*state);
    bool crossed = false;
    for (count_ = 0; count_ < steps.count && !crossed;) {
      before_time_ = count_ == 0 ? steps.time : time_after(count_);
      before_->assign(*state);
      model_->advance(*state, {before_time_, steps.step, 1});
      crossed = may_have_crossed(time_after(++count_), *state);
    }
    if (!end_block(model_->read(*state, time_after(count_)))) return true;
    if (crossed && stops_since(before_time_)) return false;
    tell_watchers(result.time);
    return true;
  }

  const AnyState& state_at(double time) override {
    if (time == result.time) return *state;
    if (time == before_time_) return *before_;
    scratch_->assign(*before_);
    model_->advance(*scratch_, {before_time_, time - before_time_, 1});
    return *scratch_;
  }

  /// A drive that begins from rest has almost no energy in its first steps, so their error is a
  /// large share of it. They are judged against the energy of the next few hundred, if those pass.
  HOOKE_NOINLINE HOOKE_COLD bool is_sound_in_view_of_drive(Reading& reading, double time) {
    if (model_->is_supplied && !keeps_energy(reading)) {
      if (!ahead_) ahead_ = state->clone();
      ahead_->assign(*state);
      for (Steps next{time, result.step, 32};
           next.time < time + 255 * result.step && !keeps_energy(reading); next.time = next.end()) {
        model_->advance(*ahead_, next);
        const Reading ahead = model_->read(*ahead_, next.end());
        if (keeps_energy(ahead)) reading.size = std::max(reading.size, ahead.size);
      }
    }
    return is_sound(reading);
  }

  /// Repeats a bad block step by step, and then halves the step or fails at the last good state.
  /// Returns true if the block turns out to be sound after all, as rounding can make it.
  HOOKE_NOINLINE HOOKE_COLD bool recover(Reading reading) {
    const bool sound = is_sound_in_view_of_drive(reading, time_after(count_));
    if (!sound) state->assign(*saved);
    for (Index done = 0; done < count_ && !sound; ++done) {
      const double end = time_after(done + 1);
      reading = model_->take({time_after(done), result.step, 1}, end, *state, *scratch_);
      if (is_sound_in_view_of_drive(reading, end)) continue;
      if (const Outcome found = fault(reading); found != Outcome::left_domain && can_halve()) {
        halve();
      } else {
        result.time += static_cast<double>(done) * result.step;
        result.steps += done;
        fail(found, reading);
        state->assign(*scratch_);
      }
      return false;
    }
    accept(reading);
    return true;
  }

  /// Goes back to the start of the block, with a shorter step for the one that `state` ended.
  void halve() {
    if (model_->substeps > 0 && model_->clashed(*state) > model_->clashed(*scratch_)) {
      model_->substeps *= 2;
    } else {
      step_ = result.step /= 2;
      steps_left_ *= 2;
      span_ = 0;
      if (model_->substeps > 1) model_->substeps = (model_->substeps + 1) / 2;
    }
    count_halving();
    state->assign(*saved);
  }

  std::unique_ptr<PathMonitor> monitor_;  // null if the path's error is not estimated
  std::unique_ptr<AnyState> before_;      // the last step, in a run with events
  std::unique_ptr<AnyState> ahead_;
  double before_time_ = 0;
  double interval_;       // between samples
  Index count_ = 0;       // of the steps in the block
  Index steps_left_ = 0;  // to the next sample
  double span_ = 0;       // between samples, when the step was last fitted
  Index steps_in_span_ = 0;
};

/// Each step is checked, and the samples come from the method's polynomial (dense output).
class AdaptiveSteps final : public AuditedRun {
 public:
  /// For a run that asks for none.
  static constexpr double usual_accuracy = 1e-8;

  HOOKE_COLD AdaptiveSteps(AnyModel& model, const AnyState& start, const RunOptions& given,
                           const Schedule& first, std::unique_ptr<AnyAdaptive> method,
                           Company company)
      : AuditedRun(model, start, given, first), method_(std::move(method)) {
    if (result.outcome != Outcome::running) return;
    // A drive may begin at any time, so a quiet stretch must not let the steps grow without limit.
    const double free = model.needs_time || model.is_supplied ? 4 * step_ : options.duration;
    const StepControl control{options.accuracy.value_or(usual_accuracy), options.duration, step_,
                              options.step ? step_ : free};
    method_->begin(start, control);
    if (options.check == PathCheck::none) return;
    using Twin = TwinMonitor::Twin;
    const Twin cheap = company == Company::alone ? Twin::when_needed : Twin::never;
    twin_ = std::make_unique<TwinMonitor>(
        model, start, control, options.check == PathCheck::measure ? Twin::always : cheap);
  }

  bool advance() override {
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
      if (!take_step()) return false;
    }
    method_->at(result.time = sample_time_, *state);
    tell_watchers(result.time);
    if (last) result.outcome = Outcome::finished;
    return true;
  }

  void stop_estimating() override {
    if (twin_) twin_->stop();
  }

 private:
  const AnyState& state_at(double time) override {
    method_->at(time, *scratch_);
    return *scratch_;
  }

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
    const double gap = std::min(glancer()->interval, method_->last_step / 8);
    const double span = std::min(method_->time, sample_time_) - result.time;
    const auto count = span > 0 ? static_cast<Index>(std::min(std::ceil(span / gap), 1e6)) : 0;
    for (Index i = 1; i <= count; ++i) {
      const double time = result.time + span * static_cast<double>(i) / static_cast<double>(count);
      glancer()->glance(time, state_at(std::min(time, method_->time)));
    }
  }

  /// A step that ends badly is halved until the trouble has an exact time.
  HOOKE_NOINLINE bool take_step() {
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
    bad ? fail(fault(*bad), *bad)
        : fail(Outcome::not_finite, {},
               "the motion stopped being finite, or smooth enough for gauss");
    state->assign(*saved);
    return false;
  }

  std::unique_ptr<AnyAdaptive> method_;
  std::unique_ptr<TwinMonitor> twin_;
};

/// Makes trial runs, each of which measures its own error, and shortens the step until one meets
/// the accuracy. It gives up if the motion is chaotic, if rounding sets the error, or at too many
/// steps. The run that it returns repeats the last trial, whose error is known.
HOOKE_COLD inline std::unique_ptr<RunLoop> run_to_accuracy(AnyModel& model, const AnyState& start,
                                                           const RunOptions& options,
                                                           Schedule first, double accuracy) {
  const auto trial = [&] {
    auto run = std::make_unique<FixedSteps>(model, start, options, first, PathMonitor::Mode::half);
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
  auto run = std::make_unique<FixedSteps>(model, start, options, first, std::nullopt);
  RunResult& last = tried->result;
  run->result.path_error = last.outcome == Outcome::running ? 1 : last.path_error;
  run->result.trusted_until = last.trusted_until;
  run->result.warnings.swap(last.warnings);
  return run;
}

HOOKE_COLD HOOKE_INLINE std::unique_ptr<RunLoop> start_run(AnyModel& model, const AnyState& start,
                                                           const RunOptions& options,
                                                           const Schedule& first, Company company) {
  if (std::unique_ptr<AnyAdaptive> method = model.adaptive())
    return std::make_unique<AdaptiveSteps>(model, start, options, first, std::move(method),
                                           company);
  if (options.accuracy && !options.step)
    return run_to_accuracy(model, start, options, first, *options.accuracy);
  using Mode = PathMonitor::Mode;
  std::optional<Mode> mode = company == Company::alone ? Mode::eightfold : Mode::sparse_windows;
  if (options.accuracy || options.check == PathCheck::measure) mode = Mode::half;
  if (options.check == PathCheck::none) mode.reset();
  return std::make_unique<FixedSteps>(model, start, options, first, mode);
}

HOOKE_COLD HOOKE_INLINE RunResult result_of(const RunLoop& run) {
  RunResult result = run.result;
  if (result.failed()) throw RunError(std::move(result));
  if (result.outcome == Outcome::running) result.outcome = Outcome::stopped;
  return result;
}

}  // namespace hooke::detail
