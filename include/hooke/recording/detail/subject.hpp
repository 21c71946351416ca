#pragma once

/// \file
/// The traces that are analysed together, without their spikes and their clipped readings.

#include <hooke/io/detail/text.hpp>
#include <hooke/recording/detail/columns.hpp>

namespace hooke::recording::detail {

/// Drops single readings that lie far from both of their neighbours, as a tracker's slips do.
inline void drop_spikes(Trace& trace) {
  const std::vector<double> y = trace.values;
  std::vector<double> steps;
  for (std::size_t i = 1; i < y.size(); ++i) steps.push_back(std::abs(y[i] - y[i - 1]));
  if (steps.size() < 50) return;
  // The largest ordinary step nearby, since a decaying motion takes its largest at the start.
  const auto usual = [&](std::size_t i) {
    const auto first = steps.begin() + static_cast<std::ptrdiff_t>(
                                           std::clamp<std::size_t>(i, 25, steps.size() - 25) - 25);
    std::vector<double> window(first, first + 50);
    std::ranges::nth_element(window, window.begin() + 40);
    return window[40];
  };
  const double least = 5 * median_of(steps);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < y.size(); ++i) {
    const bool turns = i > 0 && i + 1 < y.size() && (y[i] - y[i - 1]) * (y[i] - y[i + 1]) > 0;
    const double jump = turns ? std::min(steps[i - 1], steps[i]) : 0;
    if (jump > least && least > 0 && jump > 6 * usual(i)) continue;
    trace.times[kept] = trace.times[i];
    trace.values[kept++] = y[i];
  }
  if (kept == y.size()) return;
  trace.warnings.push_back(
      {"outliers",
       text("readings that lie far from both neighbours are left out: ", y.size() - kept)});
  trace.times.resize(kept);
  trace.values.resize(kept);
}

/// The readings in flat tops at one extreme, `top`. A smooth peak spends as long within 0.2% of its
/// top, or within one step of a coarse sensor, as in three times that below. An app that repeats
/// its readings does so everywhere, and a hand that holds the motion does so once.
inline std::size_t flat_tops(const std::vector<double>& values, double bottom, double top) {
  double next = bottom;
  for (const double value : values)
    next = value != top && std::abs(top - value) < std::abs(top - next) ? value : next;
  const double per_height = 2 / (top - bottom);
  const double shoulder = std::max(0.008, 3.5 * (top - next) * per_height);
  std::size_t on_top = 0;
  std::size_t below = 0;
  std::size_t run = 0;
  std::size_t runs = 0;
  std::size_t longest = 0;
  std::size_t repeats = 0;
  std::size_t longest_elsewhere = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double depth = (top - values[i]) * per_height;
    run = depth < 0.002 ? run + 1 : 0;
    repeats = i > 0 && values[i] == values[i - 1] && depth > 0.1 && depth < 0.8 ? repeats + 1 : 1;
    on_top += run > 0 ? 1 : 0;
    runs += run == 2 ? 1 : 0;
    below += run == 0 && depth < shoulder ? 1 : 0;
    longest = std::max(longest, run);
    longest_elsewhere = std::max(longest_elsewhere, repeats);
  }
  // Noise before the clip leaves readings that are exactly equal, however few.
  const auto ties = std::ranges::count(values, top);
  const bool cut_off =
      ties >= 3 && next != bottom && 2 * ties > 5 * std::ranges::count(values, next);
  return cut_off || (runs > 1 && longest > 2 * longest_elsewhere && on_top > 4 * below) ? on_top
                                                                                        : 0;
}

/// The readings at each end of a sensor's range.
inline std::array<std::size_t, 2> clipped_readings(const std::vector<double>& values) {
  const auto [low, high] = std::ranges::minmax(values);
  return {flat_tops(values, high, low), flat_tops(values, low, high)};
}

/// Lower for the quantities that are measured directly, and higher for those derived from them.
inline int rank_of(const Trace& trace) {
  constexpr std::array ranks{4, 1, 2, 6, 7, 5, 3, 8};
  return trace.quantity == Quantity::angle && !trace.unit.empty()
             ? 0
             : ranks.at(static_cast<std::size_t>(trace.quantity));
}

/// Whether the sizes of two traces can be compared.
inline bool is_like(const Trace& one, const Trace& other) {
  return &one == &other || (one.quantity == other.quantity && one.unit == other.unit &&
                            one.quantity != Quantity::unknown);
}

struct Subject {
  std::vector<Trace> traces;  ///< Without their readings, which are in the table
  /// At the times of the longest trace, less `offsets` and over `scales`. Like traces share a
  /// scale.
  Columns table;
  std::vector<double> offsets, scales;
  std::vector<Range> ranges;   ///< Of each sensor, in the table's scale; open unless it clipped
  std::vector<Index> leading;  ///< The columns that move enough to show the record's events

  /// The traces must not be empty. \throws BadInput
  explicit Subject(std::vector<Trace> all) : traces(std::move(all)) {
    const std::vector<double>& times = std::ranges::max_element(traces, {}, [](const Trace& trace) {
                                         return trace.times.size();
                                       })->times;
    const auto rows = std::ssize(times);
    table = {Eigen::Map<const Vector<double>>(times.data(), rows),
             Eigen::MatrixXd::Constant(rows, std::ssize(traces), NAN),
             std::max(median_interval(times),
                      (times.back() - times[0]) / static_cast<double>(8 * rows))};
    std::vector<double> sizes;
    sizes.reserve(traces.size());
    for (const Trace& trace : traces) sizes.push_back(activity(trace.values));
    for (std::size_t c = 0; c < traces.size(); ++c) {
      double scale = 0;
      for (std::size_t d = 0; d < traces.size(); ++d)
        scale = is_like(traces[c], traces[d]) ? std::max(scale, sizes[d]) : scale;
      if (sizes[c] >= 0.3 * scale) leading.push_back(static_cast<Index>(c));
      add_column(traces[c], scale > 0 ? scale : 1);
      traces[c].times = std::vector<double>();
      traces[c].values = std::vector<double>();
    }
  }

  [[nodiscard]] const Trace& trace(Index c) const { return traces[static_cast<std::size_t>(c)]; }
  [[nodiscard]] double scale(Index c) const { return scales[static_cast<std::size_t>(c)]; }
  [[nodiscard]] Range range(Index c) const { return ranges[static_cast<std::size_t>(c)]; }

  /// A value of the table, in the trace's unit.
  [[nodiscard]] double reading(double value, Index c) const {
    return offsets[static_cast<std::size_t>(c)] + scale(c) * value;
  }

 private:
  void add_column(const Trace& from, double scale) {
    constexpr double open = std::numeric_limits<double>::infinity();
    const auto [low, high] = std::ranges::minmax(from.values);
    const double offset = std::midpoint(low, high);
    const double end = 0.998 * (high - offset) / scale;
    const auto [below, above] = clipped_readings(from.values);
    const Range range{below > 0 ? -end : -open, above > 0 ? end : open};
    Index row = 0;
    for (std::size_t i = 0; i < from.times.size(); ++i) {
      while (row < table.rows() && table.times[row] < from.times[i]) ++row;
      if (row == table.rows() || table.times[row] != from.times[i]) continue;
      const double value = (from.values[i] - offset) / scale;
      table.values(row++, std::ssize(scales)) = range.contains(value) ? value : NAN;
    }
    offsets.push_back(offset);
    scales.push_back(scale);
    ranges.push_back(range);
  }
};

}  // namespace hooke::recording::detail
