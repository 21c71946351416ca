#pragma once

/// \file
/// What the lines of a recording's spectrum are. The main motion, at f, modulates every other mode
/// m, so that lines appear at |m ± f| and |m ± 2f| where nothing oscillates on its own.

#include <hooke/recording/sampling.hpp>
#include <optional>

namespace hooke::recording {

/// What causes a line of the spectrum.
enum class LineKind : unsigned char { main, mode, harmonic, sideband };

namespace names {
inline constexpr std::array<std::string_view, 4> line_kind{"main", "mode", "harmonic", "sideband"};
}

/// A line of a recording's spectrum, with its cause.
struct LabelledLine {
  double frequency = 0;  ///< Hz
  double amplitude = 0;  ///< m/s² or rad/s
  int axis = 0;          ///< Where it is strongest
  LineKind kind = LineKind::mode;
  std::string origin{};  ///< For a harmonic or a sideband, such as "1.22 − 0.77 Hz"
};

namespace detail {

inline std::string rounded(double frequency) {
  return hooke::detail::text(std::round(100 * frequency) / 100);
}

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
  using hooke::detail::text;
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
  hooke::detail::require_samples(channel.times, component(channel, 0));
  const double resolution = 1 / (channel.times.back() - channel.times.front());
  const double tolerance = std::max(resolution / 2, 0.005 * main);
  std::vector<LabelledLine> lines = detail::merged_lines(channel, resolution);
  const auto at = [&](double frequency) {
    return std::ranges::find_if(lines, [&](const LabelledLine& line) {
      return std::abs(line.frequency - frequency) <= tolerance;
    });
  };
  if (const auto line = at(main); line != lines.end()) line->kind = LineKind::main;

  const std::optional<double> beat = detail::beat_frequency(lines, main);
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
      for (const double centre : {0.0, main}) detail::explain_by_beats(*line, centre, *beat);
      for (const double mode : modes) detail::explain_by_beats(*line, mode, *beat);
    }
    detail::explain(*line, main, modes, beat ? std::max(tolerance, 1.3 * *beat) : tolerance);
    if (line->kind == LineKind::mode) modes.push_back(line->frequency);
  }
  std::ranges::sort(lines, {}, &LabelledLine::frequency);
  return lines;
}

}  // namespace detail

}  // namespace hooke::recording
