#pragma once

/// \file
/// The time scales of any model: as it states them, as its modes show them, or by trial steps. And
/// the step that follows from them.

#include <hooke/integrate/any_stepper.hpp>
#include <hooke/solve/linearise.hpp>

namespace hooke {

/// How a run begins.
struct Schedule {
  /// s, the longest. It is shortened so that a whole number of steps fit between two samples.
  double step = 0;
  double tolerance = 0;  ///< Of the energy audit, with what a given step of Euler's method adds
  Index substeps = 0;    ///< Into which a step with a clash is cut; 0 for a model that has none
};

/// Chooses the step: one that follows the motion closely and keeps its fastest rates stable.
/// \throws BadInput, also if the options force a step that is unstable.
HOOKE_INLINE Schedule schedule(const Pace& pace, const RunOptions& options);

namespace detail {

/// RK4's automatic step is this many radians of the motion that it follows.
inline constexpr double radians_a_step = 0.01;

/// The lowest |ω| that is not 0, by counting the modes below trial values; or else `highest`.
HOOKE_INLINE double lowest_rate(const Linearisation& linear, double highest);

/// The rates of the small oscillations about a state.
HOOKE_INLINE Pace linear_pace(const Linearisation& linear);

/// Adds the rates at a start, which has this potential, to those at rest. \throws BadInput
HOOKE_INLINE Pace with_start(Pace pace, const Linearisation& linear, double potential);

/// The ω of a sine that RK4 would find as hard to follow as the beginning of this run; 0 if it is
/// exact. The search begins at `guess`, if that is not 0.
HOOKE_INLINE double rate_by_trial(AnyModel& rk4, const AnyState& start, double guess);

/// s. A model whose readers need the time records it in its states, so a run can go on from one.
template <class Model>
double time_of([[maybe_unused]] const Model& model, [[maybe_unused]] const StateOf<Model>& y) {
  if constexpr (requires { model.time_of(y); }) return model.time_of(y);
  return 0;
}

/// Completes a pace whose modes show no time scale, or cannot show that of a drive.
template <class Model>
Pace with_trial(Pace pace, [[maybe_unused]] const Model& model,
                [[maybe_unused]] const StateOf<Model>& start,
                [[maybe_unused]] bool anyway = false) {
  if constexpr (System<Model>) {
    const double known = pace.followed.value_or(0);
    if (anyway || known == 0 || needs_time<Model> || is_supplied<Model>) {
      const std::unique_ptr<AnyModel> rk4 = erased<Rk4<Model>>(model);
      rk4->origin = time_of(model, start);
      pace.followed = std::max(known, rate_by_trial(*rk4, Held(start), known));
    }
  }
  return pace;
}

}  // namespace detail

/// What the model says, or else what its modes at rest and at the start show, or else what a few
/// trial steps do. \throws BadInput
template <class Model>
Pace pace(const Model& model, const StateOf<Model>& start) {
  detail::require_start(model, start);
  if constexpr (requires { Pace(model.pace(start)); }) {
    return model.pace(start);
  } else if constexpr (std::same_as<ScalarOf<Model>, double> && Conservative<Model>) {
    const auto rest = detail::find_rest(model);
    const Pace at_rest = rest.status == Status::converged
                             ? detail::linear_pace(linearise(model, rest.point))
                             : Pace{};
    return detail::with_trial(
        detail::with_start(at_rest, linearise(model, start), model.potential(start)), model, start);
  } else {
    return detail::with_trial({}, model, start);
  }
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/integrate/detail/pace-inl.hpp>
#endif
