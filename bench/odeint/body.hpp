#pragma once

/// \file
/// A rigid body as 13 numbers of a flat state, under the Newton–Euler equations.

#include <cstddef>

#include "scenario.hpp"

namespace hooke::bench::odeint {

using Eigen::Matrix3d;
using Eigen::Quaterniond;
using Eigen::Vector3d;

/// Named views of a body's numbers, or of their rates.
template <class Vector, class Quaternion>
struct BodyView {
  explicit BodyView(auto* y) : position(y), velocity(y + 3), attitude(y + 6), spin(y + 10) {}

  Eigen::Map<Vector> position;      ///< m, of the centre of mass
  Eigen::Map<Vector> velocity;      ///< m/s, world axes
  Eigen::Map<Quaternion> attitude;  ///< body to world
  Eigen::Map<Vector> spin;          ///< rad/s, body axes
};

using BodyIn = BodyView<const Vector3d, const Quaterniond>;
using BodyOut = BodyView<Vector3d, Quaterniond>;

inline constexpr std::size_t body_size = 13;

class Body {
 public:
  /// `inertia` holds the principal moments, which are along the body's axes.
  Body(double mass, const Vector3d& inertia)
      : inverse_mass_(1 / mass), inertia_(inertia), inverse_inertia_(inertia.cwiseInverse()) {}

  /// `force` is in world axes and `torque` in the body's.
  void write_rates(const BodyIn& y, const Vector3d& force, const Vector3d& torque,
                   BodyOut rate) const {
    const Vector3d spin = y.spin;
    const Vector3d half = 0.5 * spin;
    rate.position = y.velocity;
    rate.velocity = inverse_mass_ * force;
    rate.attitude = y.attitude * Quaterniond(0, half.x(), half.y(), half.z());
    rate.spin = inverse_inertia_.cwiseProduct(torque - spin.cross(inertia_.cwiseProduct(spin)));
  }

  [[nodiscard]] double kinetic_energy(const BodyIn& y) const {
    return (y.velocity.squaredNorm() / inverse_mass_ + y.spin.cwiseAbs2().dot(inertia_)) / 2;
  }

 private:
  double inverse_mass_;
  Vector3d inertia_;
  Vector3d inverse_inertia_;
};

inline void place(const Pose& pose, BodyOut y) {
  y.position = pose.position;
  y.attitude = pose.attitude;
}

}  // namespace hooke::bench::odeint
