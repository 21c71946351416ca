#pragma once

/// \file
/// Linear and quadratic damping, alone or together: F = −(c + d |v|) v.

#include <hooke/geometry/vec3.hpp>

namespace hooke {

/// The units are those of a force; for a torque, N m s and N m s².
template <Scalar T = double>
struct Drag {
  T linear{};     ///< c, kg/s
  T quadratic{};  ///< d, kg/m

  /// The force along one coordinate.
  template <Scalar S>
  [[nodiscard]] S force(const S& rate) const {
    return -(linear + quadratic * abs(rate)) * rate;
  }

  template <Scalar S>
  [[nodiscard]] Vec3<S> force(const Vec3<S>& velocity) const {
    const S squared = squared_norm(velocity);
    // A norm has no slope at zero, although this force has one.
    const S speed = select(squared > S(0), sqrt(squared), squared);
    return -(linear + quadratic * speed) * velocity;
  }

  /// The steepest −dF/dv up to a speed.
  [[nodiscard]] T slope(const T& speed) const { return linear + 2 * quadratic * speed; }
};

}  // namespace hooke
