#pragma once

/// \file
/// The modes of a recording's motion sensors. `inspect` and `measure` both report this one
/// analysis.

#include <hooke/recording/detail/main_motion.hpp>
#include <hooke/recording/detail/runs.hpp>
#include <map>

namespace hooke::recording::detail {

/// The part of the recording that the options leave. \throws BadInput
inline Window span_of(const Recording& recording, const InspectOptions& options) {
  if (recording.channels.empty()) throw BadInput("recording", "the recording holds no readings");
  Window all{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
  for (const Channel& channel : recording.channels) {
    const std::vector<double>& times = channel.times;
    if (times.empty() || times.size() != channel.values.size() || !std::ranges::is_sorted(times)) {
      throw BadInput("recording", "each channel needs readings, with a rising time for each");
    }
    all = {std::min(all.from, times.front()), std::max(all.to, times.back())};
  }
  return span_within(all, options);
}

/// A very long channel, averaged in blocks that leave its strongest line 16 readings a period.
inline Channel thinned(const Channel& channel) {
  const std::size_t count = channel.times.size();
  if (count < 100'000) return channel;
  SpectralLine strongest;
  constexpr std::size_t slice = 16'000;  // A line too slow to show in these survives averaging.
  for (std::size_t first = 0; first + slice <= count; first += count / 6) {
    const Channel part = cut(channel, {channel.times[first], channel.times[first + slice - 1]});
    if (!has_spectrum(part)) continue;
    const Spectrum found = spectrum(part.times, component(part, axes_by_size(part)[0].second));
    for (const SpectralLine& line : spectral_lines(found, 1))
      strongest = line.amplitude > strongest.amplitude ? line : strongest;
  }
  const double step = median_interval(channel.times);
  const auto block =
      std::size_t(std::min(double(count) / 25'000, 1 / (16 * strongest.frequency * step + 1e-9)));
  if (block < 2) return channel;
  Channel coarse{channel.sensor, {}, {}, channel.axes, channel.assumed_scale};
  for (std::size_t first = 0; first + block <= count; first += block) {
    const auto times = std::span(channel.times).subspan(first, block);
    const auto values = std::span(channel.values).subspan(first, block);
    if (times.back() - times.front() > 2 * step * double(block)) continue;  // It spans a gap.
    coarse.times.push_back(std::accumulate(times.begin(), times.end(), 0.0) / double(block));
    coarse.values.push_back(std::accumulate(values.begin(), values.end(), Vec3<>{}) /
                            double(block));
  }
  return coarse.times.size() < 16 ? channel : coarse;
}

/// The main motion of a window, in which the sensor `lead` shows about this frequency.
inline std::optional<MainMotion> motion_in(const Recording& recording, std::size_t lead,
                                           Window window, double frequency) {
  std::vector<Channel> channels;
  const auto until = [&](double end) {
    channels.clear();
    for (const Channel& channel : recording.channels)
      channels.push_back(thinned(cut(channel, {window.from, end})));
    return main_motion(channels, channels[lead], {0.4 * frequency, all_frequencies.high});
  };
  // A wide swing speeds up as it decays, and beats change their phase, so one damped sine soon
  // falls out of step. The first periods then say what kind of motion it is.
  const std::optional<MainMotion> whole = until(std::min(window.to, window.from + 500 / frequency));
  if (frequency == 0 || (whole && whole->tone.explained >= 0.93)) return whole;
  const std::optional<MainMotion> start = until(std::min(window.to, window.from + 8 / frequency));
  if (!start || start->tone.explained < 0.8 ||
      (whole && 1 - start->tone.explained > (1 - whole->tone.explained) / 3))
    return whole;
  // In a wide swing the pull along the line is far larger than the tone across it.
  const std::optional<Tone> pull =
      start->swing ? strongest_tone(channels[lead], around(2 * start->frequency())) : std::nullopt;
  if (pull && start->tone.sensor != Sensor::gyroscope && pull->size > start->tone.size)
    return MainMotion{*pull, true, true};
  return start;
}

/// How the axis that shows a motion would follow a pendulum.
inline Lead lead_of(const MainMotion& motion, const Subject& axes, const MeasureOptions& options) {
  const Tone& tone = motion.tone;
  Lead lead;
  while (axes.trace(lead.column).source->axis != tone.axis) ++lead.column;
  const Trace& trace = axes.trace(lead.column);
  const bool gyroscope = tone.sensor == Sensor::gyroscope;
  const bool in_doubt = trace.source->assumed_scale.has_value();
  // Above 1 m/s², the mean has told a bounce from a pendulum's pull. Below that, the length does.
  const bool bounce =
      !motion.swing && tone.sensor == Sensor::accelerometer && !in_doubt && tone.size > 1;
  const bool doubled =
      motion.doubled || (!bounce && !gyroscope && is_twice_the_swing(tone.sine.frequency, options));
  Prospect& prospect = lead.prospect = prospect_of(trace, options, doubled);
  prospect.frequency = tone.sine.frequency;
  prospect.gain_error = gyroscope ? 0.01 : 0.05;
  if (!gyroscope) {
    // A sensor turns with the bob. Along the line it reads 3g cos θ, or 2g cos θ without gravity.
    // Across it, it reads g sin θ without gravity, and with gravity a share that is not known.
    const double with_gravity = tone.sensor == Sensor::accelerometer ? 1 : 0;
    const double in_g = doubled ? 2 + with_gravity : 1 - with_gravity;
    prospect.gain = in_doubt || bounce ? 0 : in_g * usual_gravity;
  }
  if (bounce) lead.kind = MotionKind::bounce;
  if (motion.swing) lead.kind = MotionKind::swing;
  return lead;
}

/// What a recording's sensors show.
struct SensorAccount {
  std::vector<Mode> modes{};           ///< The main one first; none if there is a `refusal`
  std::optional<MainMotion> motion{};  ///< Of the first
  std::vector<Stretch> stretches{};
  std::optional<Window> undisturbed{};
  std::optional<NoAnswer> refusal{};
};

/// From the first sensor that shows a motion. \throws BadInput
inline SensorAccount account_of(const Recording& recording, const MeasureOptions& options) {
  const InspectOptions ends{options.from, options.to};
  const std::vector<Window> parts = between_pauses(span_of(recording, ends), recording.pauses);
  std::map<Sensor, Subject> subjects;
  const auto subject_of = [&](Sensor sensor) -> const Subject& {
    if (const auto known = subjects.find(sensor); known != subjects.end()) return known->second;
    const Channel& channel = *std::ranges::find(recording.channels, sensor, &Channel::sensor);
    std::vector<Trace> axes;
    for (int axis = 0; axis < 3; ++axis)
      require_readings(axes.emplace_back(trace_of(recording, channel, axis)));
    return subjects.emplace(sensor, Subject(std::move(axes))).first->second;
  };
  SensorAccount found;
  for (std::size_t lead = 0; lead < recording.channels.size(); ++lead) {
    Account account(subject_of(recording.channels[lead].sensor), parts, ends);
    std::vector<std::pair<Window, MainMotion>> motions;
    try {
      found.modes = account.modes([&](const Occasion& occasion) {
        const Window window = occasion.window;
        // An oscillation that lasts less than a second is only ringing after a knock.
        const bool brief =
            window.to - window.from < std::min(1.0, 0.9 * (parts.back().to - parts[0].from));
        const auto motion =
            brief ? std::nullopt : motion_in(recording, lead, window, occasion.frequency);
        if (!motion) throw no_oscillation();
        const Subject& axes = subject_of(motion->tone.sensor);
        motions.emplace_back(window, *motion);
        return ModeFinder(axes, occasion, options, lead_of(*motion, axes, options)).modes();
      });
    } catch (const NoAnswer& error) {
      if (!found.refusal)
        found = {{},
                 {},
                 account.stretches(),
                 motions.empty() ? std::nullopt : account.undisturbed(),
                 error};
      continue;
    }
    const Window used = found.modes[0].found.window;
    for (const auto& [window, motion] : motions) {
      if (window.from <= used.from && used.to <= window.to)
        return {std::move(found.modes), motion, account.stretches(), window};
    }
  }
  return found;
}

}  // namespace hooke::recording::detail
