#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "common/point.hpp"

namespace common {

/// Collects a plane curve of any length for plotting, in bounded memory. A short curve is kept
/// exactly. A long one keeps one point in each square of a grid that coarsens as needed. Keeping
/// every nth point instead would alias with a periodic orbit and miss brief excursions.
class Track {
 public:
  /// Holds at most `capacity` points, or 16 if that is more.
  explicit Track(std::size_t capacity = 20000) : capacity_(std::max<std::size_t>(capacity, 16)) {}

  void add(double x, double y) {
    if (!thinned_ && curve_.size() < capacity_) {
      curve_.push_back({x, y});
      return;
    }
    if (!thinned_) {
      thinned_ = true;
      for (const Point point : std::exchange(curve_, {})) occupy(point);
    }
    occupy({x, y});
    while (squares_.size() > capacity_) coarsen();
  }

  /// The points kept. They are in order only while `style()` is a line.
  std::vector<Point> points() const {
    std::vector<Point> result = curve_;
    for (const auto& [square, point] : squares_) result.push_back(point);
    return result;
  }

  /// Dots once the curve is thinned, because joining them would draw paths it never took.
  Style style() const { return thinned_ ? Style::dots : Style::line; }

 private:
  /// The number of a coordinate's grid line, or the coordinate itself if the grid is too fine.
  double snap(double value) const {
    const double line = side_ > 0 ? std::floor(value / side_) : value;
    return std::isfinite(line) ? line : value;
  }

  void occupy(Point point) {
    if (is_finite(point)) squares_.try_emplace({snap(point.x), snap(point.y)}, point);
  }

  /// Doubles the squares, and skips at once past sizes that no plot could resolve.
  void coarsen() {
    constexpr double finest = 4096;
    const auto fine = std::exchange(squares_, {});
    const Point origin = fine.begin()->second;
    side_ = std::max(2 * side_, 1e-300);
    for (const auto& [square, point] : fine) {
      side_ = std::max({side_, std::abs(point.x / finest - origin.x / finest),
                        std::abs(point.y / finest - origin.y / finest)});
    }
    for (const auto& [square, point] : fine) occupy(point);
  }

  std::size_t capacity_;
  bool thinned_ = false;
  double side_ = 0;
  std::vector<Point> curve_;
  std::map<std::pair<double, double>, Point> squares_;
};

}  // namespace common
