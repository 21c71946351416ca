#pragma once

/// \file
/// How well a recording was sampled, where it oscillates freely, and its main motion there.

#include <hooke/recording/detail/estimate.hpp>
#include <hooke/recording/detail/main_motion.hpp>

namespace hooke::recording::detail {

/// The readings in flat tops at the highest value. A smooth peak spends as long within 0.2% of its
/// top as in the 0.6% below, and an app that repeats its readings does so everywhere.
inline std::size_t flat_tops(const std::vector<double>& values) {
  const double top = std::ranges::max(values);
  const double height = top - median_of(values);
  std::size_t on_top = 0;
  std::size_t below = 0;
  std::size_t run = 0;
  std::size_t longest = 0;
  std::size_t repeats = 0;
  std::size_t longest_elsewhere = 0;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const double depth = (top - values[i]) / height;
    run = depth < 0.002 ? run + 1 : 0;
    repeats = i > 0 && values[i] == values[i - 1] && depth > 0.1 && depth < 0.8 ? repeats + 1 : 1;
    on_top += run > 0 ? 1 : 0;
    below += run == 0 && depth < 0.008 ? 1 : 0;
    longest = std::max(longest, run);
    longest_elsewhere = std::max(longest_elsewhere, repeats);
  }
  // No phone's range ends within 2 m/s² or 2 rad/s of rest.
  return height > 2 && longest > 2 * longest_elsewhere && on_top > 4 * below ? on_top : 0;
}

/// The parts of a window that lie between pauses. A reading at a pause belongs to neither side.
inline std::vector<Window> stretches(Window window, std::vector<double> pauses) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  std::ranges::sort(pauses);
  std::vector<Window> parts;
  for (const double pause : pauses) {
    if (pause < window.from || pause > window.to) continue;
    if (pause > window.from) parts.push_back({window.from, std::nextafter(pause, -infinity)});
    window.from = std::nextafter(pause, infinity);
  }
  if (window.from < window.to) parts.push_back(window);
  return parts;
}

/// There must be at least one.
inline Window longest_of(const std::vector<Window>& parts) {
  return std::ranges::max(parts, {}, [](Window part) { return part.to - part.from; });
}

inline Sampling sampling_of(const Channel& channel) {
  const std::vector<double>& times = channel.times;
  Sampling found{.rows = times.size()};
  if (times.size() < 2) return found;

  // Readings may come in bursts, which make the median interval short.
  double covered = times.back() - times.front();
  const double usual = std::max(median_interval(times), covered / double(times.size()));
  for (std::size_t i = 1; i < times.size(); ++i) {
    if (times[i] - times[i - 1] <= 5 * usual) continue;
    found.gaps.push_back({times[i - 1], times[i]});
    covered -= times[i] - times[i - 1];
  }
  if (covered > 0) found.rate = double(times.size() - 1 - found.gaps.size()) / covered;

  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<double> values = component(channel, int(axis));
    found.clipped[axis] = flat_tops(values);
    for (double& value : values) value = -value;
    found.clipped[axis] += flat_tops(values);
  }
  return found;
}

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
  if (options.from && !(*options.from < all.to)) {
    throw BadInput("from",
                   text("from is ", *options.from, " s, but the recording ends at ", all.to, " s"));
  }
  all.from = std::max(all.from, options.from.value_or(all.from));
  if (options.to && !(*options.to > all.from)) {
    throw BadInput("to", text("to is ", *options.to, " s, but must be after ", all.from, " s"));
  }
  all.to = std::min(all.to, options.to.value_or(all.to));
  return all;
}

/// The strongest free oscillation on any axis between any two pauses, within the given ends.
/// It must last for `shortest` seconds.
inline std::optional<FreeOscillation> find_window(const Channel& channel,
                                                  const std::vector<Window>& parts,
                                                  const InspectOptions& options, double shortest) {
  std::optional<FreeOscillation> best;
  for (const Window& stretch : parts) {
    const Channel part = cut(channel, stretch);
    if (!has_spectrum(part)) continue;
    for (const auto& [size, axis] : axes_by_size(part)) {
      const double most = 1.5 * size * (part.times.back() - part.times.front());
      if (most <= (best ? best->weight : 0)) continue;
      const auto found = free_oscillation(part.times, component(part, axis));
      if (!found || found->to - found->from < shortest || (best && found->weight <= best->weight))
        continue;
      best = found;
      if (options.from) best->from = stretch.from;
      if (options.to) best->to = stretch.to;
    }
  }
  return best;
}

inline std::vector<Channel> cut_all(const Recording& recording, Window window) {
  std::vector<Channel> channels(recording.channels.size());
  std::ranges::transform(recording.channels, channels.begin(),
                         [&](const Channel& channel) { return cut(channel, window); });
  return channels;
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

/// Where a recording oscillates, and how.
struct Search {
  Window window{};
  std::optional<MainMotion> motion{};
  /// The ringdown's values, if the frequency changes too much for one damped sine.
  std::optional<Vector<double>> drift{};
};

/// A wide swing speeds up as it decays, so one damped sine soon falls out of step with it. Its
/// first periods then say what kind of motion it is, and a ringdown gives its mean frequency and
/// decay.
inline void follow_drift(Search& found, const Recording& recording, std::size_t lead,
                         double frequency) {
  const Window start{found.window.from,
                     std::min(found.window.to, found.window.from + 8 / frequency)};
  const std::vector<Channel> channels = cut_all(recording, start);
  std::optional<MainMotion> motion =
      main_motion(channels, channels[lead], {0.4 * frequency, all_frequencies.high});
  if (!motion || motion->tone.explained < 0.8) return;
  // In a wide swing the pull along the line is far larger than the tone across it.
  const std::optional<Tone> pull =
      motion->swing ? strongest_tone(channels[lead], around(2 * motion->frequency()))
                    : std::nullopt;
  if (pull && motion->tone.sensor != Sensor::gyroscope && pull->size > motion->tone.size)
    motion = {*pull, true, true};
  Tone& tone = motion->tone;
  const Channel part =
      cut(*std::ranges::find(recording.channels, tone.sensor, &Channel::sensor), found.window);
  const std::vector<double> values = component(part, tone.axis);
  const Waveform waveform{tone.sensor == Sensor::gyroscope ? 1 : 2, 0, motion->doubled};
  try {
    const Ringing ringing = estimate({part.times, values}, {tone.sine.frequency, waveform});
    const Measurement& fit = ringing.found;
    const Envelope envelope(ringing.values);
    const double multiple = motion->doubled ? 2 : 1;
    const double slip = multiple * std::abs(envelope(0.5).phase - envelope(1).phase / 2);  // rad
    const double missed = found.motion ? 1 - found.motion->tone.explained : 1;
    if (slip < 0.5 || fit.explained < 0.9 || 1 - fit.explained > missed / 3) return;
    tone.sine.frequency = multiple * fit.frequency.value;
    tone.sine.decay = multiple * fit.decay.value;
    tone.sine.amplitude = fit.amplitude.value;
    tone.explained = fit.explained;
    found = {fit.window, motion, ringing.values};
  } catch (const NoAnswer&) {
    return;  // Keep the fit of one damped sine.
  }
}

/// The window and the motion, from the first sensor that shows one. Without a motion, the window is
/// the longest of the `parts`.
inline Search search_motion(const Recording& recording, const std::vector<Window>& parts,
                            const InspectOptions& options) {
  if (parts.empty()) return {span_of(recording, options)};
  const Window longest = longest_of(parts);
  Search found;
  const auto settles = [&](std::size_t lead, Window window, double frequency, double least_share) {
    const std::vector<Channel> channels = cut_all(recording, window);
    found = {window,
             main_motion(channels, channels[lead], {0.4 * frequency, all_frequencies.high})};
    if (frequency == 0 && found.motion) frequency = found.motion->tone.sine.frequency;
    if (frequency > 0 && (!found.motion || found.motion->tone.explained < 0.93))
      follow_drift(found, recording, lead, frequency);
    return found.motion && found.motion->tone.explained >= least_share;
  };
  const bool given = options.from && options.to;
  for (std::size_t lead = 0; lead < recording.channels.size() && !given; ++lead) {
    // An oscillation that lasts less than a second is only ringing after a knock.
    const auto free = find_window(recording.channels[lead], parts, options, 1);
    if (!free) continue;
    // Handling can look like a rough sine, but only for a few periods.
    const double least_share = (free->to - free->from) * free->frequency < 4.5 ? 0.8 : 0;
    if (settles(lead, {free->from, free->to}, free->frequency, least_share)) return found;
  }
  // A clean sine throughout needs no search, and may be too short or too coarse for one.
  for (std::size_t lead = 0; lead < recording.channels.size(); ++lead) {
    if (settles(lead, longest, 0, given ? 0 : 0.9)) return found;
  }
  return {longest};
}

inline Warning paused(Window used) {
  return {"paused", text("the recording was paused, and the motion went on unseen; only ",
                         used.from, " to ", used.to, " s is used")};
}

inline Warning growing() {
  return {"growing",
          "the amplitude grows over the window: the motion is driven, or fed by another mode"};
}

inline Warning clipping(std::size_t count, std::size_t axis) {
  return {"clipped", text(count, " readings of ", names::axis.at(axis),
                          " are at the end of the sensor's range; leave them out of the window, or "
                          "start more gently")};
}

}  // namespace hooke::recording::detail
