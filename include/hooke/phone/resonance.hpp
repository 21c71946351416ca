#pragma once

/// \file
/// The real 2:1 resonance: where bounce and swing trade their energy best, from a given start.

#include <hooke/analysis/resonance.hpp>
#include <hooke/phone/exchange.hpp>
#include <hooke/phone/tuning.hpp>
#include <hooke/phone/warnings.hpp>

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
  /// Whether an elastic search may scan on the light model, and only confirm on the elastic one
  bool light_scan = true;
};

/// Its warnings may also have the code `nudged`.
struct [[nodiscard]] Search : Resonance {
  std::optional<double> linear_knob{};  ///< What `tune` gives, if the knob reaches 2:1
  /// The scan is the light model's. The peak, the best and the plateau's edges are the elastic
  /// one's.
  bool light_scan = false;
  Start start{};  ///< That of the runs: the one given, with the nudge if it needed one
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

template <class Model>
Search search_on(const Experiment<Model>& lab, Start start, const Parameter<Rig>& knob,
                 const SearchOptions& options) {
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
    auto run = exchange_run(Experiment<Model>(with(lab.rig(), knob, value)), start, options.run);
    if (!options.run.accuracy) run.schedule.check = PathCheck::none;
    return run;
  };
  Search found{hooke::find_resonance(make, {.from = options.from.value_or(from),
                                            .to = options.to.value_or(to),
                                            .tie = options.tie,
                                            .whole = knob.value.whole,
                                            .integrator = integrator_for<Model>(options.run),
                                            .threads = options.threads,
                                            .progress = options.progress,
                                            .by_transfer = lab.rig().damping != Damping::none})};
  found.start = start;
  if (linear.obstacle.empty()) found.linear_knob = linear.nearest.value;
  if (nudged)
    found.warnings.push_back(
        {"nudged", "the start has no swing, so it was given a nudge of alpha = 0.5°"});
  return found;
}

/// Repeats the runs that the answer rests on. Returns false if any disagrees: by a tenth of the tie
/// in what the search ranks by, or by 1% in the time of the best.
template <class Model>
bool confirm(Search& found, const Experiment<Model>& lab, Start start, const Parameter<Rig>& knob,
             const SearchOptions& options) {
  nudge(lab, start);
  const auto measure = lab.rig().damping == Damping::none ? &Exchange::eta : &Exchange::transfer;
  for (Trial& trial : found.scan) {
    const double value = trial.knob;
    if (value != found.peak.knob && value != found.best.knob && value != found.plateau[0] &&
        value != found.plateau[1])
      continue;
    const Exchange light = std::exchange(
        trial.exchange,
        exchange(Experiment<Model>(with(lab.rig(), knob, value)), start, options.run));
    if (abs(light.*measure - trial.exchange.*measure) > options.tie / 10 ||
        trial.exchange.cut_short)
      return false;
    if (value == found.best.knob && abs(light.time - trial.exchange.time) > 0.01 * light.time)
      return false;
    if (value == found.peak.knob) found.peak = trial;
    if (value == found.best.knob) found.best = trial;
  }
  return found.peak.exchange.*measure >= found.best.exchange.*measure;
}

/// The search on the light model, if that holds and the elastic model agrees with it.
template <class Model, class Light = LightModel>
std::optional<Search> search_on_light_model(const Experiment<Model>& lab, const Start& start,
                                            const Parameter<Rig>& knob,
                                            const SearchOptions& options) {
  // The light model's cord does not stretch.
  if (lab.rig().cord_length > 0 || knob.key == "cord_length" || knob.key == "segments")
    return std::nullopt;
  SearchOptions cheaply = options;
  cheaply.run = {.duration = options.run.duration,
                 .tolerance = options.run.tolerance,
                 .accuracy = options.run.accuracy};
  if (options.progress) cheaply.progress = [&](double /*fraction*/) { return options.progress(0); };
  try {
    const Experiment<Light> light(lab.rig());
    if (!light_model_fault(light,
                           farthest_stretch(light, light.model().energy(light.state_at(start))))
             .empty())
      return std::nullopt;
    Search found = search_on(light, start, knob, cheaply);
    if (found.cancelled) return found;
    const bool plain = std::ranges::all_of(
        found.warnings, [](const Warning& warning) { return warning.code == "nudged"; });
    if (!plain || !confirm(found, lab, start, knob, options)) return std::nullopt;
    found.light_scan = true;
    const Approach linear = approach<Model>(
        found.linear_knob ? with(lab.rig(), knob, *found.linear_knob) : lab.rig(), knob, 1);
    found.linear_knob =
        linear.obstacle.empty() ? std::optional(linear.nearest.value) : std::nullopt;
    if (options.progress) options.progress(1);
    return found;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // If the trouble is the elastic model's too, its own search says so.
  }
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
  if constexpr (detail::Segmented<Model>) {
    if (auto found = options.light_scan ? detail::search_on_light_model(lab, start, knob, options)
                                        : std::nullopt)
      return std::move(*found);
  }
  return detail::search_on(lab, start, knob, options);
}

/// The same for one of the usual knobs.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, Knob knob,
                      const SearchOptions& options = {}) {
  return find_resonance(lab, start, parameter_of(knob), options);
}

}  // namespace hooke::phone
