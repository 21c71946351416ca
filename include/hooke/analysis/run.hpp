#pragma once

/// \file
/// A run as its user asks for it, with the step left to the library.

#include <hooke/analysis/pace.hpp>
#include <hooke/core/parameter.hpp>
#include <hooke/integrate/any_stepper.hpp>
#include <hooke/integrate/events.hpp>
#include <hooke/integrate/from_equations.hpp>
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
  /// The error allowed in the path over the whole run, as a share of the motion's size
  std::optional<double> accuracy{};
  PathCheck check = PathCheck::estimate;
};

namespace names {
inline constexpr std::array<std::string_view, 4> integrator{"rk4", "verlet", "euler", "gauss"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<RunOptions> = std::to_array<Parameter<RunOptions>>({
    {"duration", member<&RunOptions::duration>, "s", {0, 1e9}, {1, 120}, "simulated time"},
    {"rate", member<&RunOptions::rate>, "Hz", {1e-6, 1e7}, {10, 500}, "samples a second"},
    {"step", member<&RunOptions::step>, "s", {1e-9, 1e3}, {1e-5, 1e-3}, "longest time step; by default, chosen for you"},
    {"integrator", member<&RunOptions::integrator>, names::integrator, "fourth order; symplectic of second or first order; or adaptive, of order 16"},
    {"tolerance", member<&RunOptions::tolerance>, "", {1e-12, 1e3}, {1e-5, 1e-2}, "energy error, as a share of the start's, that stops the run"},
    {"accuracy", member<&RunOptions::accuracy>, "", {1e-14, 1}, {1e-10, 1e-2}, "error allowed in the path, as a share of the motion's size"},
});
// clang-format on

namespace detail {

/// The largest stable hω of an oscillation, and hγ of a decay.
constexpr std::pair<double, double> stability(Integrator integrator) {
  if (integrator == Integrator::rk4) return {2 * std::numbers::sqrt2, 2.785};
  return {2, 2};
}

/// The table's limits on times are those of the programs. A model of one's own has no such scale.
inline void require_options(const RunOptions& options) {
  validated(RunOptions{.integrator = options.integrator,
                       .tolerance = options.tolerance,
                       .accuracy = options.accuracy});
  require("duration", options.duration, "s", {0, 1e150});
  require("rate", options.rate, "Hz", positive_range);
  if (options.step) require("step", *options.step, "s", positive_range);
}

/// The step that follows the motion closely.
inline double following_step(const Pace& pace, Integrator integrator) {
  if (pace.longest_step) return *pace.longest_step;
  const double highest = std::max(pace.at_rest, pace.in_reach);
  const double radians = integrator == Integrator::rk4 ? radians_a_step : radians_a_step / 4;
  return radians / pace.followed.value_or(highest > 0 ? highest : pace.decay);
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
  // Euler's energy oscillates within a known bound, which does not count as drift.
  const double swing = euler ? h * (omega + 2 * gamma) / (1 - h / limit) : 0;
  return {options.duration,          options.rate,     *options.step, false,
          options.tolerance + swing, options.accuracy, options.check};
}

}  // namespace detail

/// Chooses the step: one that follows the motion closely and keeps its fastest rates stable.
/// \throws BadInput, also if the options force a step that is unstable.
inline Schedule schedule(const Pace& pace, const RunOptions& options) {
  detail::require_options(options);
  const double highest = std::max(pace.at_rest, pace.in_reach);
  if (options.integrator == Integrator::gauss) {
    const double first = 1 / std::max({highest, pace.decay, pace.turn, pace.followed.value_or(0)});
    return {options.duration,
            options.rate,
            options.step.value_or(first < 1e150 ? first : 1 / options.rate),
            !options.step,
            options.tolerance,
            options.accuracy,
            options.check};
  }
  if (options.step) return detail::forced_schedule(highest, pace.decay, options);
  const auto [oscillation, decay] = detail::stability(options.integrator);
  double step = std::min({detail::following_step(pace, options.integrator), 1.5 / pace.at_rest,
                          0.9 * oscillation / std::max(highest, pace.possible),
                          0.6 * decay / pace.decay, 0.1 / pace.turn});
  // Halving does little for a first-order method, so it starts lower.
  if (options.integrator == Integrator::euler) step = std::min(step, 0.05 / (highest + pace.decay));
  if (!(step > 1e-150))
    throw NoAnswer("the motion is too fast for any step, or has no finite rate");
  if (!(step < 1e150)) step = 1 / options.rate;
  return {options.duration,  options.rate,     step,         true,
          options.tolerance, options.accuracy, options.check};
}

/// Runs a model with the step left to the library. Calls `observer(time, state)` at each sample; it
/// may return false to stop. An `Event` may follow it. \throws BadInput, NoAnswer or RunError
template <System Model, std::invocable<double, const StateOf<Model>&> Observer, class... Events>
RunResult simulate(const Model& model, const StateOf<Model>& start, const RunOptions& options,
                   Observer observer, Events... event) {
  return simulate(AnyStepper(model, options.integrator), start,
                  schedule(pace(model, start), options), std::move(observer), std::move(event)...);
}

/// Runs dy/dt = f(t, y), given as `from_equations` takes it.
template <class Function, class Derived, class Observer, class... Events>
  requires(!detail::Has<Function>::state)
RunResult simulate(Function function, const Eigen::MatrixBase<Derived>& start,
                   const RunOptions& options, Observer observer, Events... event) {
  return simulate(from_equations(std::move(function), start), start.eval(), options,
                  std::move(observer), std::move(event)...);
}

/// \cond
template <class Model, class Observer>
  requires(!Stepper<Model> && !System<Model>)
RunResult simulate(const Model& /*model*/, const StateOf<Model>& /*start*/,
                   const RunOptions& /*options*/, Observer /*observer*/) {
  static_assert(detail::name_missing<Model, detail::Need::system>());
  return {};
}
/// \endcond

}  // namespace hooke
