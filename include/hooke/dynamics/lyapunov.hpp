#pragma once

/// \file
/// Lyapunov exponents, λ = lim ln |δ(t)| / t for a small change δ of the start, by Benettin's
/// method: directions are carried along the run, and made orthonormal again as they go.

#include <hooke/dynamics/detail/flow.hpp>

namespace hooke {

/// The length of the run, and the number of exponents.
struct LyapunovOptions {
  double duration = 0;           ///< s. Its first tenth lets the motion and the directions settle.
  Index count = 1;               ///< How many of the largest. More than the model has means all.
  std::optional<double> step{};  ///< s. By default the library chooses.
  Progress progress{};
};

/// What the largest exponent says of a motion, for as long as it was watched.
enum class Regularity : unsigned char {
  regular,    ///< Over at least 50 cycles, nearby motions parted no faster than steady drift does.
  chaotic,    ///< The exponent is positive by more than three times its uncertainty.
  undecided,  ///< A longer run is needed.
};

/// One exponent, 1/s.
struct Exponent {
  double value = 0;
  /// The standard error among 20 parts of the run, together with 3/duration, which is about what a
  /// regular motion shows in a finite time.
  double uncertainty = 0;
};

/// What `lyapunov` found.
struct LyapunovSpectrum {
  std::vector<Exponent> exponents{};  ///< The largest first
  Regularity regularity = Regularity::undecided;
};

namespace detail {

template <class = void>
LyapunovSpectrum benettin(const Flow& flow, Vector<double> y, const LyapunovOptions& options);

}  // namespace detail

/// The exponents of the run from `start` at t = 0. Each costs about one more run. The energy is
/// audited. \throws BadInput, NoAnswer or Cancelled
template <System Model>
LyapunovSpectrum lyapunov(const Model& model, const StateOf<Model>& start,
                          const LyapunovOptions& options) {
  return detail::benettin(*detail::flow_of(model, start), start, options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/lyapunov-inl.hpp>
#endif
