#pragma once

/// \file
/// Mass, centre of mass and inertia of shapes, and of shapes welded together (Steiner's theorem:
/// I = I_c + m (|r|² 1 − r rᵀ)).

#include <hooke/core/error.hpp>
#include <hooke/geometry/vec3.hpp>

namespace hooke {

/// A body's mass, and how it is spread.
struct MassProperties {
  double mass = 0;                                    ///< kg
  Vec3<> centre{};                                    ///< m, body axes
  Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero();  ///< kg m², about the centre, body axes

  /// I ω, the angular momentum about the centre.
  [[nodiscard]] Vec3<> momentum_at(const Vec3<>& spin) const {
    const auto row = [&](int i) {
      return dot(Vec3<>{inertia(i, 0), inertia(i, 1), inertia(i, 2)}, spin);
    };
    return {row(0), row(1), row(2)};
  }

  /// The inertia about another point, kg m².
  [[nodiscard]] Eigen::Matrix3d inertia_about(const Vec3<>& point) const {
    const Vec3<> r = centre - point;
    Eigen::Matrix3d moved = inertia;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j)
        moved(i, j) += mass * ((i == j ? squared_norm(r) : 0) - r[i] * r[j]);
    }
    return moved;
  }

  /// The moment of inertia about the axis through a point along a direction of any length, kg m².
  /// \throws BadInput if the direction is zero or not finite.
  [[nodiscard]] double moment_about(const Vec3<>& point, const Vec3<>& direction) const {
    const double length = std::hypot(direction.x, direction.y, direction.z);
    if (!std::isfinite(length) || length == 0)
      throw BadInput("direction", "the direction of an axis must be finite and not zero");
    const Vec3<> axis{direction.x / length, direction.y / length, direction.z / length};
    return mass * squared_norm(cross(centre - point, axis)) + dot(axis, momentum_at(axis));
  }

  /// Welds two bodies together.
  friend MassProperties operator+(const MassProperties& a, const MassProperties& b) {
    const double total = a.mass + b.mass;
    const Vec3<> common = total > 0 ? (a.mass * a.centre + b.mass * b.centre) / total : a.centre;
    return {total, common, a.inertia_about(common) + b.inertia_about(common)};
  }
};

inline MassProperties point_mass(double mass, const Vec3<>& at = {}) { return {mass, at}; }

/// A uniform box with its edges along the axes.
inline MassProperties solid_box(double mass, const Vec3<>& edges, const Vec3<>& centre = {}) {
  const Vec3<> e = (mass / 12) * scaled(edges, edges);
  MassProperties box{mass, centre};
  for (int i = 0; i < 3; ++i) box.inertia(i, i) = e[(i + 1) % 3] + e[(i + 2) % 3];
  return box;
}

}  // namespace hooke
