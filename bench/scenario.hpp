#pragma once

/// \file
/// All that a peer is told about a run, and what it tells of the result.

#include <Eigen/Geometry>
#include <hooke/elements/coil.hpp>
#include <hooke/phone/rig.hpp>
#include <vector>

namespace hooke::bench {

enum class ModelKind : unsigned char { point, rigid, elastic };

struct Pose {
  Eigen::Vector3d position;     ///< m, world axes
  Eigen::Quaterniond attitude;  ///< body to world
};

/// A bare phone on an undamped spring with locked ends and no cord, let go with no velocity.
struct Scenario {
  ModelKind model;
  phone::Rig rig;
  double step;                ///< s
  Pose phone;                 ///< At the phone's own centre of mass
  Coil coil{};                ///< Elastic only
  std::vector<Pose> nodes{};  ///< Elastic only: the hook, then the interior nodes
};

/// The outcome of a point's run, m.
inline std::vector<double> landmarks(const Eigen::Vector3d& centre) {
  return {centre.x(), centre.y(), centre.z()};
}

/// The outcome of a body's run, m: the centre, and two points beside it that show every turn.
inline std::vector<double> landmarks(const Pose& phone) {
  const Eigen::Vector3d& c = phone.position;
  const Eigen::Vector3d right = c + phone.attitude * Eigen::Vector3d(0.035, 0, 0);
  const Eigen::Vector3d top = c + phone.attitude * Eigen::Vector3d(0, 0.075, 0);
  return {c.x(), c.y(), c.z(), right.x(), right.y(), right.z(), top.x(), top.y(), top.z()};
}

}  // namespace hooke::bench
