#pragma once

/// \file
/// Follows the solutions x of some equations as a parameter changes, through folds and corners.
///
/// Each step fixes the parameter and extrapolates x, which is the cheapest way. Where such steps
/// must be very short, a corner is told from a fold by solving back: only past a fold does that end
/// somewhere else. A fold is rounded by pseudo-arclength steps, which leave the parameter free.

#include <hooke/solve/newton.hpp>
#include <vector>

namespace hooke::detail {

/// One solution. A problem's own `Point` derives from it.
struct PathPoint {
  Vector<double> x{};  ///< With no unit, and so that 1 is a large change
  double share = 0;    ///< Of the parameter's range
  bool stable = true;
  bool on_grid = false;
  bool is_edge = false;  ///< The stability changes here.
  bool is_fold = false;  ///< And the path turns back.
};

struct PathOptions {
  int count = 2;      ///< Of even values in the range, which get a point whenever the path passes
  double floor = 0;   ///< The share below which the path is not followed
  int halvings = 16;  ///< Of the step in which the stability changes
  /// Whether such a step is shortened first, in case the path has turned aside within it.
  bool is_wary = true;
  Progress progress{};
};

HOOKE_NOINLINE inline double distance(const Vector<double>& a, const Vector<double>& b) {
  double most = 0;
  for (Index i = 0; i < a.size(); ++i) most = std::max(most, abs(a[i] - b[i]));
  return std::isfinite(inner(a, b)) ? most : HUGE_VAL;
}

inline PathPoint between(const PathPoint& a, const PathPoint& b, double part) {
  PathPoint guess{times(1 - part, a.x), std::lerp(a.share, b.share, part)};
  add_times(guess.x, part, b.x);
  return guess;
}

/// `problem.solve(guess, across)` gives the `Point` near a guess, if it finds one. If `across` is
/// null it keeps the guess's share, and otherwise it moves x only at right angles to that.
template <class Problem>
class PathFollower {
  using Point = typename Problem::Point;

 public:
  /// The problem must outlive it.
  PathFollower(Problem& problem, PathOptions options)
      : problem_(&problem),
        options_(std::move(options)),
        spaces_(options_.count - 1),
        longest_(1 / std::max(spaces_, 32.0)),
        shortest_(longest_ / 64) {}

  /// From a point on the grid, until the share reaches 1 or the floor, or no step can be taken.
  std::vector<Point> follow(Point first) && {
    first.on_grid = true;
    points_.push_back(std::move(first));
    step_ = longest_ / 16;
    double farthest = 0;
    for (int steps = 0; steps < 2000 + 20 * options_.count; ++steps) {
      const double share = points_.back().share;
      if (share >= 1 || (share <= options_.floor && way_ < 0)) break;
      report_progress(options_.progress, farthest = std::max(farthest, share));
      if (step_ > 0) {
        step_by_share();
      } else if (!step_by_arc()) {
        break;
      }
    }
    for (auto& [place, edge] : edges_)
      points_.insert(points_.begin() + static_cast<std::ptrdiff_t>(place), std::move(edge));
    return std::move(points_);
  }

 private:
  /// A correction may be this share of the move that was predicted.
  static constexpr double most_bend = 0.25;
  /// Any smaller change of x may be rounding.
  static constexpr double grain = 1e-9;

  [[nodiscard]] double next_line(double share, double way) const {
    return way * (std::floor(way * share * spaces_ + 1e-9) + 1) / spaces_;
  }

  /// On the polynomial through the last points that lie on one smooth stretch.
  [[nodiscard]] PathPoint extrapolated(double share) const {
    const std::span<const Point> last = std::span(points_).last(smooth_);
    PathPoint guess{times(0, last[0].x), share};
    for (const Point& a : last) {
      double weight = 1;
      for (const Point& b : last) weight *= &a == &b ? 1 : (share - b.share) / (a.share - b.share);
      add_times(guess.x, weight, a.x);
    }
    return guess;
  }

  [[nodiscard]] bool leads_back(const Point& next) const {
    const Point& here = points_.back();
    const std::optional<Point> back = problem_->solve({next.x, here.share}, nullptr);
    return back && distance(back->x, here.x) <= most_bend * distance(next.x, here.x) + grain;
  }

  void step_by_share() {
    const Point& here = points_.back();
    const double line = next_line(here.share, way_);
    const bool reaches = abs(line - here.share) < 1.3 * step_;
    const PathPoint guess = extrapolated(reaches ? line : here.share + way_ * step_);
    const double length = abs(guess.share - here.share);
    const bool is_least = length <= shortest_;
    std::optional<Point> next = problem_->solve(guess, nullptr);
    const double miss = next ? distance(next->x, guess.x) : HUGE_VAL;
    const double allowed = most_bend * std::max(distance(guess.x, here.x), 0.1 * widest_) + grain;
    const bool is_smooth = smooth_ > 1 && miss <= allowed;
    const bool is_suspect = next && options_.is_wary && here.stable && !next->stable && !is_least;
    if (!next || is_suspect || !(is_smooth || ((is_least || smooth_ == 1) && leads_back(*next)))) {
      step_ = is_least ? 0 : length / 2;
      smooth_ = std::min<std::size_t>(smooth_, 2);
      return;
    }
    if (smooth_ == 1 || miss < allowed / 2)
      step_ = std::min(longest_, (smooth_ == 1 || miss < allowed / 8 ? 4 : 2) * step_);
    smooth_ = is_smooth || smooth_ == 1 ? std::min<std::size_t>(smooth_ + 1, 4) : 1;
    widest_ = std::max(widest_, distance(next->x, here.x));
    next->on_grid = reaches;
    keep(std::move(*next), nullptr);
  }

  bool step_by_arc() {
    if (points_.size() < 2) return false;
    const Point& here = points_.back();
    const Point& before = points_[points_.size() - 2];
    Vector<double> across = here.x;
    add_times(across, -1, before.x);
    const double last = distance(here.x, before.x);
    for (double stretch = 1.5; stretch * last > grain && stretch > 1e-3; stretch /= 2) {
      const PathPoint guess = between(before, here, 1 + stretch);
      std::optional<Point> next = problem_->solve(guess, &across);
      if (!next || distance(next->x, guess.x) > most_bend * stretch * last) continue;
      const double gain = next->share - here.share;
      if (abs(gain) > 8 * shortest_) continue;
      const double way = gain < 0 ? -1 : 1;
      if (const double line = next_line(here.share, way); way * next->share >= way * line) {
        PathPoint on_line = between(here, *next, (line - here.share) / gain);
        on_line.share = line;
        next = problem_->solve(on_line, nullptr);
        if (!next) continue;
        next->on_grid = true;
      }
      if (std::exchange(way_, way) == way && abs(gain) > 2 * shortest_) step_ = abs(gain);
      smooth_ = 2;
      widest_ = 0;
      keep(std::move(*next), &across);
      return true;
    }
    return false;
  }

  /// Adds a point, and before it the unstable one that is nearest to any change of stability.
  void keep(Point next, const Vector<double>* across) {
    if (next.stable != points_.back().stable) {
      Point good = next.stable ? next : points_.back();
      Point bad = next.stable ? points_.back() : next;
      for (int i = 0; i < options_.halvings; ++i) {
        std::optional<Point> middle = problem_->solve(between(good, bad, 0.5), across);
        if (!middle) break;
        (middle->stable ? good : bad) = std::move(*middle);
      }
      bad.is_edge = true;
      bad.is_fold = across != nullptr;
      if (bad.share == next.share || bad.share == points_.back().share) {
        (next.stable ? points_.back() : next).is_edge = true;
        (next.stable ? points_.back() : next).is_fold = bad.is_fold;
      } else {
        edges_.emplace_back(points_.size() + edges_.size(), std::move(bad));
      }
    }
    points_.push_back(std::move(next));
  }

  Problem* problem_;
  PathOptions options_;
  double spaces_, longest_, shortest_;  // the last two of a step, as shares
  double step_ = 0;                     // 0 while the steps are by arc
  double way_ = 1;
  double widest_ = 0;       // of the moves so far
  std::size_t smooth_ = 1;  // how many of the last points predict the next
  std::vector<Point> points_;
  std::vector<std::pair<std::size_t, Point>> edges_;  // each with its place; too close to predict
};

}  // namespace hooke::detail
