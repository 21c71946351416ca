#pragma once

/// \file
/// The load in a real cord, from the tension T of one that does not stretch.
///
/// In a snap, or where an arm whips over, T is an impulse Λ with no true peak. A real cord and the
/// arm that holds it have a compliance c, on which the mass M below bounces at ω = 1/√(M c), so the
/// load peaks at ω Λ above the weight. The load L with dL/dt = ω (T − L) has that peak however the
/// impulse is cut into steps. Where T changes slowly enough for L to keep up, the load is T itself.

#include <algorithm>

namespace hooke::mobile::detail {

struct Stretch {
  double rate = 0;    ///< ω, 1/s
  double weight = 0;  ///< N, the tension at rest

  /// Whether a step is too long to show what the cord makes of this tension.
  [[nodiscard]] bool needs_shorter(double h, double before, double tension) const {
    return rate * h > 0.2 && tension > reach(before);
  }

  /// L after a step. A cord has its length under its weight, so a jolt adds to that.
  [[nodiscard]] double after(double h, double before, double tension) const {
    return std::max(weight, before + std::min(rate * h, 1.0) * (tension - before));
  }

  /// The most tension with which this L keeps up.
  [[nodiscard]] double reach(double load) const { return load + weight / 4; }
};

}  // namespace hooke::mobile::detail
