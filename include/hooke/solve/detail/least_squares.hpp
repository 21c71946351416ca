#pragma once

/// \file
/// The least |r(x)|² inside a box, by Levenberg and Marquardt: (JᵀJ + λ) δ = −Jᵀr.
///
/// The coordinates must be scaled so that a change of 1 is large in each.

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

  /// `bent` tries several steps at once, each bent along the valley (the geodesic acceleration of
  /// Transtrum and Sethna). `straight` tries one at a time, which suits a nearly linear problem.
  enum class Steps : unsigned char { bent, straight };

  LeastSquares(Vector<double> low, Vector<double> high, const Vector<double>& start,
               Steps steps = Steps::bent)
      : low_(std::move(low)),
        high_(std::move(high)),
        x_(inside(start)),
        bent_(steps == Steps::bent),
        damping_(bent_ ? 1 : least_damping()) {}

  [[nodiscard]] const Vector<double>& point() const { return x_; }

  /// By one-sided differences from `r`, the value at the point. Where neither side has a value, the
  /// column is zero.
  HOOKE_LAZY Eigen::MatrixXd jacobian(const Residuals& residuals, const Vector<double>& r) const {
    constexpr double nudge = 2e-7;
    Points shifted(static_cast<std::size_t>(x_.size()), x_);
    for (Index j = 0; Vector<double> & x : shifted) {
      x[j] += x[j] + nudge > high_[j] ? -nudge : nudge;
      ++j;
    }
    Eigen::MatrixXd slopes = Eigen::MatrixXd::Zero(r.size(), x_.size());
    for (Index j = 0; Vector<double> & moved : residuals(shifted)) {
      Vector<double>& x = shifted[static_cast<std::size_t>(j)];
      if (!has_value(moved)) moved = residuals({x = 2 * x_ - x})[0];
      if (has_value(moved)) slopes.col(j) = (moved - r) / (x[j] - x_[j]);
      ++j;
    }
    return slopes;
  }

  /// Takes a step that lowers |r|², if it finds one. Updates `r`, and returns how far |r|² fell.
  HOOKE_LAZY double step(const Residuals& residuals, Vector<double>& r) {
    return step(residuals, jacobian(residuals, r), r);
  }

  /// For a problem that has its own Jacobian at a point: takes up to `steps`, until |r|² falls by
  /// less than the share `tolerance`. Returns r.
  template <class Residual, class Jacobian>
  Vector<double> minimise(const Residual& residual, const Jacobian& slopes, int steps,
                          double tolerance) {
    const Residuals each = [&](const Points& points) {
      Points all(points.size());
      std::ranges::transform(points, all.begin(), residual);
      return all;
    };
    Vector<double> r = residual(x_);
    for (; steps > 0 && has_value(r); --steps) {
      const double fall = step(each, slopes(x_, r), r);
      if (fall <= tolerance * r.squaredNorm()) break;
    }
    return r;
  }

  static bool has_value(const Vector<double>& r) {
    return r.size() > 0 && std::isfinite(r.squaredNorm());
  }

 private:
  static constexpr double spacing = 6;

  [[nodiscard]] int tries() const { return bent_ ? 4 : 1; }
  [[nodiscard]] double least_damping() const { return bent_ ? 1e-2 : 1e-8; }

  HOOKE_LAZY double step(const Residuals& residuals, Eigen::MatrixXd slopes, Vector<double>& r) {
    Vector<double> gradient = slopes.transpose().lazyProduct(r);
    for (Index j = 0; j < x_.size(); ++j) {
      if (gradient[j] > 0 ? x_[j] > low_[j] : x_[j] < high_[j]) continue;
      slopes.col(j).setZero();  // It is held at a bound.
      gradient[j] = 0;
    }
    const Eigen::MatrixXd curvature = symmetric_product(slopes, slopes);
    const double before = r.squaredNorm();
    for (int round = 0; round < (bent_ ? 3 : 9) && curvature.allFinite();
         ++round, damping_ *= std::pow(spacing, bent_ ? tries() : 2)) {
      const Points trials = trial_points(residuals, r, slopes, curvature, gradient);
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
      damping_ =
          std::max(damping_ * std::pow(spacing, static_cast<double>(*best) - 2), least_damping());
      return before - r.squaredNorm();
    }
    damping_ = 1;
    return 0;
  }

  [[nodiscard]] Vector<double> inside(const Vector<double>& x) const {
    return x.cwiseMax(low_).cwiseMin(high_);
  }

  HOOKE_LAZY Points trial_points(const Residuals& residuals, const Vector<double>& r,
                                 const Eigen::MatrixXd& slopes, const Eigen::MatrixXd& curvature,
                                 const Vector<double>& gradient) const {
    constexpr double probe = 0.1;
    std::vector<Cholesky> factors;
    Points steps;
    Points points;
    for (int i = 0; i < tries(); ++i) {
      const double damping = damping_ * std::pow(spacing, i);
      factors.push_back(factors_of(curvature, damping));
      steps.emplace_back(factors.back().solve(Vector<double>(-gradient)));
      points.push_back(inside(x_ + (bent_ ? probe : 1) * steps.back()));
    }
    if (!bent_) return points;
    for (std::size_t i = 0; const Vector<double>& probed : residuals(points)) {
      if (has_value(probed)) {
        const Vector<double> bend =
            (probed - r - slopes.lazyProduct(points[i] - x_)) / square(probe);
        steps[i] -= solved(factors[i], slopes.transpose().lazyProduct(bend));
      }
      points[i] = inside(x_ + steps[i]);
      ++i;
    }
    return points;
  }

  Vector<double> low_, high_, x_;
  bool bent_;
  double damping_;  // the least to try
};

}  // namespace hooke::detail
