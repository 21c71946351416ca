#pragma once

/// \file
/// What a fit minimises:
///
///     Σ over channels of n log(mean square residual)  +  Σ over unknowns of ((x − guess)/σ)².
///
/// That is −2 log of the posterior when each channel has noise of its own, unknown, size. A channel
/// counts as n independent samples, which is fewer than it has if its residuals are correlated.

#include <hooke/analysis/detail/correlated_noise.hpp>
#include <hooke/analysis/observations.hpp>
#include <hooke/core/detail/in_order.hpp>
#include <hooke/solve/detail/least_squares.hpp>

namespace hooke::detail {

/// Predictions at the times for up to `batch` sets of values; empty where there is none.
struct Predictor : std::function<std::vector<Eigen::MatrixXd>(std::span<const Vector<double>>,
                                                              std::span<const double>)> {
  using function::function;
  Index batch = 8;  ///< Sets that share SIMD lanes go to one thread.
};

/// The misfit over the first rows of some observations. Its coordinates are the distances from the
/// guesses, in sigmas. All that it is given must outlive it.
class Misfit {
 public:
  struct Channel {
    std::vector<Index> rows{};  // that have a value
    Index first = 0;            // its place among the residuals
    double signal = 0;          // RMS about its mean
    double floor = 0;           // the least noise that it is taken to have
    double count = 0;           // of independent samples

    [[nodiscard]] Index size() const { return std::ssize(rows); }
  };

  HOOKE_LAZY Misfit(const Predictor& predict, std::span<const Unknown> unknowns,
                    const Observations& data, Index rows, int threads)
      : predict_(&predict), unknowns_(unknowns), data_(&data), rows_(rows), threads_(threads) {
    for (Index c = 0; c < data.values.cols(); ++c) {
      Channel& channel = channels.emplace_back(Channel{.first = samples_});
      for (Index i = 0; i < rows; ++i) {
        if (!std::isnan(data.values(i, c))) channel.rows.push_back(i);
      }
      if (channel.rows.empty()) continue;
      Vector<double> seen(channel.size());
      for (Index i = 0; const Index row : channel.rows) seen[i++] = data.values(row, c);
      channel.signal = sqrt((seen.array() - seen.mean()).square().mean());
      channel.floor = 1e-6 * channel.signal;
      channel.count = static_cast<double>(channel.size());
      samples_ += channel.size();
    }
  }

  std::vector<Channel> channels;

  HOOKE_LAZY Vector<double> values_at(const Vector<double>& x) const {
    Vector<double> values(x.size());
    for (Index j = 0; const Unknown& u : unknowns_) {
      const double value = u.relative ? u.guess * exp(u.sigma * x[j]) : u.guess + u.sigma * x[j];
      values[j++] = std::clamp(value, u.valid.low, u.valid.high);
    }
    return values;
  }

  HOOKE_LAZY LeastSquares solver_at(const Vector<double>& values) const {
    Vector<double> low(values.size()), high(values.size()), x(values.size());
    for (Index j = 0; const Unknown& u : unknowns_) {
      const auto place = [&](double value) {
        return (u.relative ? log(std::max(value, 1e-300) / u.guess) : value - u.guess) / u.sigma;
      };
      low[j] = place(u.valid.low);
      high[j] = place(u.valid.high);
      x[j] = place(values[j]);
      ++j;
    }
    return {low, high, x};
  }

  HOOKE_LAZY Vector<double> point_of(const Vector<double>& values) const {
    return solver_at(values).point();
  }

  /// At each point, the predictions less the observations and then the point itself, times
  /// `weights`.
  HOOKE_LAZY Points residuals(const Points& points, const Vector<double>& weights) const {
    const Index batch = predict_->batch;
    const auto work = [&](Index part, const auto& /*cancelled*/) {
      Points values;
      for (Index i = part * batch; i < std::min((part + 1) * batch, std::ssize(points)); ++i)
        values.push_back(values_at(points[static_cast<std::size_t>(i)]));
      return (*predict_)(values, std::span(data_->times).first(static_cast<std::size_t>(rows_)));
    };
    Points all;
    in_order((std::ssize(points) + batch - 1) / batch, threads_, work, [&](const auto& part) {
      for (const Eigen::MatrixXd& predicted : part)
        all.push_back(weighted(predicted, points[all.size()], weights));
      return true;
    });
    return all;
  }

  HOOKE_LAZY Vector<double> plain_residuals(const Vector<double>& x) const {
    return residuals({x}, Vector<double>::Ones(samples_ + x.size()))[0];
  }

  /// With these, least squares has the misfit's slope at the plain residuals `r`.
  HOOKE_LAZY Vector<double> weights(const Vector<double>& r) const {
    Vector<double> all = Vector<double>::Ones(r.size());
    for (const Channel& c : channels)
      all.segment(c.first, c.size()).fill(sqrt(c.count / squares(c, r)));
    return all;
  }

  /// Takes steps until the misfit stops falling, and returns it; infinite if there is no value.
  HOOKE_LAZY double descend(LeastSquares& solver, int steps, double tolerance) const {
    Vector<double> r = plain_residuals(solver.point());
    if (!LeastSquares::has_value(r)) return std::numeric_limits<double>::infinity();
    for (double fall = 2 * tolerance; steps > 0 && fall > tolerance; --steps) {
      const Vector<double> w = weights(r);
      r = r.cwiseProduct(w);
      fall = solver.step([&](const Points& points) { return residuals(points, w); }, r);
      r = r.cwiseQuotient(w);
    }
    double misfit = solver.point().squaredNorm();
    for (const Channel& c : channels) misfit += c.count * log(squares(c, r));
    return misfit;
  }

  /// Counts each channel's independent samples, from the residuals at the solver's point.
  HOOKE_LAZY void recount(const LeastSquares& solver) {
    const auto [r, slopes] = linearised(solver);
    const Eigen::MatrixXd inverse = inverse_of(symmetric_product(slopes, slopes));
    for (Channel& c : channels) {
      const double run = CorrelatedNoise(r.segment(c.first, c.size()))
                             .run_length(slopes.middleRows(c.first, c.size()), inverse);
      c.count =
          static_cast<double>(c.size()) / (std::isfinite(run) ? std::clamp(run, 0.05, 20.0) : 1);
    }
  }

  /// H = JᵀJ + 1
  HOOKE_LAZY Eigen::MatrixXd curvature(const LeastSquares& solver) const {
    const Eigen::MatrixXd slopes = linearised(solver).second;
    return symmetric_product(slopes, slopes);
  }

  /// log det H, by which a narrow minimum is less likely than a broad one as deep.
  HOOKE_LAZY double log_curvature(const LeastSquares& solver) const {
    const Eigen::MatrixXd h = curvature(solver);
    return h.allFinite() ? factors_of(h).vectorD().array().log().sum()
                         : std::numeric_limits<double>::infinity();
  }

  /// Of the coordinates: H⁻¹ (Jᵀ Σ J + 1) H⁻¹, with H = JᵀJ + 1 and Σ as the residuals show it.
  HOOKE_LAZY Eigen::MatrixXd covariance(const LeastSquares& solver) const {
    const auto [r, slopes] = linearised(solver);
    const Eigen::MatrixXd inverse = inverse_of(symmetric_product(slopes, slopes));
    // The fit has absorbed as many independent samples as it has determined numbers.
    double count = 0;
    for (const Channel& c : channels) count += c.count;
    const double spare =
        std::max(count - static_cast<double>(inverse.cols()) + inverse.trace(), count / 10);
    Eigen::MatrixXd all = inverse.lazyProduct(inverse);
    for (const Channel& c : channels) {
      all += count / spare *
             CorrelatedNoise(r.segment(c.first, c.size()))
                 .projected(slopes.middleRows(c.first, c.size()).lazyProduct(inverse));
    }
    return all;
  }

 private:
  /// The weighted residuals and their Jacobian.
  HOOKE_LAZY std::pair<Vector<double>, Eigen::MatrixXd> linearised(
      const LeastSquares& solver) const {
    const Vector<double> plain = plain_residuals(solver.point());
    const Vector<double> w = weights(plain);
    const Vector<double> r = plain.cwiseProduct(w);
    return {r, solver.jacobian([&](const Points& points) { return residuals(points, w); }, r)};
  }

  HOOKE_LAZY static double squares(const Channel& c, const Vector<double>& r) {
    return r.segment(c.first, c.size()).squaredNorm() +
           static_cast<double>(c.size()) * square(c.floor) + 1e-200;
  }

  HOOKE_LAZY Vector<double> weighted(const Eigen::MatrixXd& predicted, const Vector<double>& x,
                                     const Vector<double>& weights) const {
    if (predicted.size() == 0) return {};
    if (predicted.rows() != rows_ || predicted.cols() != data_->values.cols())
      throw BadInput("predict",
                     "a prediction needs a row for each time, and a column for each channel");
    Vector<double> r(weights.size());
    for (Index c = 0, i = 0; c < predicted.cols(); ++c) {
      for (const Index row : channels[static_cast<std::size_t>(c)].rows)
        r[i++] = predicted(row, c) - data_->values(row, c);
    }
    r.tail(x.size()) = x;
    return r.cwiseProduct(weights);
  }

  const Predictor* predict_;
  std::span<const Unknown> unknowns_;
  const Observations* data_;
  Index rows_;
  int threads_;
  Index samples_ = 0;
};

}  // namespace hooke::detail
