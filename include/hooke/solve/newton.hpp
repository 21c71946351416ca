#pragma once

/// \file
/// Newton's method for a minimum: (H + σ M) δ = −g, then a line search along δ.
///
/// The shift σ is a trace where H is positive definite. There it only keeps the step out of flat
/// directions (zero modes), in which the gradient is rounding noise. Where H curves down, σ grows
/// until the step goes downhill. Every test compares like with like, so no unit is assumed.

#include <concepts>
#include <hooke/core/dual.hpp>
#include <hooke/core/error.hpp>
#include <hooke/solve/detail/band_cholesky.hpp>
#include <limits>
#include <numeric>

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
  /// The last step is at most this share of the one before it, or is rounding noise.
  double tolerance = 1e-10;
  int max_iterations = 200;
};

/// What `newton` found.
template <class Point>
struct [[nodiscard]] NewtonResult {
  Status status = Status::converged;
  Point point;  ///< On failure, the lowest point reached.
  int iterations = 0;
};

namespace detail {

// These two stand in for Eigen's expressions, which every user of a model would wait for.
HOOKE_NOINLINE inline double inner(const Vector<double>& x, const Vector<double>& y) {
  return std::inner_product(x.data(), x.data() + x.size(), y.data(), 0.0);
}
HOOKE_NOINLINE inline Vector<double> times(double factor, const Vector<double>& x) {
  Vector<double> product(x.size());
  for (Index i = 0; i < x.size(); ++i) product[i] = factor * x[i];
  return product;
}

/// x += factor × y.
HOOKE_NOINLINE inline void add_times(Vector<double>& x, double factor, const Vector<double>& y) {
  for (Index i = 0; i < x.size(); ++i) x[i] += factor * y[i];
}

/// xᵀ A x.
HOOKE_NOINLINE inline double quadratic_form(const BandMatrix& a, const Vector<double>& x) {
  double sum = 0;
  a.for_each_index([&](Index i, Index j) { sum += (i == j ? 1 : 2) * a(i, j) * x[i] * x[j]; });
  return sum;
}

/// Along a zero mode, the small shift turns rounding into a visible step. This filters that out,
/// unless the function really does fall that way.
inline void drop_zero_modes(Vector<double>& step, const Vector<double>& gradient,
                            const BandCholesky& factors, const BandMatrix& metric, double shift,
                            double noise) {
  Vector<double> filtered = step;
  for (int pass = 0; pass < 4; ++pass) {
    const Vector<double> flat = times(shift, factors.solve(metric * filtered));
    if (quadratic_form(metric, flat) <= 1e-24 * quadratic_form(metric, filtered)) break;
    for (Index i = 0; i < flat.size(); ++i) filtered[i] -= flat[i];
  }
  if (inner(gradient, filtered) <= noise + (1 - 1e-6) * inner(gradient, step)) step.swap(filtered);
}

/// Whether the curvature along a step is the same part of the way along. Then the step is exact,
/// whatever rounding makes of the function's values.
template <class Problem, class Point>
bool is_parabola(const Problem& problem, const Point& x, const Vector<double>& step,
                 double curvature) {
  const BandMatrix on_the_way = problem.hessian(problem.moved(x, times(0.4, step)));
  return abs(quadratic_form(on_the_way, step) - curvature) <= 1e-6 * curvature;
}

}  // namespace detail

/// Goes downhill from `x` to a point with no slope.
template <class Point, Minimisable<Point> Problem>
NewtonResult<Point> newton(const Problem& problem, Point x, const NewtonOptions& options = {}) {
  constexpr double epsilon = std::numeric_limits<double>::epsilon();
  double value = problem.value(x);
  double gain = std::numeric_limits<double>::infinity();  // twice the fall that a step promises
  double size = 0;                                        // of the step, in the metric
  double travelled = 0;
  double first_gain = 0;
  bool was_exact = false;
  // Where a minimum has no curvature, as that of x⁴, the steps shrink but never collapse.
  const auto out_of_steps = [&](int iterations) {
    const bool settled =
        size <= options.tolerance * travelled && gain <= square(options.tolerance) * first_gain;
    return NewtonResult<Point>{settled ? Status::converged : Status::no_convergence, x, iterations};
  };
  for (int iteration = 1; iteration <= options.max_iterations; ++iteration) {
    const Vector<double> gradient = problem.gradient(x);
    const BandMatrix hessian = problem.hessian(x);
    const BandMatrix& metric = problem.metric(x);
    if (!(std::isfinite(value) && detail::all_finite(gradient) && hessian.is_finite())) {
      return {Status::not_finite, x, iteration};
    }
    const double trace = 1e-13 * detail::eigenvalue_scale(hessian, metric);
    double shift = trace;
    const auto factors = detail::shifted_cholesky(hessian, metric, shift);
    if (!factors) return {Status::not_definite, x, iteration};

    const double noise = 64 * epsilon * abs(value);
    Vector<double> step = detail::times(-1, factors->solve(gradient));
    if (shift == trace) detail::drop_zero_modes(step, gradient, *factors, metric, shift, noise);
    const double last_gain = std::exchange(gain, -detail::inner(gradient, step));
    const double last_size = std::exchange(size, sqrt(detail::quadratic_form(metric, step)));
    if (!std::isfinite(gain + size)) return {Status::no_convergence, x, iteration};
    const double curvature = detail::quadratic_form(hessian, step);
    const bool curved = curvature > gain / 2;  // The function, and not the shift, ends the step.
    if (gain <= 0 || (curved && size <= options.tolerance * last_size) ||
        (gain <= 1e-24 * abs(value) && curvature != 0)) {
      return {Status::converged, problem.moved(x, step), iteration};
    }
    const bool stalled = gain > last_gain / 4;
    if (stalled && (was_exact || (!curved && gain <= noise && curvature != 0)))
      return {Status::converged, x, iteration};
    if (iteration == 1) first_gain = gain;

    // Halve the step until it delivers a share of the gain that it promised (Armijo's rule).
    double length = 1;
    double trial = problem.value(problem.moved(x, step));
    const auto delivers = [&] { return trial <= value - 1e-4 * length * gain + noise; };
    was_exact = (stalled || !delivers()) && curved && std::isfinite(trial) &&
                detail::is_parabola(problem, x, step, curvature);
    while (!was_exact && !delivers()) {
      length /= 2;
      if (length < 1e-100) return out_of_steps(iteration);
      trial = problem.value(problem.moved(x, step = detail::times(0.5, step)));
    }
    // A straight slope gives no length for the step, so it grows for as long as that pays.
    while (curvature == 0 && length >= 1 && length < 1e100) {
      const double farther = problem.value(problem.moved(x, detail::times(2, step)));
      if (!(farther <= trial)) break;
      trial = farther;
      step = detail::times(2, step);
      length *= 2;
    }
    if (length >= 1e100) return {Status::no_convergence, x, iteration};
    x = problem.moved(x, step);
    value = trial;
    travelled += (size *= length);
  }
  return out_of_steps(options.max_iterations);
}

namespace detail {

/// A function of a vector, with its derivatives by dual numbers.
template <class Function, int Size>
struct FunctionProblem {
  using Point = Vector<double, Size>;
  const Function* function;
  BandMatrix weights{0, 0};

  /// With its slopes along coordinates `i` and `j`; −1 is neither.
  [[nodiscard]] Dual<Dual<>> at(const Point& x, Index i, Index j) const {
    Vector<Dual<Dual<>>, Size> seeded = x.template cast<Dual<Dual<>>>();
    if (i >= 0) seeded[i].slope[0] = 1;
    if (j >= 0) seeded[j].value.slope[0] = 1;
    return (*function)(std::as_const(seeded));
  }

  [[nodiscard]] double value(const Point& x) const { return at(x, -1, -1).value.value; }
  [[nodiscard]] Vector<double> gradient(const Point& x) const {
    Vector<double> slopes(x.size());
    for (Index i = 0; i < x.size(); ++i) slopes[i] = at(x, i, -1).slope[0].value;
    return slopes;
  }
  [[nodiscard]] BandMatrix hessian(const Point& x) const {
    BandMatrix matrix(x.size(), x.size());
    matrix.for_each_index([&](Index i, Index j) { matrix(i, j) = at(x, i, j).slope[0].slope[0]; });
    return matrix;
  }
  [[nodiscard]] const BandMatrix& metric(const Point& /*x*/) const { return weights; }
  static Point moved(const Point& x, const Vector<double>& move) { return x + move; }
};

}  // namespace detail

/// Minimises `function(x)`, which takes an Eigen vector of dual numbers as `const auto&`.
template <class Function, class Derived>
  requires(!Minimisable<Function, Derived> &&
           !requires(const Function& f, Derived x) { f.value(x); })
auto newton(const Function& function, const Eigen::MatrixBase<Derived>& guess,
            const NewtonOptions& options = {}) {
  using Problem = detail::FunctionProblem<Function, Derived::SizeAtCompileTime>;
  const typename Problem::Point x = guess;
  Problem problem{&function, BandMatrix(x.size(), 0)};
  // Each coordinate is weighed by its curvature at the guess, so that their units need not agree.
  for (Index i = 0; i < x.size(); ++i) {
    const double curvature = abs(problem.at(x, i, i).slope[0].slope[0]);
    problem.weights(i, i) = curvature > 0 ? curvature : 1;
  }
  return newton(problem, x, options);
}

/// Minimises a function of one number, which it takes as `const auto&`.
template <class Function>
  requires(!Minimisable<Function, double>)
NewtonResult<double> newton(const Function& function, double guess,
                            const NewtonOptions& options = {}) {
  const auto found =
      newton([&](const auto& x) { return function(x[0]); }, Vector<double, 1>(guess), options);
  return {found.status, found.point[0], found.iterations};
}

}  // namespace hooke
