#pragma once

/// \file
/// The spectrum of unevenly timed samples, its lines, and the damped sine that fits them best:
///
///     y(τ) = offset + amplitude · exp(−decay τ) · cos(2π frequency τ + phase)
///
/// with τ measured from the first time. Everything here takes O(n log n).

#include <hooke/core/parameter.hpp>
#include <limits>
#include <numbers>
#include <vector>

namespace hooke {

/// A damped sine.
struct Oscillation {
  double frequency = 0;  ///< Hz
  double decay = 0;      ///< 1/s, of the amplitude; negative if it grows
  double amplitude = 0;  ///< At the first time
  double phase = 0;      ///< rad, at the first time
  double offset = 0;

  /// The value `elapsed` seconds after the first time.
  [[nodiscard]] double operator()(double elapsed) const {
    return offset + amplitude * std::exp(-decay * elapsed) *
                        std::cos(2 * std::numbers::pi * frequency * elapsed + phase);
  }
};

/// Scaled so that a steady sine makes a peak as high as its amplitude.
struct Spectrum {
  double spacing = 0;                ///< Hz; entry i is at i × spacing
  double resolution = 0;             ///< Hz, one over the duration
  std::vector<double> amplitudes{};  ///< From zero to half the sampling rate
};

/// A peak of a spectrum.
struct SpectralLine {
  double frequency = 0;  ///< Hz
  double amplitude = 0;
};

/// Hann's taper keeps a strong line from hiding weak ones; none favours what dies away early.
enum class Taper : unsigned char { hann, none };

inline constexpr Range all_frequencies{0, std::numeric_limits<double>::infinity()};

/// The spectrum about the mean. The samples are interpolated to even times, and long gaps count as
/// silence. \throws BadInput for fewer than 8 samples, or times that do not rise.
Spectrum spectrum(std::span<const double> times, std::span<const double> values,
                  Taper taper = Taper::hann);

/// The lines of a Hann spectrum, strongest first: the peaks that stand clear of the noise around
/// them and of the side lobes of stronger lines. At most `limit` are returned.
std::vector<SpectralLine> spectral_lines(const Spectrum& spectrum, std::size_t limit = 12);

/// The least-squares damped sine, started from the spectrum's peak in `band` (Hz). Constant values
/// give an amplitude of zero. \throws BadInput as `spectrum` does, or for an empty band.
Oscillation strongest_oscillation(std::span<const double> times, std::span<const double> values,
                                  Range band = all_frequencies);

namespace detail {

/// The upper median; zero of nothing.
double median_of(std::vector<double> values);

double median_interval(std::span<const double> times);

void require_samples(std::span<const double> times, std::span<const double> values);

}  // namespace detail

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/analysis/detail/spectrum-inl.hpp>
#endif
