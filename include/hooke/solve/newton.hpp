#pragma once

/// \file
/// Newton's method for a minimum: (H + σ M) δ = −g, then a line search along δ.
///
/// The shift σ is a trace where H is positive definite. There it only keeps the step out of flat
/// directions (zero modes), in which the gradient is rounding noise. Where H curves down, σ grows
/// until the step goes downhill.

#include <concepts>
#include <hooke/solve/detail/band_cholesky.hpp>
#include <hooke/solve/status.hpp>
#include <limits>

namespace hooke {

/// A function on a manifold of points, with derivatives along the coordinates of `moved`.
template <class Problem, class Point>
concept Minimisable = requires(const Problem& problem, const Point& x, const Vector<double>& move) {
  { problem.value(x) } -> std::convertible_to<double>;
  { problem.gradient(x) } -> std::convertible_to<Vector<double>>;
  { problem.hessian(x) } -> std::convertible_to<BandMatrix>;
  { problem.metric(x) } -> std::convertible_to<BandMatrix>;
  { problem.moved(x, move) } -> std::convertible_to<Point>;
};

/// When `newton` stops.
struct NewtonOptions {
  double tolerance = 1e-10;  ///< The last step, in every coordinate, is smaller than this.
  int max_iterations = 200;
};

/// What `newton` found.
template <class Point>
struct [[nodiscard]] NewtonResult {
  Status status = Status::converged;
  Point point;  ///< On failure, the lowest point reached.
  int iterations = 0;
};

/// Goes downhill from `x` to a point with no slope.
template <class Point, Minimisable<Point> Problem>
NewtonResult<Point> newton(const Problem& problem, Point x, const NewtonOptions& options = {}) {
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  double value = problem.value(x);
  double last_gain = std::numeric_limits<double>::infinity();
  for (int iteration = 1; iteration <= options.max_iterations; ++iteration) {
    const Vector<double> gradient = problem.gradient(x);
    const BandMatrix hessian = problem.hessian(x);
    const BandMatrix metric = problem.metric(x);
    if (!(std::isfinite(value) && gradient.allFinite() && hessian.is_finite())) {
      return {Status::not_finite, x, iteration};
    }
    double shift = 1e-13 * detail::eigenvalue_scale(hessian, metric);
    const auto factors = detail::shifted_cholesky(hessian, metric, shift);
    if (!factors) return {Status::not_definite, x, iteration};

    Vector<double> step = factors->solve(-gradient);
    if (step.template lpNorm<Eigen::Infinity>() <= options.tolerance) {
      return {Status::converged, problem.moved(x, step), iteration};
    }
    const double gain = -gradient.dot(step);
    const double noise = 64 * epsilon * std::abs(value);
    if (gain <= noise && gain > last_gain / 4) return {Status::converged, x, iteration};
    last_gain = gain;

    // Halve the step until it delivers a share of the gain that it promised (Armijo's rule).
    for (double length = 1;; length /= 2, step /= 2) {
      if (length < 1e-30) return {Status::no_convergence, x, iteration};
      const Point trial = problem.moved(x, step);
      const double trial_value = problem.value(trial);
      if (trial_value <= value - 1e-4 * length * gain + noise) {
        x = trial;
        value = trial_value;
        break;
      }
    }
  }
  return {Status::no_convergence, x, options.max_iterations};
}

}  // namespace hooke
