#pragma once

#include <cmath>

namespace common {

struct Point {
  double x = 0;
  double y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

inline bool is_finite(Point point) { return std::isfinite(point.x) && std::isfinite(point.y); }

/// How a list of points is drawn.
enum class Style { line, dots, line_with_dots };

}  // namespace common
