#pragma once

/// \file
/// A fit's search from many starts over a growing window, and its verdict on the best.

#include <hooke/analysis/detail/robustness.hpp>
#include <hooke/analysis/fit.hpp>
#include <random>

namespace hooke::detail {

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
