#pragma once

/// \file
/// All that a peer is told about a run, and what it tells of the result.

#include <hooke/elements/coil.hpp>
#include <hooke/phone/rig.hpp>
#include <vector>
// After hooke, which quiets GCC's false warnings in the intrinsics that Eigen includes.
#include <Eigen/Geometry>

namespace hooke::bench {

/// How often a run is sampled and its energy is audited, Hz.
inline constexpr double sample_rate = 60;

enum class ModelKind : unsigned char { point, rigid, elastic };

struct Pose {
  Eigen::Vector3d position;     ///< m, world axes
  Eigen::Quaterniond attitude;  ///< body to world
};

/// A bare phone on an undamped spring with locked ends and no cord, let go with no velocity.
struct Scenario {
  ModelKind model;
  phone::Rig rig;
  double step;                         ///< s
  double duration;                     ///< s
  double energy;                       ///< J above rest, of which energy errors are a share
  Pose phone;                          ///< At the phone's own centre of mass
  Coil coil{};                         ///< Elastic only
  std::vector<Pose> nodes{};           ///< Elastic only: the hook, then the interior nodes
  std::vector<double> rest_lengths{};  ///< Elastic only: m, of the segments as they hang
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
