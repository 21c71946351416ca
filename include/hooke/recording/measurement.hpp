#pragma once

/// \file
/// What is asked of a measured oscillation, and what is found.

#include <hooke/core/parameter.hpp>
#include <hooke/recording/trace.hpp>

namespace hooke::recording {

/// The window, and what is known of the rig.
struct MeasureOptions {
  std::optional<double> from{};    ///< s. An end that is not given is found.
  std::optional<double> to{};      ///< s
  std::optional<double> length{};  ///< m, of a pendulum, to its centre of oscillation
  double length_sigma = 0;         ///< m
  std::optional<double> mass{};    ///< kg, on a spring, with a third of the spring's own
  double mass_sigma = 0;           ///< kg
};

/// A value and its standard uncertainty.
struct Measured {
  double value = 0;
  double sigma = 0;
};

/// The force that resists the motion goes as the speed, as its square, or is constant.
enum class DampingLaw : unsigned char { viscous, quadratic, dry };

namespace names {
inline constexpr std::array<std::string_view, 3> damping_law{"viscous", "quadratic", "dry"};
}

/// One period of an oscillation.
struct CycleMeasurement {
  double time = 0;       ///< s, of its middle
  Measured period{};     ///< s
  Measured amplitude{};  ///< Of the chief harmonic, in the trace's unit
};

/// What a free oscillation shows.
struct Measurement {
  Trace trace{};                 ///< The readings in the window, and the reader's warnings
  std::vector<double> fitted{};  ///< The model at each of the trace's times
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
  double explained = 0;  ///< The oscillation's share of the variance about the baseline
  std::vector<CycleMeasurement> cycles{};
  std::vector<Warning> warnings{};  ///< The reader's, and then these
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
