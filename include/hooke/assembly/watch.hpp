#pragma once

/// \file
/// A run that notes the worst that each coil goes through, between its samples too.

#include <hooke/assembly/model.hpp>
#include <hooke/elements/love_helix.hpp>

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

/// How many looks between samples follow the fastest wave from one segment to the next. They are
/// never closer than four of the run's steps.
inline std::int64_t looks_a_sample(const Assembly& rig, double interval, double step) {
  double crossing = HUGE_VAL;
  for (const CoilSpring& part : rig.coils) {
    const Coil like = CoilShape(part.coil, part.profile).coil();
    const double rate = LoveHelix<>(like).free_stiffness(like.free_length);
    // A wire's arcs are far shorter than its waves.
    const int places = part.model == CoilModel::wire ? std::min(part.segments, 24) : part.segments;
    crossing = std::min(crossing, sqrt(like.mass() / rate) / places);
  }
  return std::llround(std::clamp(
      std::min(std::ceil(interval / crossing), std::floor(interval / (4 * step))), 1.0, 1e15));
}

}  // namespace detail

/// Runs as `simulate` does, with `observer(time, state)` at each sample. It also looks at every
/// coil's `sections` about as often as a wave crosses a segment, so no surge passes unseen.
/// \throws BadInput, NoAnswer or RunError
template <class Observer = void (*)(double, const Model::State&)>
WatchedRun watch_coils(
    const Model& model, const Model::State& start, RunOptions options,
    Observer observer = [](double /*time*/, const Model::State& /*y*/) {}) {
  if (!options.pace) options.pace = pace(model, start);
  const std::int64_t looks = detail::looks_a_sample(model.assembly(), 1 / options.rate,
                                                    schedule(*options.pace, options).step);
  RunOptions closely = options;
  closely.rate *= static_cast<double>(looks);
  std::vector<CoilExtremes> worst(model.assembly().coils.size());
  std::int64_t count = 0;
  const auto look = [&](double time, const Model::State& y) {
    for (std::size_t i = 0; i < worst.size(); ++i) {
      auto& [gap, stress] = worst[i];
      for (const CoilSection& section : model.sections(y, {i})) {
        if (section.gap < gap.value) gap = {section.gap, section.turn, time};
        if (section.stress > stress.value) stress = {section.stress, section.turn, time};
      }
    }
    const std::int64_t sample = count / looks;
    const bool sampled = count++ % looks == 0;
    if (time == options.duration) return hooke::detail::wants_more(observer, time, y);
    return !sampled ||
           hooke::detail::wants_more(observer, static_cast<double>(sample) / options.rate, y);
  };
  const RunResult result = simulate(model, start, closely, look);
  return {result, std::move(worst)};
}

}  // namespace hooke::assembly
