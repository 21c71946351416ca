#pragma once

/// \file
/// Whether a fitted value stands when the model's misfit is allowed for and the guesses are
/// loosened.
///
/// Noise averages away over many samples, but motion that the model lacks does not, and as much of
/// it may have gone into the values as is left in the residuals. So the share of a channel's
/// residuals that persists counts as one sample in all.

#include <hooke/analysis/detail/misfit.hpp>

namespace hooke::detail {

/// The share of the residuals' power that is not noise: the largest autocorrelation at long lags,
/// beyond what chance gives.
HOOKE_LAZY double persistent_share(const Vector<double>& r) {
  const Index n = r.size();
  double most = 0;
  double bartlett =
      1;  // the sum of the squared autocorrelations of the noise, for Bartlett's formula
  const auto correlation = [&](Index lag) {
    return r.head(n - lag).dot(r.tail(n - lag)) /
           (r.head(n - lag).norm() * r.tail(n - lag).norm() + 1e-300);
  };
  if (n < 40) return 0;
  bartlett += 2 * std::min(2.0, square(correlation(1)) + square(correlation(2)));
  for (Index lag = n / 20; lag < n / 4; lag += 1 + n / 2000)
    most = std::max(most, abs(correlation(lag)));
  const double chance = std::min(0.9, 4 * sqrt(bartlett / static_cast<double>(n)));
  return std::clamp((most - chance) / (1 - chance), 0.0, 1.0);
}

/// What model error adds to a fit's uncertainty, in the coordinates of `Misfit`.
struct Robustness {
  Eigen::MatrixXd of_misfit;  ///< The covariance that the model's misfit adds
  std::vector<bool> stands;   ///< For each unknown
  double missed = 0;          ///< The largest persistent residual of a channel, over its signal
};

/// `misfit` has been minimised at the solver's point, where `covariance` is that of the noise.
HOOKE_LAZY Robustness robustness_of(const Predictor& predict, std::span<const Unknown> unknowns,
                                    const Observations& data, Misfit misfit,
                                    const LeastSquares& solver, const Eigen::MatrixXd& covariance,
                                    int threads) {
  constexpr double looser = 4;
  const Vector<double> r = misfit.plain_residuals(solver.point());
  Robustness found{-inverse_of(misfit.curvature(solver)), {}};
  for (Misfit::Channel& c : misfit.channels) {
    if (c.signal == 0) continue;
    const Vector<double> left = r.segment(c.first, c.size());
    const double share = persistent_share(left);
    c.count = 1 / (1 / c.count + share);
    found.missed = std::max(
        found.missed, sqrt(share * left.squaredNorm() / static_cast<double>(c.size())) / c.signal);
  }
  found.of_misfit += inverse_of(misfit.curvature(solver));

  std::vector<Unknown> loose(unknowns.begin(), unknowns.end());
  for (Unknown& u : loose) u.sigma *= u.measured ? 1 : looser;
  Misfit freer(predict, loose, data, data.values.rows(), threads);
  freer.channels = misfit.channels;
  LeastSquares moved = freer.solver_at(misfit.values_at(solver.point()));
  const Eigen::MatrixXd here = inverse_of(freer.curvature(moved));
  freer.descend(moved, 10, 0.02);
  const Eigen::MatrixXd there = inverse_of(freer.curvature(moved));
  const Vector<double> shift = misfit.point_of(freer.values_at(moved.point())) - solver.point();
  for (Index j = 0; const Unknown& u : unknowns) {
    const double variance = covariance(j, j) + found.of_misfit(j, j);
    const double loosened = square(u.measured ? 1 : looser) * std::max(here(j, j), there(j, j));
    // A value far from its guess may be standing in for what the model misses.
    const bool stands_in = found.missed > 0.02 && abs(solver.point()[j]) > 2;
    found.stands.push_back(std::max(variance, loosened) < (u.measured ? 0.5 : 0.1) &&
                           loosened < 6.25 * variance && square(shift[j]) < 4 * variance &&
                           !stands_in);
    ++j;
  }
  return found;
}

}  // namespace hooke::detail
