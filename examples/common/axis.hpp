#pragma once

#include <limits>
#include <string>
#include <vector>

namespace common {

/// An interval of values, empty until it includes one. Its arithmetic holds for any finite ends.
struct Range {
  double low = std::numeric_limits<double>::infinity();
  double high = -std::numeric_limits<double>::infinity();

  /// Grows to hold a value, unless that is not finite.
  void include(double value);

  /// Half the length, which unlike the length cannot overflow.
  double radius() const { return high / 2 - low / 2; }

  /// Where a value lies: 0 at `low` and 1 at `high`.
  double fraction(double value) const { return (value / 2 - low / 2) / radius(); }

  /// The range of the given half length about the same middle.
  Range with_radius(double half_length) const;

  /// A range to draw this one in, with `margin` times its length added at each end. An empty or
  /// constant range is given some length.
  Range padded(double margin) const;
};

struct Tick {
  double value = 0;
  std::string label{};
};

/// The multiples of 1, 2 or 5 times a power of ten in a padded range, as dense as they can be with
/// at most `max_intervals` steps to its length.
std::vector<Tick> nice_ticks(Range range, double max_intervals);

}  // namespace common
