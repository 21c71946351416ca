#pragma once

/// \file
/// A run in progress: a stepper, its state and its time, moved on one sample at a time.
///
/// Steps go unchecked in short bursts. If a burst ends badly it is replayed one step at a time, so
/// a failure has an exact time and a cause, and a healthy run pays almost nothing for that.
/// If the step may be shortened, the burst is first tried again with half the step.

#include <cmath>
#include <cstdint>
#include <hooke/core/parameter.hpp>
#include <hooke/integrate/energy_audit.hpp>
#include <hooke/integrate/stepper.hpp>
#include <string>

namespace hooke {

/// When to sample, and how long a step may be.
struct Schedule {
  double duration = 10;      ///< s. The last sample is at exactly this time.
  double rate = 60;          ///< Samples a second, from t = 0
  double step = 1e-3;        ///< s. Steps are shortened so that a whole number fit between samples.
  bool may_shorten = false;  ///< Whether to halve the step, up to ten times, when the energy drifts
  double tolerance = 1e-3;   ///< Of the energy audit, as a share of the start's energy
};

enum class Outcome : unsigned char {
  running,
  finished,      ///< It reached its duration.
  stopped,       ///< The observer ended it.
  not_finite,    ///< The state stopped being finite.
  left_domain,   ///< The motion went where the model's equations do not hold.
  energy_drift,  ///< The energy audit went past its tolerance.
};

struct RunResult {
  Outcome outcome = Outcome::running;
  double time = 0;         ///< s, of the last good state
  double step = 0;         ///< s, the last one used
  std::int64_t steps = 0;  ///< How many were taken
  /// The audit: the largest |energy + damping work − start energy| seen, over the start energy.
  double energy_error = 0;
  std::string message{};  ///< After a failure: when, why, and what to change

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
        state_(checked(std::move(start))),
        saved_(state_),
        audit_(model(), state_),
        step_(schedule.step) {
    detail::require("tolerance", schedule.tolerance, "", above(0, 1e300));
    detail::require("duration", schedule.duration, "s", {0, 1e12});
    detail::require("rate", schedule.rate, "Hz", {1e-12, 1e12});
    detail::require("step", schedule.step, "s", {1e-15, 1e12});
    if (std::min(schedule.duration, 1 / schedule.rate) / schedule.step > 1e15) {
      throw BadInput("step", "step is too short: a sample would take more than 1e15 of them");
    }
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
    double end = static_cast<double>(++samples_) / schedule_.rate;
    const bool last = end >= schedule_.duration * (1 - 1e-14);
    const double span = last ? schedule_.duration - time() : 1 / schedule_.rate;
    if (last) end = schedule_.duration;

    auto steps = static_cast<Index>(std::ceil(span / step_ * (1 - 1e-9)));
    for (double h = span / static_cast<double>(steps); steps > 0;) {
      const Index count = std::min(steps, burst);
      result_.step = h;
      saved_ = state_;
      stepper_.advance(state_, static_cast<ScalarOf<Method>>(h), count);
      if (check()) {
        const auto [fault, good_steps] = replay(h, count);
        if (fault && fault.outcome != Outcome::left_domain && can_shorten()) {
          shorten(h /= 2);
          steps *= 2;
          continue;
        }
        if (fault) {
          result_.time += static_cast<double>(good_steps) * h;
          result_.steps += good_steps;
          fail(fault);
          return false;
        }
      }
      steps -= count;
      result_.steps += count;
      result_.time = end - static_cast<double>(steps) * h;
      result_.energy_error = std::max(result_.energy_error, error_);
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

  State checked(State start) {
    stepper_.advance(start, 0, 0);  // checks its size
    if (!start.allFinite()) throw BadInput("start", "the start is not finite");
    return start;
  }

  [[nodiscard]] bool can_shorten() const { return schedule_.may_shorten && halvings_ < 10; }

  /// A step may use a tenth of what is left of the tolerance at once, and most of the rest by the
  /// end of the run. So a step that is too long is caught while there is room for a shorter one.
  [[nodiscard]] double allowed_error() const {
    if (!can_shorten()) return schedule_.tolerance;
    const double way =
        (time() - shortened_at_) / std::max(schedule_.duration - shortened_at_, step_);
    return spent_ + (schedule_.tolerance - spent_) * (0.1 + 0.7 * way);
  }

  /// Goes back to the start of the burst, with a shorter step.
  void shorten(double step) {
    state_ = saved_;
    step_ = step;
    ++halvings_;
    shortened_at_ = time();
    spent_ = result_.energy_error;
  }

  Fault check() {
    error_ = audit_.error(model(), state_);
    if (!std::isfinite(state_.sum() + error_))
      return {Outcome::not_finite, "the state stopped being finite"};
    if (error_ > allowed_error()) return {Outcome::energy_drift};
    if constexpr (Bounded<std::remove_cvref_t<decltype(model())>>) {
      if (auto cause = model().outside_domain(state_))
        return {Outcome::left_domain, std::move(*cause)};
    }
    return {};
  }

  /// Repeats the burst step by step, up to the last good state. Returns the fault, and the steps to
  /// it.
  std::pair<Fault, Index> replay(double h, Index count) {
    state_ = saved_;
    for (Index done = 0; done < count; ++done) {
      last_good_ = state_;
      stepper_.advance(state_, static_cast<ScalarOf<Method>>(h), 1);
      if (Fault fault = check()) {
        state_ = last_good_;
        return {std::move(fault), done};
      }
    }
    return {};
  }

  void fail(const Fault& fault) {
    result_.outcome = fault.outcome;
    std::string& message = result_.message = detail::text("at t = ", time(), " s ", fault.cause);
    if (fault.outcome == Outcome::left_domain) {
      message += ", where the model ends; use a gentler start";
      return;
    }
    if (fault.outcome == Outcome::energy_drift) {
      result_.energy_error = error_;
      message += detail::text("the energy was off by ", error_,
                              " of the start's, past the tolerance of ", schedule_.tolerance);
    }
    message += detail::text(", with a step of ", result_.step, " s; use ",
                            halvings_ > 0 ? "a gentler start" : "a shorter step",
                            fault.outcome == Outcome::energy_drift ? " or a larger tolerance" : "");
  }

  Method stepper_;
  Schedule schedule_;
  State state_;
  State saved_;  // at the start of the burst
  State last_good_ = saved_;
  detail::EnergyAudit audit_;
  double step_;
  double error_ = 0;  // at the last check
  int halvings_ = 0;
  double shortened_at_ = 0;
  double spent_ = 0;  // of the tolerance, by then
  std::int64_t samples_ = 0;
  RunResult result_;
};

}  // namespace hooke
