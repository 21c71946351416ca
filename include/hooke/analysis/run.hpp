#pragma once

/// \file
/// A run as its user asks for it, with the step left to the library.

#include <hooke/analysis/modes.hpp>
#include <hooke/core/parameter.hpp>
#include <hooke/integrate/any_stepper.hpp>
#include <hooke/integrate/simulate.hpp>
#include <optional>

namespace hooke {

/// How long to run, how often to sample, and how to step.
struct RunOptions {
  double duration = 60;  ///< s
  double rate = 60;      ///< Samples a second
  /// s. By default the library chooses, and shortens its step if the energy drifts.
  std::optional<double> step{};
  Integrator integrator = Integrator::rk4;
  double tolerance = 1e-3;  ///< Of the energy audit, as a share of the start's energy
};

namespace names {
inline constexpr std::array<std::string_view, 3> integrator{"rk4", "verlet", "euler"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<RunOptions> = std::to_array<Parameter<RunOptions>>({
    {"duration", member<&RunOptions::duration>, "s", {0, 1e9}, {1, 120}, "simulated time"},
    {"rate", member<&RunOptions::rate>, "Hz", {1e-6, 1e7}, {10, 500}, "samples a second"},
    {"step", member<&RunOptions::step>, "s", {1e-9, 1e3}, {1e-5, 1e-3}, "longest time step; by default, chosen for you"},
    {"integrator", member<&RunOptions::integrator>, names::integrator, "fourth order, or symplectic of second or first order"},
    {"tolerance", member<&RunOptions::tolerance>, "", {1e-12, 1e3}, {1e-5, 1e-2}, "energy error, as a share of the start's, that stops the run"},
});
// clang-format on

/// How fast things can happen in a run, each in 1/s.
struct Pace {
  double at_rest = 0;   ///< The highest ω of small oscillations
  double in_reach = 0;  ///< The highest ω in the states that the start's energy leads to
  double decay = 0;     ///< The fastest rate of the linear dashpots
  double possible = 0;  ///< The fastest rate of what may or may not come about, such as an impact
  double turn = 0;      ///< The fastest spin
};

/// A model that knows its own `Pace` from a start.
template <class Model>
concept Paced = requires(const Model& model, const StateOf<Model>& start) {
  { model.pace(start) } -> std::convertible_to<Pace>;
};

/// What the model says, or else what its modes at rest and at the start show.
template <class Model>
  requires Paced<Model> || Conservative<Model>
Pace pace(const Model& model, const StateOf<Model>& start) {
  if constexpr (Paced<Model>) {
    return model.pace(start);
  } else {
    return {2 * pi * highest_frequency(linearise(model, equilibrium(model))),
            2 * pi * highest_frequency(linearise(model, start))};
  }
}

namespace detail {

/// The largest stable hω of an oscillation, and hγ of a decay.
constexpr std::pair<double, double> stability(Integrator integrator) {
  if (integrator == Integrator::rk4) return {2 * std::numbers::sqrt2, 2.785};
  return {2, 2};
}

/// The schedule with the step that the options force. \throws BadInput if it is unstable.
inline Schedule forced_schedule(double omega, double gamma, const RunOptions& options) {
  const auto [oscillation, decay] = stability(options.integrator);
  const bool euler = options.integrator == Integrator::euler;
  const double limit = euler ? 4 / (gamma + std::hypot(gamma, 2 * omega))
                             : std::min(oscillation / omega, decay / gamma);
  const double h = std::min(*options.step, 1 / options.rate);
  if (h >= limit) {
    const bool by_damping = decay / gamma < oscillation / omega;
    throw BadInput("step",
                   text("step is ", *options.step, " s, but ",
                        names::integrator.at(static_cast<std::size_t>(options.integrator)),
                        " is unstable above ", limit, " s, because ",
                        by_damping ? "a dashpot acts at " : "the highest mode reaches ",
                        by_damping ? gamma : omega / (2 * pi), by_damping ? " a second" : " Hz",
                        "; use a shorter step, or leave it out"));
  }
  // Euler's energy swings within a known bound, and that is no drift.
  const double swing = euler ? h * (omega + 2 * gamma) / (1 - h / limit) : 0;
  return {options.duration, options.rate, *options.step, false, options.tolerance + swing};
}

}  // namespace detail

/// Chooses the step: min(1 ms, 1.5/ω at rest), or less if the run can get near instability.
/// \throws BadInput, also if the options force a step that is unstable.
inline Schedule schedule(const Pace& pace, const RunOptions& given) {
  const RunOptions options = validated(given);
  const double highest = std::max(pace.at_rest, pace.in_reach);
  if (options.step) return detail::forced_schedule(highest, pace.decay, options);
  const auto [oscillation, decay] = detail::stability(options.integrator);
  double step =
      std::min({1e-3, 1.5 / pace.at_rest, 0.9 * oscillation / std::max(highest, pace.possible),
                0.6 * decay / pace.decay, 0.1 / pace.turn});
  // Halving does little for a first-order method, so it starts lower.
  if (options.integrator == Integrator::euler) step = std::min(step, 0.05 / (highest + pace.decay));
  return {options.duration, options.rate, step, true, options.tolerance};
}

/// Runs a model with the step left to the library. Calls `observer(time, state)` at each sample; it
/// may return false to stop. \throws BadInput, NoAnswer or RunError
template <System Model, std::invocable<double, const StateOf<Model>&> Observer>
  requires Paced<Model> || Conservative<Model>
RunResult simulate(const Model& model, const StateOf<Model>& start, const RunOptions& options,
                   Observer observer) {
  return simulate(AnyStepper(model, options.integrator), start,
                  schedule(pace(model, start), options), std::move(observer));
}

/// \cond
template <class Model, class Observer>
  requires(!Stepper<Model> && !(System<Model> && (Paced<Model> || Conservative<Model>)))
RunResult simulate(const Model& /*model*/, const StateOf<Model>& /*start*/,
                   const RunOptions& /*options*/, Observer /*observer*/) {
  static_assert(detail::name_missing<Model, detail::Need::step>());
  return {};
}
/// \endcond

}  // namespace hooke
