#pragma once

/// \file
/// A stepper moves a model's state through time. It owns its scratch, so stepping never allocates.

#include <hooke/core/detail/model_checks.hpp>
#include <hooke/core/error.hpp>

namespace hooke {

/// `advance(y, h, count, t)` takes `count` steps of `h` seconds from the time `t`.
template <class S>
concept Stepper = requires(S& stepper, StateOf<S>& y, const ScalarOf<S>& h) {
  stepper.advance(y, h, Index{}, h);
};

namespace detail {

/// What a stepper that chooses its own steps is asked for.
struct StepControl {
  double accuracy = 0;
  double end = 0;      ///< s
  double first = 0;    ///< s, a step to try
  double longest = 0;  ///< s
  /// A stiff method's steps do not grow to pass over modes with a larger share of the energy.
  double faint_energy = HUGE_VAL;
};

/// The time a number of steps after `start`.
template <class T>
T time_after(const T& start, const T& h, Index steps) {
  return start + T(static_cast<Real<T>>(steps)) * h;
}

/// What a stepper's `advance` takes for the time when it is left out.
template <class Model>
ScalarOf<Model> no_time() {
  static_assert(!needs_time<Model>, "this model needs the time: advance(y, h, count, t)");
  return 0;
}

/// Sizes a stepper's scratch states: `size()` of a model whose state has no fixed size.
template <class Model>
StateOf<Model> zero_state(const Model& model) {
  warn_of_unused_members<Model>();
  if constexpr (StateOf<Model>::SizeAtCompileTime == Eigen::Dynamic) {
    static_assert(requires { model.size(); }, "a model whose State has no fixed size needs size()");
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
