#pragma once

/// \file
/// The period and amplitude of each cycle, by complex demodulation of what a fitted ringdown
/// leaves.

#include <hooke/recording/detail/ringdown_fit.hpp>
#include <hooke/recording/measurement.hpp>

namespace hooke::recording::detail {

/// Sets `fitted`, `explained` and `cycles`.
inline void follow_cycles(const Samples& samples, const Ringdown& model, const Vector<double>& p,
                          Measurement& found) {
  const Envelope envelope(p);
  const Index chief = model.chief();
  const double multiple = model.waveform.doubled ? 2 : 1;
  // For each half period, the sums of the products of the chief harmonic, its quadrature, 1 and the
  // residual.
  const auto halves = static_cast<std::size_t>(
      std::min(envelope(1).phase / pi, static_cast<double>(samples.times.size())));
  std::vector<Eigen::Matrix4d> sums(halves + 1, Eigen::Matrix4d::Zero());
  double wave_squares = 0;
  double residual_squares = 0;
  found.fitted.resize(samples.times.size());
  Vector<double> terms = Vector<double>::Zero(p.size());
  for (std::size_t i = 0; i < samples.times.size(); ++i) {
    const double time = (samples.times[i] - samples.times[0]) / samples.duration();
    model.terms_at(model.moment(time, envelope), p[place::nome],
                   [&](Index j, double term) { terms[j] = term; });
    found.fitted[i] = samples.mean + samples.size * terms.dot(p);
    const Eigen::Vector4d row(p[chief] * terms[chief] + p[chief + 1] * terms[chief + 1],
                              p[chief + 1] * terms[chief] - p[chief] * terms[chief + 1], 1,
                              (samples.values[i] - found.fitted[i]) / samples.size);
    Eigen::Matrix4d& sum =
        sums[std::min(halves, static_cast<std::size_t>(envelope(time).phase / pi))];
    for (Index j = 0; j < 4; ++j) sum.col(j) += row[j] * row;
    wave_squares += square(terms.tail(2 * model.harmonics).dot(p.tail(2 * model.harmonics)));
    residual_squares += square(row[3]);
  }
  found.explained = wave_squares / (wave_squares + residual_squares + 1e-300);
  const double noise = std::sqrt(residual_squares / static_cast<double>(samples.times.size()));

  // The readings' chief harmonic over the model's, in the period around each half period's start.
  struct Correction {
    std::complex<double> factor;
    double sigma;
  };
  const auto around = [&](std::size_t half) -> std::optional<Correction> {
    const Eigen::Matrix4d sum =
        half > 0 ? Eigen::Matrix4d(sums[half - 1] + sums[half]) : sums[0] + sums[1];
    const double power = (sum(0, 0) + sum(1, 1)) / 2;
    const BandCholesky normal = factors_of(sum.topLeftCorner<3, 3>());
    if (sum(2, 2) < 4 || std::exp(normal.log_determinant()) <= 0.3 * power * power * sum(2, 2))
      return std::nullopt;
    const Eigen::Vector3d fit = normal.solve(sum.col(3).head<3>());
    return {{{1 + fit[0], fit[1]}, noise / std::sqrt(power)}};
  };
  double time = 0;
  const auto time_of = [&](std::size_t half) {
    for (int i = 0; i < 4; ++i) {
      const double phase = envelope(time).phase;
      const double rate =
          p[place::omega] * frequency_ratio(p[place::nome] * square(envelope(time).amplitude));
      time = std::clamp(time + (pi * static_cast<double>(half) - phase) / rate, 0.0, 1.0);
    }
    return time;
  };
  for (std::size_t half = 1; half + 2 < halves; half += 2) {
    const double from = time_of(half);
    const double middle = time_of(half + 1);
    const double period = (time_of(half + 2) - from) * samples.duration();
    const auto before = around(half);
    const auto here = around(half + 1);
    const auto after = around(half + 2);
    if (!before || !here || !after) continue;
    const double turn = 2 * pi * multiple;
    const double gained = std::arg(after->factor * std::conj(before->factor));
    model.terms_at(model.moment(middle, envelope), p[place::nome],
                   [&](Index j, double term) { terms[j] = term; });
    const double amplitude =
        samples.size * p.segment(chief, 2).norm() * terms.segment(chief, 2).norm();
    found.cycles.push_back(
        {samples.times[0] + middle * samples.duration(),
         {period / (1 + gained / turn), period * std::hypot(before->sigma, after->sigma) / turn},
         {amplitude * std::abs(here->factor), amplitude * here->sigma}});
  }
}

}  // namespace hooke::recording::detail
