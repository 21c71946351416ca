#pragma once

/// \file
/// A stepper moves a model's state through time. It owns its scratch, so stepping never allocates.

#include <hooke/core/detail/missing.hpp>
#include <hooke/core/error.hpp>

namespace hooke {

/// `advance(y, h, count)` takes `count` steps of `h` seconds.
template <class S>
concept Stepper = requires(S& stepper, StateOf<S>& y, const ScalarOf<S>& h, Index count) {
  stepper.model();
  stepper.advance(y, h, count);
};

namespace detail {

/// Sizes a stepper's scratch states: `size()` of a model whose state has no fixed size.
template <class Model>
StateOf<Model> zero_state(const Model& model) {
  if constexpr (StateOf<Model>::SizeAtCompileTime == Eigen::Dynamic) {
    static_assert(requires { model.size(); }, "a model whose State has no fixed size needs size()");
    return StateOf<Model>::Zero(model.size());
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

template <class State>
void require_size(const State& y, const State& scratch) {
  if (y.size() == scratch.size()) return;
  throw BadInput(
      "state", text("the state has ", y.size(), " numbers, but the model's has ", scratch.size()));
}

}  // namespace detail
}  // namespace hooke
