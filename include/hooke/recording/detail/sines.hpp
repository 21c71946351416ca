#pragma once

/// \file
/// A sum of damped sines, whose poles s = −decay + iω all the columns share:
///
///     y = offset + slope · τ + Σ Re(a exp(s τ)).
///
/// The amplitudes are linear, so only the poles are searched for (variable projection, in Kaufman's
/// form). A pole is added where what is left has most power, for as long as the evidence pays for
/// it. Unlike a matrix pencil, that needs neither even times nor every reading.

#include <hooke/recording/detail/columns.hpp>
#include <hooke/solve/detail/least_squares.hpp>

namespace hooke::recording::detail {

using Pole = std::complex<double>;
using Poles = std::vector<Pole>;

/// exp(s τ), kept clear of overflow and of subnormal numbers.
inline Pole wave_of(Pole pole, double elapsed) {
  const double growth = pole.real() * elapsed;
  return growth < -40 ? 0 : std::polar(std::exp(std::min(growth, 60.0)), pole.imag() * elapsed);
}

/// Calls `use(i, exp(s τ))` for each of some rising times. Nearly even steps need no exponential.
template <class Use>
void for_each_wave(Pole pole, const Vector<double>& times, double start, const Use& use) {
  // Without the care for infinities that makes std::complex slow.
  const auto times_of = [](Pole a, Pole b) {
    return Pole(a.real() * b.real() - a.imag() * b.imag(),
                a.real() * b.imag() + a.imag() * b.real());
  };
  for (Index first = 0; first < times.size(); first += 64) {
    const Index last = std::min(first + 64, times.size()) - 1;
    const double step =
        (times[last] - times[first]) / static_cast<double>(std::max<Index>(1, last - first));
    const bool tame = std::abs(pole.real()) *
                          std::max(std::abs(times[first] - start), std::abs(times[last] - start)) <
                      40;
    const Pole factor = wave_of(pole, step);
    Pole even = wave_of(pole, times[first] - start);
    for (Index i = first; i <= last; ++i, even = tame ? times_of(even, factor) : 0) {
      const Pole z = pole * (times[i] - times[first] - step * static_cast<double>(i - first));
      // Each series is right to 4e-10. The longer one takes the jitter of a phone's clock.
      const double off = tame ? square(z.real()) + square(z.imag()) : 1;
      Pole series = 1.0 + z / 2.0;
      if (off >= 1e-6) {
        series = 1.0 + z * (1.0 / 6);
        for (const double share : {0.2, 0.25, 1.0 / 3, 0.5})
          series = 1.0 + times_of(share * z, series);
      }
      use(i, off < 0.0225 ? times_of(even, 1.0 + times_of(z, series))
                          : wave_of(pole, times[i] - start));
    }
  }
}

struct Sines {
  double start = 0;  ///< s, from which τ counts
  double span = 1;   ///< s
  Poles poles{};
  Eigen::MatrixXd terms{};  ///< For each column: the offset, the slope, and each cosine and sine
  Vector<double> noise{};   ///< Each column's mean square residual
  double cost = 0;          ///< −2 log likelihood, and the price of the unknowns
  bool complete = false;    ///< No further pole would pay for itself.

  [[nodiscard]] Index size() const { return std::ssize(poles); }
  [[nodiscard]] Pole pole(Index k) const { return poles[static_cast<std::size_t>(k)]; }
  [[nodiscard]] double omega(Index k) const { return pole(k).imag(); }
  [[nodiscard]] double decay(Index k) const { return -pole(k).real(); }
  [[nodiscard]] double periods(Index k) const { return omega(k) * span / (2 * pi); }
  [[nodiscard]] Pole amplitude(Index k, Index column) const {
    return {terms(2 + 2 * k, column), -terms(3 + 2 * k, column)};
  }

  /// Of one sine over the span.
  [[nodiscard]] double rms(Index k, Index column) const {
    const double x = 2 * decay(k) * span;
    return std::abs(amplitude(k, column)) * std::sqrt((x == 0 ? 1 : -std::expm1(-x) / x) / 2);
  }

  /// Whether it repeats often enough to be an oscillation, and not a drift or a knock.
  [[nodiscard]] bool oscillates(Index k) const {
    return periods(k) >= 1.2 && std::abs(decay(k)) < 0.35 * omega(k);
  }

  /// Whether two sines are close enough to beat, or to be parts of one whose period drifts.
  [[nodiscard]] bool near(Index k, Index other) const {
    return std::abs(omega(k) - omega(other)) < 0.2 * omega(k);
  }

  /// What the terms multiply, at each of the times.
  [[nodiscard]] Eigen::MatrixXd basis(const Vector<double>& times) const {
    Eigen::MatrixXd all(times.size(), 2 + 2 * size());
    all.col(0).setOnes();
    all.col(1) = (times.array() - start) / span - 0.5;
    for (Index k = 0; k < size(); ++k) {
      for_each_wave(pole(k), times, start, [&](Index i, Pole wave) {
        all(i, 2 + 2 * k) = wave.real();
        all(i, 3 + 2 * k) = wave.imag();
      });
    }
    return all;
  }

  /// Of a column's model, by each decay and each ω, both times the span.
  [[nodiscard]] Eigen::MatrixXd slopes(const Eigen::MatrixXd& waves, Index column) const {
    Eigen::MatrixXd all(waves.rows(), 2 * size());
    const Vector<double> share = waves.col(1) + waves.col(0) / 2;
    for (Index j = 2; j < waves.cols(); j += 2) {
      const double a = terms(j, column);
      const double b = terms(j + 1, column);
      all.col(j - 2) = -share.cwiseProduct(a * waves.col(j) + b * waves.col(j + 1));
      all.col(j - 1) = share.cwiseProduct(b * waves.col(j) - a * waves.col(j + 1));
    }
    return all;
  }

  /// The readings less the model, and zero where there is none.
  [[nodiscard]] Eigen::MatrixXd residuals(const Columns& data) const {
    return filled(data.values - basis(data.times).lazyProduct(terms));
  }

  /// The sum of the sines for which `chosen(k)` holds, in one column.
  [[nodiscard]] Vector<double> sum(const Vector<double>& times, Index column,
                                   const std::function<bool(Index)>& chosen) const {
    Vector<double> all = Vector<double>::Zero(times.size());
    for (Index k = 0; k < size(); ++k) {
      if (!chosen(k)) continue;
      const Pole a = amplitude(k, column);
      for_each_wave(pole(k), times, start, [&](Index i, Pole wave) {
        all[i] += a.real() * wave.real() - a.imag() * wave.imag();
      });
    }
    return all;
  }

  [[nodiscard]] Vector<double> model(const Vector<double>& times, Index column) const {
    Vector<double> all = sum(times, column, [](Index /*k*/) { return true; });
    all.array() += terms(0, column) + terms(1, column) * ((times.array() - start) / span - 0.5);
    return all;
  }
};

/// How sums of sines are judged against each other.
struct Evidence {
  double price;  ///< Of one unknown: by Schwarz, the logarithm of the number of rows
  double floor;  ///< The misfit that counts as none, in the columns' scale

  /// Each column's variance, with that floor.
  [[nodiscard]] Vector<double> variances(const Sines& sines) const {
    return sines.noise.array() + square(floor);
  }
  /// Its amplitudes, its decay, and twice for its frequency, which is the best of many.
  [[nodiscard]] double of_pole(Index columns) const {
    return price * static_cast<double>(2 * columns + 3);
  }
  /// Its baselines, its variances and its ends.
  [[nodiscard]] double of_stretch(Index columns) const {
    return price * static_cast<double>(3 * columns + 2);
  }
};

/// Fits sums of sines to some columns, which must outlive it.
class SineFit {
 public:
  /// The first `held` poles of any guess are known, and stay as they are.
  SineFit(const Columns& data, Evidence evidence, Index held = 0)
      : data_(&data),
        evidence_(evidence),
        held_(held),
        values_(filled(data.values)),
        seen_(data.values.unaryExpr([](double value) { return std::isnan(value) ? 0.0 : 1.0; })),
        counts_(seen_.colwise().sum().transpose()) {}

  /// The best amplitudes for these poles.
  const Sines& with(const Poles& poles) {
    now_ = {data_->times[0], std::max(data_->duration(), data_->step), poles};
    basis_ = now_.basis(data_->times);
    now_.terms.resize(basis_.cols(), data_->count());
    residuals_.resize(data_->rows(), data_->count());
    sizes_ = (basis_.colwise().norm().transpose().array() + 1e-30).inverse();
    factors_.clear();
    for (Index c = 0; c < data_->count(); ++c) {
      if (c > 0 && is_whole(c) && is_whole(c - 1)) {
        factors_.push_back(factors_.back());
      } else {
        const Eigen::MatrixXd part = seen_.col(c).asDiagonal() * basis_ * sizes_.asDiagonal();
        factors_.push_back(factors_of(symmetric_product(part, part), 1e-11));
      }
      now_.terms.col(c) = regressed(values_.col(c), c);
      residuals_.col(c) =
          (basis_.lazyProduct(now_.terms.col(c)) - values_.col(c)).cwiseProduct(seen_.col(c));
    }
    now_.noise = residuals_.colwise().squaredNorm().transpose().cwiseQuotient(counts_.cwiseMax(1));
    now_.cost = counts_.dot(evidence_.variances(now_).array().log().matrix()) +
                evidence_.of_stretch(data_->count()) +
                static_cast<double>(now_.size()) * evidence_.of_pole(data_->count());
    return now_;
  }

  /// The best poles near these.
  Sines polished(const Poles& poles, int steps = 12) {
    if (with(poles).size() == held_) return now_;
    const double span = now_.span;
    Vector<double> weights = evidence_.variances(now_).cwiseSqrt().cwiseInverse();
    // The solver's least damping suits a signal of about this size.
    const Eigen::MatrixXd waves =
        basis_.rightCols(2 * now_.size()).lazyProduct(now_.terms.bottomRows(2 * now_.size()));
    weights *= 0.1 / ((waves * weights.asDiagonal()).norm() + 1e-30);
    Vector<double> at(2 * now_.size());
    Vector<double> low = at;
    Vector<double> high = at;
    for (Index k = 0; k < now_.size(); ++k) {
      at.segment(2 * k, 2) << now_.decay(k) * span, now_.omega(k) * span;
      low.segment(2 * k, 2) << -25, 1;
      high.segment(2 * k, 2) << span / data_->step, std::max(2.0, pi * span / data_->step);
    }
    low.head(2 * held_) = high.head(2 * held_) = at.head(2 * held_);
    LeastSquares solver(low, high, at, LeastSquares::Steps::straight);
    const auto residual = [&](const Vector<double>& p) -> Vector<double> {
      if (p != at) {
        Poles tried;
        for (Index j = 0; j < p.size(); j += 2) tried.emplace_back(-p[j] / span, p[j + 1] / span);
        with(tried);
        at = p;
      }
      return (residuals_ * weights.asDiagonal()).reshaped();
    };
    const auto slopes = [&](const Vector<double>& /*p*/, const Vector<double>& r) {
      Eigen::MatrixXd all(r.size(), at.size());
      for (Index c = 0; c < data_->count(); ++c) {
        const Eigen::MatrixXd own = seen_.col(c).asDiagonal() * now_.slopes(basis_, c);
        all.middleRows(c * data_->rows(), data_->rows()) =
            (weights[c] * seen_.col(c)).asDiagonal() *
            (own - basis_.lazyProduct(regressed(own, c)));
      }
      return all;
    };
    solver.minimise(residual, slopes, steps, (steps > 12 ? 0.01 : 1) / counts_.sum());
    residual(solver.point());
    return now_;
  }

  /// As many poles as the evidence supports, up to `most`, starting from a guess at some.
  Sines search(Index most, Poles guess = {}) {
    most = std::min(most, static_cast<Index>(counts_.maxCoeff() - 4) / 7);
    if (std::ssize(guess) > most) guess.resize(static_cast<std::size_t>(held_));
    Sines best = pruned(polished(guess));
    const Index known = best.size();
    while (best.size() < most && !best.complete) {
      const std::optional<Pole> next = strongest_left(best);
      const Sines before = best;
      // What clipping leaves of a sine is as much like its harmonics.
      const bool gappy = counts_.minCoeff() < 0.85 * static_cast<double>(data_->rows());
      for (int part = 1; next && part <= (gappy ? 3 : 1); ++part) {
        Poles more = before.poles;
        more.emplace_back(next->real(), next->imag() / part);
        if (const Sines tried = polished(more); tried.cost < best.cost) best = tried;
      }
      best.complete = best.size() == before.size();
    }
    return best.size() > std::max<Index>(known, 1) ? pruned(best) : best;
  }

 private:
  [[nodiscard]] bool is_whole(Index c) const {
    return counts_[c] == static_cast<double>(data_->rows());
  }

  /// The terms that best give `y`, which is zero where the column has no reading.
  [[nodiscard]] Eigen::MatrixXd regressed(const Eigen::MatrixXd& y, Index column) const {
    return sizes_.asDiagonal() * solved(factors_[static_cast<std::size_t>(column)],
                                        sizes_.asDiagonal() * basis_.transpose().lazyProduct(y));
  }

  /// Without the poles that the others have made needless.
  Sines pruned(Sines best) {
    while (best.size() > held_) {
      Sines fewer{.cost = std::numeric_limits<double>::infinity()};
      for (Index k = held_; k < best.size(); ++k) {
        Poles others = best.poles;
        others.erase(others.begin() + k);
        if (with(others).cost < fewer.cost) fewer = now_;
      }
      fewer = polished(fewer.poles, 6);
      if (fewer.cost >= best.cost) break;
      fewer.complete = best.complete;
      best = fewer;
    }
    return best;
  }

  /// The damped sine that is most like the residuals; empty if it is clearly not worth a fit.
  std::optional<Pole> strongest_left(const Sines& sines) {
    with(sines.poles);
    const Eigen::MatrixXd left =
        residuals_ * evidence_.variances(sines).cwiseSqrt().cwiseInverse().asDiagonal();
    const Periodogram seen(fft_, data_->times, left, data_->step,
                           static_cast<std::size_t>(2 * sines.span / data_->step));
    const auto peak = std::max_element(seen.power.begin() + 1, seen.power.end() - 1);
    const double omega = seen.spacing * static_cast<double>(peak - seen.power.begin());
    std::optional<Pole> best;
    double most = evidence_.of_pole(data_->count()) / 3;
    Eigen::MatrixXd waves(left.rows(), 2);
    for (const double foldings : {0.0, -4.0, 4.0, 16.0, 64.0, 256.0}) {
      const Pole pole(-foldings / sines.span, omega);
      if (foldings > 4 && foldings > omega * sines.span) break;
      for_each_wave(pole, data_->times, sines.start, [&](Index i, Pole wave) {
        waves(i, 0) = wave.real();
        waves(i, 1) = wave.imag();
      });
      const double gain =
          2 * waves.transpose().lazyProduct(left).squaredNorm() / waves.squaredNorm();
      if (gain > most) std::tie(best, most) = std::pair(pole, gain);
    }
    return best;
  }

  const Columns* data_;
  Evidence evidence_;
  Index held_;
  Eigen::MatrixXd values_, seen_;
  Vector<double> counts_;
  Eigen::FFT<double> fft_;

  Sines now_;  // What follows belongs to it.
  Eigen::MatrixXd basis_, residuals_;
  Vector<double> sizes_;
  std::vector<Cholesky> factors_;
};

}  // namespace hooke::recording::detail
