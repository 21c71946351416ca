#pragma once

// Plays a run in step with the wall, for src/shell/transport.ts.

#include <chrono>
#include <hooke/integrate/real_time_clock.hpp>

#include "bridge.hpp"

namespace web {

/// The duration of a live run, s: longer than anyone watches.
inline constexpr double live_duration = 86400;

inline double wall_time() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

class Player {
 public:
  /// Answers the transport's `TickRequest` with a `Tick`. `observer(time, state)` sees each sample.
  template <class State, class Observer>
  Json tick(hooke::Simulation<State>& run, const Request& request, Observer observer) {
    if (const double speed = request.number("speed");
        speed != speed_ || request.number("resumed") != 0) {
      clock_ = hooke::RealTimeClock({.speed = speed});
      speed_ = speed;
    }
    const auto steps = run.result().steps;
    const double began = wall_time();
    hooke::Frame frame;
    try {
      frame = clock_.tick(run, wall_time, observer);
    } catch (const hooke::RunError& /*error*/) {
      frame.speed = 0;  // The run's result has the message.
    }
    return Json::object({{"time", run.time()},
                         {"steps", run.result().steps - steps},
                         {"work", wall_time() - began},
                         {"speed", frame.speed},
                         {"lagging", frame.lagging},
                         {"ended", run.result().outcome != hooke::Outcome::running},
                         {"failure", run.result().message}});
  }

 private:
  hooke::RealTimeClock clock_;
  double speed_ = 1;
};

}  // namespace web
