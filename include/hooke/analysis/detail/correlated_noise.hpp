#pragma once

/// \file
/// Residuals as an autoregression, rₙ = Σ aₖ rₙ₋ₖ + white noise, of the order that they support.

#include <hooke/core/state.hpp>

namespace hooke::detail {

class CorrelatedNoise {
 public:
  /// By Levinson's recursion, with the order chosen by Schwarz's criterion.
  explicit CorrelatedNoise(const Vector<double>& r) : power_(r.squaredNorm() / size_of(r)) {
    const Index n = r.size();
    Vector<double> lagged(std::min<Index>(n / 8, 120) + 1);
    for (Index k = 0; k < lagged.size(); ++k)
      lagged[k] = r.head(n - k).dot(r.tail(n - k)) / size_of(r);
    Vector<double> a;
    double left = white_ = power_;
    double best = 0;
    for (Index k = 1; k < lagged.size() && left > 1e-12 * power_; ++k) {
      const double reflection = (lagged[k] - a.dot(lagged.segment(1, k - 1).reverse())) / left;
      a = (Vector<double>(k) << a - reflection * a.reverse(), reflection).finished();
      left *= 1 - square(reflection);
      const double score =
          size_of(r) * log(left / power_) + static_cast<double>(k) * log(size_of(r));
      if (left <= 0 || std::isnan(score) || score >= best) continue;
      best = score;
      terms_ = a;
      white_ = left;
    }
  }

  /// How many samples are worth one independent one, for a fit with this Jacobian. It is below 1 if
  /// the noise is mostly at frequencies at which the fit does not look.
  [[nodiscard]] double run_length(const Eigen::MatrixXd& jacobian) const {
    const double if_white = power_ * jacobian.squaredNorm();
    return if_white > 0 ? projected(jacobian).trace() / if_white : 1;
  }

  /// The covariance of Jᵀr, which is Jᵀ Σ J.
  [[nodiscard]] Eigen::MatrixXd projected(const Eigen::MatrixXd& jacobian) const {
    const Index order = terms_.size();
    const Index n = jacobian.rows() + 4 * order;  // The noise began before the first sample.
    Eigen::MatrixXd filtered = Eigen::MatrixXd::Zero(jacobian.cols(), n + order);
    filtered.middleCols(4 * order, jacobian.rows()) = jacobian.transpose();
    for (Index i = n - 1; i >= 0 && order > 0; --i)
      filtered.col(i) += filtered.middleCols(i + 1, order) * terms_;
    return white_ * filtered * filtered.transpose();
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
