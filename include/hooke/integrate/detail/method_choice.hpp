#pragma once

/// \file
/// Which method meets an accuracy for the least work. Work is counted in evaluations of the model's
/// rates and never timed, so the choice is the same on any machine and for any number of threads.

#include <hooke/integrate/detail/implicit.hpp>
#include <hooke/integrate/pace.hpp>

namespace hooke::detail {

struct Choice {
  Integrator integrator = Integrator::rk4;
  double step = 0;  ///< s, the first
  double work = 0;  ///< For each simulated second
};

/// The fastest rate that the motion may have, 1/s.
inline double fastest_rate(const Pace& pace) {
  return std::max({pace.at_rest, pace.in_reach, pace.decay, pace.turn, pace.followed.value_or(0)});
}

/// `gauss` must follow even the fastest mode. It takes about 80 evaluations for a step of two
/// radians. In lanes they cost a quarter, and its sums cost a large model three times as much
/// again.
inline Choice by_gauss(const AnyModel& model, const RunOptions& options) {
  const double rate = fastest_rate(model.pace);
  const double weight = model.size > 100 ? 4 : 1;
  return {Integrator::gauss, rate > 0 ? 1 / rate : 1 / options.rate,
          40 * rate * (model.in_lanes ? 0.25 : weight)};
}

/// `usual` is the step that `rk4` takes. It is lengthened while even the fastest mode stays within
/// a hundredth of the accuracy: over a time T, RK4 errs by ωT (hω)⁴/120.
inline Choice by_rk4(const AnyModel& model, const RunOptions& options, double usual,
                     double accuracy) {
  const double rate = std::max(fastest_rate(model.pace), model.pace.possible);
  const double radians = sqrt(sqrt(1.2 * accuracy / std::max(rate * options.duration, 1.0)));
  const double step = rate > 0 ? std::max(usual, std::min(radians, 0.1) / rate) : usual;
  return {Integrator::rk4, step, 4 / std::min(step, 1 / options.rate)};
}

HOOKE_COLD inline Choice cheapest_explicit(const AnyModel& model, const RunOptions& options,
                                           double usual, double accuracy, bool over_doubles) {
  // A motion that dies away sinks below what `gauss` resolves, where RK4 follows it to a full stop.
  // That is worth a few milliseconds.
  constexpr double decays_to_die = 20, work_of_no_account = 2e5;
  const double usual_work = 4 / std::min(usual, 1 / options.rate);
  if (model.pace.decay * options.duration > decays_to_die && !options.accuracy &&
      usual_work * options.duration < work_of_no_account)
    return {Integrator::rk4, usual, usual_work};
  const Choice rk4 = by_rk4(model, options, usual, accuracy);
  // `gauss` gives many more digits, so it is worth twice the work. It does not count clashes.
  const Choice gauss = by_gauss(model, options);
  if (over_doubles && model.pace.clash == 0 && gauss.work <= 2 * rk4.work) return gauss;
  // Where stability sets the step, Verlet takes the same one for a third of the work. It errs by
  // ωT (hω)²/24, which must do for modes up to ten times the followed one.
  const double rate = 10 * model.pace.followed.value_or(fastest_rate(model.pace));
  const double step = std::min(rk4.step, 1 / options.rate);
  if (!model.splits || options.accuracy || step * model.pace.at_rest < 1 ||
      rate * options.duration * square(step * rate) / 24 > accuracy)
    return rk4;
  return {Integrator::verlet, rk4.step, rk4.work / 3};
}

/// The stiff method's steps are looked at for a wave that is not faint, so many at a time.
inline constexpr int steps_between_looks = 8;

/// Whether the stiff method would take less than half of the `work` a second of an explicit one,
/// and pass over no mode that matters. That is measured on the beginning of the run, for at most a
/// hundredth of its work.
HOOKE_COLD HOOKE_NOINLINE inline bool is_stiff(const AnyModel& model, const AnyState& start,
                                               const StepControl& control, double work) {
  constexpr double most_work = 1e5, work_of_first_steps = 2000;
  const double budget = std::min(work * control.end / 100, most_work);
  if (model.size > SparseJacobian::largest_size ||
      budget < work_of_first_steps + 10 * static_cast<double>(model.size))
    return false;
  const std::unique_ptr<AnyState> y = start.clone();
  double energy = abs(model.read(start, 0).energy);
  try {
    Implicit trial(model, start);
    trial.begin(start, control);
    while (trial.work < budget && trial.time < control.end) {
      const double time_before = trial.time;
      const double work_before = trial.work;
      double fast = 0;
      for (int i = 0; i < steps_between_looks && trial.time < control.end; ++i) {
        if (!trial.step(*y) || trial.work > 2 * budget) return false;
        fast = std::max(fast, trial.fast_energy());
        energy = std::max(energy, model.read(*y, trial.time).size);
      }
      if (2 * (trial.work - work_before) < work * (trial.time - time_before))
        return fast <= faint_energy * energy + wave_noise(model);
    }
  } catch (const std::exception&) {
    return false;  // The model refused where a long step led.
  }
  return false;
}

}  // namespace hooke::detail
