#pragma once

/// \file
/// A stepper moves a model's state through time. It owns its scratch, so stepping never allocates.

#include <hooke/core/detail/missing.hpp>
#include <hooke/core/error.hpp>

namespace hooke {

namespace detail {

template <class S>
concept TakesTime = requires(S& stepper, StateOf<S>& y, const ScalarOf<S>& h) {
  stepper.advance(y, h, Index{}, h);
};

}  // namespace detail

/// `advance(y, h, count, t)` takes `count` steps of `h` seconds from the time `t`. If the model is
/// not `TimeDependent`, the time may be left out.
template <class S>
concept Stepper =
    requires(S& stepper) { stepper.model(); } &&
    (detail::TakesTime<S> ||
     requires(S& stepper, StateOf<S>& y, const ScalarOf<S>& h) { stepper.advance(y, h, Index{}); });

namespace detail {

template <Stepper Method>
void advance(Method& stepper, StateOf<Method>& y, const ScalarOf<Method>& h, Index count,
             [[maybe_unused]] const ScalarOf<Method>& time) {
  if constexpr (TakesTime<Method>) {
    stepper.advance(y, h, count, time);
  } else {
    stepper.advance(y, h, count);
  }
}

/// The time a number of steps after `start`.
template <class T>
T time_after(const T& start, const T& h, Index steps) {
  return start + T(static_cast<Real<T>>(steps)) * h;
}

/// What a stepper's `advance` takes for the time when it is left out.
template <class Model>
ScalarOf<Model> no_time() {
  static_assert(!TimeDependent<Model>, "this model needs the time: advance(y, h, count, t)");
  return 0;
}

/// Sizes a stepper's scratch states: `size()` of a model whose state has no fixed size.
template <class Model>
StateOf<Model> zero_state(const Model& model) {
  warn_of_near_misses<Model>();
  if constexpr (StateOf<Model>::SizeAtCompileTime == Eigen::Dynamic) {
    static_assert(Sized<Model>, "a model whose State has no fixed size needs size()");
    return StateOf<Model>::Zero(static_cast<Index>(model.size()));
  } else {
    return StateOf<Model>::Zero();
  }
}

template <class State>
bool is_finite(const State& y) {
  if constexpr (is_small<State>) {
    typename State::Scalar sum = 0;
    for (Index i = 0; i < y.size(); ++i) sum += y.coeff(i);
    return std::isfinite(sum);
  } else {
    return std::isfinite(y.sum());
  }
}

}  // namespace detail
}  // namespace hooke
