#pragma once

/// \file
/// A run of the phone, from a start to a stream of samples.

#include <hooke/analysis/run.hpp>
#include <hooke/phone/detail/pace.hpp>
#include <hooke/phone/sample.hpp>

namespace hooke::phone {

/// The step and the sampling with which a run from this start begins.
/// \throws BadInput, also if the options force a step that is unstable.
template <class Model>
Schedule schedule(const Experiment<Model>& lab, const Start& start,
                  const RunOptions& options = {}) {
  return hooke::schedule(detail::pace(lab, lab.state_at(start)), options);
}

namespace detail {

/// A run that tells its observer of states, not samples.
template <class Model, class Observer, class... Watch>
RunResult run_states(const Experiment<Model>& lab, const Start& start, const RunOptions& options,
                     Observer observer, const Watch&... watch) {
  Simulation run(AnyStepper(lab.model(), options.integrator), lab.state_at(start),
                 schedule(lab, start, options));
  return run_to_end(run, observer, watch...);
}

}  // namespace detail

/// Calls `observer(sample)` from t = 0 to the duration; it may return false to stop.
/// \throws BadInput, or RunError.
template <class Model, std::invocable<const Sample&> Observer>
RunResult simulate(const Experiment<Model>& lab, const Start& start, const RunOptions& options,
                   Observer observer) {
  Sampler sampler(lab);
  return detail::run_states(
      lab, start, options,
      [&](double time, const StateOf<Model>& y) { return observer(sampler(time, y)); },
      [&](double time, const StateOf<Model>& y) { sampler.follow(time, y); });
}

}  // namespace hooke::phone
