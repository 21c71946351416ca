#pragma once

/// \file
/// What a run has whichever way it steps: the times of its samples, the checks that each state must
/// pass, the message when one does not, and its events.
///
/// The energy audit is E(t) + (work lost) − (work supplied) − E(0), as a share of E(0). If the
/// model is driven, or has no rest to measure its energy from, it is a share of the largest energy
/// so far.

#include <hooke/integrate/detail/run_loop.hpp>
#include <hooke/integrate/options.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke::detail {

/// How long a run's path can be trusted.
class Trust {
 public:
  /// With no accuracy given, a run warns when its path's error passes this.
  static constexpr double noticeable_error = 0.01;

  /// The same, for a run whose method the library chooses.
  static constexpr double usual_accuracy = 1e-3;

  Trust(std::optional<double> accuracy, double otherwise)
      : limit_(accuracy.value_or(otherwise)), asked_(accuracy) {}

  [[nodiscard]] double limit() const { return limit_; }
  /// An error that merely accumulates grows no faster than the square of the time.
  [[nodiscard]] bool grows_exponentially(double time) const { return small_until_ > 0.3 * time; }

  /// Takes in the error so far. A better estimate, or a larger motion, may lower it again.
  HOOKE_NOINLINE void update(double error, double time, RunResult& result) {
    result.path_error = error;
    if (error <= limit_ / 100) small_until_ = time;
    if (error <= limit_) {
      within_until_ = time;
      result.trusted_until.reset();
      result.warnings.clear();
      chaotic_ = false;
      return;
    }
    const bool chaotic = result.trusted_until ? error > 30 * limit_ && time < 2.5 * within_until_
                                              : grows_exponentially(time);
    if (result.trusted_until && (chaotic_ || !chaotic)) return;
    result.trusted_until = within_until_;
    chaotic_ = chaotic;
    const char* cure = asked_ ? "ask for less accuracy or a shorter duration"
                              : "ask for an accuracy, or use a shorter step";
    if (chaotic)
      cure = "its error grows exponentially, as in chaos, so shorter steps would add little time";
    result.warnings = std::vector<Warning>(1);
    result.warnings[0] = {
        chaotic ? "chaotic" : "path_error",
        text("the path can be trusted to ", limit_,
             " of the motion's size only until t = ", within_until_, " s: ", cure)};
  }

 private:
  double limit_;
  bool asked_;
  bool chaotic_ = false;
  double small_until_ = 0;
  double within_until_ = 0;
};

class AuditedRun : public RunLoop {
 protected:
  HOOKE_COLD AuditedRun(AnyModel& model, const AnyState& start, const RunOptions& given,
                        const Schedule& first, double noticeable_error)
      : model_(&model),
        scratch_(start.clone()),
        step_(first.step),
        // A solver's noise is kept within a tenth of the tolerance.
        tolerance_(model.counts_noise ? 0.9 * first.tolerance : first.tolerance),
        trust_(given.accuracy, noticeable_error) {
    options = given;
    state = start.clone();
    saved = start.clone();
    result.step = step_;
    result.integrator = model.integrator();
    model.substeps = first.substeps;
    const Reading reading = model.read(start, 0);
    balance_ = reading.energy + reading.lost;
    scale_ = std::max(abs(reading.energy), model.counts_noise ? 0 : model.noise);
    if (!is_sound(reading)) {
      fail(fault(reading), reading);
      return;
    }
    accept(reading);
    if (options.check != PathCheck::none) result.path_error = 0;
    if (options.duration == 0) result.outcome = Outcome::finished;
  }

  /// Goes back to the start, with a new audit.
  HOOKE_COLD void rewind(const AnyState& start) {
    state->assign(start);
    result.outcome = Outcome::running;
    result.time = result.energy_error = halved_at_ = spent_ = 0;
    result.steps = samples_ = halvings = 0;
    at_sample = true;
  }

  /// Makes `next_sample` give the present one again.
  void repeat_sample() { --samples_; }

  /// Sets `sample_time_` to the next sample's. Returns whether that is the last.
  bool next_sample() {
    sample_time_ = static_cast<double>(++samples_) / options.rate;
    const bool last = sample_time_ >= options.duration * (1 - 1e-14);
    if (last) sample_time_ = options.duration;
    return last;
  }

  /// Whether a state is finite, inside the model's domain, and of the right energy.
  [[nodiscard]] bool is_sound(const Reading& reading) const {
    return reading.finite && reading.inside && keeps_energy(reading);
  }

  /// Records the reading of a state that has been kept.
  void accept(const Reading& reading) {
    scale_ = std::max(scale_, reading.size);
    result.audited = scale_ > 0;
    const double reported = drift(reading) - (model_->counts_noise ? 0 : model_->noise);
    if (reported > result.energy_error * scale_ && scale_ > 0)
      result.energy_error = reported / scale_;
  }

  /// What is wrong with a state that is not sound.
  [[nodiscard]] Outcome fault(const Reading& reading) const {
    if (!reading.finite || !std::isfinite(drift(reading))) return Outcome::not_finite;
    return keeps_energy(reading) ? Outcome::left_domain : Outcome::energy_drift;
  }

  /// Ends the run, with a message that gives the time, the cause and the cure. `state` is still the
  /// one at fault.
  HOOKE_NOINLINE HOOKE_COLD void fail(Outcome outcome, const Reading& reading,
                                      const char* cause = "the state stopped being finite") {
    // The edge of a model may be too sharp for even the shortest step.
    const bool outside = reading.finite && !reading.inside;
    if (outside && outcome == Outcome::energy_drift && !options.step)
      outcome = Outcome::left_domain;
    result.outcome = outcome;
    std::string& message = result.message = text("at t = ", result.time, " s ");
    if (outcome == Outcome::left_domain) {
      message += text(model_->why_outside(*state), ", where the model ends; use a gentler start");
      return;
    }
    const bool drifted = outcome == Outcome::energy_drift;
    if (drifted) result.energy_error = excess(reading) / std::max(scale_, reading.size);
    if (drifted && outside) message += text(model_->why_outside(*state), ", and ");
    message += !drifted ? std::string(cause)
                        : text("the energy was off by ", result.energy_error,
                               model_->is_supplied ? " of its largest" : " of the start's",
                               ", past the tolerance of ", tolerance_);
    message += text(", with a step of ", result.step, " s; use ",
                    options.step ? "a shorter step" : "a gentler start",
                    drifted ? " or a larger tolerance" : "");
  }

  /// J, against which the audit measures.
  [[nodiscard]] double energy_scale() const { return scale_; }

  [[nodiscard]] bool can_halve() const { return !options.step && halvings < 10; }

  /// Gives the shorter step what is left of the tolerance.
  void count_halving() {
    ++halvings;
    halved_at_ = result.time;
    spent_ = std::min(result.energy_error, tolerance_);
  }

  /// The rest of the tolerance is rationed. One step size may use a tenth of it at once, and most
  /// of the rest by the end. So a step that is too long is caught while there is still room for the
  /// error of a shorter one.
  [[nodiscard]] bool keeps_energy(const Reading& reading) const {
    const double scale = std::max(scale_, reading.size);
    const double error = excess(reading);
    return error <= 0.1 * tolerance_ * scale || is_within_ration(error, scale);
  }
  [[nodiscard]] HOOKE_NOINLINE bool is_within_ration(double error, double scale) const {
    if (scale == 0) return std::isfinite(error);
    if (!can_halve()) return error <= tolerance_ * scale;
    const double way = (result.time - halved_at_) / std::max(options.duration - halved_at_, step_);
    return error <= (spent_ + (tolerance_ - spent_) * (0.1 + 0.7 * way)) * scale;
  }

  [[nodiscard]] bool has_events() const {
    return !watchers.empty() && watchers.back()->is_event;  // They come last.
  }

  /// Whether an event's function has left its side of zero.
  HOOKE_NOINLINE bool may_have_crossed(double time, const AnyState& y) {
    for (Watcher* event : watchers) {
      if (!event->is_event) continue;
      const double value = event->value(time, y);
      const bool stayed = event->side != 0 && value * std::copysign(1.0, event->side) > 0;
      if (value != 0 && !stayed) return true;
    }
    return false;
  }

  /// Locates the crossings from `from` to the present time, and tells their observers in order.
  /// Returns whether one of them has stopped the run.
  HOOKE_NOINLINE HOOKE_COLD bool stops_since(double from) {
    for (;;) {
      Watcher* first = nullptr;
      Evaluation earliest{HUGE_VAL};  // its time, and its function now
      for (Watcher* event : watchers) {
        if (!event->is_event) continue;
        const auto value = [&](double time) {
          const double found = event->value(time, state_at(time));
          if (!std::isnan(found)) return found;
          throw NoAnswer(text("at t = ", time, " s the event's function is not a number"));
        };
        if (event->side == 0) event->side = value(from);
        const double now = value(result.time);
        if (now == 0) continue;
        if (event->side == 0 || (event->side < 0) == (now < 0) ||
            event->crossing == (now < 0 ? Crossing::rising : Crossing::falling)) {
          event->side = now;
          continue;
        }
        const double time = bisect(value, {from, value(from)}, {result.time, now}).x;
        if (time >= earliest.x) continue;
        first = event;
        earliest = {time, now};
      }
      if (first == nullptr) return false;
      first->side = earliest.value;
      if (first->crossed(earliest.x, state_at(earliest.x))) continue;
      state->assign(state_at(earliest.x));
      result.time = earliest.x;
      result.outcome = Outcome::stopped;
      return true;
    }
  }

  void tell_watchers(double time) {
    for (Watcher* watcher : watchers) watcher->follow(time, *state);
  }

  /// The watcher that looks between the steps, if there is one.
  [[nodiscard]] Glancer* glancer() const {
    return !watchers.empty() && watchers.front()->interval > 0 ? watchers.front() : nullptr;
  }

  /// The state at any time in the last step.
  virtual const AnyState& state_at(double time) = 0;

  AnyModel* model_;
  std::unique_ptr<AnyState> scratch_;
  double step_;             // s, the longest, before it is fitted between two samples
  double sample_time_ = 0;  // s, of the sample that the run is on its way to
  double tolerance_;
  Trust trust_;

 private:
  [[nodiscard]] double drift(const Reading& reading) const {
    return abs(reading.energy + reading.lost - balance_);
  }
  /// The drift beyond the noise, J.
  [[nodiscard]] double excess(const Reading& reading) const {
    return drift(reading) - model_->noise;
  }

  double balance_ = 0;    // J, at the start
  double scale_ = 0;      // J
  double halved_at_ = 0;  // s, when the step was last halved
  double spent_ = 0;      // the energy error by then
  std::int64_t samples_ = 0;
};

}  // namespace hooke::detail
