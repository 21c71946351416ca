#pragma once

/// \file
/// A run that is moved on by equal steps.

#include <hooke/integrate/detail/audited_run.hpp>
#include <hooke/integrate/detail/path_monitor.hpp>

namespace hooke::detail {

/// Equal steps go in blocks of up to 64, which are checked only at their end.
///
/// A block that ends badly is repeated one step at a time. So a failure has an exact time and a
/// cause, and a healthy run pays almost nothing for that. If the library chose the step, the block
/// is then tried again with half of it or, if it holds a clash, with half of the clash's own step.
class FixedSteps : public AuditedRun {
 public:
  HOOKE_NOINLINE HOOKE_COLD FixedSteps(AnyModel& model, const AnyState& start,
                                       const RunOptions& given, const Schedule& first,
                                       double noticeable_error = Trust::noticeable_error)
      : AuditedRun(model, start, given, first, noticeable_error), interval_(1 / given.rate) {}

  /// Estimates the path's error from the present state on.
  HOOKE_NOINLINE HOOKE_COLD void estimate(const AnyState& start, PathMonitor::Mode mode) {
    monitor_ =
        std::make_unique<PathMonitor>(*model_, start, mode, trust_.limit(), *state, result.time);
  }
  /// In the way that the options ask for.
  void estimate(const AnyState& start, Company company) {
    using Mode = PathMonitor::Mode;
    if (options.check == PathCheck::none) return;
    const Mode cheap = company == Company::alone ? Mode::eightfold : Mode::sparse_windows;
    estimate(start, options.accuracy || options.check == PathCheck::measure ? Mode::half : cheap);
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
      const bool whole = !last && !std::exchange(is_between_samples_, false);
      if (const double span = whole ? interval_ : sample_time_ - result.time; span != span_) {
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
      trust_.update(earlier_error_ + monitor_->error(), result.time, result);
    return true;
  }

 protected:
  /// From the next sample on.
  void set_step(double step) {
    step_ = step;
    span_ = 0;
  }

  /// Takes over from another method, at a state on the way to a sample.
  void take_over() {
    repeat_sample();
    at_sample = is_between_samples_ = true;
    earlier_error_ = result.path_error.value_or(0);
  }

  const AnyState& state_at(double time) override {
    if (time == result.time) return *state;
    if (time == before_time_) return *before_;
    scratch_->assign(*before_);
    model_->advance(*scratch_, {before_time_, time - before_time_, 1});
    return *scratch_;
  }

  std::unique_ptr<PathMonitor> monitor_;  // null if the path's error is not estimated
  double earlier_error_ = 0;              // from before it began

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

  bool is_between_samples_ = false;
  std::unique_ptr<AnyState> before_;  // the last step, in a run with events
  std::unique_ptr<AnyState> ahead_;
  double before_time_ = 0;
  double interval_;       // between samples
  Index count_ = 0;       // of the steps in the block
  Index steps_left_ = 0;  // to the next sample
  double span_ = 0;       // between samples, when the step was last fitted
  Index steps_in_span_ = 0;
};

}  // namespace hooke::detail
