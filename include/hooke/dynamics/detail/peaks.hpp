#pragma once

/// \file
/// The peaks of several quantities along a curve that is known at points.

#include <hooke/core/state.hpp>
#include <hooke/solve/bisection.hpp>
#include <optional>
#include <vector>

namespace hooke::detail {

/// Whether quantity `k` peaks at point `i`: it falls by a thousandth on both sides before it rises
/// higher, and is at least a hundredth of the largest quantity there. So noise makes no peak.
inline bool is_peak(const std::vector<Vector<double>>& heights, std::size_t i, Index k) {
  const double top = heights[i][k];
  if (!(top > 0.01 * heights[i].maxCoeff())) return false;
  const auto falls = [&](bool onwards) {
    for (std::size_t j = i; onwards ? ++j < heights.size() : j-- > 0;) {
      if (heights[j][k] < 0.999 * top) return true;
      if (onwards ? heights[j][k] > top : heights[j][k] >= top) return false;
    }
    return false;
  };
  return falls(false) && falls(true);
}

/// Where the peak lies about `b`, the highest of three points, unless `b` is as good as on it. The
/// inverse square of a resonance is a parabola, however sharp it is.
inline std::optional<double> summit(Evaluation a, Evaluation b, Evaluation c) {
  const auto slope = [&](Evaluation other) {
    return (square(b.value / other.value) - 1) / (other.x - b.x);
  };
  const double bend = (slope(c) - slope(a)) / (c.x - a.x);
  const double shift = (c.x - b.x - slope(c) / bend) / 2;
  if (!(bend * square(shift) > 1e-7)) return std::nullopt;
  return b.x + shift;
}

}  // namespace hooke::detail
