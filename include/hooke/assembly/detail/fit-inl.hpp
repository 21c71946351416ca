#pragma once

#include <hooke/assembly/detail/forecast.hpp>

namespace hooke::assembly {
namespace detail {

using hooke::detail::text;

/// The matches at all of their times together. \throws BadInput, or NoAnswer
HOOKE_COLD inline Observations observations_of(const std::vector<Match>& matches) {
  if (matches.empty()) throw BadInput("match", "there is no column to match");
  Observations all;
  for (const auto& [column, times, values, derivative, has_own_zero] : matches) {
    const auto is_finite = [](double x) { return std::isfinite(x); };
    if (times.empty() || times.size() != values.size() || !(times[0] >= 0) ||
        !std::ranges::all_of(times, is_finite) || !std::ranges::all_of(values, is_finite) ||
        std::ranges::adjacent_find(times, std::greater_equal()) != times.end()) {
      throw BadInput("match",
                     text("the match of ", column,
                          " needs times that rise from 0 or later, and a finite value for each"));
    }
    hooke::detail::require("derivative", derivative, "", {0, 2});
    if (std::ranges::min(values) == std::ranges::max(values))
      throw NoAnswer(
          text("the measurements of ", column, " never change; match a column that moves"));
    std::vector<double> merged;
    std::ranges::set_union(all.times, times, std::back_inserter(merged));
    all.times = std::move(merged);
  }
  all.values.setConstant(std::ssize(all.times), std::ssize(matches),
                         std::numeric_limits<double>::quiet_NaN());
  for (Index c = 0; const Match& match : matches) {
    for (std::size_t i = 0; i < match.times.size(); ++i)
      all.values(std::ranges::lower_bound(all.times, match.times[i]) - all.times.begin(), c) =
          match.values[i];
    ++c;
  }
  return all;
}

/// The mean of one column of a table, where there are measurements, and its RMS about that.
struct Spread {
  double mean = 0;
  double size = 0;
  double count = 0;

  Spread(const Eigen::MatrixXd& table, const Observations& data, Index column) {
    for (Index i = 0; i < table.rows(); ++i) {
      if (std::isnan(data.values(i, column))) continue;
      const double off = table(i, column) - mean;
      mean += off / ++count;
      size += off * (table(i, column) - mean);
    }
    size = sqrt(size / count);
  }
};

/// The largest RMS of a column of changes, over that of its measurements about their mean.
inline double share_of_signal(const Eigen::MatrixXd& change, const Observations& data) {
  double most = 0;
  for (Index c = 0; c < change.cols(); ++c) {
    const Spread moved(change, data, c);
    most = std::max(most, std::hypot(moved.mean, moved.size) / Spread(data.values, data, c).size);
  }
  return most;
}

/// A few times the change of a value that moves the run by as much as the measurements vary. It is
/// found from one that moves it by a little, whatever the value's scale. It is 0 if none does.
HOOKE_COLD inline double wide_sigma(const Forecast& forecast, const Unknown& unknown, Index place,
                                    const Vector<double>& guesses, const Observations& data) {
  const Eigen::MatrixXd at_guesses = forecast(guesses, data.times);
  const double sign = unknown.guess < unknown.valid.high ? 1 : -1;
  double change = unknown.guess != 0 ? 0.01 * abs(unknown.guess) : 1e-12;
  double too_far = HUGE_VAL;
  for (int round = 0; round < 12; ++round) {
    Vector<double> moved = guesses;
    moved[place] += sign * change;
    double share = HUGE_VAL;
    try {
      share = share_of_signal(forecast(moved, data.times) - at_guesses, data);
    } catch (const Error&) {
      too_far = change;
    }
    if (share > 1e-4 && share < 0.3) {
      // A value that sets a frequency moves a long run by much for little.
      return std::max(3 * change / share, abs(unknown.guess) / 2);
    }
    change = std::min(change * std::clamp(0.02 / share, 1e-3, 1e4), too_far / 30);
  }
  return 0;
}

/// Gives each unknown that has no sigma a wide one. \throws NoAnswer
HOOKE_COLD inline void widen(std::vector<Unknown>& unknowns, const Forecast& forecast,
                             Vector<double> guesses, const Observations& data) {
  for (Unknown& u : unknowns) {
    if (u.sigma != 0) continue;
    u.relative = u.guess > 0 && u.valid.low >= 0;
    u.sigma = u.relative ? 1 : 0;
  }
  // Damping does nothing until a start moves the rig, so each value is left a little changed.
  for (int round = 0; round < 2; ++round) {
    for (std::size_t j = 0; j < unknowns.size(); ++j) {
      Unknown& u = unknowns[j];
      if (u.sigma != 0) continue;
      u.sigma = wide_sigma(forecast, u, static_cast<Index>(j), guesses, data);
      if (u.guess == 0 && u.valid.low < 0)
        guesses[static_cast<Index>(j)] = std::min(u.sigma / 4, u.valid.high);
    }
  }
  for (Unknown& u : unknowns) {
    if (u.sigma == 0) u.sigma = abs(u.guess);
    if (u.sigma != 0) continue;
    throw NoAnswer(
        text("the matched columns do not change with ", u.key,
             " near its guess of 0; give it another guess, or match a column that it moves"));
  }
}

/// s, twice the mean time between the swings of the quickest measurement through its middle.
inline double period_of(const std::vector<Match>& matches, const Observations& data) {
  double period = HUGE_VAL;
  for (Index c = 0; const Match& match : matches) {
    const Spread spread(data.values, data, c++);
    std::vector<double> crossings;
    double side = 0;
    for (std::size_t i = 0; i < match.values.size(); ++i) {
      const double off = match.values[i] - spread.mean;
      if (abs(off) < spread.size || off * side > 0) continue;
      side = std::copysign(1.0, off);
      crossings.push_back(match.times[i]);
    }
    const double interval = (match.times.back() - match.times.front()) / spread.count;
    const std::size_t swings = std::min<std::size_t>(crossings.size(), 7);
    if (swings < 3) continue;
    const double mean = (crossings[swings - 1] - crossings[0]) / static_cast<double>(swings - 1);
    period = std::min(period, std::max(2 * mean, 8 * interval));
  }
  return period < HUGE_VAL ? period : 0;
}

/// Why the data leave a value open, and what to change.
HOOKE_COLD inline std::string why_undetermined(const Fit& found, const Unknown& unknown, Index j) {
  const Eigen::MatrixXd& c = found.covariance;
  std::string partners;
  for (Index k = 0; const Estimate& other : found.parameters) {
    if (k != j && !other.determined && square(c(j, k)) > 0.8 * c(j, j) * c(k, k))
      partners.append(partners.empty() ? "" : " and ").append(other.key);
    ++k;
  }
  const Estimate& own = found.parameters[static_cast<std::size_t>(j)];
  const std::string lead = text("the data cannot determine ", own.key, ": ");
  if (!partners.empty()) {
    return text(lead, "a change of it is undone by one of ", partners,
                "; hold one of them at a measured value, or also match a force");
  }
  if (own.sigma > 0.3 * unknown.sigma * (unknown.relative ? own.value : 1)) {
    return text(lead,
                "the matched columns hardly change with it; hold it, or match a longer record or a "
                "column that it moves");
  }
  return text(lead,
              "its value depends on the guess, or on what the rig lacks; give a better guess, or "
              "free what is in doubt");
}

/// Words the fit's warnings for an assembly, with their causes.
HOOKE_COLD inline void explain(AssemblyFit& found, const std::vector<Unknown>& unknowns,
                               const std::vector<Match>& matches) {
  std::erase_if(found.warnings, [](const Warning& w) { return w.code == "undetermined"; });
  // Noise alone leaves less than the whole signal.
  const bool is_poor = std::ranges::count(found.warnings, "poor_fit", &Warning::code) > 0 ||
                       std::ranges::max(found.residual) > 1.1;
  if (is_poor) {
    for (Estimate& estimate : found.parameters) estimate.determined = false;
    found.warnings = std::vector<Warning>(
        1, {"poor_fit",
            "the rig misses much of the motion, so no value is determined; give nearer guesses, or "
            "also free the start, the damping or a column's zero"});
  }
  for (std::size_t j = 0; j < unknowns.size() && !is_poor; ++j) {
    if (found.parameters[j].determined) continue;
    found.warnings.push_back(
        {"undetermined", why_undetermined(found, unknowns[j], static_cast<Index>(j))});
  }
  const Eigen::MatrixXd left = found.observed.values - found.predicted;
  for (Index c = 0; const Match& match : matches) {
    const Spread off(left, found.observed, c++);
    if (match.has_own_zero || abs(off.mean) < off.size * std::max(0.5, 5 / sqrt(off.count)))
      continue;
    found.warnings.push_back(
        {"zero", text("the measurements of ", match.column, " lie ", off.mean,
                      " from the run on the whole; if they count from a zero of their own, free ",
                      match.column, ".zero")});
  }
}

/// Warns if half the step moves the run by enough to move a value by its sigma.
HOOKE_COLD inline void judge_step(AssemblyFit& found, const Eigen::MatrixXd& with_half) {
  const Eigen::MatrixXd change = with_half - found.predicted;
  const Eigen::MatrixXd left = found.observed.values - found.predicted;
  double sigmas = 0;
  for (Index c = 0; c < left.cols(); ++c) {
    const Spread moved(change, found.observed, c);
    sigmas = std::hypot(sigmas, sqrt(moved.count) * std::hypot(moved.mean, moved.size) /
                                    Spread(left, found.observed, c).size);
  }
  const double share = share_of_signal(change, found.observed);
  if (sigmas < 1 || share < 1e-4) return;
  found.warnings.push_back(
      {"path_error",
       text("half the step changes the fitted run by ", hooke::detail::Phrase(100 * share, 2),
            "% of the signal, which the sigmas do not allow for; use a shorter step")});
}

}  // namespace detail

HOOKE_COLD HOOKE_INLINE AssemblyFit fit(const Variants& variants, std::vector<Unknown> unknowns,
                                        const std::vector<Match>& matches,
                                        const MatchOptions& options) {
  const Observations data = detail::observations_of(matches);
  std::vector<double> values(unknowns.size());
  std::ranges::transform(unknowns, values.begin(), &Unknown::guess);
  const detail::Forecast forecast(variants, values, matches, options.step);
  Vector<double> guesses = Vector<double>::Zero(std::ssize(values) + std::ssize(matches));
  std::ranges::copy(values, guesses.data());
  const Eigen::MatrixXd at_guesses = forecast(guesses, data.times);
  detail::widen(unknowns, forecast, guesses, data);
  for (Index c = 0; const Match& match : matches) {
    const detail::Spread seen(data.values, data, c);
    const double run_mean = detail::Spread(at_guesses, data, c++).mean;
    if (!match.has_own_zero) continue;
    std::string key = match.column + ".zero";
    if (std::ranges::count(unknowns, key, &Unknown::key) > 0) key += detail::text("_", c);
    // Other values may move the rest far, under gravity.
    unknowns.push_back({key, seen.mean - run_mean, 10 * seen.size + abs(run_mean)});
  }

  const auto predict = [&](const Vector<double>& at, std::span<const double> times) {
    return forecast(at, times);
  };
  AssemblyFit found{hooke::fit(predict, unknowns, data,
                               {.first_window = detail::period_of(matches, data),
                                .threads = options.threads,
                                .progress = options.progress}),
                    {},
                    data};
  Vector<double> best(std::ssize(unknowns));
  std::ranges::transform(found.parameters, best.data(), &Estimate::value);
  found.rig = forecast.rig_at(best);
  detail::explain(found, unknowns, matches);
  detail::judge_step(found, forecast(best, data.times, 2));
  return found;
}

HOOKE_COLD HOOKE_INLINE AssemblyFit fit(const Assembly& rig, const std::vector<Key>& keys,
                                        const std::vector<Match>& matches,
                                        const MatchOptions& options) {
  std::vector<Unknown> unknowns;
  for (const Key& key : keys) {
    const std::string name = key.name(rig);
    const std::optional<double> guess = key.value(rig);
    if (!guess)
      throw BadInput(name, detail::text(name, " has no value to begin from; give it a guess"));
    unknowns.push_back({.key = name, .guess = *guess, .sigma = 0, .valid = key.valid()});
  }
  return fit(variants_of(rig, keys), std::move(unknowns), matches, options);
}

HOOKE_INLINE const Estimate& AssemblyFit::operator[](std::string_view key) const {
  const auto found = std::ranges::find(parameters, key, &Estimate::key);
  if (found != parameters.end()) return *found;
  throw BadInput("key", detail::text("the fit has no key '", key, "'"));
}

}  // namespace hooke::assembly
