#pragma once

/// \file
/// Checks a hand-written gradient against dual numbers through the potential.

#include <hooke/core/detail/model_checks.hpp>

namespace hooke {

/// How far a model's gradient is from the slope of its potential.
struct [[nodiscard]] GradientCheck {
  double error = 0;      ///< The largest difference over the largest slope; infinite for a NaN
  Index coordinate = 0;  ///< Where it is
};

/// A right gradient gives an error near 1e-15. Choose a state far from equilibrium, where the
/// gradient is not itself rounding noise.
template <Conservative Model>
GradientCheck check_gradient(const Model& model, const StateOf<Model>& y) {
  detail::require_state(model, y);
  const Vector<double> analytic = model.gradient(y);
  GradientCheck worst;
  double largest = std::numeric_limits<double>::min();
  Vector<Dual<>> move = Vector<Dual<>>::Zero(model.coordinates());
  for (Index i = 0; i < move.size(); ++i) {
    move[i] = Dual<>::variable(0);
    const double exact = model.potential(model.displaced(y, move)).slope[0];
    move[i] = 0;
    const double difference = abs(analytic[i] - exact);
    if (std::isnan(difference)) return {std::numeric_limits<double>::infinity(), i};
    if (difference > worst.error) worst = {difference, i};
    largest = std::max(largest, abs(exact));
  }
  return {worst.error / largest, worst.coordinate};
}

/// \cond
template <class Model, class State>
  requires(!Conservative<Model>)
GradientCheck check_gradient(const Model& /*model*/, const State& /*y*/) {
  static_assert(detail::name_missing<Model, detail::Need::conservative>());
  return {};
}
/// \endcond

}  // namespace hooke
