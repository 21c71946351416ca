#pragma once

/// \file
/// One run of a search or a sweep: it lasts until bounce and swing have traded their energy once.

#include <hooke/analysis/batch.hpp>
#include <hooke/analysis/exchange.hpp>
#include <hooke/phone/simulate.hpp>

namespace hooke::phone {

/// Verlet is the default here: on the elastic model it finds the same resonance as RK4 for a third
/// of the work. The other models have no stiff spring, and are quicker still by a few long steps of
/// RK4.
struct ExchangeOptions {
  double duration = 90;  ///< s, the most that one run may take
  std::optional<double> step{};
  Integrator integrator = Integrator::verlet;
  double tolerance = 1e-3;           ///< Of the energy audit
  bool keep_integrator = false;      ///< Whether to use Verlet even where those long steps would do
  std::optional<double> accuracy{};  ///< Of each run's path, as in `RunOptions`
};

namespace detail {

template <class Model>
bool takes_long_steps(const ExchangeOptions& options) {
  return !Segmented<Model> && options.integrator == Integrator::verlet && !options.step &&
         !options.keep_integrator;
}

template <class Model>
Integrator integrator_for(const ExchangeOptions& options) {
  return takes_long_steps<Model>(options) ? Integrator::rk4 : options.integrator;
}

template <class Model>
struct ExchangeObserver {
  Experiment<Model> lab;
  ExchangeMeter meter;
  double start_energy = 0;

  bool operator()(double /*time*/, const StateOf<Model>& y) {
    return add(lab.partition(lab.model().motion(y)), y);
  }
  bool add(const Partition& parts, const StateOf<Model>& y) {
    return meter.add(parts.bounce, parts.swing, start_energy - lab.model().dissipated(y));
  }
  [[nodiscard]] Exchange result() const { return meter.result(); }
};

template <class Model>
Run<Model, ExchangeObserver<Model>> exchange_run(Experiment<Model> lab, const Start& start,
                                                 const ExchangeOptions& options) {
  require_still_hook(lab.rig(), "an exchange of energy");
  // At least 40 samples a bounce. The count is the same all around 2:1, so η varies continuously.
  const int samples = 96 * static_cast<int>(std::min(1e4, std::ceil(lab.modes().ratio() / 1.2)));
  ExchangeMeter meter(1 / lab.modes().f_swing, samples);
  const RunOptions run{options.duration,  meter.rate(),
                       options.step,      integrator_for<Model>(options),
                       options.tolerance, options.accuracy};
  StateOf<Model> first = lab.state_at(start);
  const double energy = lab.model().energy(first);
  Pace rates = pace(lab, first);
  // At a third of a radian of the fastest mode, RK4 errs less in the bounce than Verlet does at 1
  // ms.
  if (takes_long_steps<Model>(options))
    rates.longest_step = std::min(0.33 / std::max(rates.at_rest, rates.in_reach),
                                  0.15 / (2 * pi * lab.modes().f_bounce));
  return {lab.model(),
          std::move(first),
          hooke::schedule(rates, run),
          {std::move(lab), std::move(meter), energy}};
}

inline void validate(const ExchangeOptions& options) {
  require("duration", options.duration, "s", above(0, 1e6));
  validated(RunOptions{options.duration, 1, options.step, options.integrator, options.tolerance,
                       options.accuracy});
}

/// A pure bounce stays one for ever. Gives it half a degree of swing, and says whether it did.
template <class Model>
bool nudge(const Experiment<Model>& lab, Start& start) {
  const Motion<> motion = released(start, lab.rest_depth());
  const bool rocks = Rotates<Model> && (start.tilt_x != 0 || start.tilt_y != 0 || start.rock != 0 ||
                                        start.rock_y != 0);
  if (rocks || motion.position.x != 0 || motion.position.y != 0 || start.vx != 0 || start.vy != 0)
    return false;
  if (start.is_cartesian()) start.stretch = -start.dz.value_or(0);
  start.alpha = degrees(0.5);
  start.beta = 0;
  start.dx = start.dy = start.dz = std::nullopt;
  return true;
}

}  // namespace detail

/// Runs until the first exchange is over, or to the time limit. \throws BadInput, or RunError.
template <class Model>
Exchange exchange(const Experiment<Model>& lab, const Start& start,
                  const ExchangeOptions& options = {}) {
  detail::validate(options);
  auto run = detail::exchange_run(lab, start, options);
  if (!options.accuracy) run.schedule.check = PathCheck::none;
  hooke::simulate(AnyStepper(run.model, detail::integrator_for<Model>(options)), run.start,
                  run.schedule, std::ref(run.observer));
  return run.observer.result();
}

}  // namespace hooke::phone
