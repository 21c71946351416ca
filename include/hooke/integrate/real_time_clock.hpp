#pragma once

/// \file
/// Keeps a simulation in step with the wall, for an animation.

#include <algorithm>
#include <hooke/integrate/simulate.hpp>
#include <optional>

namespace hooke {

/// How a `RealTimeClock` paces a run.
struct ClockOptions {
  double speed = 1;       ///< Simulated seconds a second; 0 pauses
  double budget = 0.012;  ///< s of wall time that one frame's work may take
  /// s. No more than this is ever owed (times the speed, if that is above 1), so that a stalled
  /// program does not rush to catch up.
  double max_backlog = 0.1;
};

/// What one tick of a `RealTimeClock` did.
struct Frame {
  int samples = 0;       ///< How many this frame made
  double speed = 0;      ///< What the last half second or so achieved
  bool lagging = false;  ///< Whether that is less than was asked for
};

/// Each frame adds speed × (frame time) to an accumulator, and spends that on whole samples. What
/// the budget does not allow is dropped, which lowers the speed.
class RealTimeClock {
 public:
  explicit RealTimeClock(const ClockOptions& options = {}) : options_(options) {
    set_speed(options.speed);
    detail::require("budget", options.budget, "s", above(0, 1e3));
    detail::require("max_backlog", options.max_backlog, "s", above(0, 1e3));
  }

  void set_speed(double speed) {
    detail::require("speed", speed, "", {0, 1e9});
    options_.speed = speed;
    lost_share_ = 0;
  }

  /// Call once a frame. `wall()` gives the time in seconds, from any origin. `observer(time,
  /// state)` sees each new sample, and may return false to end the frame. \throws RunError
  template <class State, std::invocable<> Wall, class Observer>
  Frame tick(Simulation<State>& run, Wall wall, Observer observer) {
    run.stop_estimating();  // A frame has no time for it.
    const double now = wall();
    const double elapsed = std::max(0.0, now - last_tick_.value_or(now));
    last_tick_ = now;
    const double interval = 1 / run.options().rate;
    const double earned = options_.speed * elapsed;
    const double cap = std::max(options_.max_backlog * std::max(1.0, options_.speed), interval);
    double lost = std::max(0.0, owed_ + earned - cap);
    owed_ += earned - lost;

    Frame frame;
    while (owed_ >= interval * (1 - 1e-9)) {
      if (frame.samples > 0 && wall() - now >= options_.budget) {
        lost += std::exchange(owed_, 0);
        break;
      }
      owed_ -= interval;
      if (!run.advance()) {
        owed_ = 0;
        break;
      }
      ++frame.samples;
      if (!detail::wants_more(observer, run.time(), run.state())) break;
    }
    if (run.result().failed()) throw RunError(run.result());

    if (earned > 0) lost_share_ += (1 - exp(-elapsed / 0.5)) * (lost / earned - lost_share_);
    frame.speed = options_.speed * std::max(0.0, 1 - lost_share_);
    frame.lagging = lost_share_ > 0.02;
    return frame;
  }

 private:
  ClockOptions options_;
  std::optional<double> last_tick_;
  double owed_ = 0;
  double lost_share_ = 0;
};

}  // namespace hooke
