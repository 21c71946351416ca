#pragma once

/// \file
/// A part as a rigid body in still air, by Kirchhoff's equations. In its principal axes, with the
/// added mass in M and I:  dp/dt = p × ω + F,  dL/dt = L × ω + p × v + τ,  p = M v,  L = I ω.

#include <hooke/elements/cord.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <hooke/mobile/detail/stretch.hpp>
#include <hooke/mobile/plan.hpp>

namespace hooke::mobile::detail {

/// A linear and an angular quantity together, in a body's axes.
struct Screw {
  Vec3<> linear{};
  Vec3<> angular{};

  friend Screw operator+(const Screw& a, const Screw& b) {
    return {a.linear + b.linear, a.angular + b.angular};
  }
  friend Screw operator*(double s, const Screw& a) { return {s * a.linear, s * a.angular}; }
  friend Screw scaled(const Screw& a, const Screw& b) {
    return {scaled(a.linear, b.linear), scaled(a.angular, b.angular)};
  }
  friend double dot(const Screw& a, const Screw& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
  }
};

/// An attitude as a matrix, for a body that turns many vectors.
struct Axes {
  Vec3<> x, y, z;

  explicit Axes(const Quat<>& q = {}) : x(q.x_axis()), y(q.y_axis()), z(q.z_axis()) {}
  [[nodiscard]] Vec3<> to_world(const Vec3<>& v) const { return v.x * x + v.y * y + v.z * z; }
  [[nodiscard]] Vec3<> to_body(const Vec3<>& v) const { return {dot(x, v), dot(y, v), dot(z, v)}; }
};

/// All that changes about a body and the cord above it.
struct Node {
  Vec3<> position{};  // of the centre of mass
  Quat<> attitude{};  // of the principal axes
  Axes axes{};        // the same
  Screw velocity{};
  double twist = 0;
  double tension = 0;  // over the last step; 0 if that left the cord slack

  /// Of a point that is given in body axes, in the world.
  [[nodiscard]] Vec3<> place_of(const Vec3<>& point) const {
    return position + axes.to_world(point);
  }
};

/// A part's mass, in its own axes. An arm's lies along the drooped rod.
inline MassProperties own_mass(const Part& given, const PartPlan& part) {
  if (const Piece* piece = std::get_if<Piece>(&given.body)) return mass_properties(piece->object);
  const Arm& arm = std::get<Arm>(given.body);
  const double section = part.mass * section_gyration(arm.stock.diameter, arm.stock.hole);
  // Five Gauss points are exact for the square of the droop.
  constexpr auto gauss =
      std::to_array<std::pair<double, double>>({{0.046910077030668, 0.118463442528095},
                                                {0.230765344947158, 0.239314335249683},
                                                {0.5, 0.284444444444444},
                                                {0.769234655052842, 0.239314335249683},
                                                {0.953089922969332, 0.118463442528095}});
  MassProperties rod;
  for (const std::size_t side : {0U, 1U}) {
    const double mass = part.mass * part.arm->sides.at(side).length / arm.length;
    for (const auto& [share, weight] : gauss)
      rod = rod + point_mass(mass * weight, part.arm->point(side, share));
  }
  rod.inertia.diagonal() += Eigen::Vector3d(2 * section, section, section);
  return rod;
}

inline Vec3<> moments_along(const MassProperties& mass, const Quat<>& axes) {
  const auto about = [&](const Vec3<>& axis) { return mass.moment_about(mass.centre, axis); };
  return {about(axes.x_axis()), about(axes.y_axis()), about(axes.z_axis())};
}

/// With the middle moment about the new x.
inline Quat<> principal_axes(const MassProperties& mass) {
  Quat<> axes = hooke::detail::PrincipalAxes(mass.inertia).turn;
  for (int tries = 0; tries < 2; ++tries) {
    const Vec3<> moments = moments_along(mass, axes);
    if ((moments.x - moments.y) * (moments.x - moments.z) <= 0) break;
    axes = axes * Quat<>{0.5, 0.5, 0.5, 0.5};  // x, y, z become y, z, x
  }
  return axes;
}

/// All that is constant about a body and the cord above it. By default, the ceiling.
struct Body {
  std::size_t parent = 0;  // its place among the bodies
  Vec3<> centre{};         // in the part's own axes
  Quat<> axes{};           // from principal axes to its own
  Screw mass{};            // with the air's
  Screw inverse_mass{};
  hooke::detail::PrincipalBody<> rotor{};
  double weight = 0;
  double rest_height = 0;

  // These three are in principal axes, from the centre of mass; the hook in the parent's.
  Vec3<> up{0, 0, 1};  // at rest
  Vec3<> eye{};
  Vec3<> hook{};
  double cord_length = 0;
  double rest_tension = 0;
  CordTorsion<> torsion{};
  double torsion_damping = 0;
  Stretch stretch{};

  [[nodiscard]] Vec3<> from_own(const Vec3<>& point) const {
    return rotate(conjugate(axes), point - centre);
  }

  [[nodiscard]] double kinetic_energy(const Node& node) const {
    return dot(node.velocity, scaled(mass, node.velocity)) / 2;
  }
  [[nodiscard]] double energy(const Node& node) const {
    return kinetic_energy(node) + weight * (node.position.z - rest_height) +
           torsion.energy(node.twist);
  }

  /// Moves the body for a time with no force on it: half the flow of ½ p·v, which leaves p and the
  /// attitude as they are, then the turn, then the other half.
  void drift(const Node& from, const Screw& velocity, double h, Node& to) const {
    const auto munk = [&](const Vec3<>& v) {
      return scaled((h / 2) * inverse_mass.angular, cross(scaled(mass.linear, v), v));
    };
    Quat<> attitude = from.attitude;
    Vec3<> omega = velocity.angular + munk(velocity.linear);
    rotor.tumble(attitude, omega, h);
    to.attitude = renormalised(attitude);
    to.axes = Axes(to.attitude);
    const Vec3<> momentum = from.axes.to_world(scaled(mass.linear, velocity.linear));
    const Vec3<> linear = scaled(inverse_mass.linear, to.axes.to_body(momentum));
    to.velocity = {linear, omega + munk(linear)};
    to.position =
        from.position + (h / 2) * (from.axes.to_world(velocity.linear) + to.axes.to_world(linear));
  }
};

}  // namespace hooke::mobile::detail
