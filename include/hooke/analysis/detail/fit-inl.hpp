#pragma once

/// \file
/// What a fit minimises:
///
///     Σ over channels of n log(mean square residual)  +  Σ over unknowns of ((x − guess)/σ)².
///
/// That is −2 log of the posterior when each channel has noise of its own, unknown, size. A channel
/// counts as n independent samples, which is fewer than it has if its residuals are correlated.

#include <hooke/analysis/detail/correlated_noise.hpp>
#include <hooke/analysis/fit.hpp>
#include <hooke/core/detail/in_order.hpp>
#include <hooke/solve/detail/least_squares.hpp>
#include <random>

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

// Whether a fitted value stands when the model's misfit is allowed for and the guesses are
// loosened.
//
// Noise averages away over many samples, but motion that the model lacks does not, and as much of
// it may have gone into the values as is left in the residuals. So the share of a channel's
// residuals that persists counts as one sample in all.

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

/// A roughly normal draw of variance 1, which is the same with any standard library.
HOOKE_LAZY double bell(std::mt19937_64& random) {
  double sum = 0;
  for (int i = 0; i < 3; ++i) sum += static_cast<double>(random() >> 11U) * 0x1p-52 - 1;
  return sum;
}

HOOKE_LAZY void check(std::span<const Unknown> unknowns, const Observations& data,
                      const FitOptions& options) {
  if (unknowns.empty()) throw BadInput("unknowns", "there is nothing to fit");
  for (const Unknown& u : unknowns) {
    require(u.key, u.guess, "",
            u.relative ? above(std::max(u.valid.low / 2, 0.0), u.valid.high) : u.valid);
    require("sigma of " + u.key, u.sigma, "", above(0, 1e300));
  }
  if (data.values.rows() != std::ssize(data.times) || data.values.array().isInf().any() ||
      !std::ranges::all_of(data.times, [](double time) { return std::isfinite(time); }) ||
      !std::ranges::is_sorted(data.times)) {
    throw BadInput("observations", "observations need rising times, and a finite row for each");
  }
  if (const Index count = data.values.array().isFinite().count(); count <= std::ssize(unknowns))
    throw NoAnswer(text(count, " observations are too few to fit ", unknowns.size(), " unknowns"));
  for (const Vector<double>& start : options.starts) {
    if (start.size() != std::ssize(unknowns))
      throw BadInput("starts", "each start needs a value for every unknown");
  }
  require("first_window", options.first_window, "s", {0, 1e300});
  require("threads", options.threads, "", {0, 1024});
}

/// The progress of a stage, which fills the part from `from` to `to` of the whole's.
HOOKE_LAZY Progress part_of(const Progress& whole, double from, double to) {
  if (!whole) return {};
  return [=](double fraction) { return whole(std::lerp(from, to, fraction)); };
}

struct Candidate {
  Vector<double> values;
  double misfit = 0;
};

/// The best `count`, less those that have converged on a better one.
HOOKE_LAZY std::vector<Candidate> best_distinct(std::vector<Candidate> field, std::size_t count,
                                                const Misfit& misfit) {
  std::ranges::sort(field, {}, &Candidate::misfit);
  std::vector<Candidate> kept;
  Points taken;
  for (Candidate& next : field) {
    const Vector<double> x = misfit.point_of(next.values);
    if (kept.size() == count ||
        std::ranges::any_of(taken, [&](const auto& other) { return (x - other).norm() < 0.2; }))
      continue;
    taken.push_back(x);
    kept.push_back(std::move(next));
  }
  return kept;
}

/// The covariance that local minima other than the best one add to the coordinates.
HOOKE_LAZY Eigen::MatrixXd spread_of_minima(std::span<const Candidate> field,
                                            const Misfit& misfit) {
  const Vector<double> best = misfit.point_of(field[0].values);
  Eigen::MatrixXd spread = Eigen::MatrixXd::Zero(best.size(), best.size());
  double total = 0;
  for (const Candidate& rival : field) {
    const double odds = exp((field[0].misfit - rival.misfit) / 2);
    const Vector<double> apart = misfit.point_of(rival.values) - best;
    for (Index j = 0; j < apart.size(); ++j) spread.col(j) += odds * apart[j] * apart;
    total += odds;
  }
  return spread / total;
}

/// The starts that survive the growth of the window, best first; none if all fail.
HOOKE_LAZY std::vector<Candidate> grow_window(const Predictor& predict,
                                              std::span<const Unknown> unknowns,
                                              const Observations& data, const FitOptions& options) {
  std::vector<Candidate> field;
  field.reserve(options.starts.size());
  for (const Vector<double>& start : options.starts) field.push_back({start});
  const double whole = data.times.back() - data.times.front();
  const double first =
      options.first_window > 0 ? std::max(options.first_window, 1e-6 * whole) : whole;
  for (double window = first; !field.empty(); window *= 1.5) {
    const bool last = 1.15 * window >= whole;
    const auto end = std::ranges::upper_bound(data.times, data.times.front() + window);
    const bool alone = field.size() == 1;
    Misfit misfit(predict, unknowns, data, (last ? data.times.end() : end) - data.times.begin(),
                  alone ? options.threads : 1);
    // A short window can be overfitted, so its weight is limited.
    for (Misfit::Channel& c : misfit.channels) {
      c.floor = 0.01 * c.signal;
      c.count = std::min(static_cast<double>(c.size()), first > 0 ? 40 * window / first : 40);
    }
    std::vector<Candidate> next;
    const auto work = [&](Index i, const auto& /*cancelled*/) {
      LeastSquares solver = misfit.solver_at(field[static_cast<std::size_t>(i)].values);
      double least = misfit.descend(solver, window == first ? 16 : 8, 0.5);
      if (last && std::isfinite(least)) least += misfit.log_curvature(solver);
      return Candidate{misfit.values_at(solver.point()), least};
    };
    in_order(std::ssize(field), options.threads, work, [&](Candidate done) {
      if (std::isfinite(done.misfit)) next.push_back(std::move(done));
      return true;
    });

    field = best_distinct(next, std::max<std::size_t>(6, field.size() * 3 / 5), misfit);
    report_progress(options.progress,
                    last ? 1 : log(1.5 * window / first) / log(2 * whole / first));
    if (last) break;
  }
  return field;
}

HOOKE_LAZY void judge_residuals(const Misfit& misfit, const Vector<double>& r, Fit& found) {
  double worst = 0;  // of the channels whose residuals are more than noise
  for (const Misfit::Channel& c : misfit.channels) {
    const auto size = static_cast<double>(c.size());
    found.residual.push_back(
        c.signal > 0 ? r.segment(c.first, c.size()).norm() / sqrt(size) / c.signal : 0);
    if (size > 8 * c.count) worst = std::max(worst, found.residual.back());
  }
  if (worst > 0.5) {
    found.warnings.push_back({"poor_fit",
                              "the model misses much of the motion, so do not trust the values; "
                              "try a shorter window, another model, or more starts"});
  }
}

/// Says how much the model misses, and how much that widens the uncertainties, if it does.
HOOKE_LAZY void judge_model(const Robustness& robust, const Eigen::MatrixXd& of_noise,
                            std::span<const Unknown> unknowns, Fit& found) {
  const Vector<double> widening =
      (1 + robust.of_misfit.diagonal().array() / of_noise.diagonal().array()).sqrt();
  Index most = 0;
  if (robust.missed < 1e-3 || !(widening.maxCoeff(&most) > 1.2)) return;
  const auto rounded = [](double x) { return std::round(10 * x) / 10; };
  found.warnings.push_back(
      {"structure",
       text("the model misses ", rounded(100 * robust.missed),
            "% of the signal on its worst channel, beyond the noise. The uncertainties allow for "
            "that: it widens that of ",
            unknowns[0].key, " by a factor of ", rounded(widening[0]),
            most == 0 ? ""
                      : text(", and at most, for ", unknowns[static_cast<std::size_t>(most)].key,
                             ", by ", rounded(widening[most])))});
}

/// Converges on the least misfit of the whole window, from a point near it.
HOOKE_LAZY void descend_fully(Misfit& misfit, LeastSquares& solver, int steps,
                              const Progress& progress) {
  if (!LeastSquares::has_value(misfit.plain_residuals(solver.point())))
    throw NoAnswer("the model has no value at the best start");
  // How much each channel counts depends on the residuals, so it is judged again half-way.
  for (const double done : {0.5, 1.0}) {
    misfit.recount(solver);
    misfit.descend(solver, (steps + 1) / 2, 0.05);
    report_progress(progress, done);
  }
}

/// The values with the least misfit, by a local descent from `start`.
HOOKE_LAZY Vector<double> polish(const Predictor& predict, std::span<const Unknown> unknowns,
                                 const Observations& data, const Vector<double>& start,
                                 const FitOptions& options) {
  Misfit misfit(predict, unknowns, data, data.values.rows(), options.threads);
  LeastSquares solver = misfit.solver_at(start);
  descend_fully(misfit, solver, options.steps, options.progress);
  return misfit.values_at(solver.point());
}

/// The same, with their uncertainties. The `field` is the search's candidates, best first.
HOOKE_LAZY Fit settle(const Predictor& predict, std::span<const Unknown> unknowns,
                      const Observations& data, const Vector<double>& start,
                      std::span<const Candidate> field, const FitOptions& options) {
  Misfit misfit(predict, unknowns, data, data.values.rows(), options.threads);
  LeastSquares solver = misfit.solver_at(start);
  descend_fully(misfit, solver, options.steps, part_of(options.progress, 0, 0.5));
  const Vector<double> values = misfit.values_at(solver.point());
  const Eigen::MatrixXd of_noise = misfit.covariance(solver) + spread_of_minima(field, misfit);
  const Robustness robust =
      robustness_of(predict, unknowns, data, misfit, solver, of_noise, options.threads);
  Fit found{{}, of_noise + robust.of_misfit, predict({&values, 1}, data.times)[0], {}, {}};
  for (Index j = 0; const Unknown& u : unknowns) {
    const bool determined = robust.stands[static_cast<std::size_t>(j)];
    if (!determined) {
      found.warnings.push_back({"undetermined", text("the data cannot determine ", u.key,
                                                     "; its value rests on the guesses")});
    }
    if (abs(solver.point()[j]) > 3) {
      found.warnings.push_back(
          {"strained", text(u.key, " is ", values[j], ", far from the guess of ", u.guess,
                            "; it may be standing in for something that the model lacks")});
    }
    const double scale = u.relative ? u.sigma * values[j] : u.sigma;
    found.covariance.row(j) *= scale;
    found.covariance.col(j) *= scale;
    found.parameters.push_back({u.key, values[j], sqrt(found.covariance(j, j)), determined});
    ++j;
  }
  if (!found.covariance.allFinite())
    throw NoAnswer(
        "the uncertainties are not finite; scale the unknowns and their sigmas to ordinary sizes");
  judge_residuals(misfit, misfit.plain_residuals(solver.point()), found);
  judge_model(robust, of_noise, unknowns, found);
  report_progress(options.progress, 1);
  return found;
}

template <class>
Fit fit_any(const Prediction& predict, const std::vector<Unknown>& unknowns,
            const Observations& data, FitOptions options) {
  check(unknowns, data, options);
  Predictor each = [&](std::span<const Vector<double>> sets, std::span<const double> times) {
    std::vector<Eigen::MatrixXd> all(sets.size());
    for (std::size_t i = 0; i < sets.size(); ++i) {
      try {
        all[i] = predict(sets[i], times);
      } catch (const Error&) {
        all[i].resize(0, 0);
      }
    }
    return all;
  };
  each.batch = 1;
  if (options.starts.empty()) {
    const Misfit misfit(each, unknowns, data, 0, 1);
    std::mt19937_64 random;
    for (Vector<double> x = Vector<double>::Zero(std::ssize(unknowns));
         options.starts.size() < 16;) {
      options.starts.push_back(misfit.values_at(x));
      for (double& entry : x) entry = 0.7 * bell(random);
    }
  }
  const Progress progress = options.progress;
  options.progress = part_of(progress, 0, 0.8);
  const auto field = grow_window(each, unknowns, data, options);
  options.progress = part_of(progress, 0.8, 1);
  if (!field.empty()) return settle(each, unknowns, data, field[0].values, field, options);
  static_cast<void>(predict(options.starts[0], data.times));  // Its exception may give the cause.
  throw NoAnswer("the model has no finite value over the whole window, from any start");
}

}  // namespace hooke::detail
