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

namespace detail {

/// The force of a dashpot beside a spring that acts one way only, as a cord or a contact does. Both
/// are positive that way. The dashpot never outdoes the spring in the other direction, so nothing
/// sticks. It adds at most three times the spring's force, so their sum rises from 0 with no jump.
template <Scalar S>
S one_sided_damping(const S& spring, const S& dashpot) {
  const S most = 3 * spring;
  // At rest and apart, both are 0. The slope must then be the spring's, and not the dashpot's.
  return select(dashpot >= most, most, select(dashpot < -spring, -spring, dashpot));
}

}  // namespace detail
}  // namespace hooke
