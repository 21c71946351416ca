#pragma once

/// \file
/// Steady motions by harmonic balance, over a range of frequencies. It is a `PathFollower`'s
/// problem.

#include <hooke/assembly/detail/floquet.hpp>
#include <hooke/dynamics/continuation.hpp>
#include <hooke/dynamics/detail/peaks.hpp>

namespace hooke::assembly::detail {

class SteadyPath {
 public:
  /// Its x is a series with room for the most harmonics.
  struct Point : PathPoint {
    int harmonics = 0;
    std::vector<Complex> multipliers{};
  };

  std::string trouble;  ///< Why the last search failed

  /// The first two must outlive it. `driven_at` takes a share of the range.
  SteadyPath(const AboutRest& equations, Floquet& floquet, std::function<Driven(double)> driven_at)
      : equations_(&equations), floquet_(&floquet), driven_at_(std::move(driven_at)) {}

  /// A guess from the first harmonics.
  [[nodiscard]] PathPoint guess_from(const Vector<double>& first) const {
    PathPoint guess{Vector<double>::Zero(equations_->size() * (2 * Balance::most_harmonics + 1))};
    std::ranges::copy(first, guess.x.data());
    return guess;
  }

  HOOKE_COLD std::optional<Point> solve(const PathPoint& guess, const Vector<double>* across) {
    try {
      return found_near(guess, across);
    } catch (const Error& error) {
      trouble = error.what();
      return std::nullopt;
    }
  }

  /// \throws NoAnswer if the motion leaves the model, or makes a spring yield.
  [[nodiscard]] HOOKE_COLD Orbit orbit_of(const Point& point, int samples = 128) {
    const Driven& now = driven(point.share);
    const Constants& c = Inside::of(now.model);
    Orbit orbit{1 / now.frequency, {}, point.multipliers, point.stable};
    for (int j = 0; j < samples; ++j) {
      const double phase = static_cast<double>(j) / samples;
      Vector<double>& y = orbit.states.emplace_back(equations_->state(
          now.model, Balance::motion(*equations_, point.harmonics, point.x, now.frequency, phase),
          phase * orbit.period));
      if (const auto cause = outside_domain(c.stages[0], c.rig, y)) throw NoAnswer(*cause);
      c.stages[0].project(y);
      if (Tally::dissipated(y) > 0) throw NoAnswer("a spring yields in each period");
    }
    return orbit;
  }

  /// The path from the share 0, with a point on each peak of the options' heights.
  HOOKE_COLD Branch branch_from(const Point& first, const BranchOptions& options) {
    std::vector<Point> points =
        PathFollower(
            *this,
            {.count = options.count, .halvings = 5, .is_wary = false, .progress = options.progress})
            .follow(first);
    Branch branch;
    if (const double end = points.back().share; end < 1 && (end > 0 || points.size() == 1))
      branch.cut_short = text("the branch ends at ", driven(end).frequency, " Hz: ", trouble);
    std::vector<Vector<double>> heights;
    if (options.heights) heights = with_peaks(points, options);
    for (std::size_t i = 0; i < points.size(); ++i) {
      branch.points.push_back({driven(points[i].share).frequency, orbit_of(points[i]),
                               points[i].is_edge ? kind_of(points, i) : Bifurcation::none,
                               points[i].on_grid});
      for (Index k = 0; options.heights && k < heights[i].size(); ++k) {
        if (is_peak(heights, i, k)) branch.peaks.push_back({i, k});
      }
    }
    return branch;
  }

 private:
  const Driven& driven(double share) {
    if (!last_ || last_->first != share) last_.emplace(share, driven_at_(share));
    return last_->second;
  }

  /// The fewest that leave out nothing of a guess.
  [[nodiscard]] int harmonics_in(const Vector<double>& x) const {
    const double faint = 1e-3 * distance(x, times(0, x));
    Index last = x.size() - 1;
    while (last > 0 && abs(x[last]) <= faint) --last;
    int harmonics = Balance::least_harmonics;
    while (last >= equations_->size() * (2 * harmonics + 1)) harmonics *= 2;
    return harmonics;
  }

  HOOKE_COLD Point found_near(const PathPoint& guess, const Vector<double>* across) {
    Point point{guess, harmonics_in(guess.x)};
    for (;; point.harmonics *= 2) {
      if (point.harmonics > Balance::most_harmonics)
        throw NoAnswer("the motion has an impact, which no series of harmonics follows");
      const Balance balance(*equations_, driven(point.share).frequency, point.harmonics);
      const auto cut = [&](const Vector<double>& series) {
        Vector<double> own = Vector<double>::Zero(balance.size() + 1);
        std::copy_n(series.data(), balance.size(), own.data());
        return own;
      };
      // The share counts as a motion of the series' own size.
      const double weight = std::max(sqrt(inner(point.x, point.x)), 1e-100);
      Vector<double> x = cut(point.x);
      const Vector<double> normal =
          across != nullptr ? cut(times(1 / sqrt(inner(*across, *across)), *across)) : x;
      const auto at = [&, from = point.share](double gain) -> const Driven& {
        return driven(from + gain / weight);
      };
      if (!balance.solve(at, x, across != nullptr ? &normal : nullptr))
        throw NoAnswer("no steady motion is found near the last");
      point.share += x[balance.size()] / weight;
      point.x.setZero();
      std::copy_n(x.data(), balance.size(), point.x.data());
      if (balance.resolves(driven(point.share), x)) break;
    }
    static_cast<void>(orbit_of(point, 4 * point.harmonics));
    const Driven& now = driven(point.share);
    point.multipliers = floquet_->multipliers(now, point.harmonics, [&](double phase) {
      return Balance::motion(*equations_, point.harmonics, point.x, now.frequency, phase);
    });
    point.stable = std::abs(point.multipliers[0]) <= 1 + Floquet::error;
    return point;
  }

  static Bifurcation kind_of(const std::vector<Point>& points, std::size_t i) {
    const Bifurcation kind = bifurcation_of(points[i].multipliers[0]);
    const std::size_t first = i - std::min<std::size_t>(i, 3);
    const auto near =
        std::span(points).subspan(first, std::min<std::size_t>(7, points.size() - first));
    const bool turns = !std::ranges::is_sorted(near, {}, &Point::share) &&
                       !std::ranges::is_sorted(near, std::greater(), &Point::share);
    return kind == Bifurcation::branch_point && (turns || points[i].is_fold) ? Bifurcation::fold
                                                                             : kind;
  }

  /// Adds a point on each peak, and returns the heights of all.
  HOOKE_COLD std::vector<Vector<double>> with_peaks(std::vector<Point>& points,
                                                    const BranchOptions& options) {
    std::vector<Vector<double>> heights;
    heights.reserve(points.size());
    for (const Point& point : points) heights.push_back(options.heights(orbit_of(point)));
    for (Index k = 0; k < heights[0].size(); ++k) {
      for (std::size_t i = 1; i + 1 < points.size(); ++i) {
        if (!is_peak(heights, i, k)) continue;
        const double before = distance(points[i].x, points[i - 1].x);
        const double after = distance(points[i].x, points[i + 1].x);
        const std::optional<double> top =
            summit({-before, heights[i - 1][k]}, {0, heights[i][k]}, {after, heights[i + 1][k]});
        if (!top) continue;
        const Point& other = points[*top > 0 ? i + 1 : i - 1];
        Vector<double> across = other.x;
        add_times(across, -1, points[i].x);
        const std::optional<Point> peak =
            solve(between(points[i], other, *top / (*top > 0 ? after : -before)), &across);
        if (!peak) continue;
        const auto place = static_cast<std::ptrdiff_t>(*top > 0 ? i + 1 : i);
        heights.insert(heights.begin() + place, options.heights(orbit_of(*peak)));
        points.insert(points.begin() + place, *peak);
        ++i;
      }
    }
    return heights;
  }

  const AboutRest* equations_;
  Floquet* floquet_;
  std::function<Driven(double)> driven_at_;
  std::optional<std::pair<double, Driven>> last_;
};

}  // namespace hooke::assembly::detail
