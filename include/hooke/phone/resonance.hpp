#pragma once

/// \file
/// The real 2:1 resonance: where bounce and swing trade their energy best, from a given start.

#include <hooke/analysis/resonance.hpp>
#include <hooke/phone/exchange.hpp>
#include <hooke/phone/tuning.hpp>

namespace hooke::phone {

/// Where and how the phone's `find_resonance` looks.
struct SearchOptions {
  /// By default, the range is about as wide as the start's amplitude makes the resonance.
  std::optional<double> from{};
  std::optional<double> to{};
  double tie =
      0.01;  ///< An η, or with damping a transfer, this close to the peak's counts as equal.
  ExchangeOptions run{};
  int threads = 0;  ///< 0 for one a core
  Progress progress{};
};

/// Its warnings may also have the code `nudged`.
struct [[nodiscard]] Search : Resonance {
  std::optional<double> linear_knob{};  ///< What `tune` gives, if the knob reaches 2:1
};

namespace detail {

/// A bounce of relative amplitude e is unstable for ratios within about ¾ e of 1.
template <class Model>
std::pair<double, double> default_range(const Experiment<Model>& lab, const Start& start,
                                        const Parameter<Rig>& knob) {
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
  if (knob.value.whole) {
    from = std::max(from - 1, knob.valid.low);
    to = std::min(to + 1, knob.valid.high);
  }
  return {from, to};
}

}  // namespace detail

/// With damping, the search goes by the transfer and not by η.
/// \throws BadInput, or NoAnswer if the knob cannot come near 2:1 or every run fails.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, const Parameter<Rig>& knob,
                      const SearchOptions& options = {}) {
  if (options.from) detail::require("from", *options.from, knob.unit, knob.valid, knob.value.whole);
  if (options.to) detail::require("to", *options.to, knob.unit, knob.valid, knob.value.whole);
  detail::validate(options.run);
  schedule(lab, start,
           {.step = options.run.step,
            .integrator = options.run.integrator});  // refuses an unstable step
  const bool nudged = detail::nudge(lab, start);
  const detail::Approach linear = detail::approach<Model>(lab.rig(), knob, 1);
  const auto [from, to] =
      options.from && options.to ? std::pair(0.0, 0.0) : detail::default_range(lab, start, knob);

  if (options.from.has_value() != options.to.has_value() &&
      options.from.value_or(from) >= options.to.value_or(to)) {
    throw BadInput(options.from ? "to" : "from",
                   detail::text("the range that suits this start is ", from, " to ",
                                detail::with_unit(to, knob.unit),
                                "; to search outside it, give both from and to"));
  }

  const auto make = [&](double value) {
    return detail::exchange_run(Experiment<Model>(with(lab.rig(), knob, value)), start,
                                options.run);
  };
  Search found{hooke::find_resonance(make, {.from = options.from.value_or(from),
                                            .to = options.to.value_or(to),
                                            .tie = options.tie,
                                            .whole = knob.value.whole,
                                            .integrator = options.run.integrator,
                                            .threads = options.threads,
                                            .progress = options.progress,
                                            .by_transfer = lab.rig().damping != Damping::none})};
  if (linear.obstacle.empty()) found.linear_knob = linear.nearest.value;
  if (nudged)
    found.warnings.push_back(
        {"nudged", "the start has no swing, so it was given a nudge of alpha = 0.5°"});
  return found;
}

/// The same for one of the usual knobs.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, Knob knob,
                      const SearchOptions& options = {}) {
  return find_resonance(lab, start, parameter_of(knob), options);
}

}  // namespace hooke::phone
