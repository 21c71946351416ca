#pragma once

/// \file
/// Measurements that do not run over time: a resonance curve gives a frequency and Q, and loads
/// against lengths give a spring's stiffness.
///
///     const recording::ResonanceFit found = recording::fit_resonance(recording::read_curve(file));

#include <complex>
#include <hooke/recording/measurement.hpp>

namespace hooke::recording {

/// The response of one mode, with r the frequency over the mode's:
///
///     peak · rⁿ / (Q (1 − r²) + i r).
struct ResonanceFit {
  Measured frequency{};  ///< Hz, with no damping
  Measured q{};
  Measured peak{};  ///< The value at that frequency
  int power =
      0;  ///< n: 0 for a displacement under a force, 1 for its velocity, and 2 for its acceleration
  double phase = 0;                 ///< rad, that is added to the formula's
  std::vector<Warning> warnings{};  ///< The reader's, and then these

  [[nodiscard]] std::complex<double> operator()(double hertz) const {
    const double r = hertz / frequency.value;
    return std::polar(peak.value * std::pow(r, power), phase) /
           std::complex(q.value * (1 - r * r), r);
  }
};

/// A straight line through lengths against loads.
struct SpringFit {
  Measured spring_k{};              ///< N/m
  Measured length{};                ///< m, of the line at no load
  double slope = 0;                 ///< m/N, negative if the load shortens the spring
  std::vector<Warning> warnings{};  ///< The reader's, and then these
};

/// The gains and phases of those measurements that have them, as one curve.
Curve response_curve(std::span<const Measurement> responses);

/// It needs five points, or three with their phases. \throws BadInput, or NoAnswer unless they show
/// one peak.
ResonanceFit fit_resonance(const Curve& curve);

/// It needs three points. \throws BadInput, or NoAnswer unless the length follows the load.
SpringFit fit_spring(const Curve& curve);

}  // namespace hooke::recording

#ifndef HOOKE_COMPILED
#include <hooke/recording/detail/curve-inl.hpp>
#endif
