#pragma once

/// \file
/// A run whose method the library chooses, and corrects on the way.
///
/// Before a sample that would pass the accuracy, the run is repeated more finely from its start,
/// unseen, and goes on from there. So every sample is within the accuracy, and a run that needs no
/// refining pays nothing for it. An adaptive method that fails, or turns out too dear, gives way to
/// RK4 where it stands.

#include <hooke/integrate/detail/adaptive_steps.hpp>
#include <hooke/integrate/detail/method_choice.hpp>

namespace hooke::detail {

class AutomaticSteps final : public AdaptiveSteps {
 public:
  /// The model's stepper is RK4, and `first` its schedule.
  HOOKE_COLD HOOKE_NOINLINE AutomaticSteps(AnyModel& model, const AnyState& start,
                                           const RunOptions& given, const Schedule& first,
                                           Company company)
      : AdaptiveSteps(model, start, given, first, Trust::usual_accuracy),
        rk4_(&model),
        start_(start.clone()),
        usual_(first),
        company_(company),
        may_adapt_(start_->data() != nullptr),
        may_be_stiff_(may_adapt_) {
    if (result.outcome != Outcome::running) return;
    first_ = cheapest_explicit(model, options, first.step, trust_.limit(), may_adapt_);
    begin(first_);
    // A run in real time has no time for a trial, and says so only before its first step.
    if (company == Company::ensemble) try_implicit();
  }

  bool advance() override {
    if (may_be_stiff_) try_implicit();
    if (is_too_coarse && result.outcome == Outcome::running) refine();
    const double shown = result.path_error.value_or(0);
    if (!AdaptiveSteps::advance()) return false;
    if (method_) judge();
    if (is_too_coarse)
      shown_error_ = std::max(shown_error_, std::min(shown, trigger * trust_.limit()));
    while (is_too_coarse && !result.failed()) refine();
    if (result.path_error < shown_error_ && result.path_error) result.path_error = shown_error_;
    return !result.failed();
  }

  bool end_block(const Reading& reading) override {
    if (!FixedSteps::end_block(reading)) return false;
    if (at_sample) {
      judge();
      if (!is_too_coarse) lengthen();
    }
    return true;
  }

  void stop_estimating() override {
    AdaptiveSteps::stop_estimating();
    may_be_stiff_ = may_refine_ = estimates_ = false;
  }

 protected:
  bool gives_way(bool failed) override {
    const double allowed =
        model_->is_implicit ? first_.work * (method_->time + options.duration / 20)
                            : work_of_a_hundred_kinks +
                                  patience * std::max(4 / usual_.step, first_.work) * method_->time;
    if (!failed && method_->work <= allowed && !passes_over_waves()) return false;
    result.time = method_->time;
    state->assign(*saved);
    may_adapt_ = false;
    use(Integrator::rk4);
    set_step(longest_ = usual_.step);
    take_over();
    count_halving();  // The audit gives the new method what is left of the tolerance.
    halvings = 0;
    if (estimates_) estimate(*start_, company_);
    return true;
  }

 private:
  /// `gauss` gives this for little more than it gives the accuracy. It is 1e-9 m on the phone.
  static constexpr double nearly_free = 1e-7;
  /// A run is refined when its error passes this share of the accuracy, and then aims for half
  /// that.
  static constexpr double trigger = 0.7;
  /// Refining stops at this many times the first choice's work, or at so many evaluations of one
  /// number of the state, about two seconds' worth, if that is more.
  static constexpr double most_refinement = 16, work_to_spare = 1e9;
  /// At kinks `gauss` may take this many times the work of `rk4`, whose steps those would cut too.
  static constexpr double patience = 10, work_of_a_hundred_kinks = 3e5;
  /// A step that the audit halved is doubled after at least so many steps that added next to
  /// nothing to the energy's error, and up to so many times.
  static constexpr double calm_steps = 2000, calm_share = 1e-3;
  static constexpr int most_doublings = 8;

  /// Makes the model that of an integrator.
  void use(Integrator integrator) {
    monitor_.reset();
    twin_.reset();
    method_.reset();
    model_ = rk4_;
    if (integrator != Integrator::rk4) {
      other_ = rk4_->with(*rk4_, integrator);
      other_->origin = rk4_->origin;
      other_->size = rk4_->size;
      model_ = other_.get();
    }
    result.integrator = integrator;
    // Verlet's limit of stability is 2, where RK4's is 2√2.
    model_->substeps =
        integrator == Integrator::verlet ? (3 * usual_.substeps + 1) / 2 : usual_.substeps;
  }

  HOOKE_COLD HOOKE_NOINLINE void begin(const Choice& choice) {
    use(choice.integrator);
    set_step(result.step = longest_ = choice.step);
    earlier_error_ = calm_since_ = 0;
    if (!is_adaptive(choice.integrator)) {
      estimate(*start_, company_);
      return;
    }
    const double free = choice.integrator == Integrator::gauss ? nearly_free : 1;
    adapt(*start_, sharpening_ * std::min({free, trust_.limit(), options.tolerance}), company_);
  }

  HOOKE_COLD HOOKE_NOINLINE void try_implicit() {
    may_be_stiff_ = false;
    if (result.outcome != Outcome::running) return;
    RunOptions stiffly = options;
    stiffly.integrator = Integrator::implicit;
    const double step = schedule(rk4_->pace, stiffly).step;
    const StepControl control =
        control_for(Integrator::implicit, step, std::min(trust_.limit(), options.tolerance));
    if (is_stiff(*rk4_, *start_, control, first_.work)) begin({Integrator::implicit, step});
  }

  /// A blow may set a coil ringing long after the trial has found it quiet.
  bool passes_over_waves() {
    return model_->is_implicit && result.audited && (result.steps + 1) % steps_between_looks == 0 &&
           static_cast<Implicit&>(*method_).fast_energy() >
               4 * faint_energy * energy_scale() + wave_noise(*model_);
  }

  /// Sets `is_too_coarse`. A motion that has only begun is small, and its error large beside it.
  void judge() {
    if (!may_refine_ || !(result.path_error > trigger * trust_.limit())) {
      is_too_coarse = false;
      return;
    }
    const double period = 2 * pi / rk4_->pace.followed.value_or(fastest_rate(rk4_->pace));
    is_too_coarse = result.time >= std::min(options.duration / 10, period);
  }

  /// How many times as short the steps must be, if the error grows evenly to the end; at most
  /// `most`.
  [[nodiscard]] double gain_for(double error, double most) const {
    const double at_end = error * options.duration / result.time;
    const double wanted = sqrt(sqrt(at_end / (trigger / 2 * trust_.limit())));
    const bool is_unknown = error > 0.1 || trust_.grows_exponentially(result.time);
    return std::min(is_unknown ? 2 : std::max(2.0, std::ceil(wanted)), std::floor(most));
  }

  HOOKE_COLD HOOKE_NOINLINE void refine() {
    is_too_coarse = false;
    const double error = result.path_error.value_or(0);
    const double time = result.time;
    // In chaos each refinement buys only a little more time, and none lowers an error that is
    // whole.
    const bool has_paid = time > 1.6 * refined_at_ ||
                          (time == refined_at_ && error < refined_error_ / 2) ||
                          (error > 0.1 && time == refined_at_ && ++blind_tries_ < 3);
    refined_at_ = time;
    refined_error_ = error;
    may_refine_ = has_paid && (method_ ? sharpen() : shorten(error));
    if (may_refine_) judge();
  }

  /// An adaptive method has followed every kink, so an error that has grown suddenly is chaos.
  bool sharpen() {
    if (sharpening_ < 1 || trust_.grows_exponentially(result.time)) return false;
    sharpening_ = model_->is_implicit ? 1e-2 : 1e-4;
    repeat({result.integrator, step_}, false);
    return true;
  }

  bool shorten(double error) {
    const double step = std::min(step_, 1 / options.rate);
    if (result.integrator == Integrator::verlet) {
      repeat({Integrator::rk4, longest_}, false);
      refined_at_ = 0;
      return true;
    }
    const double spare = work_to_spare / (static_cast<double>(model_->size + 4) * options.duration);
    const double most = std::max(most_refinement * first_.work, spare) * step / 4;
    const double gain = gain_for(error, most);
    if (gain < 2) return false;
    if (unrefined_ == 0) unrefined_ = step;
    if (const Choice gauss = by_gauss(*rk4_, options);
        may_adapt_ && rk4_->pace.clash == 0 && gauss.work < 6 * gain / step) {
      repeat(gauss, false);
    } else if (gain == 2 && earlier_error_ == 0 && monitor_->trade(*state, result.time)) {
      set_step(longest_ = fitted(step) / 2);
      trust_.update(monitor_->error(), result.time, result);
    } else {
      repeat({Integrator::rk4, fitted(step) / gain}, true);
    }
    return true;
  }

  /// The step, as it fits between two samples.
  [[nodiscard]] double fitted(double step) const {
    return 1 / (options.rate * std::ceil((1 - 1e-9) / (options.rate * step)));
  }

  /// Comes back to the present sample by another way, with no watcher looking.
  void repeat(const Choice& choice, bool is_refined) {
    const double now = result.time;
    const Index substeps = model_->substeps;
    const std::span<Watcher* const> looking = std::exchange(watchers, {});
    may_refine_ = false;
    rewind(*start_);
    begin(choice);
    if (is_refined) {
      model_->substeps = substeps;
      estimate(*start_, PathMonitor::Mode::twofold);
    }
    while (result.time < now && AdaptiveSteps::advance()) {
    }
    watchers = looking;
    may_refine_ = true;
  }

  /// Short steps are no use once the path is lost, or once what the audit halved them for is over.
  void lengthen() {
    if (unrefined_ > 0 && !may_refine_ && monitor_ && monitor_->is_lost()) {
      set_step(longest_ = std::exchange(unrefined_, 0));
      return;
    }
    if (halvings != halvings_seen_ || result.energy_error > calm_error_ + calm_share * tolerance_) {
      halvings_seen_ = halvings;
      calm_error_ = result.energy_error;
      calm_since_ = result.time;
    }
    const double wait = calm_steps * step_ * std::exp2(doublings_);
    if (halvings == 0 || 2 * step_ > longest_ * (1 + 1e-9) || doublings_ == most_doublings ||
        result.time < calm_since_ + wait)
      return;
    set_step(2 * step_);
    model_->substeps *= 2;
    --halvings;
    ++doublings_;
  }

  AnyModel* rk4_;
  std::unique_ptr<AnyModel> other_;
  std::unique_ptr<AnyState> start_;
  Schedule usual_;
  Company company_;
  Choice first_;
  bool may_adapt_, may_be_stiff_;
  bool may_refine_ = true, estimates_ = true;
  double longest_ = 0;     // s, the step before the audit halved it
  double unrefined_ = 0;   // s, and before the run was refined; 0 if it was not
  double sharpening_ = 1;  // of an adaptive method's accuracy
  double refined_at_ = 0, refined_error_ = 0;
  double shown_error_ = 0;  // of the samples before that
  int blind_tries_ = 0;
  double calm_since_ = 0, calm_error_ = 0;
  int halvings_seen_ = 0, doublings_ = 0;
};

}  // namespace hooke::detail
