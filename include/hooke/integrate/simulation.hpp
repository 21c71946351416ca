#pragma once

/// \file
/// A run in progress: a stepper, its state and its time, moved on one sample at a time.
///
/// Steps go unchecked in short bursts. If a burst ends badly it is replayed one step at a time, so
/// a failure has an exact time and a cause, and a healthy run pays almost nothing for that.
/// If the step may be shortened, the burst is first tried again with half the step. A
/// method that chooses its own steps is judged after each, and gives the samples from its
/// polynomial.

#include <cmath>
#include <cstdint>
#include <hooke/integrate/detail/energy_audit.hpp>
#include <hooke/integrate/detail/path_monitor.hpp>
#include <hooke/integrate/detail/trust.hpp>
#include <hooke/integrate/stepper.hpp>
#include <string>

namespace hooke {

namespace detail {
template <class Model, class Observer>
class BatchMember;

/// Of a stepper that may choose its own steps: the part that does.
template <class Method>
using AdaptiveOf = std::remove_pointer_t<decltype(std::declval<Method&>().adaptive())>;

template <class Method>
struct TwinOf : std::type_identity<bool> {};
template <class Method>
  requires requires { typename AdaptiveOf<Method>; }
struct TwinOf<Method> : std::type_identity<TwinMonitor<AdaptiveOf<Method>>> {};

template <class Watch>
concept WatchesEachStep = requires { requires Watch::watches_each_step; };

}  // namespace detail

template <Stepper Method>
class Simulation {
 public:
  using State = StateOf<Method>;

  /// With an `accuracy` and fixed steps that may be shortened, this makes trial runs to find the
  /// step.
  /// \throws BadInput
  Simulation(Method stepper, State start, const Schedule& schedule)
      : Simulation(std::move(stepper), std::move(start), schedule, Role::alone) {}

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
    if constexpr (may_adapt) {
      if (stepper_.adaptive() != nullptr) return advance_adaptive(*stepper_.adaptive(), watch);
    }
    longest_burst_ = detail::WatchesEachStep<Watch> ? 1 : 64;
    do {
      const double from = time();
      const auto [h, count] = begin_burst();
      take_steps(state_, h, count, from);
      if (end_burst()) {
        const auto state_at = [&](double t) -> const State& {
          if (t == time()) return state_;
          last_good_ = saved_;
          take_steps(last_good_, t - from, 1, from);
          return last_good_;
        };
        if (stops_between(watch, from, time(), state_at)) return false;
        watch(time(), state_);
      }
      if (result_.failed()) return false;
    } while (!is_at_sample());
    return true;
  }

  /// Ends the estimate of the path's error, which now and then runs the past again.
  void stop_estimating() {
    monitor_.reset();
    if constexpr (may_adapt) {
      if (twin_) twin_->stop();
    }
  }

  [[nodiscard]] bool advance() {
    return advance([](double /*time*/, const State& /*state*/) {});
  }

 private:
  template <class, class>
  friend class detail::BatchMember;

  using Model = std::remove_cvref_t<decltype(std::declval<Method>().model())>;
  static constexpr bool bounded = Bounded<Model>;

  static constexpr bool may_adapt = requires { typename detail::AdaptiveOf<Method>; };
  using Monitor = detail::PathMonitor<Method>;

  struct Fault {
    Outcome outcome = Outcome::running;
    std::string cause{};
  };
  enum class Role : unsigned char { alone, trial, in_ensemble };

  Simulation(Method stepper, State start, const Schedule& schedule, Role role)
      : stepper_(std::move(stepper)),
        schedule_(detail::checked(schedule)),
        state_(checked(std::move(start))),
        saved_(state_),
        audit_(model(), state_),
        trust_(schedule),
        step_(schedule.step) {
    result_.step = schedule.step;
    if (!is_sound(0)) {
      fail(fault());
      return;
    }
    accept_reading();
    if (schedule.check != PathCheck::none) result_.path_error = 0;
    if (schedule.duration == 0) {
      result_.outcome = Outcome::finished;
    } else if (!begin_adaptive(role)) {
      begin_fixed(role);
    }
  }

  void begin_fixed(Role role) {
    if constexpr (std::copy_constructible<Method>) {
      if (schedule_.accuracy && schedule_.may_shorten && role != Role::trial) return fit_step();
    }
    if (schedule_.check == PathCheck::none) return;
    const auto cheap =
        role == Role::alone ? Monitor::Mode::eightfold : Monitor::Mode::sparse_windows;
    monitor_.emplace(
        stepper_, state_,
        schedule_.accuracy || schedule_.check == PathCheck::measure ? Monitor::Mode::half : cheap);
  }

  /// The run itself repeats the last trial, whose error is known.
  HOOKE_COLD void fit_step() {
    int order = 1;
    if constexpr (requires { stepper_.order(); }) order = stepper_.order();
    const double most =
        std::max(2e9 / static_cast<double>(state_.size() + 4), 8 * schedule_.duration / step_);
    schedule_.check = PathCheck::measure;
    const RunResult last = detail::fit_step(schedule_, order, most, [&](const Schedule& tried) {
      Simulation trial(stepper_, state_, tried, Role::trial);
      while (trial.advance() && !(trial.result().path_error > 0.5)) {
      }
      return trial.result();
    });
    result_.step = step_ = schedule_.step;
    result_.path_error = last.outcome == Outcome::running ? 1 : last.path_error;
    result_.trusted_until = last.trusted_until;
    result_.warnings = last.warnings;
  }

  bool begin_adaptive([[maybe_unused]] Role role) {
    if constexpr (may_adapt) {
      auto* const method = stepper_.adaptive();
      if (method == nullptr) return false;
      // A drive may begin at any time, so a quiet stretch must not let the steps grow without
      // limit.
      const double free = TimeDependent<Model> || Driven<Model> ? 4 * step_ : schedule_.duration;
      const detail::StepControl control{schedule_.accuracy.value_or(method->usual_accuracy),
                                        schedule_.duration, step_,
                                        schedule_.may_shorten ? free : step_};
      method->begin(state_, 0, control);
      using Twin = typename decltype(twin_)::value_type::Twin;
      const Twin cheap = role == Role::alone ? Twin::when_needed : Twin::never;
      if (schedule_.check != PathCheck::none)
        twin_.emplace(state_, control,
                      schedule_.check == PathCheck::measure ? Twin::always : cheap);
      return true;
    }
    return false;
  }

  template <class Adaptive, class Watch>
  bool advance_adaptive(Adaptive& method, const Watch& watch) {
    const bool last = next_sample();
    const auto state_at = [&](double t) -> const State& {
      method.at(t, last_good_);
      return last_good_;
    };
    for (;;) {
      if constexpr (detail::WatchesEachStep<Watch>) {
        while (time() < std::min(method.time(), sample_time_)) {
          const double from = std::exchange(result_.time, std::min({time() + method.last_step() / 8,
                                                                    method.time(), sample_time_}));
          if (time() == from) result_.time = std::min(method.time(), sample_time_);
          if (stops_between(watch, from, time(), state_at)) return false;
        }
      }
      if (method.time() >= sample_time_) break;
      result_.time = method.time();
      watch(time(), method.state());
      if (!take_adaptive_step(method)) return false;
    }
    method.at(result_.time = sample_time_, state_);
    watch(time(), state_);
    if (last) result_.outcome = Outcome::finished;
    return true;
  }

  /// A step that ends badly is halved until the trouble has an exact time.
  template <class Adaptive>
  bool take_adaptive_step(Adaptive& method) {
    for (Fault found{Outcome::not_finite,
                     "the motion stopped being finite, or smooth enough for gauss"};
         ;) {
      if (method.step()) {
        state_ = method.state();
        result_.step = method.last_step();
        if (is_sound(method.time())) break;
        found = fault();
        if (method.shorten()) continue;
      }
      state_ = method.state();
      fail(found);
      return false;
    }
    ++result_.steps;
    accept_reading();
    if (twin_) trust_.update(twin_->follow(method), method.time(), result_);
    return true;
  }

  template <class Watch, class StateAt>
  bool stops_between([[maybe_unused]] const Watch& watch, [[maybe_unused]] double from,
                     [[maybe_unused]] double to, [[maybe_unused]] const StateAt& state_at) {
    if constexpr (detail::WatchesEachStep<Watch>) {
      if (const std::optional<double> stop = watch.between(from, to, state_at)) {
        state_ = state_at(*stop);
        result_.time = *stop;
        result_.outcome = Outcome::stopped;
        return true;
      }
    }
    return false;
  }

  /// Returns whether it is the last.
  bool next_sample() {
    sample_time_ = static_cast<double>(++samples_) / schedule_.rate;
    const bool last = sample_time_ >= schedule_.duration * (1 - 1e-14);
    if (last) sample_time_ = schedule_.duration;
    return last;
  }

  void take_steps(State& y, double h, Index count, double from) {
    using T = ScalarOf<Method>;
    detail::advance(stepper_, y, static_cast<T>(h), count, static_cast<T>(from));
  }

  /// A number of steps into the burst.
  [[nodiscard]] double time_after(Index steps) const {
    return sample_time_ - static_cast<double>(steps_left_ - steps) * result_.step;
  }

  [[nodiscard]] bool is_at_sample() const { return steps_left_ == 0; }
  [[nodiscard]] Index burst_size() const { return std::min<Index>(steps_left_, longest_burst_); }

  /// Returns the step and the count of the next burst.
  std::pair<double, Index> begin_burst() {
    if (is_at_sample()) {
      const bool last = next_sample();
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
    const bool last = is_at_sample() && sample_time_ == schedule_.duration;
    if (last) result_.outcome = Outcome::finished;
    if (monitor_ && monitor_->follow(stepper_, state_, time(), result_.step, count, last))
      trust_.update(monitor_->error(), time(), result_);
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
  HOOKE_COLD void look_ahead(double time) {
    ahead_ = state_;
    for (int burst = 0; burst < 8 && reading_.error() > allowed_error(); ++burst) {
      take_steps(ahead_, result_.step, 32, time);
      time += 32 * result_.step;
      const auto ahead = audit_.read(model(), ahead_, time);
      if (ahead.error() <= allowed_error()) reading_.scale = std::max(reading_.scale, ahead.scale);
    }
  }

  bool is_adaptive() {
    if constexpr (may_adapt) return stepper_.adaptive() != nullptr;
    return false;
  }

  bool is_sound(double time) {
    reading_ = audit_.read(model(), state_, time);
    if constexpr (Driven<Model>) {
      if (reading_.error() > allowed_error() && !is_adaptive()) look_ahead(time);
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
  HOOKE_COLD bool recover(Index count) {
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
  State ahead_ = State::Zero(State::SizeAtCompileTime == Eigen::Dynamic ? 0 : saved_.size());
  detail::EnergyAudit audit_;
  detail::Trust trust_;
  std::optional<Monitor> monitor_;
  std::optional<typename detail::TwinOf<Method>::type> twin_;
  Index longest_burst_ = 64;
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
