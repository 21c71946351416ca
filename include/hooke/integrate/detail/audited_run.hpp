#pragma once

/// \file
/// What a run has whichever way it steps: its state, the times of its samples, the checks that each
/// state must pass, and the message when one does not.

#include <cmath>
#include <cstdint>
#include <hooke/integrate/detail/energy_audit.hpp>
#include <hooke/integrate/detail/trust.hpp>
#include <hooke/integrate/stepper.hpp>
#include <string>

namespace hooke::detail {

template <class Watch>
concept WatchesEachStep = requires { requires Watch::watches_each_step; };

/// Why a state did not pass.
struct Fault {
  Outcome outcome = Outcome::running;
  std::string cause{};
};

/// Rations the energy tolerance over a run. One step size may use a tenth of what is left at once,
/// and most of the rest by the end. So a step that is too long is caught while there is still room
/// for the error of a shorter one.
struct DriftBudget {
  int halvings = 0;
  double halved_at = 0;  ///< s, when the step was last halved
  double spent = 0;      ///< The energy error by then

  [[nodiscard]] bool can_halve(const Schedule& schedule) const {
    return schedule.may_shorten && halvings < 10;
  }

  [[nodiscard]] double allowed(const Schedule& schedule, double time, double step) const {
    if (!can_halve(schedule)) return schedule.tolerance;
    const double way = (time - halved_at) / std::max(schedule.duration - halved_at, step);
    return spent + (schedule.tolerance - spent) * (0.1 + 0.7 * way);
  }
};

/// `FixedSteps` or `AdaptiveSteps` moves it on.
template <class Method>
class AuditedRun {
 public:
  using State = StateOf<Method>;
  using Model = std::remove_cvref_t<decltype(std::declval<Method>().model())>;

  /// \throws BadInput
  AuditedRun(Method method, State start, const Schedule& given)
      : stepper(std::move(method)),
        schedule(checked(given)),
        state(checked_start(std::move(start))),
        step(given.step),
        trust(given),
        audit_(model(), state) {
    result.step = step;
    if (!is_sound(0)) {
      fail(fault());
      return;
    }
    accept_reading();
    if (schedule.check != PathCheck::none) result.path_error = 0;
    if (schedule.duration == 0) result.outcome = Outcome::finished;
  }

  Method stepper;
  Schedule schedule;
  State state;
  State scratch = state;
  double step;             ///< s, the longest, before it is fitted between two samples
  double sample_time = 0;  ///< s, of the sample that the run is on its way to
  RunResult result;
  DriftBudget budget;
  Trust trust;

  [[nodiscard]] const Model& model() const { return stepper.model(); }

  void take_steps(State& y, double h, Index count, double from) {
    using T = ScalarOf<Method>;
    detail::advance(stepper, y, static_cast<T>(h), count, static_cast<T>(from));
  }

  /// Sets `sample_time` to the next sample's. Returns whether that is the last.
  bool next_sample() {
    sample_time = static_cast<double>(++samples_) / schedule.rate;
    const bool last = sample_time >= schedule.duration * (1 - 1e-14);
    if (last) sample_time = schedule.duration;
    return last;
  }

  /// Lets an event's watcher look at the motion from `from` to the present time, and stops the run
  /// if it asks for that.
  template <class Watch, class StateAt>
  bool stops_since([[maybe_unused]] double from, [[maybe_unused]] const Watch& watch,
                   [[maybe_unused]] const StateAt& state_at) {
    if constexpr (WatchesEachStep<Watch>) {
      if (const std::optional<double> stop = watch.between(from, result.time, state_at)) {
        state = state_at(*stop);
        result.time = *stop;
        result.outcome = Outcome::stopped;
        return true;
      }
    }
    return false;
  }

  /// Whether `state`, taken at this time, is finite, inside the model's domain, and of the right
  /// energy.
  bool is_sound(double time) {
    reading_ = audit_.read(model(), state, time);
    if constexpr (Driven<Model>) {
      if (reading_.error() > allowed_error() && !is_adaptive()) look_ahead(time);
    }
    error_ = reading_.error();
    bool sound = detail::is_finite(state) && error_ <= allowed_error();
    if constexpr (Bounded<Model>) sound = sound && !model().outside_domain(state);
    return sound;
  }

  /// Records what `is_sound` last measured, once that state has been kept.
  void accept_reading() {
    audit_.accept(reading_);
    result.audited = audit_.has_scale();
    result.energy_error = std::max(result.energy_error, error_);
  }

  /// What is wrong with a state that is not sound.
  [[nodiscard]] Fault fault() const {
    if (!detail::is_finite(state) || !std::isfinite(error_))
      return {Outcome::not_finite, "the state stopped being finite"};
    if constexpr (Bounded<Model>) {
      if (error_ <= allowed_error()) return {Outcome::left_domain, *model().outside_domain(state)};
    }
    return {Outcome::energy_drift};
  }

  /// Ends the run, with a message that gives the time, the cause and the cure.
  HOOKE_COLD void fail(const Fault& found) {
    result.outcome = found.outcome;
    std::string& message = result.message = text("at t = ", result.time, " s ", found.cause);
    if (found.outcome == Outcome::left_domain) {
      message += ", where the model ends; use a gentler start";
      return;
    }
    if (found.outcome == Outcome::energy_drift) {
      result.energy_error = error_;
      message += text("the energy was off by ", error_,
                      Driven<Model> ? " of its largest" : " of the start's",
                      ", past the tolerance of ", schedule.tolerance);
    }
    message += text(", with a step of ", result.step, " s; use ",
                    schedule.may_shorten ? "a gentler start" : "a shorter step",
                    found.outcome == Outcome::energy_drift ? " or a larger tolerance" : "");
  }

 private:
  State checked_start(State start) {
    take_steps(start, 0, 0, 0);  // checks its size
    if (!all_finite(start)) throw BadInput("start", "the start is not finite");
    return start;
  }

  [[nodiscard]] double allowed_error() const { return budget.allowed(schedule, result.time, step); }

  bool is_adaptive() {
    if constexpr (requires { stepper.adaptive(); }) {
      return stepper.adaptive() != nullptr;
    } else {
      return false;
    }
  }

  /// A drive that begins from rest has almost no energy in its first steps, so their error is a
  /// large share of it. They are judged against the energy of the next few hundred, if those pass.
  HOOKE_COLD void look_ahead(double time) {
    ahead_ = state;
    for (int block = 0; block < 8 && reading_.error() > allowed_error(); ++block) {
      take_steps(ahead_, result.step, 32, time);
      time += 32 * result.step;
      const auto ahead = audit_.read(model(), ahead_, time);
      if (ahead.error() <= allowed_error()) reading_.scale = std::max(reading_.scale, ahead.scale);
    }
  }

  EnergyAudit audit_;
  EnergyAudit::Reading reading_;  // at the last check
  double error_ = 0;              // likewise
  State ahead_ = State::Zero(State::SizeAtCompileTime == Eigen::Dynamic ? 0 : state.size());
  std::int64_t samples_ = 0;
};

}  // namespace hooke::detail
