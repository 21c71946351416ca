#pragma once

/// \file
/// The time scales of any model: as it states them, as its modes show them, or by trial steps.

#include <hooke/analysis/modes.hpp>
#include <hooke/integrate/rk4.hpp>

namespace hooke {
namespace detail {

/// RK4's automatic step is this many radians of the motion that it follows.
inline constexpr double radians_a_step = 0.01;

/// The lowest |ω| that is not 0, among the lowest few modes, or else `highest`.
inline double lowest_rate(const Linearisation& linear, double highest) {
  double lowest = highest > 0 ? highest : std::numeric_limits<double>::infinity();
  const Eigenpairs pairs = lowest_eigenpairs(linear.stiffness, linear.mass, 7);
  const double noise = eigenvalue_noise(linear);
  for (const double value : pairs.values) {
    if (abs(value) > noise) lowest = std::min(lowest, sqrt(abs(value)));
  }
  return std::isfinite(lowest) ? lowest : 0;
}

/// The rates of the small oscillations about a state.
inline Pace linear_pace(const Linearisation& linear) {
  const double highest = 2 * pi * highest_frequency(linear);
  return {.at_rest = highest, .followed = lowest_rate(linear, highest)};
}

/// Adds the rates at the start to those at rest. \throws BadInput
template <Conservative Model>
Pace with_start(Pace pace, const Model& model, const StateOf<Model>& start) {
  const Linearisation linear = linearise(model, start);
  if (!std::isfinite(model.potential(start)) || !linear.stiffness.is_finite()) {
    throw BadInput("start",
                   "the energy or one of its first two derivatives is not finite at "
                   "the start, as happens under a square root at 0");
  }
  const Pace there = linear_pace(linear);
  pace.in_reach = there.at_rest;
  pace.followed = std::max(pace.followed.value_or(0), *there.followed);
  return pace;
}

/// How far 64 steps of RK4 over a time end from 97 steps, against how far the state moves.
struct TrialSteps {
  static constexpr double coarse = 64;
  double overall = 0;  ///< Of the state as one vector; not finite if the steps blow up
  double worst = 0;    ///< Of any one of its numbers

  template <System Model>
  HOOKE_NOINLINE TrialSteps(Rk4<Model>& stepper, const StateOf<Model>& start, double time) {
    using T = ScalarOf<Model>;
    StateOf<Model> rough = start;
    StateOf<Model> fine = start;
    StateOf<Model> reach = zero_state(stepper.model());
    stepper.advance(rough, static_cast<T>(time / coarse), 64, 0);
    for (int i = 0; i < 97; ++i) {
      stepper.advance(fine, static_cast<T>(time / 97), 1, static_cast<T>(i * time / 97));
      for (Index k = 0; k < start.size(); ++k)
        reach[k] = std::max<T>(reach[k], abs(fine[k] - start[k]));
    }
    double largest = 0;
    for (Index i = 0; i < start.size(); ++i) {
      const T rounding = 1000 * std::numeric_limits<T>::epsilon() * (abs(start[i]) + reach[i]);
      const auto apart = static_cast<double>(positive_part<T>(abs(rough[i] - fine[i]) - rounding));
      if (apart == 0) continue;
      largest += apart;
      worst = std::max(worst, apart / static_cast<double>(reach[i]));
    }
    overall = largest == 0 ? 0 : largest / static_cast<double>(reach.sum());
  }

  [[nodiscard]] bool resolves() const { return overall < 1e-4; }
};

/// The ω of a sine that RK4 would find as hard to follow as the beginning of this run; 0 if it is
/// exact. The search begins at `guess`, if that is not 0.
template <System Model>
double rate_by_trial(const Model& model, const StateOf<Model>& start, double guess) {
  Rk4<Model> stepper(model);
  double time = guess > 0 ? 7 / guess : 1;
  TrialSteps trial(stepper, start, time);
  if (trial.resolves()) {
    for (int i = 0; i < 40 && guess == 0 && trial.overall < 1e-7; ++i) {
      const TrialSteps longer(stepper, start, 4 * time);
      if (!longer.resolves()) break;
      trial = longer;
      time *= 4;
    }
  }
  for (int i = 0; !trial.resolves(); ++i) {
    if (i == 60) return guess;  // The motion is not smooth even at its start.
    trial = TrialSteps(stepper, start, time /= 4);
  }
  // Over n steps a sine's error is n (hω)⁵/120. A number that holds only noise must not set it.
  const double error = std::min(trial.worst, 1e-3);
  return std::pow(120 * error / TrialSteps::coarse, 0.2) * TrialSteps::coarse / time;
}

/// Completes a pace whose modes show no time scale, or cannot show that of a drive.
template <class Model>
Pace with_trial(Pace pace, [[maybe_unused]] const Model& model,
                [[maybe_unused]] const StateOf<Model>& start,
                [[maybe_unused]] bool anyway = false) {
  if constexpr (System<Model>) {
    const double known = pace.followed.value_or(0);
    if (anyway || known == 0 || TimeDependent<Model> || Driven<Model>)
      pace.followed = std::max(known, rate_by_trial(model, start, known));
  }
  return pace;
}

}  // namespace detail

/// What the model says, or else what its modes at rest and at the start show, or else what a few
/// trial steps do. \throws BadInput
template <class Model>
  requires Paced<Model> || Conservative<Model> || System<Model>
Pace pace(const Model& model, const StateOf<Model>& start) {
  detail::require_start(model, start);
  if constexpr (Paced<Model>) {
    return model.pace(start);
  } else if constexpr (Conservative<Model>) {
    const auto rest =
        newton(detail::StaticProblem<Model>{&model}, StateOf<Model>(model.rest_guess()));
    const Pace at_rest = rest.status == Status::converged
                             ? detail::linear_pace(linearise(model, rest.point))
                             : Pace{};
    return detail::with_trial(detail::with_start(at_rest, model, start), model, start);
  } else {
    return detail::with_trial({}, model, start);
  }
}

}  // namespace hooke
