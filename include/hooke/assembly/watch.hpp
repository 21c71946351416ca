#pragma once

/// \file
/// A run that notes the worst that each coil goes through, between its samples too.

#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

/// A worst value, and where and when it fell.
struct Extreme {
  double value = 0;
  double turn = 0;  ///< Counted from the `from` end
  double time = 0;  ///< s
};

/// The worst of a coil's sections over a run.
struct CoilExtremes {
  Extreme least_gap{HUGE_VAL};  ///< m; negative if turns have clashed
  Extreme peak_stress{};        ///< Pa
};

/// The result of `watch_coils`.
struct WatchedRun : RunResult {
  std::vector<CoilExtremes> coils{};  ///< In the order of the assembly's
};

namespace detail {

template <class = void>
WatchedRun watch(const Model& model, const Model::State& start, RunOptions options,
                 const std::function<bool(double, const Model::State&)>& observer);

}  // namespace detail

/// Runs as `simulate` does, with `observer(time, state)` at each sample. It also looks at every
/// coil's `sections` about as often as a wave crosses a segment, so no surge passes unseen.
/// \throws BadInput, NoAnswer or RunError
template <class Observer = void (*)(double, const Model::State&)>
WatchedRun watch_coils(
    const Model& model, const Model::State& start, const RunOptions& options,
    Observer observer = [](double /*time*/, const Model::State& /*y*/) {}) {
  return detail::watch(model, start, options, [&](double time, const Model::State& y) {
    return hooke::detail::wants_more(observer, time, y);
  });
}

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/watch-inl.hpp>
#endif
