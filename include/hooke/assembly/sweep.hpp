#pragma once

/// \file
/// A run of an assembly at each point of a grid, with the least and the most of its columns.

#include <hooke/analysis/sweep.hpp>
#include <hooke/assembly/columns.hpp>
#include <hooke/assembly/key.hpp>

namespace hooke::assembly {

/// `count` evenly spaced values of a key, both ends included.
struct Varied {
  Key key;
  double from = 0;
  double to = 0;
  Index count = 1;
};

/// How an assembly's `sweep` makes its runs, and what it notes of them.
struct SweepOptions {
  RunOptions run{.duration = 10};
  double after = 0;  ///< s. Earlier samples do not count, so that a start can die away.
  std::vector<std::string> columns{};  ///< By default, all
  int threads = 0;                     ///< 0 for one a core
  Share share{};                       ///< To resume a sweep, or to share it among processes
  Progress progress{};
};

/// The least and the most of a column, among a run's samples.
struct Span {
  Column column;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  /// By how much either may be passed between two samples, as the samples beside it suggest
  double missed = 0;

  [[nodiscard]] double range() const { return most - least; }
};

/// The result at one point of a sweep.
struct SweepRow {
  Index index = 0;
  std::vector<double> values{};  ///< One for each axis
  RunResult result{};            ///< If it failed, there are no spans.
  std::vector<Span> spans{};

  /// \throws RunError if the run failed, or BadInput if there is no such column.
  [[nodiscard]] const Span& operator[](std::string_view column) const;
};

namespace detail {
void sweep_rows(const Variants& variants, const Grid& grid, const SweepOptions& options,
                const std::function<bool(const SweepRow&)>& report);
}  // namespace detail

/// Runs the assembly that `variants` gives at each point, and calls `report(row)` in order; it may
/// return false to stop. A point with no answer has a row that says why.
/// \throws BadInput or Cancelled
template <std::invocable<const SweepRow&> Report>
void sweep(const Variants& variants, const Grid& grid, const SweepOptions& options, Report report) {
  detail::sweep_rows(variants, grid, options,
                     [&](const SweepRow& row) { return hooke::detail::wants_more(report, row); });
}

/// The same, over one to three keys of an assembly.
template <std::invocable<const SweepRow&> Report>
void sweep(const Assembly& rig, const std::vector<Varied>& varied, const SweepOptions& options,
           Report report) {
  std::vector<Key> keys;
  std::vector<Axis> axes;
  for (const auto& [key, from, to, count] : varied) {
    keys.push_back(key);
    axes.push_back({key.name(rig), from, to, count});
    for (const double end : {from, to})
      hooke::detail::require(axes.back().key, end, "", key.valid());
    // Parts with no names may have the same key.
    if (std::ranges::count(axes, axes.back().key, &Axis::key) > 1 &&
        key.name(rig).find('.') == std::string::npos)
      axes.back().key += std::to_string(axes.size());
  }
  sweep(variants_of(rig, std::move(keys)), Grid(std::move(axes)), options, std::move(report));
}

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/sweep-inl.hpp>
#endif
