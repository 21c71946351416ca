#pragma once

/// \file
/// A periodic orbit by shooting, with its Floquet multipliers.

#include <hooke/dynamics/detail/flow.hpp>

namespace hooke {

/// A periodic orbit.
struct Orbit {
  double period = 0;  ///< s
  /// At 128 even times over one period, from t = 0
  std::vector<Vector<double>> states{};
  /// Floquet's multipliers, the largest first: the factors by which small changes grow in a period
  std::vector<std::complex<double>> multipliers{};
  bool stable = false;  ///< No multiplier is outside the unit circle by more than its error.

  /// 1/s, of the change that grows the fastest. It is negative if all decay.
  [[nodiscard]] double growth_rate() const { return log(std::abs(multipliers.at(0))) / period; }

  /// The largest value that `quantity(state)` takes, also between the states.
  template <class Quantity>
  [[nodiscard]] double peak(const Quantity& quantity) const {
    std::vector<double> values(states.size());
    std::ranges::transform(states, values.begin(), quantity);
    const auto top = static_cast<std::size_t>(std::ranges::max_element(values) - values.begin());
    const double highest = values.at(top);
    const double before = values[(top + values.size() - 1) % values.size()];
    const double after = values[(top + 1) % values.size()];
    const double bend = 2 * highest - before - after;
    return highest + (bend > 0 ? square(after - before) / (8 * bend) : 0);
  }

  /// The part A sin(2π order t / period + φ) of `quantity(state)`, as A exp(iφ).
  template <class Quantity>
  [[nodiscard]] std::complex<double> harmonic(const Quantity& quantity, int order = 1) const {
    const auto count = static_cast<double>(states.size());
    std::complex<double> sum;
    for (std::size_t i = 0; i < states.size(); ++i) {
      const double angle = 2 * pi * order * static_cast<double>(i) / count;
      sum += quantity(states[i]) * std::complex(sin(angle), cos(angle));
    }
    return 2 / count * sum;
  }
};

/// Which orbit to look for.
struct OrbitOptions {
  double period = 0;  ///< s: the drive's or a multiple of it, or a guess at a free orbit's
  bool free = false;  ///< There is no drive, so the period is to be found too.
  std::optional<double> step{};  ///< s. By default the library chooses, and checks its choice.
};

namespace detail {

template <class = void>
Orbit shoot(const std::shared_ptr<Flow>& flow, const Vector<double>& guess,
            const OrbitOptions& options);

}  // namespace detail

/// The orbit near `guess`, which is a state at t = 0. It may be unstable. A free orbit of a model
/// that keeps its energy has that of the guess. \throws BadInput, or NoAnswer if none is found.
template <System Model>
Orbit periodic_orbit(const Model& model, const StateOf<Model>& guess, const OrbitOptions& options) {
  return detail::shoot(detail::flow_of(model, guess), guess, options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/shooting-inl.hpp>
#endif
