#pragma once

/// \file
/// The free pendulum θ″ = −ω₀² sin θ at any amplitude, by the nome q of its elliptic functions:
///
///     θ = 8 Σ over odd k of q^(k/2) cos(kφ) / (k (1 + q^k)),     φ′ = ω₀ / θ₃(q)².
///
/// A small swing θ₀ has q = θ₀²/64. With q = 0 the same formulas give a linear oscillator, and with
/// q < 0 one that stiffens.

#include <cmath>
#include <hooke/core/scalar.hpp>

namespace hooke::recording::detail {

/// ω/ω₀, to rounding for swings of up to 160°.
inline double frequency_ratio(double q) {
  const double fourth = square(q * q);
  return 1 / square(1 + 2 * q + 2 * fourth * (1 + fourth * q));
}

/// What the averaged equations need of a swing. All but the angle are 1 at q = 0.
struct Swing {
  double ratio;                    ///< ω/ω₀
  double widening;                 ///< θ₀ / (8 √q)
  double angle_squared;            ///< θ₀², rad²
  double action;                   ///< The action, over that of a linear oscillator with the same q
  double viscous, quadratic, dry;  ///< How much faster than that oscillator's each law shrinks √q

  explicit Swing(double q) : ratio(frequency_ratio(q)) {
    const double q2 = q * q;
    const double energy = square(square(1 + q2 + q2 * q2 * q2) * ratio);  // sin²(θ₀/2) / 16q
    const double sine = std::sqrt(std::abs(16 * q * energy));
    const double arc = q > 0 ? std::asin(sine) : std::asinh(sine);
    widening = std::sqrt(energy) * (sine > 0 ? arc / sine : 1);
    const double t = angle_squared = 64 * q * square(widening);
    action = ratio * (1 / square(1 + q) + q2 / square(1 + q * q2) + q2 * q2);
    const double yield = ratio * ratio * ratio / (energy * (1 - 16 * q * energy));
    const double drag =
        1 - t / 10 * (1 - t / 28 * (1 - t / 54 * (1 - t / 88)));  // 3 (sin θ₀ − θ₀ cos θ₀)/θ₀³
    viscous = yield * action;
    quadratic = yield * widening * widening * widening * drag;
    dry = yield * widening;
  }
};

/// How a measured quantity follows the swing. sin θ has the series of θ with (kω/ω₀)² in each term,
/// and each rate of change brings one more such factor.
struct Waveform {
  int power = 0;         ///< Of ω/ω₀
  int derivatives = 0;   ///< With respect to time
  bool doubled = false;  ///< It follows cos θ, as a height or a tension does, twice in each period.

  /// The chief harmonic's amplitude over its value for a small swing, 8 √q or 16 q.
  [[nodiscard]] double shrinking(double q) const {
    return std::pow(frequency_ratio(q), power) / (doubled ? 1 - q * q : 1 + q);
  }

  /// The nome at which the chief harmonic of θ, sin θ or cos θ has this amplitude.
  [[nodiscard]] double nome_for(double amplitude) const {
    double q = 0;
    for (int i = 0; i < 100 && q < 0.3; ++i)
      q = doubled ? amplitude / (16 * shrinking(q)) : square(amplitude / (8 * shrinking(q)));
    return q;
  }
};

}  // namespace hooke::recording::detail
