#pragma once

/// \file
/// A pushed mobile in room air, as plain numbers from which a peer can build it.

#include <Eigen/Geometry>
#include <optional>
#include <vector>

namespace hooke::bench {

/// A rigid body and the cord above it. Its frame is its principal axes, at its centre of mass.
struct HungBody {
  std::optional<std::size_t> parent;  ///< Empty if it hangs from the world's origin
  double mass;                        ///< kg
  Eigen::Vector3d moments;            ///< kg m²
  Eigen::Vector3d eye;                ///< m, the cord's lower end, in its frame
  Eigen::Vector3d hook;               ///< m, the cord's upper end, in the parent's frame
  double cord_length;                 ///< m
  Eigen::Vector3d position;           ///< m, at the start
  Eigen::Quaterniond attitude;        ///< At the start
  Eigen::Vector3d velocity;           ///< m/s, at the start, in world axes. It does not spin.
};

/// Its outcome is each body's centre of mass, in order.
struct MobileScenario {
  std::vector<HungBody> bodies;
  double gravity;           ///< m/s²
  double density;           ///< kg/m³, of the air
  double viscosity;         ///< Pa s
  double draught;           ///< m/s, the mean, along +X
  double energy;            ///< J, of the push
  double step = 1.0 / 960;  ///< s
  int steps = 960;
};

}  // namespace hooke::bench
