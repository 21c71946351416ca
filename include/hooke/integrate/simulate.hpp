#pragma once

/// \file
/// A whole run, told to an observer sample by sample. Nothing is stored.

#include <hooke/integrate/simulation.hpp>
#include <type_traits>

namespace hooke {
namespace detail {

/// Calls an observer, which may return false to stop, or nothing.
template <class Observer, class... Arguments>
bool wants_more(Observer& observer, const Arguments&... arguments) {
  if constexpr (std::is_void_v<decltype(observer(arguments...))>) {
    observer(arguments...);
    return true;
  } else {
    return observer(arguments...);
  }
}

template <class Method, class Observer, class... Watch>
RunResult run_to_end(Simulation<Method>& run, Observer& observer, const Watch&... watch) {
  for (bool more = !run.result().failed(); more; more = run.advance(watch...)) {
    if (!wants_more(observer, run.time(), run.state())) break;
  }
  RunResult result = run.result();
  if (result.failed()) throw RunError(result);
  if (result.outcome == Outcome::running) result.outcome = Outcome::stopped;
  return result;
}

}  // namespace detail

/// Calls `observer(time, state)` at the start and at each sample; it may return false to stop.
/// \throws BadInput, or RunError. `Simulation` is the form that reports failure by a status.
template <Stepper Method, std::invocable<double, const StateOf<Method>&> Observer>
RunResult simulate(Method stepper, const StateOf<Method>& start, const Schedule& schedule,
                   Observer observer) {
  Simulation<Method> run(std::move(stepper), start, schedule);
  return detail::run_to_end(run, observer);
}

}  // namespace hooke
