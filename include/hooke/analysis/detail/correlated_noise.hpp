#pragma once

/// \file
/// Residuals as an autoregression, rₙ = Σ aₖ rₙ₋ₖ + white noise, of the order that they support.

#include <hooke/solve/detail/dense.hpp>

namespace hooke::detail {

class CorrelatedNoise {
 public:
  /// By Levinson's recursion, with the order chosen by Schwarz's criterion.
  HOOKE_LAZY explicit CorrelatedNoise(const Vector<double>& r)
      : power_(r.squaredNorm() / size_of(r)) {
    const Index n = r.size();
    Vector<double> lagged(std::min<Index>(n / 8, 120) + 1);
    for (Index k = 0; k < lagged.size(); ++k)
      lagged[k] = r.head(n - k).dot(r.tail(n - k)) / size_of(r);
    Vector<double> a;
    double left = white_ = power_;
    double best = 0;
    for (Index k = 1; k < lagged.size() && left > 1e-12 * power_; ++k) {
      double reflection = lagged[k];
      for (Index j = 1; j < k; ++j) reflection -= a[j - 1] * lagged[k - j];
      reflection /= left;
      const Vector<double> shorter = std::exchange(a, Vector<double>::Constant(k, reflection));
      for (Index j = 1; j < k; ++j) a[j - 1] = shorter[j - 1] - reflection * shorter[k - j - 1];
      left *= 1 - square(reflection);
      const double score =
          size_of(r) * log(left / power_) + static_cast<double>(k) * log(size_of(r));
      if (left <= 0 || std::isnan(score) || score >= best) continue;
      best = score;
      terms_ = a;
      white_ = left;
    }
  }

  /// The part of the residuals' mean square that earlier ones predict; 0 for white noise.
  [[nodiscard]] double coloured_power() const { return power_ - white_; }

  /// How many samples are worth one independent one, for a fit with this Jacobian. It is below 1 if
  /// the noise is mostly at frequencies at which the fit does not look.
  HOOKE_LAZY double run_length(const Eigen::MatrixXd& jacobian,
                               const Eigen::MatrixXd& inverse_curvature) const {
    const auto trace = [&](const Eigen::MatrixXd& m) {
      return m.cwiseProduct(inverse_curvature).sum();
    };
    const double if_white = power_ * trace(symmetric_product(jacobian, jacobian));
    return if_white > 0 ? trace(projected(jacobian)) / if_white : 1;
  }

  /// The covariance of Jᵀr, which is Jᵀ Σ J.
  HOOKE_LAZY Eigen::MatrixXd projected(const Eigen::MatrixXd& jacobian) const {
    const Index order = terms_.size();
    const Index n = jacobian.rows() + 4 * order;  // The noise began before the first sample.
    Eigen::MatrixXd filtered = Eigen::MatrixXd::Zero(n + order, jacobian.cols());
    filtered.middleRows(4 * order, jacobian.rows()) = jacobian;
    for (Index j = 0; j < filtered.cols() && order > 0; ++j) {
      for (Index i = n - 1; i >= 0; --i)
        filtered(i, j) += filtered.col(j).segment(i + 1, order).dot(terms_);
    }
    return white_ * symmetric_product(filtered, filtered);
  }

 private:
  static double size_of(const Vector<double>& r) {
    return static_cast<double>(std::max<Index>(r.size(), 1));
  }

  double power_;
  double white_ = 0;

  Vector<double> terms_;
};

}  // namespace hooke::detail
