#pragma once

/// \file
/// The error of a run's path, from a companion run with another step (Richardson's extrapolation).
/// The companion starts where the run did, so it sees errors grow as the motion magnifies them.
///
/// It begins cheaply, with steps eight times as long. When it strays too far for extrapolation, it
/// is run again with steps twice as long, and then half as long. If a longer step is unstable, as
/// for a coil, short windows at half the step sample how fast the error accumulates.

#include <hooke/integrate/detail/implicit.hpp>

namespace hooke::detail {

/// For a run with fixed steps.
class PathMonitor {
 public:
  enum class Mode : unsigned char { eightfold, twofold, half, windows, sparse_windows, lost };

  /// `limit` is the error that matters. The run has `state` at `time`.
  HOOKE_COLD PathMonitor(AnyModel& model, const AnyState& start, Mode mode, double limit,
                         const AnyState& state, double time)
      : model_(&model),
        gap_(model, start),
        origin_(state.clone()),
        companion_(state.clone()),
        origin_time_(time),
        time_(time),
        heard_(time),
        limit_(limit),
        mode_(mode),
        may_sample_(mode != Mode::half),
        observed_order_(model.order) {
    if (mode == Mode::twofold) follow_a_refined_run();
  }

  [[nodiscard]] double error() const { return carried_ + gap_.largest(); }
  [[nodiscard]] bool is_lost() const { return mode_ == Mode::lost; }

  /// If the companion has come from the origin with half the step, it is the better run of the two.
  /// They then change places, so that a run is refined at no cost. Returns whether they have.
  HOOKE_COLD bool trade(AnyState& y, double time) {
    if (mode_ != Mode::half || carried_ > 0 || !std::isfinite(catch_up(y, time))) return false;
    origin_->assign(y);
    y.assign(*companion_);
    companion_->assign(*origin_);
    for (Change& change : changes_) change.step /= 2;
    follow_a_refined_run();
    gap_.forget();
    gap_.keep(weight());
    return true;
  }

  /// A clash magnifies errors at once, and short windows would miss that.
  void note_clash() {
    if (mode_ == Mode::sparse_windows || mode_ == Mode::lost) return;
    observed_order_ = std::min(observed_order_, 2.0);
    if (!may_sample_) return;
    gap_.forget();
    measure_from_origin();
  }

  /// Is called after each block of steps. Returns whether the error may have changed.
  HOOKE_NOINLINE bool follow(const AnyState& y, double time, double step, Index count, bool last) {
    if (mode_ == Mode::lost) return false;
    const bool may_change = changed_ > 0 && changed_ < changes_.size() && !last;
    const bool halved = may_change && step < 0.6 * changes_[changed_ - 1].step;
    const bool doubled = may_change && step > 1.6 * changes_[changed_ - 1].step;
    if (changed_ == 0 || halved || doubled) changes_[changed_++] = {heard_, step};
    heard_ = time;
    if (halved) observed_order_ = std::min(observed_order_, 2.0);  // The motion is not smooth.
    if (mode_ >= Mode::windows) {
      if (!halved || mode_ == Mode::sparse_windows) return sample(y, time, count, last);
      restart(y, time, Mode::twofold);
    }
    waiting_ += count;
    if (waiting_ < 32 && !last) return false;
    waiting_ = 0;
    double gap = catch_up(y, time);
    while (!(gap <= 0.3) && mode_ != Mode::half && !is_refined_) {
      const double before = gap;
      mode_ = mode_ == Mode::eightfold ? Mode::twofold : Mode::half;
      companion_->assign(*origin_);
      time_ = origin_time_;
      gap_.forget();
      gap = catch_up(y, time);
      if (mode_ == Mode::twofold && before < 1 && gap > 0)
        observed_order_ = std::clamp(std::log2(before / gap) / 2, 1.0, observed_order_);
      if (mode_ == Mode::half && gap < 1e-3 && may_sample_) {
        gap_.keep(1);
        restart(y, time, Mode::windows);
        return true;
      }
    }
    if (std::isfinite(gap)) gap_.keep(weight());
    if (!(gap <= 0.7)) {
      if (!std::isfinite(gap)) carried_ = 1;
      mode_ = Mode::lost;
    }
    return true;
  }

 private:
  struct Change {
    double time, step;
  };

  [[nodiscard]] double factor() const {
    if (mode_ >= Mode::half) return 0.5;
    return mode_ == Mode::eightfold ? 8 : 2;
  }
  [[nodiscard]] double weight() {
    return 1 / abs(std::exp2(std::log2(factor()) * observed_order_) - 1);
  }

  /// Twice its step is known to be stable. What made it need refining may not be smooth.
  void follow_a_refined_run() {
    mode_ = Mode::twofold;
    is_refined_ = true;
    may_sample_ = false;
    observed_order_ = std::min(observed_order_, 2.0);
  }

  HOOKE_NOINLINE void restart(const AnyState& y, double time, Mode mode) {
    carried_ = error();
    gap_.forget();
    origin_->assign(y);
    companion_->assign(y);
    origin_time_ = time_ = time;
    mode_ = mode;
    waiting_ = 0;
  }

  void measure_from_origin() {
    may_sample_ = false;
    mode_ = Mode::half;
    companion_->assign(*origin_);
    time_ = origin_time_;
    carried_ = 0;
    waiting_ = 32;
  }

  /// A long step may be unstable. Its clashes are then false, and not worth following.
  HOOKE_NOINLINE double catch_up(const AnyState& y, double time) {
    const Index substeps = model_->substeps;
    if (mode_ < Mode::half && !is_refined_) model_->substeps = 0;
    const double gap = gap_after_steps(y, time);
    model_->substeps = substeps;
    return gap;
  }

  double gap_after_steps(const AnyState& y, double time) {
    try {
      for (std::size_t i = 0; i < changed_; ++i) {
        const double until = i + 1 < changed_ ? changes_[i + 1].time : time;
        if (until <= time_) continue;
        const double steps =
            std::max(1.0, std::round((until - time_) / (factor() * changes_[i].step)));
        model_->advance(*companion_, {time_, (until - time_) / steps, static_cast<Index>(steps)});
        time_ = until;
      }
      return gap_.compare(y, *companion_);
    } catch (const std::exception&) {
      return std::numeric_limits<double>::infinity();  // The model refused where a long step led.
    }
  }

  /// Errors in modes that the step does not resolve stay as small as those modes. So only the
  /// growth from the first half of a window to the second counts as accumulating.
  bool sample(const AnyState& y, double time, Index count, bool last) {
    const Index window = mode_ == Mode::windows ? 512 : 192;
    const Index before = std::exchange(waiting_, waiting_ + count);
    if (before < window) {
      const double gap = catch_up(y, time);
      if (before == 0) halves_ = {};
      double& most = halves_[2 * before < window ? 0 : 1];
      most = std::isfinite(gap) ? std::max(most, gap) : 1;
      if (std::isfinite(gap)) gap_.keep(1);
      growth_ = positive_part(halves_[1] - halves_[0]) * 2 / static_cast<double>(window);
    } else {
      carried_ += growth_ * static_cast<double>(count);
    }
    if (mode_ == Mode::windows && waiting_ >= window &&
        (before < window || last || waiting_ >= 32 * window) && error() > 0.3 * limit_) {
      // An error this large must be measured, and not only estimated.
      measure_from_origin();
      return follow(y, time, changes_[changed_ - 1].step, 0, last);
    }
    if (waiting_ < (mode_ == Mode::windows ? 32 : 256) * window) return before < window || last;
    companion_->assign(y);
    time_ = time;
    waiting_ = 0;
    return true;
  }

  AnyModel* model_;
  PathGap gap_;
  std::unique_ptr<AnyState> origin_, companion_;
  double origin_time_, time_;  // of those two
  double heard_;               // the run's time
  double limit_;
  std::array<Change, 32> changes_{};  // of the run's step
  std::size_t changed_ = 0;
  Mode mode_;
  bool may_sample_;
  bool is_refined_ = false;
  double observed_order_;
  Index waiting_ = 0;   // steps since the last comparison, or since the window began
  double carried_ = 0;  // the error from before the origin, or between windows
  std::array<double, 2> halves_{};
  double growth_ = 0;  // a step
};

/// A new run of the model's method, or null if its steps are fixed.
inline std::unique_ptr<AnyAdaptive> adaptive_run(AnyModel& model, const AnyState& example) {
  if (model.is_implicit) return std::make_unique<Implicit>(model, example);
  return model.adaptive();
}

/// For an adaptive run: its own estimate, and then a twin with a finer accuracy, once the motion
/// may have magnified its errors.
class TwinMonitor {
 public:
  enum class Twin : unsigned char { never, when_needed, always };

  HOOKE_COLD TwinMonitor(AnyModel& model, const AnyState& start, StepControl control, Twin use)
      : model_(&model), start_(start.clone()), control_(control), use_(use) {
    control_.accuracy /= use == Twin::always ? 100 : 3;
    control_.longest *= 0.7;
  }

  /// Is called after each step, with its end, and returns the error so far.
  double follow(const AnyAdaptive& run, const AnyState& y) {
    if (!twin_ && use_ != Twin::never && (use_ == Twin::always || run.may_magnify)) {
      twin_ = adaptive_run(*model_, *start_);
      twin_->begin(*start_, control_);
      gap_.emplace(*model_, *start_);
    }
    if (!twin_ || !gap_ || measured_ > 0.7) return std::max(run.error, measured_);
    AnyState& other = *start_;  // The start is no longer needed.
    while (twin_->time < run.time) {
      if (!twin_->step(other)) return measured_ = 1;
      gap_->compare(other, other);  // for the size of the motion
    }
    twin_->at(run.time, other);
    gap_->compare(y, other);
    gap_->keep(1);
    measured_ = gap_->largest();
    return std::max(run.error, measured_);
  }

  void stop() {
    twin_.reset();
    use_ = Twin::never;
  }

 private:
  AnyModel* model_;
  std::unique_ptr<AnyState> start_;
  StepControl control_;
  Twin use_;
  std::unique_ptr<AnyAdaptive> twin_;
  std::optional<PathGap> gap_;
  double measured_ = 0;
};

}  // namespace hooke::detail
