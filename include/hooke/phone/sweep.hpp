#pragma once

/// \file
/// The exchange between bounce and swing, over a grid of rigs and starts.

#include <hooke/analysis/exchange.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

/// How the phone's `sweep` makes its runs.
struct SweepOptions {
  /// Its `duration` is the most that one run may take. The `rate` follows from the modes instead.
  RunOptions run{.duration = 90};
  int threads = 0;  ///< 0 for one a core
  Share share{};    ///< To resume a sweep, or to share it among processes
  Progress progress{};
};

/// The parts of the energy, summed over a run's samples, as shares of the whole so summed.
struct EnergyShares {
  double bounce = 0;
  double swing = 0;
  double rotation = 0;
  double coupling = 0;
};

/// The result at one point of a sweep.
struct SweepRow {
  Index index = 0;
  std::vector<double> values{};  ///< One for each axis
  RunResult result{};            ///< If it failed, the members below mean nothing.
  Exchange exchange{};
  EnergyShares shares{};
  bool nudged = false;  ///< The start had no swing, and was given 0.5° of alpha.
};

/// The unit of a key that a sweep can vary: any number of the rig or the start. \throws BadInput
HOOKE_INLINE std::string_view sweep_unit(std::string_view key);

namespace detail {

template <class Model>
void sweep_rows(const Rig& rig, const Start& start, const Grid& grid, const SweepOptions& options,
                const std::function<bool(const SweepRow&)>& report);

}  // namespace detail

/// Measures the exchange at each point of the grid, in `Model`, and calls `report(row)` in order;
/// it may return false to stop. A point with no answer has a row that says why.
/// \throws Cancelled; or BadInput, before any run, if the grid leaves a key's valid range.
template <class Model = ElasticModel, std::invocable<const SweepRow&> Report>
void sweep(const Rig& rig, const Start& start, const Grid& grid, const SweepOptions& options,
           Report report) {
  detail::sweep_rows<Model>(rig, start, grid, options,
                            [&](const SweepRow& row) { return detail::wants_more(report, row); });
}

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/sweep-inl.hpp>
#endif
