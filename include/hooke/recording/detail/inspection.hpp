#pragma once

/// \file
/// What the lines of a recording's spectrum are. The main motion, at f, modulates every other mode
/// m, so that lines appear at |m ± f| and |m ± 2f| where nothing oscillates on its own.

#include <hooke/recording/detail/find_motion.hpp>

namespace hooke::recording::detail {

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
    const std::vector<double> values = component(channel, int(axis));
    const auto [low, high] = std::ranges::minmax(values);
    const auto [below, above] = clipped_readings(values);
    // No phone's range ends within 2 m/s² or 2 rad/s of rest.
    found.clipped[axis] = high - low > 4 ? below + above : 0;
  }
  return found;
}

inline Warning clipping(std::size_t count, std::size_t axis) {
  return {"clipped", text(count, " readings of ", names::axis.at(axis),
                          " are at the end of the sensor's range; leave them out of the window, or "
                          "start more gently")};
}

inline std::string rounded(double frequency) { return text(std::round(100 * frequency) / 100); }

/// The lines of all axes, strongest first, down to a 300th of the strongest.
inline std::vector<LabelledLine> merged_lines(const Channel& channel, double resolution) {
  std::vector<LabelledLine> all;
  for (int axis = 0; axis < 3; ++axis) {
    for (const SpectralLine& line :
         spectral_lines(spectrum(channel.times, component(channel, axis)))) {
      all.push_back({line.frequency, line.amplitude, axis});
    }
  }
  std::ranges::sort(all, std::greater{}, &LabelledLine::amplitude);
  std::vector<LabelledLine> lines;
  for (const LabelledLine& line : all) {
    const bool known = std::ranges::any_of(lines, [&](const LabelledLine& other) {
      return std::abs(line.frequency - other.frequency) < resolution;
    });
    if (!known && line.amplitude > all[0].amplitude / 300 && lines.size() < 12)
      lines.push_back(line);
  }
  return lines;
}

/// Marks `line` if the main frequency and one of the modes explain it to within `tolerance`.
inline void explain(LabelledLine& line, double main, const std::vector<double>& modes,
                    double tolerance) {
  const auto is = [&](double frequency, LineKind kind, const std::string& origin) {
    if (line.kind != LineKind::mode || std::abs(line.frequency - frequency) > tolerance) return;
    line.kind = kind;
    line.origin = origin + " Hz";
  };
  for (int n = 2; n <= 6; ++n) is(n * main, LineKind::harmonic, text(n, " × ", rounded(main)));
  for (int n = 1; n <= 2; ++n) {
    const std::string carrier = (n == 1 ? "" : "2 × ") + rounded(main);
    for (const double mode : modes) {
      const std::string other = rounded(mode);
      is(n * main + mode, LineKind::sideband, text(carrier, " + ", other));
      is(n * main - mode, LineKind::sideband, text(carrier, " − ", other));
      is(mode - n * main, LineKind::sideband, text(other, " − ", carrier));
      is((n + 1) * mode, LineKind::harmonic, text(n + 1, " × ", other));
    }
  }
}

/// Hz. An exchange of energy makes a comb of lines around the main one; two close modes do not.
inline std::optional<double> beat_frequency(const std::vector<LabelledLine>& lines, double main) {
  for (const LabelledLine& line : lines) {
    const double beat = line.frequency - main;
    if (line.kind == LineKind::main || std::abs(beat) > main / 8) continue;
    const bool comb = std::ranges::any_of(lines, [&](const LabelledLine& third) {
      const double teeth = (third.frequency - main) / beat;
      return third.axis == line.axis && std::abs(std::abs(teeth - 0.5) - 1.5) < 0.25;
    });
    if (comb) return std::abs(beat);
  }
  return std::nullopt;
}

/// Marks `line` if it is one of the nearest teeth of a comb around `centre`.
inline void explain_by_beats(LabelledLine& line, double centre, double beat) {
  const double teeth = (line.frequency - centre) / beat;
  if (line.kind != LineKind::mode || std::abs(teeth) > 3.3 ||
      std::abs(teeth - std::round(teeth)) > 0.3)
    return;
  line.kind = LineKind::sideband;
  line.origin = centre == 0 ? "from beats" : "from beats of " + rounded(centre) + " Hz";
}

/// The lines of a channel whose main motion has the frequency `main`, in rising order. A line is
/// called a mode if no stronger mode explains it. \throws BadInput as `spectrum` does.
inline std::vector<LabelledLine> lines_of(const Channel& channel, double main) {
  require_samples(channel.times, component(channel, 0));
  const double resolution = 1 / (channel.times.back() - channel.times.front());
  const double tolerance = std::max(resolution / 2, 0.005 * main);
  std::vector<LabelledLine> lines = merged_lines(channel, resolution);
  const auto at = [&](double frequency) {
    return std::ranges::find_if(lines, [&](const LabelledLine& line) {
      return std::abs(line.frequency - frequency) <= tolerance;
    });
  };
  if (const auto line = at(main); line != lines.end()) line->kind = LineKind::main;

  const std::optional<double> beat = beat_frequency(lines, main);
  std::vector<double> modes;
  for (auto line = lines.begin(); line != lines.end(); ++line) {
    if (line->kind == LineKind::main) continue;
    // Of m and f − m, the mode is the one that also shows at f + m, even if it is the weaker.
    const auto partner = at(main - line->frequency);
    if (partner != lines.end() && partner > line && at(main + line->frequency) == lines.end() &&
        at(main + partner->frequency) != lines.end()) {
      std::iter_swap(line, partner);
    }
    if (beat) {
      for (const double centre : {0.0, main}) explain_by_beats(*line, centre, *beat);
      for (const double mode : modes) explain_by_beats(*line, mode, *beat);
    }
    explain(*line, main, modes, beat ? std::max(tolerance, 1.3 * *beat) : tolerance);
    if (line->kind == LineKind::mode) modes.push_back(line->frequency);
  }
  std::ranges::sort(lines, {}, &LabelledLine::frequency);
  return lines;
}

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
               "`measure` gives the frequency at zero amplitude")};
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
  if (!found.motion) return;
  const Tone& tone = found.motion->tone;
  const double duration = window.to - window.from;
  if (tone.explained < 0.8) {
    warn("not_one_sine", "the fitted motion explains only ", std::lround(100 * tone.explained),
         "% of ", names::axis[std::size_t(tone.axis)],
         " in the window, so the frequency and decay are "
         "rough; there is noise, or there are other modes or handling");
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

}  // namespace hooke::recording::detail
