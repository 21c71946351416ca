#pragma once

/// \file
/// The error of a run's path, from a companion run with another step (Richardson's extrapolation).
/// The companion starts where the run did, so it sees errors grow as the motion magnifies them.
///
/// It begins cheaply, with steps eight times as long. When it strays too far for extrapolation, it
/// is run again with steps twice as long, and then half as long. If a longer step is unstable, as
/// for a coil, short windows at half the step sample how fast the error accumulates.

#include <hooke/integrate/gauss.hpp>
#include <vector>

namespace hooke::detail {

/// The largest gap between two runs so far, against the size of the motion.
class PathGap {
 public:
  template <class Model>
  PathGap(const Model& model, const StateOf<Model>& start)
      : rounding_(1e7 * static_cast<double>(std::numeric_limits<ScalarOf<Model>>::epsilon())),
        has_one_unit_(HasPath<Model>) {
    read(model, start, first_);
    own_ = other_ = first_;
    reach_ = gap_ = Vector<double>::Zero(first_.size());
  }

  /// Returns the present gap, as a share of the size; it is not finite if the other run is not.
  template <class Model>
  double compare(const Model& model, const StateOf<Model>& y, const StateOf<Model>& other) {
    read(model, y, own_);
    read(model, other, other_);
    return compare();
  }
  void keep(double weight) { gap_ = gap_.cwiseMax(weight * other_); }
  void forget() { gap_.setZero(); }
  [[nodiscard]] double largest() const { return relative(gap_); }

 private:
  template <class Model>
  static void read(const Model& model, const StateOf<Model>& y, Vector<double>& path) {
    if constexpr (HasPath<Model>) {
      model.path(y, path);
    } else {
      path.resize(y.size());
      for (Index i = 0; i < y.size(); ++i) path[i] = static_cast<double>(y[i]);
    }
  }

  HOOKE_NOINLINE double compare() {
    if (!std::isfinite(other_.sum())) return std::numeric_limits<double>::infinity();
    reach_ = reach_.cwiseMax((own_ - first_).cwiseAbs());
    other_ = (other_ - own_).cwiseAbs();
    return relative(other_);
  }

  /// The size is half the farthest that any number has moved, and no less than rounding can move
  /// it. Without a `path` the numbers have different units, so each has a size of its own.
  [[nodiscard]] HOOKE_NOINLINE double relative(const Vector<double>& gap) const {
    constexpr double least = std::numeric_limits<double>::min();
    if (gap.size() == 0) return 0;
    const double size = reach_.maxCoeff() / 2;
    if (has_one_unit_)
      return gap.maxCoeff() / (std::max(size, rounding_ * first_.cwiseAbs().maxCoeff()) + least);
    double worst = 0;
    for (Index i = 0; i < gap.size(); ++i) {
      const double noise = std::min(rounding_, 1e-2) * abs(first_[i]);
      worst = std::max(worst, gap[i] / std::max({reach_[i] / 2, noise, 1e-6 * size + least}));
    }
    return worst;
  }

  double rounding_;
  bool has_one_unit_;
  Vector<double> first_, own_, other_, reach_, gap_;
};

/// For a run with fixed steps.
template <class Method>
class PathMonitor {
  using State = StateOf<Method>;

 public:
  enum class Mode : unsigned char { eightfold, twofold, half, windows, sparse_windows, lost };

  PathMonitor(const Method& stepper, const State& start, Mode mode)
      : gap_(stepper.model(), start),
        origin_(start),
        companion_(start),
        mode_(mode),
        may_sample_(mode != Mode::half) {
    if constexpr (requires { stepper.order(); }) observed_order_ = stepper.order();
    changes_.reserve(16);
  }

  [[nodiscard]] double error() const { return carried_ + gap_.largest(); }

  /// Is called after each block of steps. Returns whether the error may have changed.
  bool follow(Method& stepper, const State& y, double time, double step, Index count, bool last) {
    if (mode_ == Mode::lost) return false;
    const bool halved = !changes_.empty() && step < 0.6 * changes_.back().step && !last;
    if (changes_.empty() || halved) changes_.push_back({heard_, step});
    heard_ = time;
    if (halved) observed_order_ = std::min(observed_order_, 2.0);  // The motion is not smooth.
    if (mode_ >= Mode::windows) {
      if (!halved || mode_ == Mode::sparse_windows) return sample(stepper, y, time, count, last);
      restart(y, time, Mode::twofold);
    }
    waiting_ += count;
    if (waiting_ < 32 && !last) return false;
    waiting_ = 0;
    double gap = catch_up(stepper, y, time);
    while (!(gap <= 0.3) && mode_ != Mode::half) {
      const double before = gap;
      mode_ = mode_ == Mode::eightfold ? Mode::twofold : Mode::half;
      companion_ = origin_;
      time_ = origin_time_;
      gap_.forget();
      gap = catch_up(stepper, y, time);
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

  void restart(const State& y, double time, Mode mode) {
    carried_ = error();
    gap_.forget();
    origin_ = companion_ = y;
    origin_time_ = time_ = time;
    mode_ = mode;
    waiting_ = 0;
  }

  double catch_up(Method& stepper, const State& y, double time) {
    using T = ScalarOf<Method>;
    try {
      for (std::size_t i = 0; i < changes_.size(); ++i) {
        const double until = i + 1 < changes_.size() ? changes_[i + 1].time : time;
        if (until <= time_) continue;
        const double steps =
            std::max(1.0, std::round((until - time_) / (factor() * changes_[i].step)));
        advance(stepper, companion_, static_cast<T>((until - time_) / steps),
                static_cast<Index>(steps), static_cast<T>(time_));
        time_ = until;
      }
      return gap_.compare(stepper.model(), y, companion_);
    } catch (const std::exception&) {
      return std::numeric_limits<double>::infinity();  // The model refused where a long step led.
    }
  }

  /// Errors in modes that the step does not resolve stay as small as those modes. So only the
  /// growth from the first half of a window to the second counts as accumulating.
  bool sample(Method& stepper, const State& y, double time, Index count, bool last) {
    const Index window = mode_ == Mode::windows ? 512 : 192;
    const Index before = std::exchange(waiting_, waiting_ + count);
    if (before < window) {
      const double gap = catch_up(stepper, y, time);
      if (before == 0) halves_ = {};
      double& most = halves_.at(2 * before < window ? 0 : 1);
      most = std::isfinite(gap) ? std::max(most, gap) : 1;
      if (std::isfinite(gap)) gap_.keep(1);
      growth_ = positive_part(halves_[1] - halves_[0]) * 2 / static_cast<double>(window);
    } else {
      carried_ += growth_ * static_cast<double>(count);
    }
    if (mode_ == Mode::windows && waiting_ >= window &&
        (before < window || last || waiting_ >= 32 * window) && error() > 3e-3) {
      // An error this large must be measured, and not only estimated.
      may_sample_ = false;
      mode_ = Mode::half;
      companion_ = origin_;
      time_ = origin_time_;
      carried_ = 0;
      waiting_ = 32;
      return follow(stepper, y, time, changes_.back().step, 0, last);
    }
    if (waiting_ < (mode_ == Mode::windows ? 32 : 256) * window) return before < window || last;
    companion_ = y;
    time_ = time;
    waiting_ = 0;
    return true;
  }

  PathGap gap_;
  State origin_, companion_;
  double origin_time_ = 0, time_ = 0;  // of those two
  double heard_ = 0;                   // the run's time
  std::vector<Change> changes_;        // of the run's step
  Mode mode_;
  bool may_sample_;
  double observed_order_ = 1;
  Index waiting_ = 0;   // steps since the last comparison, or since the window began
  double carried_ = 0;  // the error from before the origin, or between windows
  std::array<double, 2> halves_{};
  double growth_ = 0;  // a step
};

/// For an adaptive run: its own estimate, and then a twin with a finer accuracy, once the motion
/// may have magnified its errors.
template <class Adaptive>
class TwinMonitor {
  using State = StateOf<Adaptive>;

 public:
  enum class Twin : unsigned char { never, when_needed, always };

  TwinMonitor(const State& start, StepControl control, Twin use)
      : start_(start), other_(start), control_(control), use_(use) {
    control_.accuracy /= use == Twin::always ? 100 : 3;
    control_.longest *= 0.7;
  }

  /// Is called after each step, and returns the error so far.
  double follow(const Adaptive& run) {
    if (!twin_ && use_ != Twin::never && (use_ == Twin::always || run.may_magnify())) {
      twin_.emplace(run).begin(start_, 0, control_);
      gap_.emplace(run.model(), start_);
    }
    if (!twin_ || measured_ > 0.7) return std::max(run.error(), measured_);
    while (twin_->time() < run.time()) {
      if (!twin_->step()) return measured_ = 1;
      gap_->compare(run.model(), twin_->state(), twin_->state());  // for the size of the motion
    }
    twin_->at(run.time(), other_);
    gap_->compare(run.model(), run.state(), other_);
    gap_->keep(1);
    measured_ = gap_->largest();
    return std::max(run.error(), measured_);
  }

  void stop() {
    twin_.reset();
    use_ = Twin::never;
  }

 private:
  State start_, other_;
  StepControl control_;
  Twin use_;
  std::optional<Adaptive> twin_;
  std::optional<PathGap> gap_;
  double measured_ = 0;
};

}  // namespace hooke::detail
