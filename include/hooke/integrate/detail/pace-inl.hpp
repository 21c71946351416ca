#pragma once

#include <hooke/integrate/pace.hpp>

namespace hooke {
namespace detail {

HOOKE_COLD HOOKE_INLINE double lowest_rate(const Linearisation& linear, double highest) {
  const auto within = [&](double size) {
    return eigenvalues_from(-size, linear.stiffness, linear.mass) -
           eigenvalues_from(size, linear.stiffness, linear.mass);
  };
  double low = eigenvalue_noise(linear.stiffness, linear.mass);
  const Index still = within(low);
  if (still == linear.mass.size()) return highest;
  double high = low;
  for (int i = 0; i < 40 && within(high *= 16) <= still; ++i) low = high;
  while (high > (1 + 1e-6) * low) {
    const double middle = sqrt(low) * sqrt(high);
    (within(middle) > still ? high : low) = middle;
  }
  return highest > 0 ? std::min(highest, sqrt(high)) : sqrt(high);
}

HOOKE_COLD HOOKE_INLINE Pace linear_pace(const Linearisation& linear) {
  const double highest = sqrt(highest_eigenvalue(linear.stiffness, linear.mass));
  return {.at_rest = highest, .followed = lowest_rate(linear, highest)};
}

HOOKE_COLD HOOKE_INLINE Pace with_start(Pace pace, const Linearisation& linear, double potential) {
  if (!std::isfinite(potential) || !linear.stiffness.is_finite()) {
    throw BadInput("start",
                   "the energy or one of its first two derivatives is not finite at "
                   "the start, as happens under a square root at 0");
  }
  const Pace there = linear_pace(linear);
  pace.in_reach = there.at_rest;
  pace.followed = std::max(pace.followed.value_or(0), there.followed.value_or(0));
  return pace;
}

/// How far 64 steps of RK4 over a time end from 97 steps, against how far the state moves.
struct TrialSteps {
  static constexpr Index coarse = 64, many = 97;
  double overall = 0;  ///< Of the state as one vector; not finite if the steps blow up
  double worst = 0;    ///< Of any one of its numbers

  HOOKE_NOINLINE TrialSteps(AnyModel& rk4, const AnyState& start, double time) {
    Vector<double> first, rough, fine, reach(rk4.size);
    start.get(first);
    const std::unique_ptr<AnyState> y = start.clone();
    rk4.advance(*y, {0, time / coarse, coarse});
    y->get(rough);
    y->assign(start);
    for (Index i = 0; i < many; ++i) {
      rk4.advance(*y, {static_cast<double>(i) * time / many, time / many, 1});
      y->get(fine);
      for (Index k = 0; k < rk4.size; ++k)
        reach[k] = std::max(i == 0 ? 0 : reach[k], abs(fine[k] - first[k]));
    }
    double gaps = 0;
    double ways = 0;
    for (Index k = 0; k < rk4.size; ++k) {
      const double rounding = 1000 * rk4.epsilon * (abs(first[k]) + reach[k]);
      const double apart = positive_part(abs(rough[k] - fine[k]) - rounding);
      gaps += apart;
      ways += reach[k];
      if (apart != 0) worst = std::max(worst, apart / reach[k]);
    }
    overall = gaps == 0 ? 0 : gaps / ways;
  }

  [[nodiscard]] bool resolves() const { return overall < 1e-4; }
};

HOOKE_INLINE double rate_by_trial(AnyModel& rk4, const AnyState& start, double guess) {
  double time = guess > 0 ? 7 / guess : 1;
  TrialSteps trial(rk4, start, time);
  if (trial.resolves()) {
    for (int i = 0; i < 40 && guess == 0 && trial.overall < 1e-7; ++i) {
      const TrialSteps longer(rk4, start, 4 * time);
      if (!longer.resolves()) break;
      trial = longer;
      time *= 4;
    }
  }
  for (int i = 0; !trial.resolves(); ++i) {
    if (i == 60) return guess;  // The motion is not smooth even at its start.
    trial = TrialSteps(rk4, start, time /= 4);
  }
  // Over n steps a sine's error is n (hω)⁵/120. A number that holds only noise must not set it.
  const double error = std::min(trial.worst, 1e-3);
  return std::pow(120 * error / TrialSteps::coarse, 0.2) * TrialSteps::coarse / time;
}

/// The largest stable hω of an oscillation, and hγ of a decay.
constexpr std::pair<double, double> stability(Integrator integrator) {
  if (integrator == Integrator::rk4) return {2 * std::numbers::sqrt2, 2.785};
  return {2, 2};
}

/// The table's limits on times are those of the programs. A model of one's own has no such scale.
inline void require_options(const RunOptions& options) {
  constexpr Range tolerances = find_parameter<RunOptions>("tolerance")->valid;
  constexpr Range accuracies = find_parameter<RunOptions>("accuracy")->valid;
  require("tolerance", options.tolerance, "", tolerances);
  if (options.accuracy) require("accuracy", *options.accuracy, "", accuracies);
  require("duration", options.duration, "s", {0, 1e150});
  require("rate", options.rate, "Hz", positive_range);
  if (options.step) require("step", *options.step, "s", positive_range);
}

/// The step that follows the motion closely and keeps its fastest rates stable.
inline double chosen_step(const Pace& pace, Integrator integrator) {
  const double highest = std::max(pace.at_rest, pace.in_reach);
  if (integrator == Integrator::implicit)
    return 1 / std::max(pace.turn, pace.followed.value_or(highest > 0 ? highest : pace.decay));
  if (integrator == Integrator::gauss)
    return 1 / std::max({highest, pace.decay, pace.turn, pace.followed.value_or(0)});
  const double radians = integrator == Integrator::rk4 ? radians_a_step : radians_a_step / 4;
  const double following = pace.longest_step.value_or(
      radians / pace.followed.value_or(highest > 0 ? highest : pace.decay));
  const auto [oscillation, decay] = stability(integrator);
  const double step =
      std::min({following, 1.5 / pace.at_rest, 0.9 * oscillation / std::max(highest, pace.possible),
                0.6 * decay / pace.decay, 0.1 / pace.turn});
  // Halving does little for a first-order method, so it starts lower.
  return integrator == Integrator::euler ? std::min(step, 0.05 / (highest + pace.decay)) : step;
}

/// How far the energy oscillates at a step `h` that is given, which does not count as drift.
/// \throws BadInput if the step is unstable.
HOOKE_COLD inline double energy_swing(const Pace& pace, Integrator integrator, double step,
                                      double h) {
  const double omega = std::max(pace.at_rest, pace.in_reach);
  const double gamma = pace.decay;
  const auto [oscillation, decay] = stability(integrator);
  const bool euler = integrator == Integrator::euler;
  const double limit = euler ? 4 / (gamma + std::hypot(gamma, 2 * omega))
                             : std::min(oscillation / omega, decay / gamma);
  if (h >= limit) {
    const bool by_damping = decay / gamma < oscillation / omega;
    throw BadInput(
        "step",
        text("step is ", step, " s, but ", names::integrator[static_cast<std::size_t>(integrator)],
             " is unstable above ", limit, " s, because ",
             by_damping ? "a dashpot acts at " : "the highest mode reaches ",
             by_damping ? gamma : omega / (2 * pi), by_damping ? " a second" : " Hz",
             "; use a shorter step, or leave it out"));
  }
  return euler ? h * (omega + 2 * gamma) / (1 - h / limit) : 0;
}

}  // namespace detail

HOOKE_COLD HOOKE_INLINE Schedule schedule(const Pace& pace, const RunOptions& options) {
  detail::require_options(options);
  Integrator integrator = detail::integrator_of(options);
  if (integrator == Integrator::automatic) integrator = Integrator::rk4;
  const double interval = 1 / options.rate;
  Schedule chosen{options.step.value_or(detail::chosen_step(pace, integrator)), options.tolerance};
  if (!options.step && !(chosen.step > 1e-150))
    throw NoAnswer("the motion is too fast for any step, or has no finite rate");
  if (!options.step && !(chosen.step < 1e150)) chosen.step = interval;
  if (options.step && !detail::is_adaptive(integrator)) {
    chosen.tolerance +=
        detail::energy_swing(pace, integrator, chosen.step, std::min(chosen.step, interval));
  }
  if (pace.clash > 0 && !detail::is_adaptive(integrator)) {
    const double stable = 0.9 * detail::stability(integrator).first / pace.clash;
    chosen.substeps = static_cast<Index>(
        std::clamp(std::ceil(std::min(chosen.step, interval) / stable), 1.0, 1e6));
  }
  if (std::min(options.duration, interval) / chosen.step <= 1e15) return chosen;
  if (options.step)
    throw BadInput("step", "step is too short: a sample would take more than 1e15 of them");
  throw BadInput("duration", detail::text("duration is ", options.duration,
                                          " s, but this motion needs steps of ", chosen.step,
                                          " s, more than 1e15 to a sample; shorten the duration"));
}

}  // namespace hooke
