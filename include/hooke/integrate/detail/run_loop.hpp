#pragma once

/// \file
/// The one run loop, as its users see it.

#include <hooke/integrate/pace.hpp>

namespace hooke {

/// Which crossings of zero count.
enum class Crossing : unsigned char { either, rising, falling };

namespace detail {

/// Looks at a run between its samples.
struct Watcher : Glancer {
  /// The run has come to this state. That happens at least every 64 steps.
  virtual void follow(double /*time*/, const AnyState& /*y*/) {}

  /// An event has a function, whose crossings of zero are wanted.
  bool is_event = false;
  Crossing crossing = Crossing::either;
  double side = 0;  ///< The function's last value that was not 0
  [[nodiscard]] virtual double value(double /*time*/, const AnyState& /*y*/) { return 0; }
  /// Returns false to end the run there.
  virtual bool crossed(double /*time*/, const AnyState& /*y*/) { return true; }
};

/// A run in progress. A failure is reported in its result, and is not thrown.
struct RunLoop : Pinned {
  RunOptions options;
  RunResult result;
  std::unique_ptr<AnyState> state;
  std::unique_ptr<AnyState> saved;  ///< At the start of the last block of steps
  std::span<Watcher* const> watchers;
  int halvings = 0;            ///< Of the step, so far
  bool at_sample = true;       ///< Otherwise it is on its way to one.
  bool is_too_coarse = false;  ///< The next `advance` will refine it.

  /// Moves to the next sample. Returns false if there is none, or if the run fails or is stopped on
  /// the way; the state is then the last good one.
  virtual bool advance() = 0;
  virtual void stop_estimating() = 0;

  /// With fixed steps, the caller may take each block itself: it saves the state, takes the steps
  /// that `begin_block` asks for, and gives `end_block` the reading at their end. That returns
  /// false if the run has had to go back.
  virtual Steps begin_block(Index /*most*/) { return {}; }
  virtual bool end_block(const Reading& /*reading*/) { return false; }
};

/// One of many runs makes the cheapest estimate of its path's error.
enum class Company : unsigned char { alone, ensemble };

/// The model must outlive the run. With an `accuracy` and fixed steps that the library chooses,
/// this makes trial runs to find the step. \throws BadInput
HOOKE_INLINE std::unique_ptr<RunLoop> start_run(AnyModel& model, const AnyState& start,
                                                const RunOptions& options, const Schedule& first,
                                                Company company = Company::alone);

/// How a run that its caller leaves has ended. \throws RunError if it failed.
HOOKE_INLINE RunResult result_of(const RunLoop& run);

}  // namespace detail
}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/integrate/detail/run_loop-inl.hpp>
#endif
