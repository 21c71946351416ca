#pragma once

/// \file
/// Events: the times at which a function of the state crosses zero.

#include <hooke/integrate/simulate.hpp>
#include <hooke/solve/bisection.hpp>

namespace hooke {

/// Which crossings of zero count.
enum class Crossing : unsigned char { either, rising, falling };

/// `function(time, state)` is watched at every step. Each crossing is located to the accuracy of
/// the method, and `observer(time, state)` is called with it, in order with the samples. It may
/// return false to end the run there. A start that is exactly at zero is not a crossing.
template <class Function, class Observer>
struct Event {
  Function function;
  Observer observer;
  Crossing crossing = Crossing::either;
};

/// \cond
template <class Function, class Observer>
Event(Function, Observer) -> Event<Function, Observer>;
template <class Function, class Observer>
Event(Function, Observer, Crossing) -> Event<Function, Observer>;
/// \endcond

namespace detail {

/// Searches each step of a `Simulation` for crossings.
template <class Function, class Observer>
struct EventWatch {
  static constexpr bool watches_each_step = true;

  Event<Function, Observer>* event;
  mutable std::optional<Evaluation> last{};
  mutable double side = 0;  // the last value that was not 0

  void operator()(double /*time*/, const auto& /*y*/) const {}

  /// `state_at(t)` is the state at any time in the step. Returns when to stop, if at all.
  template <class StateAt>
  std::optional<double> between(double from, double to, const StateAt& state_at) const {
    const auto value = [&](double time) -> double {
      const double found = event->function(time, state_at(time));
      if (std::isnan(found))
        throw NoAnswer(text("at t = ", time, " s the event's function is not a number"));
      return found;
    };
    if (!last) side = (last = {from, value(from)})->value;
    const Evaluation before = *std::exchange(last, Evaluation{to, value(to)});
    if (last->value == 0) return std::nullopt;
    const double was = std::exchange(side, last->value);
    if (was == 0 || (was < 0) == (side < 0)) return std::nullopt;
    if (event->crossing == (side < 0 ? Crossing::rising : Crossing::falling)) return std::nullopt;
    const double time = bisect(value, before, *last).x;
    return wants_more(event->observer, time, state_at(time)) ? std::nullopt : std::optional(time);
  }
};

}  // namespace detail

/// A run that also watches for an event. \throws BadInput, NoAnswer or RunError
template <Stepper Method, std::invocable<double, const StateOf<Method>&> Observer, class Function,
          class Listener>
RunResult simulate(Method stepper, const StateOf<Method>& start, const Schedule& schedule,
                   Observer observer, Event<Function, Listener> event) {
  Simulation<Method> run(std::move(stepper), start, schedule);
  return detail::run_to_end(run, observer, detail::EventWatch<Function, Listener>{&event});
}

}  // namespace hooke
