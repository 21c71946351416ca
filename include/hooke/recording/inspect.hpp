#pragma once

/// \file
/// What a recording holds, found without a model.
///
///     const recording::Inspection found = recording::inspect(recording);
///     if (found.motion) std::cout << found.motion->frequency() << " Hz\n";

#include <hooke/recording/find_motion.hpp>
#include <hooke/recording/lines.hpp>

namespace hooke::recording {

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
  bool pendulum =
      false;  ///< It is one swing or turn, with no bounce: nothing in it shows a spring.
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

/// The channel on a clock that runs with the ringdown's phase, so that its lines are sharp.
inline Channel in_step(Channel channel, const Vector<double>& ringdown) {
  const Envelope envelope(ringdown);
  const double first = channel.times.front();
  const double duration = channel.times.back() - first;
  for (double& time : channel.times)
    time = duration * envelope((time - first) / duration).phase / envelope(1).phase;
  std::ranges::sort(channel.times);  // against rounding
  return channel;
}

inline Warning drift_of(const Vector<double>& ringdown, Window window) {
  const auto frequency = [&](double amplitude) {
    const double omega =
        ringdown[place::omega] * frequency_ratio(ringdown[place::nome] * square(amplitude));
    return std::round(1e3 * omega / (2 * pi * (window.to - window.from))) / 1e3;
  };
  return {"frequency_changes",
          text("the frequency goes from ", frequency(1), " to ",
               frequency(Envelope(ringdown)(1).amplitude),
               " Hz as the motion decays, as a wide swing's does, and its mean is given; "
               "hooke-measure gives the frequency at zero amplitude")};
}

/// Whether the main motion is a swing, and the pull along the line is no more than that swing
/// makes. A gyroscope alone must show one clean turning.
inline bool is_pendulum(const Inspection& found, const Recording& recording, bool drifts) {
  const Tone& tone = found.motion->tone;
  const Channel part = cut(recording.channels[0], found.window);
  if (part.sensor == Sensor::gyroscope) return tone.explained > 0.9;
  if (!found.motion->swing || part.values.empty()) return false;
  if (drifts) return true;
  const double swing = found.motion->frequency();
  for (int axis = 0; axis < 3; ++axis) {
    const bool along = part.sensor != Sensor::accelerometer || axis == largest_axis(mean_of(part));
    const std::optional<Tone> pull =
        along ? tone_of(part, axis, {1.1 * swing, all_frequencies.high}) : std::nullopt;
    if (!pull || pull->size < 0.05 || pull->explained < 0.2) continue;
    // Near 2:1 a spring's bounce grows and fades, while a line's pull only dies away.
    const double multiple = pull->sine.frequency / swing;
    if (std::abs(multiple - std::round(multiple)) > 0.03 ||
        (multiple < 2.5 && tone.explained < 0.8) ||
        pull->sine.decay * (found.window.to - found.window.from) < -0.3)
      return false;
  }
  return true;
}

inline void add_warnings(Inspection& found, Window span, bool crossed_pause) {
  using hooke::detail::text;
  const auto warn = [&](const char* code, const auto&... words) {
    found.warnings.push_back({code, text(words...)});
  };
  const Window window = found.window;
  if (crossed_pause) found.warnings.push_back(paused(window));
  const auto gaps = std::ranges::count_if(found.sampling.gaps, [&](const Window& gap) {
    return gap.to > window.from && gap.from < window.to;
  });
  if (gaps > 0)
    warn("gaps", "readings are missing from the window in ", gaps,
         gaps == 1 ? " place" : " places");
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (const std::size_t count = found.sampling.clipped[axis])
      found.warnings.push_back(clipping(count, axis));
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
    found.warnings.push_back(growing());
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
  // Above 1 m/s², the mean has already told a bounce from a swing.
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
  const detail::Search seen = detail::search_motion(recording, parts, options);
  Inspection found{.window = seen.window, .motion = seen.motion, .warnings = recording.warnings};

  found.sensor = found.motion ? found.motion->tone.sensor : recording.channels[0].sensor;
  for (const Channel& channel : recording.channels) {
    const Channel part = cut(channel, found.window);
    if (channel.sensor == found.sensor) {
      found.sampling = detail::sampling_of(channel);
      if (found.motion)
        found.lines = detail::lines_of(seen.drift ? detail::in_step(part, *seen.drift) : part,
                                       found.motion->frequency());
    }
    if (channel.sensor == Sensor::accelerometer && !part.values.empty() &&
        channel.axes == std::array{true, true, true}) {
      const Vec3<> mean = detail::mean_of(part);
      if (norm(mean) > detail::usual_gravity / 2) found.up = normalised(mean);
    }
  }
  detail::add_warnings(found, span, parts.size() > 1);
  if (seen.drift) {
    found.warnings.push_back(detail::drift_of(*seen.drift, found.window));
    // The mean pull falls as the swing narrows, and that slow change is no mode.
    std::erase_if(found.lines, [&](const LabelledLine& line) {
      return line.frequency * (found.window.to - found.window.from) < 4 &&
             line.kind == LineKind::mode;
    });
  }
  found.pendulum = found.motion && detail::is_pendulum(found, recording, seen.drift.has_value());
  return found;
}

}  // namespace hooke::recording
