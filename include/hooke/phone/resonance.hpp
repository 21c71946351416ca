#pragma once

/// \file
/// The real 2:1 resonance: where bounce and swing trade their energy best, from a given start.

#include <hooke/analysis/resonance.hpp>
#include <hooke/phone/simulate.hpp>
#include <hooke/phone/tuning.hpp>

namespace hooke::phone {

struct SearchOptions {
  /// By default, the range is about as wide as the start's amplitude makes the resonance.
  std::optional<double> from{};
  std::optional<double> to{};
  double tie = 0.01;     ///< An η this close to the peak's counts as equal.
  double duration = 90;  ///< s, the most that one run may take
  Progress progress{};
};

/// Its warnings may also have the code `nudged`.
struct [[nodiscard]] Search : Resonance {
  std::optional<double> linear_knob{};  ///< What `tune` gives, if the knob reaches 2:1
};

/// Runs until the first exchange is over, or for `duration` seconds. \throws RunError
template <class Model>
Exchange exchange(const Experiment<Model>& lab, const Start& start, double duration = 90) {
  const int samples = 96 * static_cast<int>(std::min(1e4, std::ceil(lab.modes().ratio() / 1.2)));
  ExchangeMeter meter(1 / lab.modes().f_swing, samples);
  detail::run_states(lab, start, {.duration = duration, .rate = meter.rate()},
                     [&](double /*time*/, const StateOf<Model>& y) {
                       return meter.add(lab.partition(lab.model().motion(y)).bounce_share());
                     });
  return meter.result();
}

namespace detail {

/// A pure bounce stays one for ever. Gives it half a degree of swing, and says whether it did.
template <class Model>
bool nudge(const Experiment<Model>& lab, Start& start) {
  const Motion<> motion = released(start, lab.rest_depth());
  const bool rocks = !std::same_as<Model, PointModel> &&
                     (start.tilt_x != 0 || start.tilt_y != 0 || start.rock != 0);
  if (rocks || motion.position.x != 0 || motion.position.y != 0 || start.vx != 0 || start.vy != 0)
    return false;
  start.stretch = -motion.position.z - lab.rest_depth();
  start.alpha = degrees(0.5);
  start.beta = 0;
  start.dx = start.dy = start.dz = std::nullopt;
  return true;
}

/// A bounce of relative amplitude e is unstable for ratios within about ¾ e of 1.
template <class Model>
std::pair<double, double> default_range(const Experiment<Model>& lab, const Start& start,
                                        Knob knob) {
  const Partition energy = lab.partition(lab.model().motion(lab.state_at(start)));
  const double amplitude = sqrt(2 * (energy.bounce + energy.swing) / lab.bounce_stiffness());
  const double spread = 1 + std::clamp(0.75 * amplitude / lab.rest_depth(), 0.01, 0.25);
  const Approach low = approach<Model>(lab.rig(), knob, 1 / spread);
  const Approach high = approach<Model>(lab.rig(), knob, spread);
  auto [from, to] = std::minmax({low.nearest.value, high.nearest.value});
  if (!low.obstacle.empty() && !high.obstacle.empty() &&
      (low.nearest.ratio - 1) * (high.nearest.ratio - 1) > 0) {
    throw NoAnswer("this knob cannot come near 2:1: " + low.obstacle + "; try another knob");
  }
  if (const Parameter<Rig>& row = parameter(knob); row.value.whole) {
    from = std::max(from - 1, row.valid.low);
    to = std::min(to + 1, row.valid.high);
  }
  return {from, to};
}

}  // namespace detail

/// \throws BadInput, or NoAnswer if the knob cannot come near 2:1 or every run fails.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, Knob knob,
                      const SearchOptions& options = {}) {
  const Parameter<Rig>& row = parameter(knob);
  if (options.from) detail::require("from", *options.from, row.unit, row.valid, row.value.whole);
  if (options.to) detail::require("to", *options.to, row.unit, row.valid, row.value.whole);
  detail::require("duration", options.duration, "s", above(0, 1e6));
  const bool nudged = detail::nudge(lab, start);
  const detail::Approach linear = detail::approach<Model>(lab.rig(), knob, 1);
  const auto [from, to] =
      options.from && options.to ? std::pair(0.0, 0.0) : detail::default_range(lab, start, knob);

  const auto exchange_at = [&](double value) {
    return exchange(Experiment<Model>(with(lab.rig(), knob, value)), start, options.duration);
  };
  Search found{hooke::find_resonance(exchange_at, {.from = options.from.value_or(from),
                                                   .to = options.to.value_or(to),
                                                   .tie = options.tie,
                                                   .whole = row.value.whole,
                                                   .progress = options.progress})};
  if (linear.obstacle.empty()) found.linear_knob = linear.nearest.value;
  if (nudged)
    found.warnings.push_back(
        {"nudged", "the start has no swing, so it was given a nudge of alpha = 0.5°"});
  return found;
}

}  // namespace hooke::phone
