#pragma once

/// \file
/// What is asked of a measured oscillation, and what is found.

#include <hooke/analysis/spectrum.hpp>
#include <hooke/recording/dataset.hpp>

namespace hooke::recording {

/// The ends of the window, s. One that is not given is found.
struct InspectOptions {
  std::optional<double> from{};
  std::optional<double> to{};
};

/// The window, and what is known of the rig.
struct MeasureOptions {
  std::optional<double> from{};    ///< s. An end that is not given is found.
  std::optional<double> to{};      ///< s
  std::optional<double> length{};  ///< m, of a pendulum, to its centre of oscillation
  double length_sigma = 0;         ///< m
  std::optional<double> mass{};    ///< kg, on a spring, with a third of the spring's own
  double mass_sigma = 0;           ///< kg
  std::string drive{};  ///< Part of the heading of the column that drives the others, if not found
};

/// The force that resists the motion goes as the speed, as its square, or is constant.
enum class DampingLaw : unsigned char { viscous, quadratic, dry };

/// What causes a line of the spectrum.
enum class LineKind : unsigned char { main, mode, harmonic, sideband };

/// What happens in a part of a record. Handling is any motion that is no oscillation.
enum class StretchKind : unsigned char { rest, handling, driven, free };

namespace names {
inline constexpr std::array<std::string_view, 4> stretch_kind{"rest", "handling", "driven", "free"};
inline constexpr std::array<std::string_view, 3> damping_law{"viscous", "quadratic", "dry"};
inline constexpr std::array<std::string_view, 4> line_kind{"main", "mode", "harmonic", "sideband"};
}  // namespace names

/// A part of a record between two events, such as a push or the end of a drive.
struct Stretch {
  Window window{};
  StretchKind kind = StretchKind::rest;
  std::optional<Measured> frequency{};  ///< Hz, of its strongest motion, if that was measured
  std::optional<Measured> decay{};      ///< 1/s
};

/// How one column takes part in a mode, beside the column in which it was measured.
struct ShapePart {
  std::string column{};
  Measured ratio{};  ///< Of the amplitudes
  Measured phase{};  ///< rad, positive if it leads
};

/// How well a sensor was sampled.
struct Sampling {
  std::size_t rows = 0;
  double rate = 0;                       ///< Hz, leaving out the gaps; zero for a single row
  std::vector<Window> gaps{};            ///< Intervals of more than five times the usual
  std::array<std::size_t, 3> clipped{};  ///< Readings at the end of the sensor's range, by axis
};

/// A line of a recording's spectrum, with its cause.
struct LabelledLine {
  double frequency = 0;  ///< Hz
  double amplitude = 0;  ///< m/s² or rad/s
  int axis = 0;          ///< Where it is strongest
  LineKind kind = LineKind::mode;
  std::string origin{};  ///< For a harmonic or a sideband, such as "1.22 − 0.77 Hz"
};

/// The damped sine that fits one axis of one sensor.
struct Tone {
  Sensor sensor = Sensor::accelerometer;
  int axis = 0;      ///< 0, 1 or 2
  double start = 0;  ///< s, the time from which `sine` counts
  Oscillation sine{};
  double size = 0;       ///< The amplitude of a steady sine with the same power
  double explained = 0;  ///< The share of the axis's variance

  /// rad
  [[nodiscard]] double phase_at(double time) const {
    return 2 * std::numbers::pi * sine.frequency * (time - start) + sine.phase;
  }
};

/// The strongest oscillation of a recording.
struct MainMotion {
  Tone tone{};
  bool swing = false;    ///< It is known to be across the line, as a pendulum's is.
  bool doubled = false;  ///< The tone is at twice the frequency of the swing.

  /// Hz
  [[nodiscard]] double frequency() const { return tone.sine.frequency / (doubled ? 2 : 1); }
  /// 1/s, of the amplitude
  [[nodiscard]] double decay() const { return tone.sine.decay / (doubled ? 2 : 1); }
};

/// One period of an oscillation.
struct CycleMeasurement {
  double time = 0;       ///< s, of its middle
  Measured period{};     ///< s
  Measured amplitude{};  ///< Of the chief harmonic, in the trace's unit
};

/// One mode of a record, or one motion that a drive holds up.
struct Measurement {
  Trace trace{};                 ///< The readings in the window, and the reader's warnings
  std::vector<double> fitted{};  ///< The model, with every mode, at each of the trace's times
  Window window{};
  Measured frequency{};  ///< Hz, the mean over the window
  Measured period{};     ///< s, one over that
  Measured decay{};  ///< 1/s, of the amplitude; the mean over the window, unless the law is viscous
  std::optional<Measured> q{};  ///< π frequency / decay; empty if no decay shows
  Measured amplitude{};        ///< Of the chief harmonic at the window's start, in the trace's unit
  Measured small_frequency{};  ///< Hz, at zero amplitude and with no damping
  std::optional<DampingLaw> damping_law{};  ///< Empty if the readings favour none
  std::optional<Measured> swing_angle{};    ///< rad, at the window's start, if it is a pendulum
  std::optional<Measured> gravity{};        ///< m/s², given a length
  std::optional<Measured> spring_k{};       ///< N/m, given a mass
  double explained = 0;  ///< The model's share of the variance about the baseline
  std::vector<CycleMeasurement> cycles{};
  std::vector<Warning> warnings{};  ///< The reader's, and then these
  int mode = 1;                     ///< Its number in its run
  bool driven = false;  ///< A drive holds it up, or makes it grow, so it is no mode of the rig.
  std::optional<Measured> gain{};    ///< Its amplitude over that of the drive, in another column
  std::optional<Measured> phase{};   ///< rad, beside that drive; negative if it lags
  std::vector<ShapePart> shape{};    ///< Each column that shows it
  std::vector<Stretch> stretches{};  ///< The whole run, divided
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
  bool pendulum = false;             ///< It is one swing or turn, with no bounce to show a spring.
  std::vector<Stretch> stretches{};  ///< The whole recording, divided
  std::vector<Measurement> modes{};  ///< As `measure` gives them; the first is `motion`
  bool oscillates = false;           ///< In the window, even if too irregularly to have a `motion`
};

}  // namespace hooke::recording

template <>
inline constexpr auto hooke::parameters<hooke::recording::MeasureOptions> = [] {
  using Options = recording::MeasureOptions;
  constexpr Range times{-1e9, 1e9};
  return std::to_array<Parameter<Options>>({
      {"from",
       member<&Options::from>,
       "s",
       times,
       {0, 60},
       "the start of the window, if not found from the readings"},
      {"to", member<&Options::to>, "s", times, {0, 60}, "the end of the window"},
      {"length",
       member<&Options::length>,
       "m",
       above(0, 1e4),
       {0.1, 3},
       "a pendulum's length, to its centre of oscillation; adds gravity"},
      {"length_sigma",
       member<&Options::length_sigma>,
       "m",
       {0, 1e4},
       {0, 0.01},
       "the standard uncertainty of the length"},
      {"mass",
       member<&Options::mass>,
       "kg",
       above(0, 1e9),
       {0.01, 2},
       "the mass on a spring, with a third of the spring's own; adds spring_k"},
      {"mass_sigma",
       member<&Options::mass_sigma>,
       "kg",
       {0, 1e9},
       {0, 0.01},
       "the standard uncertainty of the mass"},
  });
}();
