#pragma once

/// \file
/// A run of the phone, from a start to a stream of samples.

#include <hooke/analysis/run.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/sample.hpp>
#include <hooke/phone/shaken_model.hpp>

namespace hooke::phone {

/// The step and the sampling with which a run from this start begins.
/// \throws BadInput, also if the options force a step that is unstable.
template <class Model>
Schedule schedule(const Experiment<Model>& lab, const Start& start,
                  const RunOptions& options = {}) {
  const Pace pace =
      detail::with_drive(detail::pace(lab, lab.state_at(start)), lab.rig().drive_amplitude,
                         2 * pi * lab.rig().drive_frequency);
  return hooke::schedule(pace, options);
}

namespace detail {

/// A run whose observer gets states, and not samples.
template <class Model, class Observer, class... Watch>
RunResult run_states(const Experiment<Model>& lab, const Start& start, const RunOptions& options,
                     Observer observer, const Watch&... watch) {
  require_still_hook(lab.rig(), "this run");
  Simulation run(AnyStepper(lab.model(), options.integrator), lab.state_at(start),
                 schedule(lab, start, options));
  return run_to_end(run, observer, watch...);
}

/// The observer of a shaken run. It has one type for every model, so the run is compiled once.
template <class Shaken>
using Listener = std::function<bool(double time, const StateOf<Shaken>& y)>;

template <class Shaken>
RunResult run_listened(const Shaken& model, const Start& start, const RunOptions& options,
                       Listener<Shaken> observer, const Listener<Shaken>& watch) {
  const StateOf<Shaken> first = model.state_at(start);
  Simulation run(AnyStepper(model, options.integrator), first,
                 hooke::schedule(model.pace(first), options));
  return run_to_end(run, observer, watch);
}

template <class Model, class Observer>
RunResult run_shaken(const Experiment<Model>& lab, const Start& start, const RunOptions& options,
                     Observer& observer) {
  const ShakenModel shaken(lab);
  ShakenSampler sampler(lab, shaken);
  const auto observe = [&](double time, const Vector<double>& y) {
    const Sample sample = sampler(time, y);
    if constexpr (std::is_void_v<std::invoke_result_t<Observer&, const Sample&>>) {
      observer(sample);
      return true;
    } else {
      return static_cast<bool>(observer(sample));
    }
  };
  return run_listened(shaken, start, options, observe, [&](double time, const Vector<double>& y) {
    sampler.follow(time, y);
    return true;
  });
}

}  // namespace detail

/// Calls `observer(sample)` from t = 0 to the duration; it may return false to stop.
/// \throws BadInput, or RunError.
template <class Model, std::invocable<const Sample&> Observer>
RunResult simulate(const Experiment<Model>& lab, const Start& start, const RunOptions& options,
                   Observer observer) {
  if (lab.rig().drive_amplitude > 0) return detail::run_shaken(lab, start, options, observer);
  Sampler sampler(lab);
  return detail::run_states(
      lab, start, options,
      [&](double time, const StateOf<Model>& y) { return observer(sampler(time, y)); },
      [&](double time, const StateOf<Model>& y) { sampler.follow(time, y); });
}

}  // namespace hooke::phone
