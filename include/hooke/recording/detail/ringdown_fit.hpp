#pragma once

/// \file
/// Fits a ringdown by least squares, and propagates its errors.

#include <hooke/analysis/detail/correlated_noise.hpp>
#include <hooke/analysis/spectrum.hpp>
#include <hooke/recording/detail/prospect.hpp>
#include <hooke/recording/detail/ringdown.hpp>

namespace hooke::recording::detail {

/// Which of the viscous, quadratic and dry rates are free. The others are zero.
using Laws = std::array<bool, 3>;

inline constexpr Laws all_laws{true, true, true};

/// What is known of the nome beforehand. By default, little: a swing of 90° has 0.043.
struct NomePrior {
  double value = 0;
  double sigma = 0.03;
};

/// A ringdown with its best values.
class RingdownFit {
 public:
  /// `noise` is the residuals' expected size, against which the prior is weighed. The ringdown must
  /// outlive this.
  RingdownFit(const Ringdown& model, const Vector<double>& start, Laws laws, NomePrior prior,
              double noise, int steps = 30)
      : model_(&model), laws_(laws), prior_(prior), weight_(noise / prior.sigma) {
    Vector<double> high = Vector<double>::Constant(start.size(), 1e300);
    Vector<double> low = -high;
    low[place::omega] = 1;
    low[place::nome] = -0.15;
    high[place::nome] = 0.3;
    low[place::quadratic] = low[place::dry] = 0;
    low[place::viscous] = laws == all_laws ? 0 : -5;  // A driven motion grows.
    for (Index j = place::viscous; j < place::baseline; ++j) {
      if (!is_free(j)) low[j] = high[j] = 0;
    }
    LeastSquares solver(low, high, start, LeastSquares::Steps::straight);
    r_ = solver.minimise(
        [&](const Vector<double>& p) { return residuals(p); },
        [&](const Vector<double>& p, const Vector<double>& r) { return slopes(p, r); }, steps,
        0.1 / static_cast<double>(model.times.size()));
    values = solver.point();
  }

  Vector<double> values;

  [[nodiscard]] const Laws& laws() const { return laws_; }
  /// The sum of squares, with the prior's; infinite if the model has no value.
  [[nodiscard]] double cost() const {
    return LeastSquares::has_value(r_) ? r_.squaredNorm() + 1e-24
                                       : std::numeric_limits<double>::infinity();
  }
  /// RMS
  [[nodiscard]] double noise() const { return std::sqrt(cost() / static_cast<double>(r_.size())); }

  struct Errors {
    Vector<double> values, sigmas;
    double correlation = 1;  ///< The largest factor by which correlated residuals raise a variance
  };

  /// The results of `derive(values)`, with their standard errors. Each is a weighted sum of the
  /// readings, whose variance is White's estimate, raised for the residuals' autocorrelation.
  template <class Derive>
  [[nodiscard]] Errors propagate(const Derive& derive) const {
    Errors found{derive(values), {}};
    Eigen::MatrixXd gradients = Eigen::MatrixXd::Zero(values.size(), found.values.size());
    for (Index j = 0; j < values.size(); ++j) {
      if (is_free(j))
        gradients.row(j) = (derive(nudged(values, j)) - found.values).transpose() / nudge;
    }
    const Eigen::MatrixXd jacobian = slopes(values, r_);
    const Eigen::MatrixXd weights = jacobian.lazyProduct(
        solved(factors_of(symmetric_product(jacobian, jacobian), 1e-14), gradients));
    const Index n = model_->times.size();
    const CorrelatedNoise correlated(r_.head(n));
    const double power = r_.head(n).squaredNorm() / static_cast<double>(n) + 1e-30;
    const double absorbed =
        static_cast<double>(n) / static_cast<double>(std::max<Index>(n - values.size(), 1));
    found.sigmas.resize(found.values.size());
    for (Index k = 0; k < weights.cols(); ++k) {
      const Vector<double> h = weights.col(k).head(n);
      const double factor =
          std::max(1.0, correlated.projected(h)(0, 0) / (power * h.squaredNorm() + 1e-300));
      found.correlation = std::max(found.correlation, factor);
      found.sigmas[k] = std::sqrt(absorbed * factor * h.cwiseProduct(r_.head(n)).squaredNorm() +
                                  square(weights(n, k) * weight_ * prior_.sigma));
    }
    return found;
  }

 private:
  static constexpr double nudge = 1e-7;

  static Vector<double> nudged(Vector<double> p, Index j) {
    p[j] += nudge;
    return p;
  }

  [[nodiscard]] double ridge() const { return weight_ * prior_.sigma / 3; }

  [[nodiscard]] bool is_free(Index j) const {
    return j < place::viscous || j >= place::baseline ||
           laws_.at(static_cast<std::size_t>(j - place::viscous));
  }

  /// The last three are the priors': the nome's, and two that keep the baseline's a² and a⁴ from
  /// growing huge against each other while the amplitude has hardly changed, which stalls the fit.
  [[nodiscard]] Vector<double> residuals(const Vector<double>& p) const {
    Vector<double> r(model_->times.size() + 3);
    r << model_->residuals(p), weight_ * (p[place::nome] - prior_.value),
        ridge() * p.segment(place::baseline + 2, 2);
    return r;
  }

  [[nodiscard]] Eigen::MatrixXd slopes(const Vector<double>& p, const Vector<double>& r) const {
    Eigen::MatrixXd all = Eigen::MatrixXd::Zero(r.size(), p.size());
    std::vector<Index> moving;
    for (Index j = 0; j < place::baseline; ++j) {
      if (is_free(j)) moving.push_back(j);
    }
    model_->put_slopes(p, moving, all);
    all(r.size() - 3, place::nome) = weight_;
    all(r.size() - 2, place::baseline + 2) = all(r.size() - 1, place::baseline + 3) = ridge();
    return all;
  }

  const Ringdown* model_;
  Laws laws_;
  NomePrior prior_;
  double weight_;
  Vector<double> r_;
};

/// The readings of a window, and the scales that bring them to about 1.
struct Samples {
  std::span<const double> times;
  std::span<const double> values;
  double mean = 0;
  double size = 1;

  [[nodiscard]] double duration() const { return times.back() - times.front(); }

  /// Those within `seconds` of the first.
  [[nodiscard]] Samples first(double seconds) const {
    const auto count = static_cast<std::size_t>(
        std::ranges::upper_bound(times, times[0] + seconds) - times.begin());
    return {times.first(count), values.first(count), mean, size};
  }

  /// At most `most` of them, chosen by the golden ratio so that no phase is favoured.
  [[nodiscard]] Ringdown ringdown(Waveform waveform, Index harmonics, Index most) const {
    const Index count = std::min(most, std::ssize(times));
    const double stride = static_cast<double>(times.size()) / static_cast<double>(count);
    Ringdown model{Vector<double>(count), Vector<double>(count), waveform, harmonics};
    for (Index k = 0; k < count; ++k) {
      const auto place = static_cast<double>(k);
      const double within =
          stride > 1 ? std::fmod(place * std::numbers::phi, 1.0) * (stride - 1) : 0;
      const auto i = static_cast<std::size_t>(place * stride + within);
      model.times[k] = (times[i] - times[0]) / duration();
      model.values[k] = (values[i] - mean) / size;
    }
    return model;
  }
};

/// The same motion over a window that is `factor` times as long.
inline Vector<double> stretched(Vector<double> p, double factor) {
  for (const Index j :
       {place::omega, place::viscous, place::quadratic, place::dry, place::baseline + 1})
    p[j] *= factor;
  return p;
}

/// A first fit, with all three laws of damping.
struct Tracked {
  Samples samples;  ///< They end where the motion has died away.
  Vector<double> values;
  Index harmonics = 1;
  double noise = 0;
};

/// Follows the oscillation from its first `periods`, over a window that doubles, so that its phase
/// is never lost. `nome` is the swing's, roughly. There must be 24 samples.
inline Tracked track(Samples all, const Prospect& prospect, double periods, double nome) {
  const Waveform waveform = prospect.waveform;
  const double frequency = prospect.frequency;
  const double multiple = waveform.doubled ? 2 : 1;
  const double per_period = multiple / (frequency * median_interval(all.times));
  const double least_time =
      all.times[std::min<std::size_t>(all.times.size() - 1, 60)] - all.times[0];
  Samples part = all.first(std::max(periods / frequency, least_time));
  const Oscillation sine =
      strongest_oscillation(part.times, part.values, {0.7 * frequency, 1.4 * frequency});
  all.mean = part.mean = sine.offset;
  const auto [low, high] = std::ranges::minmax(part.values);
  all.size = part.size = high > low ? (high - low) / 2 : 1;

  const double most = std::min({static_cast<double>(prospect.harmonics), per_period / 2,
                                static_cast<double>(all.times.size()) / 10 - 1});
  Tracked found{part, {}, static_cast<Index>(std::max(multiple, most)), 0.05};
  Vector<double>& p = found.values = Vector<double>::Zero(place::harmonics + 2 * found.harmonics);
  p[place::omega] = 2 * pi * sine.frequency / multiple * part.duration();
  p[place::omega] /= frequency_ratio(p[place::nome] = nome);
  p[place::viscous] = std::clamp(sine.decay / multiple * part.duration(), 1e-3 * p[place::omega],
                                 p[place::omega] / 3);
  for (bool last = false;;) {
    const Ringdown model = found.samples.ringdown(waveform, found.harmonics, 1000);
    const RingdownFit fit(model, p, all_laws, {nome, nome > 0 ? 0.003 : 0.03}, found.noise, 8);
    if (!std::isfinite(fit.cost())) return {found.samples, p, found.harmonics, fit.cost()};
    p = fit.values;
    found.noise = fit.noise();
    if (last) return found;
    // Dry friction stops the motion dead, and the last period before that is no longer a sine.
    const double alive =
        Envelope(p).time_below(std::clamp(2 * pi * p[place::dry] / p[place::omega], 0.03, 0.15));
    const double duration = found.samples.duration();
    last = alive < 1;
    const Samples next =
        all.first(last ? std::max({alive * duration, least_time, 2 * multiple / frequency})
                       : (2.5 * duration > all.duration() ? 4 : 2) * duration);
    if (next.times.size() == found.samples.times.size()) {
      if (last || next.times.size() == all.times.size()) return found;
      found.samples =
          all.first(all.times[next.times.size()] - all.times[0] + duration);  // across a gap
    } else {
      found.samples = next;
    }
    p = stretched(p, found.samples.duration() / duration);
  }
}

/// Values with one law of damping alone, which lose as much amplitude and gain as much phase as
/// `p`.
inline Vector<double> with_one_law(Vector<double> p, Index law) {
  const Envelope::Point end = Envelope(p)(1);
  const double left = std::clamp(end.amplitude, 0.01, 10.0);
  const auto rate_for = [&](double a) {
    if (law == place::viscous) return -std::log(a);
    return law == place::quadratic ? 1 / a - 1 : 1 - a;
  };
  p.segment(place::viscous, 3).setZero();
  p[law] = rate_for(left);
  for (int i = 0; i < 2 && left < 0.99; ++i) {
    const double reached = Envelope(p)(1).amplitude;
    if (reached > 0 && reached < 1) p[law] *= rate_for(left) / rate_for(reached);
  }
  if (const double phase = Envelope(p)(1).phase; phase > 0) p[place::omega] *= end.phase / phase;
  return p;
}

}  // namespace hooke::recording::detail
