#pragma once

/// \file
/// An Euler–Bernoulli cantilever under a load P at its tip and w along its length. Its tip droops
/// by P L³/3EI + w L⁴/8EI.

#include <hooke/core/scalar.hpp>

namespace hooke {

/// A beam that is clamped at one end.
struct Cantilever {
  double length = 0;     ///< L, m
  double rigidity = 0;   ///< EI, N m²
  double tip_load = 0;   ///< P, N
  double line_load = 0;  ///< w, N/m

  /// m, at a distance from the root.
  [[nodiscard]] double droop(double x) const {
    return x * x *
           (4 * tip_load * (3 * length - x) +
            line_load * (6 * length * length - 4 * length * x + x * x)) /
           (24 * rigidity);
  }

  [[nodiscard]] double slope(double x) const {
    return x *
           (3 * tip_load * (2 * length - x) +
            line_load * (3 * length * length - 3 * length * x + x * x)) /
           (6 * rigidity);
  }

  /// m, over the whole length.
  [[nodiscard]] double mean_droop() const {
    return length * length * length * (tip_load / 8 + line_load * length / 20) / rigidity;
  }

  /// The largest bending moment, N m.
  [[nodiscard]] double root_moment() const { return (tip_load + line_load * length / 2) * length; }
};

}  // namespace hooke
