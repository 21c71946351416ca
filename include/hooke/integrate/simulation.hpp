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
#include <hooke/integrate/detail/energy_audit.hpp>
#include <hooke/integrate/run_result.hpp>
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

namespace detail {
template <class Model, class Observer>
class BatchMember;
}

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
    detail::require("duration", schedule.duration, "s", {0, 1e150});
    detail::require("rate", schedule.rate, "Hz", {1e-150, 1e150});
    detail::require("step", schedule.step, "s", {1e-150, 1e150});
    if (std::min(schedule.duration, 1 / schedule.rate) / schedule.step > 1e15) {
      if (!schedule.may_shorten)
        throw BadInput("step", "step is too short: a sample would take more than 1e15 of them");
      throw BadInput(
          "duration",
          detail::text("duration is ", schedule.duration, " s, but this motion needs steps of ",
                       schedule.step, " s, more than 1e15 to a sample; shorten the duration"));
    }
    result_.step = schedule.step;
    if (!is_sound(0)) {
      fail(fault());
      return;
    }
    accept_reading();
    if (schedule.duration == 0) result_.outcome = Outcome::finished;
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
    do {
      const auto [h, count] = begin_burst();
      take_steps(state_, h, count, time());
      if (end_burst()) watch(time(), state_);
      if (result_.failed()) return false;
    } while (!is_at_sample());
    return true;
  }

  [[nodiscard]] bool advance() {
    return advance([](double /*time*/, const State& /*state*/) {});
  }

 private:
  template <class, class>
  friend class detail::BatchMember;

  using Model = std::remove_cvref_t<decltype(std::declval<Method>().model())>;
  static constexpr bool bounded = Bounded<Model>;

  struct Fault {
    Outcome outcome = Outcome::running;
    std::string cause{};
  };

  void take_steps(State& y, double h, Index count, double from) {
    using T = ScalarOf<Method>;
    detail::advance(stepper_, y, static_cast<T>(h), count, static_cast<T>(from));
  }

  /// A number of steps into the burst.
  [[nodiscard]] double time_after(Index steps) const {
    return sample_time_ - static_cast<double>(steps_left_ - steps) * result_.step;
  }

  [[nodiscard]] bool is_at_sample() const { return steps_left_ == 0; }
  [[nodiscard]] Index burst_size() const { return std::min<Index>(steps_left_, 64); }

  /// Returns the step and the count of the next burst.
  std::pair<double, Index> begin_burst() {
    if (is_at_sample()) {
      sample_time_ = static_cast<double>(++samples_) / schedule_.rate;
      const bool last = sample_time_ >= schedule_.duration * (1 - 1e-14);
      if (last) sample_time_ = schedule_.duration;
      if (const double span = last ? sample_time_ - time() : interval_; span != span_) {
        span_ = span;
        steps_in_span_ =
            std::max<Index>(1, static_cast<Index>(std::ceil(span / step_ * (1 - 1e-9))));
        result_.step = span / static_cast<double>(steps_in_span_);
      }
      steps_left_ = steps_in_span_;
    }
    detail::assign(saved_, state_);
    return {result_.step, burst_size()};
  }

  /// Judges the state that the burst reached. Returns whether it stands.
  bool end_burst() {
    const Index count = burst_size();
    if (!is_sound(time_after(count)) && !recover(count)) return false;
    steps_left_ -= count;
    result_.steps += count;
    result_.time = time_after(0);
    accept_reading();
    if (is_at_sample() && sample_time_ == schedule_.duration) result_.outcome = Outcome::finished;
    return true;
  }

  void accept_reading() {
    audit_.accept(reading_);
    result_.audited = audit_.has_scale();
    result_.energy_error = std::max(result_.energy_error, error_);
  }

  State checked(State start) {
    take_steps(start, 0, 0, 0);  // checks its size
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

  /// Goes back to the start of the burst, with half the step.
  void shorten() {
    state_ = saved_;
    step_ = result_.step /= 2;
    steps_left_ *= 2;
    span_ = 0;
    ++halvings_;
    shortened_at_ = time();
    spent_ = result_.energy_error;
  }

  /// A drive that begins from rest has next to no energy in its first steps, and their error is no
  /// small share of that. So it is judged against the energy of the next few hundred, if they pass.
  [[gnu::cold]] void look_ahead(double time) {
    ahead_ = state_;
    for (int burst = 0; burst < 8 && reading_.error() > allowed_error(); ++burst) {
      take_steps(ahead_, result_.step, 32, time);
      time += 32 * result_.step;
      const auto ahead = audit_.read(model(), ahead_, time);
      if (ahead.error() <= allowed_error()) reading_.scale = std::max(reading_.scale, ahead.scale);
    }
  }

  bool is_sound(double time) {
    reading_ = audit_.read(model(), state_, time);
    if constexpr (Driven<Model>) {
      if (reading_.error() > allowed_error()) look_ahead(time);
    }
    error_ = reading_.error();
    bool sound = detail::is_finite(state_) && error_ <= allowed_error();
    if constexpr (bounded) sound = sound && !model().outside_domain(state_);
    return sound;
  }

  /// What is wrong with a state that is not sound.
  [[nodiscard]] Fault fault() const {
    if (!detail::is_finite(state_) || !std::isfinite(error_))
      return {Outcome::not_finite, "the state stopped being finite"};
    if constexpr (bounded) {
      if (error_ <= allowed_error()) return {Outcome::left_domain, *model().outside_domain(state_)};
    }
    return {Outcome::energy_drift};
  }

  /// Repeats a bad burst step by step, and then shortens the step or fails at the last good state.
  /// Returns true if the burst turns out to be sound after all, as rounding can make it.
  [[gnu::cold]] bool recover(Index count) {
    state_ = saved_;
    for (Index done = 0; done < count; ++done) {
      last_good_ = state_;
      take_steps(state_, result_.step, 1, time_after(done));
      if (is_sound(time_after(done + 1))) continue;
      if (const Fault found = fault(); found.outcome != Outcome::left_domain && can_shorten()) {
        shorten();
      } else {
        state_ = last_good_;
        result_.time += static_cast<double>(done) * result_.step;
        result_.steps += done;
        fail(found);
      }
      return false;
    }
    return true;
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
                              Driven<Model> ? " of its largest" : " of the start's",
                              ", past the tolerance of ", schedule_.tolerance);
    }
    message += detail::text(", with a step of ", result_.step, " s; use ",
                            schedule_.may_shorten ? "a gentler start" : "a shorter step",
                            fault.outcome == Outcome::energy_drift ? " or a larger tolerance" : "");
  }

  Method stepper_;
  Schedule schedule_;
  State state_;
  State saved_;  // at the start of the burst
  State last_good_ = saved_;
  State ahead_ = saved_;
  detail::EnergyAudit audit_;
  double step_;
  detail::EnergyAudit::Reading reading_;  // at the last check
  double error_ = 0;                      // likewise
  int halvings_ = 0;
  double shortened_at_ = 0;
  double spent_ = 0;  // of the tolerance, by then
  std::int64_t samples_ = 0;
  double interval_ = 1 / schedule_.rate;
  double sample_time_ = 0;  // of the sample that the run is on its way to
  Index steps_left_ = 0;    // to it
  double span_ = 0;         // between samples, when the step was last fitted
  Index steps_in_span_ = 0;
  RunResult result_;
};

}  // namespace hooke
