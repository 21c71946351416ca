#pragma once

/// \file
/// The errors of a fitted sum of sines, by the sandwich estimator. Each is the larger of what white
/// residuals and autocorrelated ones would give.

#include <hooke/analysis/detail/correlated_noise.hpp>
#include <hooke/recording/detail/sines.hpp>
#include <hooke/recording/measurement.hpp>

namespace hooke::recording::detail {

/// RMS of the part of some residuals that is not white noise. Chance gives a little, which is
/// ignored.
inline double roughness_of(const Vector<double>& r) {
  const auto count = static_cast<double>(r.size());
  const double coloured = r.squaredNorm() > 0 ? CorrelatedNoise(r).coloured_power() : 0;
  return coloured * count > (0.05 + 16 / count) * r.squaredNorm() ? std::sqrt(coloured) : 0;
}

/// Whether a decay is none, and could have been seen to within 2% over `span`.
inline bool is_steady(Measured decay, double span) {
  return std::abs(decay.value) < 3 * decay.sigma + 0.005 / span && decay.sigma * span < 0.02;
}

/// Whether a decay is none beside that of a free motion, which would have shown over `span`.
inline bool is_held_up(Measured decay, double free_decay, double span) {
  return free_decay * span > 0.2 && decay.value < 3 * decay.sigma + 0.005 / span &&
         std::abs(decay.value) + decay.sigma < 0.15 * free_decay;
}

/// A sum of sines, with the covariance of its poles and then of each column's terms.
class MeasuredSines : public Sines {
 public:
  /// `known` are the errors of the decay and of ω of any first poles that were measured elsewhere.
  MeasuredSines(const Sines& sines, const Columns& data, Evidence evidence,
                std::span<const double> known = {})
      : Sines(sines) {
    const Index shared = 2 * size();
    const Index own = terms.rows();
    const Index total = shared + own * data.count();
    const Eigen::MatrixXd waves = basis(data.times);
    const Eigen::MatrixXd left = residuals(data);
    Eigen::MatrixXd curvature = Eigen::MatrixXd::Zero(total, total);
    for (Index j = 0; const double error : known) {
      curvature(j, j) = 1 / (square(error * span) + 1e-20);
      ++j;
    }
    scatters_.fill(curvature);
    for (Index c = 0; c < data.count(); ++c) {
      Eigen::MatrixXd jacobian(data.rows(), shared + own);
      jacobian << slopes(waves, c), waves;
      double count = 0;
      for (Index i = 0; i < data.rows(); ++i) {
        if (std::isnan(data.values(i, c))) jacobian.row(i).setZero();
        count += std::isnan(data.values(i, c)) ? 0 : 1;
      }
      const auto add = [&](Eigen::MatrixXd& to, const Eigen::MatrixXd& part) {
        const Index at = shared + own * c;
        to.topLeftCorner(shared, shared) += part.topLeftCorner(shared, shared);
        to.block(at, 0, own, shared) = part.bottomLeftCorner(own, shared);
        to.block(0, at, shared, own) = part.topRightCorner(shared, own);
        to.block(at, at, own, own) = part.bottomRightCorner(own, own);
      };
      // Columns whose residuals are alike do not count as separate evidence.
      double alike = 0;
      for (Index d = 0; d < data.count(); ++d)
        alike += square(left.col(c).normalized().dot(left.col(d).normalized()));
      const double weight = 1 / evidence.variances(sines)[c];
      const double factor =
          square(weight) * alike * count / std::max(1.0, count - static_cast<double>(shared + own));
      const Eigen::MatrixXd product = symmetric_product(jacobian, jacobian);
      add(curvature, weight * product);
      add(scatters_[0], factor * (noise[c] + 1e-24) * product);
      if (noise[c] > 0)
        add(scatters_[1], factor * CorrelatedNoise(left.col(c)).projected(jacobian));
    }
    sizes_ = (curvature.diagonal().array() + 1e-200).rsqrt();
    factors_ = factors_of(sizes_.asDiagonal() * curvature * sizes_.asDiagonal(), 1e-13);
  }

  /// Hz
  [[nodiscard]] Measured measured_frequency(Index k) const {
    return {omega(k) / (2 * pi), sigma(unit(2 * k + 1)) / (2 * pi * span)};
  }

  [[nodiscard]] Measured measured_decay(Index k) const {
    return {decay(k), sigma(unit(2 * k)) / span};
  }

  [[nodiscard]] Measured measured_amplitude(Index k, Index column) const {
    const double value = std::abs(amplitude(k, column));
    return {value, value * sigma(of_logarithm(k, column, 1))};
  }

  /// The gain and the phase, in rad, of a sine in one column over the same sine in another.
  [[nodiscard]] std::pair<Measured, Measured> ratio(Index k, Index column, Index other) const {
    const Pole value = amplitude(k, column) / amplitude(k, other);
    const auto of = [&](Pole part) {
      return sigma(of_logarithm(k, column, part) - of_logarithm(k, other, part));
    };
    return {{std::abs(value), std::abs(value) * of(1)}, {std::arg(value), of({0, -1})}};
  }

  /// Whether a column holds a sine beyond doubt.
  [[nodiscard]] bool shows(Index k, Index column) const {
    const Measured found = measured_amplitude(k, column);
    return found.value > 6 * found.sigma;
  }

 private:
  [[nodiscard]] Vector<double> unit(Index j) const {
    return Vector<double>::Unit(sizes_.size(), j);
  }

  /// The gradient of Re(part · log amplitude).
  [[nodiscard]] Vector<double> of_logarithm(Index k, Index column, Pole part) const {
    const Pole a = amplitude(k, column);
    const Pole slope = part * std::conj(a) / (std::norm(a) + 1e-300);
    const Index at = 2 * size() + terms.rows() * column + 2 + 2 * k;
    return slope.real() * unit(at) + slope.imag() * unit(at + 1);
  }

  [[nodiscard]] double sigma(const Vector<double>& gradient) const {
    const Vector<double> h = sizes_.asDiagonal() * solved(factors_, sizes_.cwiseProduct(gradient));
    return std::sqrt(
        std::max({0.0, h.dot(scatters_[0].lazyProduct(h)), h.dot(scatters_[1].lazyProduct(h))}));
  }

  std::array<Eigen::MatrixXd, 2> scatters_;
  Vector<double> sizes_;
  Cholesky factors_;
};

}  // namespace hooke::recording::detail
