#pragma once

/// \file
/// Damped small oscillations: (λ² M + λ C + K) x = 0.
///
/// They are sought among the lowest undamped modes, and the corrections that their residuals ask
/// for.

#include <complex>
#include <hooke/analysis/modes.hpp>

namespace hooke {

/// M q″ + C q′ + K q = 0, for small moves q from a stable rest.
struct DampedSystem {
  BandMatrix mass;
  BandMatrix damping;
  BandMatrix stiffness;
};

/// A free motion, the real part of `shape` · exp(`eigenvalue` t).
struct DampedMode {
  /// 1/s. Of an overdamped mode, it is the slower of its two. A move that nothing resists has 0.
  std::complex<double> eigenvalue{};
  double damping_ratio = 0;  ///< Above 1 if it is overdamped
  /// Along the coordinates, with xᴴ M x = 1, and as nearly real as it can be.
  Vector<std::complex<double>> shape{};

  /// Hz, at which it rings; 0 if it is overdamped.
  [[nodiscard]] double frequency() const { return eigenvalue.imag() / (2 * pi); }
};

/// The `count` modes whose shapes have the lowest natural frequencies, by rising damped frequency.
/// Any that are overdamped, and stiffer than one that rings, come last. For a few, the cost is
/// linear in the size. \throws BadInput or NoAnswer
HOOKE_LAZY
std::vector<DampedMode> damped_modes(const DampedSystem& system, Index count = 6);

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/damped_modes-inl.hpp>
#endif
