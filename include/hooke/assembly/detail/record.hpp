#pragma once

/// \file
/// A measured record, between its rows.

#include <algorithm>
#include <hooke/assembly/functions.hpp>
#include <hooke/elements/detail/stroke.hpp>

namespace hooke::assembly::detail {

using namespace hooke::detail;

/// The row at or before a time that lies within the record.
inline std::size_t row_before(const Record& record, double time) {
  const auto after = std::upper_bound(record.times.begin(), record.times.end() - 1, time);
  return static_cast<std::size_t>(after - record.times.begin()) - 1;
}

/// Along straight lines.
inline double value_at(const Record& record, double time) {
  const auto& [t, x] = record;
  if (time <= t.front() || time >= t.back()) return time > t.front() ? x.back() : x.front();
  const std::size_t i = row_before(record, time);
  return std::lerp(x[i], x[i + 1], (time - t[i]) / (t[i + 1] - t[i]));
}

/// s, between its closest rows that differ. A few that are far closer than the rest do not count.
HOOKE_COLD inline double spacing_of(const Record& record) {
  const auto& [t, x] = record;
  std::vector<double> spans{HUGE_VAL};
  for (std::size_t i = 1; i < t.size(); ++i) {
    if (x[i] != x[i - 1]) spans.push_back(t[i] - t[i - 1]);
  }
  const auto close = spans.begin() + std::ssize(spans) / 20;
  std::ranges::nth_element(spans, close);
  return *close;
}

/// Adds the times at which it begins or ceases to change, so that no step passes over those.
HOOKE_COLD inline void add_onsets(const Record& record, std::vector<double>& times) {
  const auto& [t, x] = record;
  for (std::size_t i = 0; i < t.size(); ++i) {
    const bool was_still = i == 0 || x[i - 1] == x[i];
    if (t[i] > 0 && was_still != (i + 1 == t.size() || x[i + 1] == x[i])) times.push_back(t[i]);
  }
}

/// A cubic spline, since an anchor's speed must have no jump. It comes to a halt at its last row.
/// At a corner its slopes are limited, as Hyman's filter does, so that a kerb does not ring.
class SmoothRecord {
 public:
  HOOKE_COLD explicit SmoothRecord(Record record)
      : record_(std::move(record)), slopes_(record_.times.size()) {
    const std::vector<double>& t = record_.times;
    const std::size_t n = t.size();
    const auto chord = [&](std::size_t i) {
      return (record_.values[i + 1] - record_.values[i]) / (t[i + 1] - t[i]);
    };
    const auto bend = [&](std::size_t i) {
      return (chord(i) - chord(i - 1)) / (t[i + 1] - t[i - 1]);
    };
    std::vector<std::array<double, 3>> rows(
        n);  // the left's weight, the chords' mean and the limit
    for (std::size_t i = 1; i + 1 < n; ++i) {
      const double left = (t[i + 1] - t[i]) / (t[i + 1] - t[i - 1]);
      const auto is_like = [&](std::size_t k) {
        return abs(bend(k) - bend(i)) < 0.7 * abs(bend(i));
      };
      const bool is_smooth = i > 1 && i + 2 < n && is_like(i - 1) && is_like(i + 1);
      rows[i] = {left, std::lerp(chord(i), chord(i - 1), left),
                 is_smooth ? HUGE_VAL : 3 * std::min(abs(chord(i - 1)), abs(chord(i)))};
    }
    // The equations are diagonally dominant, so each sweep gains half a digit.
    for (int sweep = 0; sweep < 24 && n > 1; ++sweep) {
      if (t[0] <= 0) slopes_[0] = n > 2 ? 2 * chord(0) - slopes_[1] : chord(0);
      for (std::size_t i = 1; i + 1 < n; ++i) {
        const auto [left, mean, most] = rows[i];
        slopes_[i] = std::clamp(
            (3 * mean - left * slopes_[i - 1] - (1 - left) * slopes_[i + 1]) / 2, -most, most);
      }
    }
  }

  void add(double time, Stroke& sum) const {
    const auto& [t, x] = record_;
    if (t.empty()) return;
    if (time < t.front() || time >= t.back()) {
      sum.travel += value_at(record_, time);
      return;
    }
    const std::size_t i = row_before(record_, time);
    const double span = t[i + 1] - t[i];
    const double chord = (x[i + 1] - x[i]) / span;
    const double second = 3 * chord - 2 * slopes_[i] - slopes_[i + 1];
    const double third = slopes_[i] + slopes_[i + 1] - 2 * chord;
    const double s = (time - t[i]) / span;
    sum.travel += x[i] + span * s * (slopes_[i] + s * (second + s * third));
    sum.rate += slopes_[i] + s * (2 * second + 3 * s * third);
    sum.acceleration += (2 * second + 6 * s * third) / span;
  }

  /// Visits each row, and the time halfway to the next.
  template <class Visit>
  void for_each_time(const Visit& visit) const {
    const std::vector<double>& t = record_.times;
    for (std::size_t i = 0; i < t.size(); ++i) {
      visit(t[i]);
      if (i > 0) visit((t[i - 1] + t[i]) / 2);
    }
  }

 private:
  Record record_;
  std::vector<double> slopes_;
};

}  // namespace hooke::assembly::detail
