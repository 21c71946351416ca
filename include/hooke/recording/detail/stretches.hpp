#pragma once

/// \file
/// What the pieces of a record are. A real motion drifts, so it may take several pieces, which
/// join smoothly. A stretch ends only at an event: a jump, or the start or the end of a drive.

#include <hooke/recording/detail/division.hpp>
#include <hooke/recording/detail/sine_errors.hpp>

namespace hooke::recording::detail {

/// A piece, or several that join smoothly, as its strongest oscillation shows it.
struct Episode {
  Window window{};
  StretchKind kind = StretchKind::handling;
  double frequency = 0;  ///< Hz; 0 if nothing repeats
  double size = 0;       ///< RMS about the baseline, over all the columns
  double share = 0;      ///< Of its power that a few sines explain, leaving white noise aside
  double roughness = 0;  ///< RMS of the residuals that are not white noise
  double weight = 0;     ///< The amplitude, integrated over time
  Measured trend{};      ///< 1/s, the decay of its envelope

  struct Line {
    Measured frequency, decay;
  };
  std::vector<Line> lines{};  ///< Its strong sines

  [[nodiscard]] double duration() const { return window.to - window.from; }
  [[nodiscard]] double periods() const { return frequency * duration(); }
  [[nodiscard]] bool oscillates() const {
    return kind == StretchKind::free || kind == StretchKind::driven;
  }
  [[nodiscard]] bool grows() const {
    return trend.value * duration() < -0.2 && trend.value < -4 * trend.sigma;
  }

  /// Whether it has a steady sine that `other`, which dies away or is steady too, does not have.
  [[nodiscard]] bool is_driven_beside(const Episode& other) const {
    if (periods() < 3 || other.periods() < 2.5 || other.share < 0.8) return false;
    const auto steady = [](const Line& line, double span) {
      return std::abs(line.decay.value) < 3 * line.decay.sigma + 0.005 / span &&
             line.decay.sigma * span < 0.02;
    };
    return std::ranges::any_of(lines, [&](const Line& line) {
      bool shared = false;
      bool retuned = false;
      double fastest = other.trend.value - 3 * other.trend.sigma;
      for (const Line& theirs : other.lines) {
        const double apart = std::abs(theirs.frequency.value - line.frequency.value);
        const bool same = apart < 0.01 * line.frequency.value +
                                      4 * std::hypot(line.frequency.sigma, theirs.frequency.sigma);
        shared = shared || (same && theirs.decay.value - line.decay.value <
                                        4 * std::hypot(line.decay.sigma, theirs.decay.sigma));
        retuned = retuned || (!same && steady(theirs, other.duration()));
        if (other.lines.size() > 1)
          fastest = std::max(fastest, theirs.decay.value - 5 * theirs.decay.sigma);
      }
      // A real drive wanders a little, which is no doubt if the free motion is at another frequency.
      const bool apart = std::abs(line.frequency.value / other.frequency - 1) > 0.05;
      const Measured decay{line.decay.value - (apart ? std::clamp(line.decay.value, 0.0, 0.03 * std::max(fastest, 0.0)) : 0),
                           line.decay.sigma};
      return !shared && (is_held_up(decay, fastest, duration()) ||
                         (retuned && steady(line, duration()) && lines.size() + other.lines.size() < 5));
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
  double total = 0;
  double missed = 0;
  double white = 0;
  for (Index c = 0; c < data.count(); ++c) {
    const Vector<double> rest =
        left.col(c) + sines.sum(data.times, c, [&](Index k) { return !is_chief(k) && !is_drift(k); });
    missed += rest.squaredNorm();
    total += (rest + sines.sum(data.times, c, is_chief)).squaredNorm();
    found.roughness += coloured_power(left.col(c));
    white += left.col(c).squaredNorm();
  }
  const auto rows = static_cast<double>(data.rows());
  white -= rows * found.roughness;
  found.roughness = std::sqrt(found.roughness);
  found.size = std::sqrt(std::max(0.0, total - white) / rows);
  if (sines.size() == 0 && sines.complete) found.kind = StretchKind::rest;
  if (order.empty() || total <= white) return found;

  const Index lead = order[0];
  const MeasuredSines measured(sines, data, evidence);
  found.frequency = sines.omega(lead) / (2 * pi);
  found.share = std::clamp(1 - (missed - white) / (total - white), 0.0, 1.0);
  found.trend = measured.measured_decay(lead);
  found.weight = found.size * found.duration() /
                 std::sqrt(1 + std::abs(found.trend.value) * found.duration() / 2);
  bool beats = false;
  for (const Index k : order) {
    if (size_of(k) < 0.2 * size_of(lead)) break;
    found.lines.push_back({measured.measured_frequency(k), measured.measured_decay(k)});
    beats = beats || (sines.near(lead, k) && std::abs(sines.periods(k) - periods) > 0.7);
  }
  if (beats || std::ranges::count_if(order, [&](Index k) { return sines.near(lead, k); }) == 1)
    return found;
  // Sines that do not beat within the piece say little one by one, but their envelope is sure.
  const auto envelope = [&](double share) {
    double sum = 1e-300;
    for (Index c = 0; c < data.count(); ++c) {
      Pole z = 0;
      for (const Index k : order) {
        if (sines.near(lead, k)) z += sines.amplitude(k, c) * wave_of(sines.pole(k), share * sines.span);
      }
      sum += std::norm(z);
    }
    return std::log(sum) / 2;
  };
  found.trend = {(envelope(0.1) - envelope(0.9)) / (0.8 * sines.span),
                 std::hypot(4 * std::sqrt(white) / rows, found.roughness) / (found.size * sines.span)};
  return found;
}

/// Whether the motion carries on from one piece to the next with no jump.
inline bool joins_smoothly(const Sines& left, const Sines& right, const Episode& before,
                           const Episode& after) {
  const double frequency = std::max(before.frequency, after.frequency);
  if (std::abs(before.frequency - after.frequency) >= 0.12 * frequency) return false;
  const double at = std::midpoint(before.window.to, after.window.from);
  const Vector<double> times = at + Vector<double>::LinSpaced(17, -0.4, 0.4).array() / frequency;
  const Eigen::MatrixXd one = left.basis(times).lazyProduct(left.terms);
  const Eigen::MatrixXd other = right.basis(times).lazyProduct(right.terms);
  const double size = std::max({(one.rowwise() - one.colwise().mean()).norm(),
                                2 * std::min(before.size, after.size)});
  return (one - other).norm() <
         0.08 * size + 3 * std::sqrt(17) * std::min(before.roughness, after.roughness);
}

/// Extends an episode by the one that follows.
inline void join(Episode& to, const Episode& next) {
  const double share = next.duration() / (to.duration() + next.duration());
  to.frequency = std::lerp(to.frequency, next.frequency, share);
  to.size = std::lerp(to.size, next.size, share);
  to.share = std::lerp(to.share, next.share, next.weight / (to.weight + next.weight + 1e-300));
  to.trend = {std::lerp(to.trend.value, next.trend.value, share),
              std::hypot((1 - share) * to.trend.sigma, share * next.trend.sigma)};
  to.lines = {{{to.frequency, std::abs(to.frequency - next.frequency)}, to.trend}};
  to.weight += next.weight;
  to.window.to = next.window.to;
}

/// The episodes of some readings with no pause in them, end to end. None is yet called driven.
inline std::vector<Episode> episodes_of(const Columns& all) {
  const Columns data = condensed(all);
  const Evidence evidence{std::log(static_cast<double>(data.rows())), 0.003};
  const Pieces pieces = Division(data, evidence).pieces();
  std::vector<Episode> each;
  std::vector<bool> smooth{false};
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    each.push_back(describe(data.part(pieces[i].first, pieces[i].end), pieces[i].sines, evidence));
    if (i > 0)
      smooth.push_back(joins_smoothly(pieces[i - 1].sines, pieces[i].sines, each[i - 1], each[i]));
  }
  std::vector<Episode> joined;
  for (std::size_t i = 0; i < each.size(); ++i) {
    bool event = !smooth[i];
    if (!event) {
      // Growth that comes back is an exchange between modes. Growth that does not was pumped.
      bool returns = false;
      for (std::size_t j = i; j < each.size() && smooth[j]; ++j) returns = returns || each[j].grows();
      const bool pumped = joined.back().grows() && !returns;
      event = pumped || each[i - 1].is_driven_beside(each[i]) || each[i].is_driven_beside(each[i - 1]);
    }
    event ? joined.push_back(each[i]) : join(joined.back(), each[i]);
  }
  for (Episode& episode : joined) {
    // Handling can pass for a rough sine, but only for a few periods.
    const bool sure = episode.periods() >= (episode.share > 0.8 ? 2.8 : 8) && episode.share > 0.4;
    if (sure || (joined.size() == 1 && episode.share > 0.9)) episode.kind = StretchKind::free;
  }
  for (std::size_t i = 1; i < joined.size(); ++i)
    joined[i].window.from = joined[i - 1].window.to = std::midpoint(joined[i - 1].window.to, joined[i].window.from);
  joined.front().window.from = all.times[0];
  joined.back().window.to = all.times[all.rows() - 1];
  return joined;
}

/// Marks the episodes that grow, or that are steady where another shows that the motion need not be.
inline void find_drives(std::vector<Episode>& episodes) {
  for (Episode& episode : episodes) {
    const auto shows_it = [&](const Episode& other) {
      return &other != &episode && other.oscillates() && other.size > 0.1 * episode.size &&
             episode.is_driven_beside(other);
    };
    if (episode.oscillates() && (episode.grows() || std::ranges::any_of(episodes, shows_it)))
      episode.kind = StretchKind::driven;
  }
}

}  // namespace hooke::recording::detail
