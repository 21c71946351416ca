#pragma once

/// \file
/// A run in progress: a stepper, its state and its time, moved on one sample at a time.
///
/// Steps go unchecked in short bursts. If a burst ends badly it is replayed one step at a time, so
/// a failure has an exact time and a cause, and a healthy run pays almost nothing for that.

#include <cmath>
#include <cstdint>
#include <hooke/core/parameter.hpp>
#include <hooke/integrate/stepper.hpp>
#include <string>

namespace hooke {

/// When to sample, and how long a step may be.
struct Schedule {
  double duration = 10;  ///< s. The last sample is at exactly this time.
  double rate = 60;      ///< Samples a second, from t = 0
  double step = 1e-3;    ///< s. Steps are shortened so that a whole number fit between samples.
};

enum class Outcome : unsigned char {
  running,
  finished,     ///< It reached its duration.
  stopped,      ///< The observer ended it.
  not_finite,   ///< The state stopped being finite.
  left_domain,  ///< The motion went where the model's equations do not hold.
};

struct RunResult {
  Outcome outcome = Outcome::running;
  double time = 0;         ///< s, of the last good state
  double step = 0;         ///< s, the last one used
  std::int64_t steps = 0;  ///< How many were taken
  std::string message{};   ///< After a failure: when, why, and what to change

  [[nodiscard]] bool failed() const { return outcome > Outcome::stopped; }
};

/// A run failed.
class RunError : public NoAnswer {
 public:
  explicit RunError(RunResult result) : NoAnswer(result.message), result_(std::move(result)) {}
  [[nodiscard]] const RunResult& result() const { return result_; }

 private:
  RunResult result_;
};

template <Stepper Method>
class Simulation {
 public:
  using State = StateOf<Method>;

  /// \throws BadInput
  Simulation(Method stepper, State start, const Schedule& schedule)
      : stepper_(std::move(stepper)),
        schedule_(schedule),
        state_(std::move(start)),
        saved_(state_) {
    detail::require("duration", schedule.duration, "s", {0, 1e12});
    detail::require("rate", schedule.rate, "Hz", {1e-12, 1e12});
    detail::require("step", schedule.step, "s", {1e-15, 1e12});
    if (std::min(schedule.duration, 1 / schedule.rate) / schedule.step > 1e15) {
      throw BadInput("step", "step is too short: a sample would take more than 1e15 of them");
    }
    stepper_.advance(state_, 0, 0);  // checks the state's size
    if (!state_.allFinite()) throw BadInput("start", "the start is not finite");
    result_.step = schedule.step;
    if (const Fault fault = check()) {
      fail(fault);
    } else if (schedule.duration == 0) {
      result_.outcome = Outcome::finished;
    }
  }

  [[nodiscard]] const auto& model() const { return stepper_.model(); }
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] double time() const { return result_.time; }
  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const RunResult& result() const { return result_; }

  /// Moves to the next sample. Returns false if there is none, or if the run fails on the way; the
  /// state is then the last good one. `watch(time, state)` hears from it at least every 64 steps.
  template <class Watch>
  [[nodiscard]] bool advance(const Watch& watch) {
    if (result_.outcome != Outcome::running) return false;
    const double begin = time();
    double end = static_cast<double>(++samples_) / schedule_.rate;
    const bool last = end >= schedule_.duration * (1 - 1e-14);
    const double span = last ? schedule_.duration - begin : 1 / schedule_.rate;
    if (last) end = schedule_.duration;

    const auto steps = static_cast<Index>(std::ceil(span / schedule_.step * (1 - 1e-9)));
    const double h = span / static_cast<double>(steps);
    for (Index done = 0; done < steps;) {
      const Index count = std::min(steps - done, burst);
      saved_ = state_;
      stepper_.advance(state_, static_cast<ScalarOf<Method>>(h), count);
      if (check() && !replay(h, count)) return false;
      done += count;
      result_.steps += count;
      result_.step = h;
      result_.time = done == steps ? end : begin + static_cast<double>(done) * h;
      watch(time(), state_);
    }
    if (last) result_.outcome = Outcome::finished;
    return true;
  }

  [[nodiscard]] bool advance() {
    return advance([](double /*time*/, const State& /*state*/) {});
  }

 private:
  static constexpr Index burst = 64;

  struct Fault {
    Outcome outcome = Outcome::running;
    std::string cause{};
    explicit operator bool() const { return outcome != Outcome::running; }
  };

  [[nodiscard]] Fault check() const {
    if (!std::isfinite(state_.sum())) {
      return {Outcome::not_finite, "the state stopped being finite; use a shorter step"};
    }
    if constexpr (Bounded<std::remove_cvref_t<decltype(model())>>) {
      if (const auto cause = model().outside_domain(state_)) {
        return {Outcome::left_domain, *cause + ", where the model ends; use a gentler start"};
      }
    }
    return {};
  }

  /// Repeats the last burst step by step. Returns whether it turned out to be sound.
  bool replay(double h, Index count) {
    state_ = saved_;
    for (Index done = 0; done < count; ++done) {
      saved_ = state_;
      stepper_.advance(state_, static_cast<ScalarOf<Method>>(h), 1);
      if (const Fault fault = check()) {
        state_ = saved_;
        result_.time += static_cast<double>(done) * h;
        result_.steps += done;
        fail(fault);
        return false;
      }
    }
    return true;
  }

  void fail(const Fault& fault) {
    result_.outcome = fault.outcome;
    result_.message = detail::text("at t = ", time(), " s ", fault.cause);
  }

  Method stepper_;
  Schedule schedule_;
  State state_;
  State saved_;
  std::int64_t samples_ = 0;
  RunResult result_;
};

}  // namespace hooke
