#pragma once

/// \file
/// The main motion of a recording, and whether it is a bounce or a swing.
///
/// A pendulum that swings as θ = θ₀ cos ωt pulls on its line twice a period. Along the line,
///
///     an accelerometer reads     g + g θ₀² (1 − 3 cos 2ωt) / 2,
///     linear acceleration is         g θ₀² (1 −   cos 2ωt) / 2.
///
/// A spring near 2:1 also shows a frequency and its half. But its bounce adds nothing to the mean,
/// and neither its phase nor its size is tied to the swing in this way.

#include <hooke/recording/detail/prospect.hpp>
#include <numeric>

namespace hooke::recording::detail {

inline bool has_spectrum(const Channel& channel) {
  return channel.times.size() >= 16 && channel.times.back() > channel.times.front();
}

inline Range around(double frequency) { return {0.9 * frequency, 1.1 * frequency}; }

/// Empty if the best sine in the band is no more than noise or drift.
inline std::optional<Tone> tone_of(const Channel& channel, int axis, Range band) {
  if (!has_spectrum(channel)) return std::nullopt;
  const std::vector<double>& times = channel.times;
  const std::vector<double> values = component(channel, axis);
  const double duration = times.back() - times.front();
  band.low = std::max(band.low, 1 / duration);
  if (band.low >= band.high) return std::nullopt;
  Tone tone{channel.sensor, axis, times.front(), strongest_oscillation(times, values, band)};

  const auto count = double(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double total = 0;
  double left = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    total += std::pow(values[i] - mean, 2);
    left += std::pow(values[i] - tone.sine(times[i] - tone.start), 2);
  }
  tone.size = std::sqrt(2 * std::max(0.0, total - left) / count);
  constexpr double faintest = 0.005;  // m/s² or rad/s: what a phone on a table reads
  const double frequency = tone.sine.frequency;
  if (!(tone.size > faintest) || frequency <= band.low || frequency >= band.high ||
      std::abs(tone.sine.decay) > 2 * frequency) {
    return std::nullopt;
  }
  tone.explained = 1 - left / total;
  if (tone.explained > 0.5 + 6 / count) return tone;
  for (const SpectralLine& line : spectral_lines(spectrum(times, values))) {
    if (std::abs(line.frequency - frequency) * duration < 2) return tone;
  }
  return std::nullopt;
}

inline Vec3<> mean_of(const Channel& channel) {
  return std::accumulate(channel.values.begin(), channel.values.end(), Vec3<>{}) /
         double(channel.values.size());
}

/// Each axis after the amplitude of a sine with all of its variance, largest first. No tone on it
/// can be larger, so a search may stop early.
inline std::array<std::pair<double, int>, 3> axes_by_size(const Channel& channel) {
  const Vec3<> mean = mean_of(channel);
  std::array<std::pair<double, int>, 3> axes{{{0, 0}, {0, 1}, {0, 2}}};
  for (auto& [size, axis] : axes) {
    for (const Vec3<>& value : channel.values) size += square(value[axis] - mean[axis]);
    size = size > 0 ? std::sqrt(2 * size / double(channel.values.size())) : 0;
  }
  std::ranges::sort(axes, {}, [](const auto& each) { return std::pair(-each.first, each.second); });
  return axes;
}

/// The largest tone on any axis but `skipped`.
inline std::optional<Tone> strongest_tone(const Channel& channel, Range band, int skipped = -1) {
  std::optional<Tone> best;
  for (const auto& [most, axis] : axes_by_size(channel)) {
    if (axis == skipped || (best && most < best->size)) continue;
    const std::optional<Tone> tone = tone_of(channel, axis, band);
    if (tone && (!best || tone->size > best->size)) best = tone;
  }
  return best;
}

inline int largest_axis(const Vec3<>& v) {
  return std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(v[axis]); });
}

/// The swing that a gyroscope saw, if it is wide enough to account for the acceleration `tone`.
inline std::optional<Tone> swing_behind(const Tone& tone, const Channel& gyroscope, bool in_si) {
  for (const int multiple : {2, 1}) {
    const double frequency = tone.sine.frequency / multiple;
    const std::optional<Tone> turn = strongest_tone(gyroscope, around(frequency));
    if (!turn || std::abs(turn->sine.frequency / frequency - 1) > 0.02) continue;
    if (!in_si || gyroscope.assumed_scale.value_or(1) != 1) {
      // With no sizes to compare, the pull must be greatest just when the turning is fastest.
      const double lag = tone.sine.phase - 2 * turn->phase_at(tone.start) +
                         (tone.sine.offset > 0 ? 0 : std::numbers::pi);
      if (multiple == 2 && turn->explained > 0.8 && std::cos(lag) > 0.8) return turn;
      continue;
    }
    const double angle = turn->size / (2 * std::numbers::pi * frequency);
    const double expected = usual_gravity * (multiple == 2 ? 1.5 * angle * angle : angle);
    if (tone.size < 1.5 * expected) return turn;
  }
  return std::nullopt;
}

/// Whether the pull `along` the line keeps step with the swing `across` it. It is least at both
/// ends of the swing; where drag shifts that phase, it still dies away as the swing's square.
inline bool locked(const Tone& along, const Tone& across, const Channel& channel) {
  const auto lag = [&](double share) {
    const double time = std::lerp(channel.times.front(), channel.times.back(), share);
    return along.phase_at(time) - 2 * across.phase_at(time) +
           (along.sine.offset > 0 ? std::numbers::pi : 0);
  };
  const bool in_phase = std::cos(lag(0.2)) > 0.6 && std::cos(lag(0.8)) > 0.6;
  const bool as_square =
      std::abs(along.sine.decay - 2 * across.sine.decay) < 0.3 * along.sine.decay;
  return in_phase || (as_square && std::abs(lag(0.8) - lag(0.2)) < 0.3);
}

/// A phone's filter may take the mean out of the pull along with gravity. The pull is then known by
/// its size, which is about g θ₀²/2, and by its extremes, which stay at the ends of the swing.
inline bool is_pull_without_mean(const Tone& along, const Tone& across, const Channel& channel) {
  const double expected = square(across.size) / usual_gravity / 2;
  return along.size > expected / 4 && along.size < 3 * expected && along.explained > 0.6 &&
         std::ranges::all_of(std::array{0.2, 0.5, 0.8}, [&](double share) {
           const double time = std::lerp(channel.times.front(), channel.times.back(), share);
           return std::abs(std::cos(along.phase_at(time) - 2 * across.phase_at(time))) > 0.9;
         });
}

/// What an acceleration alone says of its strongest tone.
inline MainMotion judged(const Tone& tone, const Channel& channel) {
  const double frequency = tone.sine.frequency;
  const Vec3<> mean = mean_of(channel);
  const bool has_gravity = channel.sensor == Sensor::accelerometer;
  if (has_gravity && std::abs(mean[tone.axis]) < norm(mean) / 2) return {tone, true};
  if (!has_gravity) {
    const std::optional<Tone> pull = strongest_tone(channel, around(2 * frequency), tone.axis);
    if (pull && std::abs(pull->sine.offset) > pull->size / 2 && locked(*pull, tone, channel)) {
      return {tone, true};
    }
    if (pull && is_pull_without_mean(*pull, tone, channel)) return {tone, true};
  }

  constexpr double bias = 0.2;  // m/s², the most that a sensor is expected to be off
  const double excess = has_gravity ? norm(mean) - usual_gravity : std::abs(tone.sine.offset);
  const double expected = has_gravity ? tone.size / 3 : tone.size;
  const bool counts = channel.assumed_scale.value_or(1) < 1;  // Their mean was taken as g.
  if (excess < 0.7 * expected - bias && !counts) return {tone};
  const std::optional<Tone> half = strongest_tone(channel, around(frequency / 2), tone.axis);
  if (half && locked(tone, *half, channel) && (!counts || half->explained > 0.8)) {
    return half->explained > 0.9 * tone.explained ? MainMotion{*half, true}
                                                  : MainMotion{tone, true, true};
  }
  const bool mean_decides = expected > 2 * bias && std::abs(excess / expected - 1) < 0.3;
  return {tone, mean_decides, mean_decides};
}

/// The main motion of the channels, which are cut to one window, and of which `lead` is searched.
inline std::optional<MainMotion> main_motion(const std::vector<Channel>& channels,
                                             const Channel& lead, Range band) {
  const std::optional<Tone> tone = strongest_tone(lead, band);
  if (!tone) return std::nullopt;
  if (lead.sensor == Sensor::gyroscope) return MainMotion{*tone};
  const auto gyroscope = std::ranges::find(channels, Sensor::gyroscope, &Channel::sensor);
  if (gyroscope != channels.end()) {
    if (const auto swing = swing_behind(*tone, *gyroscope, lead.assumed_scale.value_or(1) >= 1))
      return MainMotion{*swing, true};
  }
  return judged(*tone, lead);
}

}  // namespace hooke::recording::detail
