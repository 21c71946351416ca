#pragma once

#include <hooke/assembly/watch.hpp>
#include <hooke/elements/love_helix.hpp>

namespace hooke::assembly::detail {

/// How many looks between samples follow the fastest wave from one segment to the next. They are
/// never closer than four of the run's steps.
inline std::int64_t looks_a_sample(const Assembly& rig, double interval, double step) {
  double crossing = HUGE_VAL;
  for (const CoilSpring& part : rig.coils) {
    const Coil like = CoilShape(part.coil, part.profile).coil();
    const double rate = LoveHelix<>(like).free_stiffness(like.free_length);
    crossing = std::min(crossing, sqrt(like.mass() / rate) / part.segments);
  }
  return std::llround(std::clamp(
      std::min(std::ceil(interval / crossing), std::floor(interval / (4 * step))), 1.0, 1e15));
}

template <class>
WatchedRun watch(const Model& model, const Model::State& start, RunOptions options,
                 const std::function<bool(double, const Model::State&)>& observer) {
  if (!options.pace) options.pace = pace(model, start);
  const std::int64_t looks =
      looks_a_sample(model.assembly(), 1 / options.rate, schedule(*options.pace, options).step);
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
    if (time == options.duration) return observer(time, y);
    return !sampled || observer(static_cast<double>(sample) / options.rate, y);
  };
  const RunResult result = simulate(model, start, closely, look);
  return {result, std::move(worst)};
}

}  // namespace hooke::assembly::detail
