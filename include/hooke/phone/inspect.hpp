#pragma once

/// \file
/// What a recording holds, found without a model.
///
///     const phone::Inspection found = phone::inspect(recording);
///     if (found.motion) std::cout << found.motion->frequency() << " Hz\n";

#include <hooke/analysis/detail/free_oscillation.hpp>
#include <hooke/phone/lines.hpp>
#include <hooke/phone/main_motion.hpp>

namespace hooke::phone {

/// The ends of the window, s. One that is not given is found.
struct InspectOptions {
  std::optional<double> from{};
  std::optional<double> to{};
};

/// What a recording holds.
struct Inspection {
  Sensor sensor = Sensor::accelerometer;  ///< The one that shows the motion best
  Sampling sampling{};                    ///< Of that sensor, over the whole recording
  /// The free oscillation, never across a pause. Without one, the longest stretch between pauses.
  Window window{};
  std::optional<MainMotion> motion{};  ///< Empty if nothing oscillates
  std::optional<Vec3<>> up{};          ///< A unit vector in the phone's axes; needs gravity
  std::vector<LabelledLine> lines{};   ///< Of the window's spectrum, in rising order
  std::vector<Warning> warnings{};     ///< The reader's, and then these
};

/// How a phone hangs that has `up` in its own axes, in words.
inline std::string_view posture(const Vec3<>& up) {
  constexpr std::array<std::string_view, 6> words{"on its side, right edge up",
                                                  "on its side, left edge up",
                                                  "upright",
                                                  "upside down",
                                                  "flat, screen up",
                                                  "flat, screen down"};
  const int axis = detail::largest_axis(up);
  return words[2 * std::size_t(axis) + (up[axis] < 0 ? 1 : 0)];
}

namespace detail {

/// The part of the recording that the options leave. \throws BadInput
inline Window span_of(const Recording& recording, const InspectOptions& options) {
  using hooke::detail::text;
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

/// The weightiest free oscillation on any axis and in any stretch, with the ends that were given.
inline std::optional<hooke::detail::FreeOscillation> find_window(const Channel& channel,
                                                                 const std::vector<Window>& parts,
                                                                 const InspectOptions& options) {
  std::optional<hooke::detail::FreeOscillation> best;
  for (const Window& stretch : parts) {
    const Channel part = detail::cut(channel, stretch);
    for (int axis = 0; axis < 3 && has_spectrum(part); ++axis) {
      const auto found = hooke::detail::free_oscillation(part.times, detail::component(part, axis));
      // What lasts for less than a second is the ring of a knock.
      if (!found || found->to - found->from < 1 || (best && found->weight <= best->weight))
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
                         [&](const Channel& channel) { return detail::cut(channel, window); });
  return channels;
}

/// Sets the window and the motion, from the first sensor that shows one.
inline void find_motion(Inspection& found, const Recording& recording,
                        const std::vector<Window>& parts, const InspectOptions& options) {
  const auto settles = [&](std::size_t lead, Window window, double lowest, double least_share) {
    const std::vector<Channel> channels = cut_all(recording, window);
    const auto motion = main_motion(channels, channels[lead], {lowest, all_frequencies.high});
    if (!motion || motion->tone.explained < least_share) return false;
    found.motion = motion;
    found.window = window;
    return true;
  };
  const bool given = options.from && options.to;
  for (std::size_t lead = 0; lead < recording.channels.size() && !given; ++lead) {
    const auto free = find_window(recording.channels[lead], parts, options);
    if (!free) continue;
    // A hand can pass for a rough sine, but only for a few periods.
    const double least_share = (free->to - free->from) * free->frequency < 4.5 ? 0.8 : 0;
    if (settles(lead, {free->from, free->to}, 0.4 * free->frequency, least_share)) return;
  }
  // A clean sine throughout needs no search, and may be too short or too coarse for one.
  for (std::size_t lead = 0; lead < recording.channels.size(); ++lead) {
    if (settles(lead, found.window, 0, given ? 0 : 0.9)) return;
  }
}

inline void add_warnings(Inspection& found, Window span, bool crossed_pause) {
  using hooke::detail::text;
  const auto warn = [&](const char* code, const auto&... words) {
    found.warnings.push_back({code, text(words...)});
  };
  const Window window = found.window;
  if (crossed_pause) {
    warn("paused", "the recording was paused, and the motion went on unseen; only ", window.from,
         " to ", window.to, " s is used");
  }
  const auto gaps = std::ranges::count_if(found.sampling.gaps, [&](const Window& gap) {
    return gap.to > window.from && gap.from < window.to;
  });
  if (gaps > 0)
    warn("gaps", "readings are missing from the window in ", gaps,
         gaps == 1 ? " place" : " places");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (found.sampling.clipped[axis] == 0) continue;
    warn("clipped", found.sampling.clipped[axis], " readings of ", names::axis[axis],
         " are at the end of the sensor's range; leave them out of the window, or start more "
         "gently");
  }
  if (!found.motion) {
    warn("no_oscillation",
         "no free oscillation was found; record four periods or more without "
         "touching the phone, or give both ends of a window with from and to");
    return;
  }
  const Tone& tone = found.motion->tone;
  const double duration = window.to - window.from;
  if (tone.explained < 0.8) {
    warn("not_one_sine", "one damped sine explains only ", std::lround(100 * tone.explained),
         "% of ", names::axis[std::size_t(tone.axis)],
         " in the window, so the frequency and decay are "
         "rough; there are beats, other modes or handling");
  }
  if (tone.sine.decay * duration < -0.1) {
    warn("growing",
         "the amplitude grows over the window: the motion is driven, or fed by another mode");
  }
  if (found.motion->frequency() * duration < 4) {
    warn("short", "the window holds fewer than four periods, so the frequency and decay are rough");
  }
  if (duration < (span.to - span.from) / 10) {
    warn("brief", "the oscillation lasts for only ", duration, " s of ", span.to - span.from,
         " s; check that it is the motion that you mean");
  }
  const bool has_half = std::ranges::any_of(found.lines, [&](const LabelledLine& line) {
    return std::abs(2 * line.frequency / tone.sine.frequency - 1) < 0.01;
  });
  // Above 1 m/s², the mean has settled the question.
  if (has_half && !found.motion->swing && tone.size < 1) {
    warn("two_to_one",
         "there is also a line at half the frequency, as for a spring near 2:1; if the "
         "phone hung on a line that does not stretch, that half is the swing");
  }
  if (found.motion->doubled) {
    warn("halved", "the pull along the line, at ", tone.sine.frequency,
         " Hz, has the marks of a "
         "pendulum, so the frequency and decay given are the swing's, which are half of its own");
  }
}

}  // namespace detail

/// \throws BadInput if the recording is empty, or the options leave none of it.
inline Inspection inspect(const Recording& recording, const InspectOptions& options = {}) {
  const Window span = detail::span_of(recording, options);
  const std::vector<Window> parts = detail::stretches(span, recording.pauses);
  Inspection found{.window = span, .warnings = recording.warnings};
  if (!parts.empty()) {
    found.window = std::ranges::max(parts, {}, [](Window part) { return part.to - part.from; });
  }
  detail::find_motion(found, recording, parts, options);

  found.sensor = found.motion ? found.motion->tone.sensor : recording.channels[0].sensor;
  for (const Channel& channel : recording.channels) {
    const Channel part = detail::cut(channel, found.window);
    if (channel.sensor == found.sensor) {
      found.sampling = detail::sampling_of(channel);
      if (found.motion) found.lines = detail::lines_of(part, found.motion->frequency());
    }
    if (channel.sensor == Sensor::accelerometer && !part.values.empty() &&
        channel.axes == std::array{true, true, true}) {
      const Vec3<> mean = detail::mean_of(part);
      if (norm(mean) > detail::usual_gravity / 2) found.up = normalised(mean);
    }
  }
  detail::add_warnings(found, span, parts.size() > 1);
  return found;
}

}  // namespace hooke::phone
