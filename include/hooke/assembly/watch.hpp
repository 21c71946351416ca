#pragma once

/// \file
/// A run that notes the worst that each part goes through, between its samples too.
///
/// It looks at a coil once in the time that a wave takes to cross a segment, and more often in a
/// clash.

#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

/// A worst value, and where and when it fell.
struct Extreme {
  double value = 0;
  double turn = 0;  ///< Of a coil, counted from its `from` end
  double time = 0;  ///< s
};

/// The worst of a coil over a run.
struct CoilExtremes {
  Extreme least_gap{HUGE_VAL};       ///< m; negative if turns have clashed
  Extreme peak_stress{};             ///< Pa
  Extreme peak_load{};               ///< N, the size of the force at either end
  std::optional<double> solid_at{};  ///< s, when it was first pressed solid
};

/// What a run has shown so far. Each list is in the order of the assembly's.
struct Watched {
  std::vector<CoilExtremes> coils{};
  std::vector<Extreme> spring_loads{};  ///< N, the peak size of each spring's tension
  std::vector<Vec3<>> turns{};          ///< rad, each body's turn from rest, with its whole turns
};

/// The result of `watch_coils`. It warns of a coil that goes `solid`, or is `overstressed`.
struct WatchedRun : RunResult, Watched {};  // NOLINT(misc-multiple-inheritance)

namespace detail {

class Watch final : public hooke::detail::Watcher {
  using AnyState = hooke::detail::AnyState;

 public:
  /// The model must outlive it. `step` is the run's first.
  Watch(const Model& model, const Model::State& start, const Pace& pace, double step);

  // With a virtual function defined outside the class, every file would compile all of it.
  void glance(double time, const AnyState& y) override {
    glance_at(time, hooke::detail::Held<Model::State>::in(y));
  }
  void forget() override { now_ = kept_; }
  void follow(double /*time*/, const AnyState& /*y*/) override { kept_ = now_; }

  const Watched& at_sample(double time, const Model::State& y);
  [[nodiscard]] WatchedRun finish(const RunResult& result) const;

 private:
  struct Seen : Watched {
    std::array<double, 2> times{-HUGE_VAL, -HUGE_VAL};  // of the last two looks
    std::vector<std::array<double, 2>> loads{};         // on each spring then
    double coil_time = -HUGE_VAL;                       // of the last look at the coils
    double clashed = 0;                                 // by then
  };

  void glance_at(double time, const Model::State& state);
  void look(double time, const Model::State& y, bool at_coils);
  void look_at_coils(double time, const Model::State& y);

  const Model* model_;
  double coil_interval_ = HUGE_VAL;
  Seen now_, kept_;
};

}  // namespace detail

/// Runs as `simulate` does, with `observer(time, state)` at each sample, or `observer(time, state,
/// watched)`. Whatever the sample rate, it looks at every part often enough to find its peaks.
/// \throws BadInput, NoAnswer or RunError
template <class Observer = void (*)(double, const Model::State&)>
WatchedRun watch_coils(
    const Model& model, const Model::State& start, RunOptions options,
    Observer observer = [](double /*time*/, const Model::State& /*y*/) {}) {
  if (!options.pace) options.pace = pace(model, start);
  Simulation<Model::State> run(model, start, options);
  detail::Watch watch(model, start, *options.pace, run.result().step);
  const auto sample = [&](double time, const Model::State& y) {
    [[maybe_unused]] const Watched& watched = watch.at_sample(time, y);
    if constexpr (std::invocable<Observer&, double, const Model::State&>) {
      return hooke::detail::wants_more(observer, time, y);
    } else {
      return hooke::detail::wants_more(observer, time, y, watched);
    }
  };
  return watch.finish(run.finish(sample, watch));
}

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/watch-inl.hpp>
#endif
