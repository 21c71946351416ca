#pragma once

#include <hooke/phone/detail/exchange_run.hpp>
#include <hooke/phone/detail/tuning-inl.hpp>
#include <hooke/phone/detail/warnings-inl.hpp>
#include <hooke/phone/resonance.hpp>

namespace hooke::phone {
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

/// A search has no use for the error of a path, unless it is given an accuracy.
template <class Model>
auto search_run(Experiment<Model> lab, const Start& start, RunOptions options) {
  if (!options.accuracy) options.check = PathCheck::none;
  return exchange_run(std::move(lab), start, options);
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
    return search_run(Experiment<Model>(with(lab.rig(), knob, value)), start, options.run);
  };
  Search found{hooke::find_resonance(make, {.from = options.from.value_or(from),
                                            .to = options.to.value_or(to),
                                            .tie = options.tie,
                                            .whole = knob.value.whole,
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
  if (knob.key == "segments") return std::nullopt;
  SearchOptions cheaply = options;
  cheaply.run.step.reset();
  cheaply.run.integrator.reset();
  if (options.progress) cheaply.progress = [&](double /*fraction*/) { return options.progress(0); };
  try {
    const Experiment<Light> light(lab.rig());
    if (!light_model_fault(light,
                           farthest_stretch(light, light.model().energy(light.state_at(start))))
             .empty())
      return std::nullopt;
    Search found = search_on(light, start, knob, cheaply);
    const bool plain = std::ranges::all_of(
        found.warnings, [](const Warning& warning) { return warning.code == "nudged"; });
    if (!plain || !confirm(found, lab, start, knob, options)) return std::nullopt;
    found.light_scan = true;
    const Approach linear = approach<Model>(
        found.linear_knob ? with(lab.rig(), knob, *found.linear_knob) : lab.rig(), knob, 1);
    found.linear_knob =
        linear.obstacle.empty() ? std::optional(linear.nearest.value) : std::nullopt;
    report_progress(options.progress, 1);
    return found;
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // If the trouble is the elastic model's too, its own search says so.
  }
}

}  // namespace detail

template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, const Parameter<Rig>& knob,
                      const SearchOptions& options) {
  if (options.from) detail::require("from", *options.from, knob.unit, knob.valid, knob.value.whole);
  if (options.to) detail::require("to", *options.to, knob.unit, knob.valid, knob.value.whole);
  detail::validate(options.run);
  schedule(lab, start,
           {.step = options.run.step,
            .integrator =
                exchange_integrator(ModelKind::elastic, options.run)});  // refuses an unstable step
  if constexpr (detail::Segmented<Model>) {
    if (auto found = options.light_scan ? detail::search_on_light_model(lab, start, knob, options)
                                        : std::nullopt)
      return std::move(*found);
  }
  return detail::search_on(lab, start, knob, options);
}

template <class Model>
Exchange exchange(const Experiment<Model>& lab, const Start& start, const RunOptions& options) {
  detail::validate(options);
  auto run = detail::search_run(lab, start, options);
  simulate(run.model, run.start, run.options, std::ref(run.observer));
  return run.observer.result();
}

}  // namespace hooke::phone
