#pragma once

#include <span>
#include <vector>

namespace common {

/// A label's place along a horizontal strip.
struct LabelPlace {
  double centre = 0;
  double width = 0;
  int row = 0;
};

/// Moves labels, given in order from left to right, so that none overlap and all lie between 0 and
/// `width`. They keep their order and stay near where they were, in as few rows as hold them.
std::vector<LabelPlace> spread_labels(std::span<const LabelPlace> wanted, double width);

}  // namespace common
