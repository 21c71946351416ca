#pragma once

/// \file
/// The least |r(x)|² inside a box, by Levenberg and Marquardt: (JᵀJ + λ) δ = −Jᵀr.
///
/// The coordinates must be scaled so that a change of 1 is large in each.

#include <functional>
#include <hooke/solve/detail/dense.hpp>
#include <optional>
#include <span>
#include <vector>

namespace hooke::detail {

using Points = std::vector<Vector<double>>;

class LeastSquares {
 public:
  /// Gives r at each of several points, so that they can share SIMD lanes. Where it has no value,
  /// r is empty or not finite.
  using Residuals = std::function<Points(const Points&)>;

  LeastSquares(Vector<double> low, Vector<double> high, const Vector<double>& start)
      : low_(std::move(low)), high_(std::move(high)), x_(inside(start)) {}

  [[nodiscard]] const Vector<double>& point() const { return x_; }

  /// By one-sided differences from `r`, the value at the point. Where neither side has a value, the
  /// column is zero.
  [[nodiscard]] Eigen::MatrixXd jacobian(const Residuals& residuals,
                                         const Vector<double>& r) const {
    constexpr double nudge = 2e-7;
    Points near(static_cast<std::size_t>(x_.size()), x_);
    for (Index j = 0; Vector<double> & x : near) {
      x[j] += x[j] + nudge > high_[j] ? -nudge : nudge;
      ++j;
    }
    Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(r.size(), x_.size());
    for (Index j = 0; Vector<double> & moved : residuals(near)) {
      Vector<double>& x = near[static_cast<std::size_t>(j)];
      if (!has_value(moved)) moved = residuals({x = 2 * x_ - x})[0];
      if (has_value(moved)) slopes.col(j) = (moved - r) / (x[j] - x_[j]);
      ++j;
    }
    return slopes;
  }

  /// Moves to the best of a few dampings, each with its step bent along the valley (the geodesic
  /// acceleration of Transtrum and Sethna). Updates `r`, and returns how far |r|² fell.
  double step(const Residuals& residuals, Vector<double>& r) {
    Eigen::MatrixXd slopes = jacobian(residuals, r);
    Vector<double> gradient = transposed_product(slopes, r);
    for (Index j = 0; j < x_.size(); ++j) {
      if (gradient[j] > 0 ? x_[j] > low_[j] : x_[j] < high_[j]) continue;
      slopes.col(j).setZero();  // It presses against a wall.
      gradient[j] = 0;
    }
    const Eigen::MatrixXd curvature = symmetric_product(slopes, slopes);
    const double before = r.squaredNorm();
    for (int round = 0; round < 3; ++round, damping_ *= std::pow(spacing, tries)) {
      const Points trials = bent_steps(residuals, r, slopes, curvature, gradient);
      std::optional<std::size_t> best;
      for (std::size_t i = 0; Vector<double> & tried : residuals(trials)) {
        if (has_value(tried) && tried.squaredNorm() < r.squaredNorm()) {
          r = std::move(tried);
          best = i;
        }
        ++i;
      }
      if (!best) continue;
      x_ = trials[*best];
      damping_ = std::max(damping_ * std::pow(spacing, static_cast<double>(*best) - 2), 1e-2);
      return before - r.squaredNorm();
    }
    damping_ = 1;
    return 0;
  }

  static bool has_value(const Vector<double>& r) {
    return r.size() > 0 && std::isfinite(r.squaredNorm());
  }

 private:
  static constexpr int tries = 4;
  static constexpr double spacing = 6;

  [[nodiscard]] Vector<double> inside(const Vector<double>& x) const {
    return x.cwiseMax(low_).cwiseMin(high_);
  }

  [[nodiscard]] Points bent_steps(const Residuals& residuals, const Vector<double>& r,
                                  const Eigen::MatrixXd& slopes, const Eigen::MatrixXd& curvature,
                                  const Vector<double>& gradient) const {
    constexpr double probe = 0.1;
    std::vector<BandCholesky> factors;
    Points steps;
    Points points;
    for (int i = 0; i < tries; ++i) {
      const double damping = damping_ * std::pow(spacing, i);
      factors.push_back(factors_of(curvature, damping));
      steps.emplace_back(-factors.back().solve(gradient));
      points.push_back(inside(x_ + probe * steps.back()));
    }
    for (std::size_t i = 0; const Vector<double>& probed : residuals(points)) {
      if (has_value(probed)) {
        const Vector<double> bend =
            (probed - r - product_of(slopes, points[i] - x_)) / square(probe);
        steps[i] -= factors[i].solve(transposed_product(slopes, bend));
      }
      points[i] = inside(x_ + steps[i]);
      ++i;
    }
    return points;
  }

  Vector<double> low_, high_, x_;
  double damping_ = 1;  // the least to try
};

}  // namespace hooke::detail
