#pragma once

/// \file
/// What the pieces of a record are. A real motion drifts, so it may take several pieces, which
/// join smoothly. A stretch ends only at an event: a jump, or the start or the end of a drive.

#include <hooke/recording/detail/cycles.hpp>
#include <hooke/recording/detail/division.hpp>
#include <hooke/recording/detail/sine_errors.hpp>

namespace hooke::recording::detail {

/// A piece, or several that join smoothly, as its strongest oscillation shows it.
struct Episode {
  Window window{};
  Window core{};  ///< Without its edges, where a hand may linger or an event is hard to place
  StretchKind kind = StretchKind::handling;
  double frequency = 0;   ///< Hz; 0 if nothing repeats
  double size = 0;        ///< RMS about the baseline
  double share = 0;       ///< Of its power that a few sines explain, leaving white noise aside
  double roughness = 0;   ///< RMS of the residuals that are not white noise
  double scatter = 0;     ///< RMS of all the residuals
  double weight = 0;      ///< The amplitude, integrated over time
  Index column = 0;       ///< Where it is largest
  bool clean = false;     ///< Its sines leave only white noise.
  bool beats = false;     ///< It has two strong sines that are close together.
  bool fed = false;       ///< Another strong motion dies away, so any growth may be at its expense.
  bool fades_in = false;  ///< It follows on from the episode before with no jump.
  bool fades_out = false;  ///< The next one follows on from it.
  Measured trend{};        ///< 1/s, the decay of its envelope

  struct Line {
    Measured frequency, decay;
  };
  std::vector<Line> lines{};  ///< Its strong sines

  [[nodiscard]] double duration() const { return window.to - window.from; }
  [[nodiscard]] double periods() const { return frequency * duration(); }
  [[nodiscard]] bool oscillates() const {
    return kind == StretchKind::free || kind == StretchKind::driven;
  }
  /// Handling can pass for a rough sine, but only for a few periods.
  [[nodiscard]] bool repeats() const { return periods() >= (share > 0.8 ? 2.8 : 8) && share > 0.4; }
  [[nodiscard]] bool grows() const {
    return !fed && trend.value * duration() < -0.2 && trend.value < -4 * trend.sigma;
  }

  /// The least that any of its strong sines surely decays, in 1/s.
  [[nodiscard]] double least_decay() const {
    double least = std::numeric_limits<double>::infinity();
    for (const Line& line : lines) least = std::min(least, line.decay.value - 3 * line.decay.sigma);
    return beats ? least : trend.value - 3 * trend.sigma;
  }

  /// Whether it shares a sine with `next`, so that the rig does not drift, while another that was
  /// not dying away is gone.
  [[nodiscard]] bool loses_line_before(const Episode& next) const {
    const auto apart = [&](const Line& line) {
      double least = 1;
      for (const Line& theirs : next.lines)
        least = std::min(least, std::abs(theirs.frequency.value / line.frequency.value - 1));
      return least;
    };
    return std::ranges::any_of(lines, [&](const Line& line) { return apart(line) < 0.005; }) &&
           std::ranges::any_of(lines, [&](const Line& line) {
             return apart(line) > 0.015 && line.decay.value * duration() < 0.3;
           });
  }

  /// Whether it has a steady sine that `other` does not have, which dies away or is steady at
  /// another frequency. Their frequencies may differ by the factor `reach`.
  [[nodiscard]] bool is_driven_beside(const Episode& other, double reach) const {
    if (periods() < 3 || other.periods() < 2.5 || other.share < 0.8 ||
        std::abs(std::log(frequency / other.frequency)) > std::log(reach))
      return false;
    return std::ranges::any_of(lines, [&](Line line) {
      bool retuned = false;
      for (const Line& theirs : other.lines) {
        const bool same = std::abs(theirs.frequency.value - line.frequency.value) <
                          0.01 * line.frequency.value +
                              4 * std::hypot(line.frequency.sigma, theirs.frequency.sigma);
        if (same && theirs.decay.value - line.decay.value <
                        4 * std::hypot(line.decay.sigma, theirs.decay.sigma))
          return false;
        retuned = retuned || (!same && is_steady(theirs.decay, other.duration()));
      }
      if (retuned && is_steady(line.decay, duration()) && lines.size() + other.lines.size() < 5)
        return true;
      // A real drive wanders a little, which is no doubt if the free motion is at another
      // frequency.
      if (std::abs(line.frequency.value / other.frequency - 1) > 0.05)
        line.decay.value -= std::clamp(line.decay.value, 0.0, 0.03 / duration());
      return is_held_up(line.decay, other.least_decay(), duration());
    });
  }
};

inline Episode describe(const Columns& data, const Sines& sines, Evidence evidence) {
  Episode found{{data.times[0], data.times[data.rows() - 1]}};
  const auto size_of = [&](Index k) {
    double sum = 0;
    for (Index c = 0; c < data.count(); ++c) sum += square(sines.rms(k, c));
    return std::sqrt(sum);
  };
  std::vector<Index> order;
  for (Index k = 0; k < sines.size(); ++k) {
    if (sines.oscillates(k)) order.push_back(k);
  }
  std::ranges::sort(order, std::greater(), size_of);
  const double periods = order.empty() ? 0 : sines.periods(order[0]);
  // Any short wiggle is a sum of many sines, so a short piece may claim only one, and no drift.
  const auto chief = std::span(order).first(
      std::min(order.size(), static_cast<std::size_t>(std::clamp(periods / 2.5, 1.0, 4.0))));
  const auto is_drift = [&](Index k) { return periods >= 8 && sines.periods(k) < periods / 6; };
  const auto is_chief = [&](Index k) {
    return std::ranges::any_of(chief, [&](Index j) { return sines.near(j, k); });
  };
  const Eigen::MatrixXd left = sines.residuals(data);
  for (Index c = 0; c < data.count(); ++c) {
    const auto in = [&](Index column) {
      return order.empty() ? std::sqrt(sines.noise[column]) : sines.rms(order[0], column);
    };
    if (in(c) > in(found.column)) found.column = c;
  }
  const Vector<double> rest =
      left.col(found.column) +
      sines.sum(data.times, found.column, [&](Index k) { return !is_chief(k) && !is_drift(k); });
  const double missed = rest.squaredNorm();
  const double total = (rest + sines.sum(data.times, found.column, is_chief)).squaredNorm();
  const auto rows = static_cast<double>(data.rows());
  found.roughness = roughness_of(left.col(found.column));
  const double white = left.col(found.column).squaredNorm() - rows * square(found.roughness);
  found.scatter = std::sqrt(sines.noise[found.column]);
  found.clean = sines.complete && found.roughness < evidence.floor;
  found.size = std::sqrt(std::max(0.0, total - white) / rows);
  if (sines.size() == 0 && sines.complete) found.kind = StretchKind::rest;
  if (order.empty() || total <= white) return found;

  const Index lead = order[0];
  const MeasuredSines measured(sines, data, evidence);
  found.frequency = sines.omega(lead) / (2 * pi);
  found.share = std::clamp(1 - (missed - white) / (total - white), 0.0, 1.0);
  // Footsteps and shaking repeat too, but no two of their periods are alike.
  if (found.roughness > 0.2 * found.size && unevenness(data, found.column, found.frequency) > 0.4)
    found.share /= 3;
  found.trend = measured.measured_decay(lead);
  found.weight = found.size * found.duration() /
                 std::sqrt(1 + std::abs(found.trend.value) * found.duration() / 2);
  bool beats = false;
  for (const Index k : order) {
    if (size_of(k) < 0.2 * size_of(lead)) break;
    found.lines.push_back({measured.measured_frequency(k), measured.measured_decay(k)});
    beats = beats || (sines.near(lead, k) && std::abs(sines.periods(k) - periods) > 0.7 &&
                      std::abs(sines.omega(k) - sines.omega(lead)) >
                          std::abs(sines.decay(k) - sines.decay(lead)));
    found.fed = found.fed ||
                (!sines.near(lead, k) && sines.decay(k) * sines.span > 0.2 && sines.periods(k) > 2);
  }
  found.beats = beats;
  if (beats || std::ranges::count_if(order, [&](Index k) { return sines.near(lead, k); }) == 1)
    return found;
  // Sines that do not beat within the piece say little one by one, but their envelope is sure.
  const auto envelope = [&](double share) {
    double sum = 1e-300;
    for (Index c = 0; c < data.count(); ++c) {
      Pole z = 0;
      for (const Index k : order) {
        if (sines.near(lead, k))
          z += sines.amplitude(k, c) * wave_of(sines.pole(k), share * sines.span);
      }
      sum += std::norm(z);
    }
    return std::log(sum) / 2;
  };
  found.trend = {
      (envelope(0.1) - envelope(0.9)) / (0.8 * sines.span),
      std::hypot(4 * std::sqrt(white) / rows, found.roughness) / (found.size * sines.span)};
  if (found.trend.value * sines.span > 0.1 && found.trend.value > 4 * found.trend.sigma)
    found.lines = {{{found.frequency, 0.5 / sines.span}, found.trend}};
  return found;
}

/// Whether the sines of two pieces agree where they meet.
inline bool meet(const Sines& left, const Sines& right, const Episode& before,
                 const Episode& after) {
  const double frequency = std::max(before.frequency, after.frequency);
  if (frequency == 0) return false;
  const double at = std::midpoint(before.window.to, after.window.from);
  const Vector<double> times = at + Vector<double>::LinSpaced(17, -0.3, 0.3).array() / frequency;
  const Index column = (before.weight > after.weight ? before : after).column;
  const Vector<double> one = left.model(times, column);
  const double apart = (one - right.model(times, column)).norm() / std::sqrt(17);
  const double size = std::max((one.array() - one.mean()).matrix().norm() / std::sqrt(17),
                               std::min(before.size, after.size) / 2);
  return apart < 0.08 * size + std::sqrt(std::min(left.noise[column], right.noise[column]));
}

/// Whether the cycles of `model` are even across the end of `before`, and through whichever of the
/// two episodes shows no oscillation of its own.
inline bool is_even(const Columns& data, const Episode& before, const Episode& after,
                    const Episode& model) {
  if (model.frequency == 0) return false;
  const double reach = 1.7 / model.frequency;
  Window part{before.window.to - reach, after.window.from + reach};
  if (!before.repeats())
    part = {before.window.from, std::max(part.to, before.window.from + 2 * reach)};
  if (!after.repeats())
    part = {before.repeats() ? std::min(part.from, after.window.to - 2 * reach) : part.from,
            after.window.to};
  if (!before.repeats() && !after.repeats() && part.to - part.from < 2 * reach) {
    part.from = std::min(part.from, data.times[data.rows() - 1] - 2 * reach);
    part.to = part.from + 2 * reach;
  }
  return unevenness(data.within(part), model.column, model.frequency) <
         (before.repeats() && after.repeats() ? 0.3 : 0.4);
}

/// Whether something happens between the piece `before`, which ends `so_far`, and the `later` ones.
inline bool is_event(const Episode& so_far, const Episode& before, std::span<const Episode> later) {
  const Episode& after = later[0];
  if (!after.fades_in || !before.repeats() || !after.repeats()) return true;
  // A change to twice or half the frequency is an exchange between modes.
  if (std::abs(std::abs(std::log2(before.frequency / after.frequency)) - 1) < 0.1) return false;
  // So is growth that comes back. Growth that does not was pumped.
  bool returns = false;
  for (std::size_t j = 0; j < later.size() && later[j].fades_in; ++j)
    returns = returns || later[j].grows();
  if (so_far.grows() && !returns) return true;
  if (before.clean && after.clean && before.loses_line_before(after)) return true;
  // Among several modes a drive is hard to see, but they decay faster once it has stopped.
  if (before.clean && after.clean && before.beats && before.least_decay() < after.least_decay())
    return true;
  return before.is_driven_beside(after, 2.5) || after.is_driven_beside(before, 2.5);
}

/// Extends an episode by the one that follows.
inline void join(Episode& to, const Episode& next) {
  const double share = next.duration() / (to.duration() + next.duration());
  if (std::abs(next.frequency / to.frequency - 1) < 0.15) {
    to.frequency = std::lerp(to.frequency, next.frequency, share);
  } else if (next.weight > to.weight) {
    std::tie(to.frequency, to.column) = std::pair(next.frequency, next.column);
  }
  to.fed = to.fed || next.fed;
  to.size = std::lerp(to.size, next.size, share);
  to.share = std::lerp(to.share, next.share, next.weight / (to.weight + next.weight + 1e-300));
  to.trend = {std::lerp(to.trend.value, next.trend.value, share),
              std::hypot((1 - share) * to.trend.sigma, share * next.trend.sigma)};
  to.lines = {{{to.frequency, std::abs(to.frequency - next.frequency)}, to.trend}};
  to.clean = false;
  to.fades_out = next.fades_out;
  to.weight += next.weight;
  to.window.to = next.window.to;
}

/// Sets the core of one of some episodes, whose windows end at their first and last rows.
inline void trim(std::vector<Episode>& all, std::size_t i, const Columns& data) {
  Episode& episode = all[i];
  episode.core = episode.window;
  if (!episode.oscillates()) return;
  const auto margin = [&](std::size_t beside, bool fades) {
    if (beside >= all.size()) return 0.0;
    if (!fades && episode.clean && all[beside].clean) return data.step;
    return std::max(data.step,
                    std::min((fades ? 0.6 : 0.3) / episode.frequency, 0.04 * episode.duration()));
  };
  episode.core = {episode.window.from + margin(i - 1, episode.fades_in),
                  episode.window.to - margin(i + 1, episode.fades_out)};
  if (episode.clean) return;
  const Window even = even_part(data.within(episode.window), episode.column, episode.frequency);
  episode.core = {std::max(episode.core.from, even.from), std::min(episode.core.to, even.to)};
}

/// The episodes of some readings with no pause in them, end to end. None is yet called driven.
inline std::vector<Episode> episodes_of(const Columns& all) {
  const Columns data = condensed(all);
  const Evidence evidence{std::log(static_cast<double>(data.rows())), 0.003};
  const Division division(data, evidence);
  const auto episode_of = [&](const Piece& piece) {
    return describe(data.part(piece.first, piece.end), piece.sines, evidence);
  };
  const Piece whole = division.fitted(0, data.rows());
  Pieces pieces = division.pieces(whole);
  std::vector<Episode> each(pieces.size());
  std::ranges::transform(pieces, each.begin(), episode_of);
  const Episode overall = pieces.size() > 1 ? episode_of(whole) : each[0];
  const auto is_even_at = [&](std::size_t i) {
    const Episode& larger = each[i - 1].periods() > each[i].periods() ? each[i - 1] : each[i];
    return is_even(data, each[i - 1], each[i], larger.repeats() ? larger : overall);
  };
  // A rough motion breaks into pieces that are too short to show it.
  for (std::size_t i = 1; i < pieces.size();) {
    if ((each[i - 1].repeats() && each[i].repeats()) || !is_even_at(i)) {
      ++i;
      continue;
    }
    pieces[i - 1] = division.fitted(pieces[i - 1].first, pieces[i].end);
    each[i - 1] = episode_of(pieces[i - 1]);
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
    each.erase(each.begin() + static_cast<std::ptrdiff_t>(i));
    i = std::max<std::size_t>(1, i - 1);
  }
  for (std::size_t i = 1; i < each.size(); ++i) {
    each[i - 1].fades_out = each[i].fades_in =
        meet(pieces[i - 1].sines, pieces[i].sines, each[i - 1], each[i]) ||
        (!(each[i - 1].clean && each[i].clean) && is_even_at(i));
  }
  std::vector<Episode> joined{each[0]};
  for (std::size_t i = 1; i < each.size(); ++i)
    is_event(joined.back(), each[i - 1], std::span(each).subspan(i)) ? joined.push_back(each[i])
                                                                     : join(joined.back(), each[i]);
  for (Episode& episode : joined) {
    if (episode.repeats() || (joined.size() == 1 && episode.share > 0.9))
      episode.kind = StretchKind::free;
  }
  for (std::size_t i = 0; i < joined.size(); ++i) trim(joined, i, data);
  for (std::size_t i = 1; i < joined.size(); ++i)
    joined[i].window.from = joined[i - 1].window.to =
        std::midpoint(joined[i - 1].window.to, joined[i].window.from);
  const auto reach = [](double& edge, double& core, double end) {
    if (core == std::exchange(edge, end)) core = end;
  };
  reach(joined.front().window.from, joined.front().core.from, all.times[0]);
  reach(joined.back().window.to, joined.back().core.to, all.times[all.rows() - 1]);
  return joined;
}

/// Marks the episodes that grow, or that are steady where another shows that the motion need not
/// be.
inline void find_drives(std::vector<Episode>& episodes) {
  for (Episode& episode : episodes) {
    const auto shows_it = [&](const Episode& other) {
      return &other != &episode && other.oscillates() && other.size > 0.1 * episode.size &&
             episode.is_driven_beside(other, std::abs(&other - &episode) == 1 ? 2.5 : 1.25);
    };
    if (episode.oscillates() && (episode.grows() || std::ranges::any_of(episodes, shows_it)))
      episode.kind = StretchKind::driven;
  }
}

}  // namespace hooke::recording::detail
