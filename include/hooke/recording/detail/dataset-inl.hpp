#pragma once

#include <hooke/recording/dataset.hpp>

namespace hooke::recording {

HOOKE_INLINE Channel cut(const Channel& channel, Window window) {
  const auto first = std::ranges::lower_bound(channel.times, window.from);
  const auto end = std::upper_bound(first, channel.times.end(), window.to);
  const auto values = channel.values.begin() + (first - channel.times.begin());
  return {channel.sensor,
          {first, end},
          {values, values + (end - first)},
          channel.axes,
          channel.assumed_scale};
}

HOOKE_INLINE std::vector<double> component(const Channel& channel, int axis) {
  std::vector<double> values(channel.values.size());
  std::ranges::transform(channel.values, values.begin(), [&](const Vec3<>& v) { return v[axis]; });
  return values;
}

HOOKE_INLINE Trace trace_of(const Recording& recording, const Channel& channel, int axis) {
  const Quantity quantity =
      channel.sensor == Sensor::gyroscope ? Quantity::angular_velocity : Quantity::acceleration;
  Trace trace{channel.times,
              component(channel, axis),
              quantity,
              std::string(channel.assumed_scale ? "" : names::si_unit.at(std::size_t(quantity))),
              hooke::detail::text(names::sensor.at(std::size_t(channel.sensor)), " ",
                                  names::axis.at(std::size_t(axis))),
              recording.run,
              recording.pauses,
              recording.warnings,
              SensorAxis{channel.sensor, axis, channel.assumed_scale}};
  for (double& value : trace.values) value /= channel.assumed_scale.value_or(1);
  return trace;
}

HOOKE_INLINE std::vector<Recording> recordings_of(const Dataset& dataset) {
  std::vector<Recording> all;
  for (const Trace& trace : dataset.traces) {
    if (!trace.source) continue;
    const auto [sensor, axis, scale] = *trace.source;
    auto run = std::ranges::find(all, trace.run, &Recording::run);
    if (run == all.end()) run = all.insert(run, {{}, trace.pauses, trace.warnings, trace.run});
    auto channel = std::ranges::lower_bound(run->channels, sensor, {}, &Channel::sensor);
    if (channel == run->channels.end() || channel->sensor != sensor)
      channel = run->channels.insert(
          channel, {sensor, trace.times, std::vector<Vec3<>>(trace.times.size()), {}, scale});
    if (axis < 0 || axis > 2 || std::exchange(channel->axes.at(std::size_t(axis)), true) ||
        trace.times != channel->times || trace.values.size() != trace.times.size())
      throw BadInput("dataset", "a sensor needs each axis once in a run, all at the same times");
    constexpr std::array parts{&Vec3<>::x, &Vec3<>::y, &Vec3<>::z};
    for (std::size_t i = 0; i < trace.values.size(); ++i)
      channel->values[i].*parts.at(std::size_t(axis)) = trace.values[i] * scale.value_or(1);
  }
  return all;
}

}  // namespace hooke::recording
