#pragma once

/// \file
/// One run of a search or a sweep: it lasts until bounce and swing have traded their energy once.

#include <hooke/analysis/ensemble.hpp>
#include <hooke/analysis/exchange.hpp>
#include <hooke/phone/experiment.hpp>

namespace hooke::phone::detail {

template <class Model>
struct ExchangeObserver {
  Experiment<Model> lab;
  ExchangeMeter meter;
  double start_energy = 0;
  bool nudged = false;
  bool adds_up = false;  ///< Whether it keeps the sums below, J
  double bounce = 0, swing = 0, rotation = 0, total = 0;

  /// Inlined, it works out no more of the motion than it reads.
  HOOKE_FLATTEN Partition partition(const StateOf<Model>& y) {
    const Motion<> motion = lab.model().motion(y);
    if (adds_up) rotation += lab.rotation_energy(motion);
    return lab.partition(motion);
  }

  bool operator()(double /*time*/, const StateOf<Model>& y) {
    const Partition parts = partition(y);
    if (adds_up) {
      bounce += parts.bounce;
      swing += parts.swing;
      total += lab.model().energy(y);
    }
    return meter.add(parts.bounce, parts.swing, start_energy - lab.model().dissipated(y));
  }
  [[nodiscard]] Exchange result() const { return meter.result(); }
};

template <class Model>
Run<Model, ExchangeObserver<Model>> exchange_run(Experiment<Model> lab, const Start& start,
                                                 RunOptions options) {
  require_still_hook(lab.rig(), "an exchange of energy");
  // At least 40 samples a bounce. The count is the same all around 2:1, so η varies continuously.
  const int samples = 96 * static_cast<int>(std::min(1e4, std::ceil(lab.modes().ratio() / 1.2)));
  ExchangeMeter meter(1 / lab.modes().f_swing, samples);
  StateOf<Model> first = lab.state_at(start);
  const double energy = lab.model().energy(first);
  Pace rates = lab.pace(first);
  // At a third of a radian of the fastest mode, RK4 errs less in the bounce than Verlet at 1 ms.
  if (takes_long_steps(kind_of<Model>, options))
    rates.longest_step = std::min(0.33 / std::max(rates.at_rest, rates.in_reach),
                                  0.15 / (2 * pi * lab.modes().f_bounce));
  options.integrator = exchange_integrator(kind_of<Model>, options);
  options.rate = meter.rate();
  options.pace = rates;
  return {lab.model(), std::move(first), options, {std::move(lab), std::move(meter), energy}};
}

inline void validate(const RunOptions& options) {
  require("duration", options.duration, "s", above(0, 1e6));
  validated(options);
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

}  // namespace hooke::phone::detail
