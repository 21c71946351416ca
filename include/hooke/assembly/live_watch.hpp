#pragma once

/// \file
/// What `watch_coils` notes, for a run that its caller moves on.

#include <hooke/assembly/watch.hpp>

namespace hooke::assembly {

/// Watches a `Simulation` for as long as it lives. The model and the run must outlive it.
class LiveWatch {
 public:
  /// Make it before the run has moved.
  LiveWatch(const Model& model, Simulation<Model::State>& run)
      : run_(&run),
        watch_(model, run.state(),
               run.options().pace ? *run.options().pace : pace(model, run.state()),
               run.result().step) {
    watch_.at_sample(run.time(), run.state());
    run.loop().watchers = watchers_;
  }
  LiveWatch(const LiveWatch&) = delete;
  LiveWatch& operator=(const LiveWatch&) = delete;
  ~LiveWatch() { run_->loop().watchers = {}; }

  /// The worst up to the run's present time, with its warnings.
  [[nodiscard]] WatchedRun so_far() {
    watch_.at_sample(run_->time(), run_->state());
    return watch_.finish(run_->result());
  }

 private:
  Simulation<Model::State>* run_;
  detail::Watch watch_;
  std::array<hooke::detail::Watcher*, 1> watchers_{&watch_};
};

}  // namespace hooke::assembly
