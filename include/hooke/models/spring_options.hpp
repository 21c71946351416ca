#pragma once

/// \file
/// How a `HelicalSpring` is cut up and held, and the constants that follow from that.

#include <hooke/models/detail/node_layout.hpp>
#include <optional>

namespace hooke {

/// How an end of a spring is held.
enum class SpringEnd : unsigned char {
  hinged,   ///< It passes twist but no bending moment.
  swivel,   ///< A hinge that turns freely, and passes no couple either.
  clamped,  ///< It passes both.
  loose,    ///< The lower end only: a free node of half the mass, on which something may pull.
};

/// How a `HelicalSpring` is cut up, held and damped.
struct SpringOptions {
  int segments = 12;  ///< 2 to 4096
  SpringEnd top = SpringEnd::hinged;
  SpringEnd bottom = SpringEnd::hinged;
  double gravity = 0;        ///< m/s², along −Z
  double hook_yaw = 0;       ///< rad, about +Z
  Drag<> axial_damping{};    ///< Of the whole spring, shared among its segments
  double twist_damping = 0;  ///< N m s, likewise
  /// N/m, with the coils closed. By default, 50 times the unloaded spring's stiffness.
  std::optional<double> contact_stiffness{};
};

namespace detail {

template <class T>
struct SpringConstants {
  SpringSegment<T> segment;
  T mass, inverse_mass, weight;
  T inertia, inverse_inertia;  // across the axis
  T axial_excess;              // that inertia over the one about the axis, less 1
  Quat<T> hook;
  T hand;
  T filling_length;
};

inline std::vector<NodeGroup<double>> describe_nodes(const SpringOptions& options) {
  require("segments", options.segments, "", {2, 4096}, true);
  if (options.top == SpringEnd::loose) throw BadInput("top", "only the lower end may be loose");
  std::vector<NodeGroup<double>> nodes(static_cast<std::size_t>(options.segments),
                                       {0, {}, 1, 1, 1});
  const auto joints = [](SpringEnd end, double upper, double lower) -> SegmentJoints<> {
    if (end == SpringEnd::clamped || end == SpringEnd::loose) return {};
    return {upper, lower, end == SpringEnd::swivel ? 0.0 : 1.0};
  };
  const bool loose = options.bottom == SpringEnd::loose;
  nodes.front().joints = joints(options.top, 0, 1);
  nodes.back() = {0, joints(options.bottom, 1, 0), loose ? 2.0 : 0.0, loose ? 0.5 : 0.0, 1};
  return nodes;
}

template <Scalar T>
SpringConstants<T> spring_constants(const Coil& coil, const SpringOptions& options) {
  if (coil.wire_diameter >= coil.coil_diameter) {
    throw BadInput("wire_diameter",
                   text("wire_diameter is ", coil.wire_diameter,
                        " m, but must be below coil_diameter, ", coil.coil_diameter, " m"));
  }
  const double contact =
      options.contact_stiffness.value_or(50 * LoveHelix<>(coil).free_stiffness(coil.free_length));
  constexpr Range not_negative{0, 1e15};
  require("gravity", options.gravity, "m/s^2", not_negative);
  require("hook_yaw", options.hook_yaw, "rad", {-1e15, 1e15});
  require("axial_damping", options.axial_damping.linear, "kg/s", not_negative);
  require("axial_damping", options.axial_damping.quadratic, "kg/m", not_negative);
  require("twist_damping", options.twist_damping, "N m s", not_negative);
  require("contact_stiffness", contact, "N/m", not_negative);

  const int n = options.segments;
  const double mass = coil.mass() / n;
  const double about_axis = mass * square(coil.coil_diameter / 2);
  const double across = about_axis / 2 + mass * square(coil.free_length / n) / 12;
  return {SpringSegment<T>(coil, n, contact, options.axial_damping, options.twist_damping), T(mass),
          T(1 / mass), T(mass * options.gravity), T(across), T(1 / across),
          T(across / about_axis - 1), rotation(Vec3<>{0, 0, options.hook_yaw}).as<T>(),
          T(coil.hand == Hand::right ? 1 : -1),
          // Any length will do at which the coils are open and the wire is not straight.
          T((coil.solid_length() + coil.wire_length()) / 2 / n)};
}

}  // namespace detail
}  // namespace hooke
