#pragma once

/// \file
/// A model from its equations: a struct that has them, or a plain callable of state and time.

#include <hooke/analysis/modes.hpp>
#include <hooke/integrate/simulate.hpp>

namespace hooke {
namespace detail {

template <class Function, class State>
concept WritesRates = std::invocable<const Function&, const State&, State&, typename State::Scalar>;

template <class Function, class State>
concept ReturnsRates = std::invocable<const Function&, typename State::Scalar, const State&>;

template <class Function, class Y>
struct Equations {
  using State = Y;
  Function function;
  Index numbers;

  [[nodiscard]] Index size() const { return numbers; }

  void derivative(const State& y, State& dy, typename State::Scalar time) const {
    if constexpr (WritesRates<Function, State>) {
      function(y, dy, time);
    } else {
      dy = function(time, y);
    }
    if (dy.size() == y.size()) return;
    throw BadInput("state", text("the equations give ", dy.size(), " rates for a state of ",
                                 y.size(), " numbers"));
  }
};

}  // namespace detail

/// The model dy/dt = f(t, y), with states like `example`. The callable either returns the rates, as
/// `f(t, y)`, or writes them, as `f(y, dy, t)` does in Boost.odeint. It has no energy to audit.
template <class Function, class Derived>
auto from_equations(Function function, const Eigen::MatrixBase<Derived>& example) {
  using State = typename Derived::PlainObject;
  static_assert(detail::WritesRates<Function, State> || detail::ReturnsRates<Function, State>,
                "the equations must be f(t, y), which returns the rates, or f(y, dy, t)");
  return detail::Equations<Function, State>{std::move(function), example.size()};
}

/// Runs dy/dt = f(t, y), given as `from_equations` takes it.
template <class Function, class Derived, class Observer, class... Events>
  requires(!detail::Has<Function>::state)
RunResult simulate(Function function, const Eigen::MatrixBase<Derived>& start,
                   const RunOptions& options, Observer observer, Events... events) {
  return simulate(from_equations(std::move(function), start), start.eval(), options,
                  std::move(observer), std::move(events)...);
}

}  // namespace hooke
