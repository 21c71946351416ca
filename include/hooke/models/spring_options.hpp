#pragma once

/// \file
/// How a `HelicalSpring` is cut up and held, and the constants that follow from that.

#include <hooke/models/detail/node_layout.hpp>
#include <optional>

namespace hooke {

/// How a `HelicalSpring` is cut up, held and damped.
struct SpringOptions {
  int segments = 12;  ///< 2 to 4096
  End top = End::hinged;
  /// If it is free, it is a node of half the mass, on which something may pull.
  End bottom = End::hinged;
  double hook_yaw = 0;       ///< rad, about +Z
  Drag<> axial_damping{};    ///< Of the whole spring, shared among its segments
  double twist_damping = 0;  ///< N m s, likewise
  /// N/m, with the coils closed. By default, 50 times the unloaded spring's stiffness.
  std::optional<double> contact_stiffness{};
  Vec3<> gravity_vector{};     ///< m/s², world axes
  Index first = 0;             ///< Where the spring's numbers begin in the state
  Index first_coordinate = 0;  ///< Where its coordinates begin among the model's
};

namespace detail {

/// By default, closed coils are this many times as stiff as open ones.
inline constexpr double soft_contact_factor = 50;

/// A segment, and the inertia of the node below it if that is an interior one.
template <class T>
struct Link {
  SpringSegment<T> segment;
  T mass, inverse_mass;
  T inertia, inverse_inertia;  // across the axis
  T axial_excess;              // that inertia over the one about the axis, less 1
  Vec3<T> weight;
};

template <class T>
struct SpringConstants {
  Link<T> link;  // of every segment, or of the first if they differ
  Quat<T> hook;
  T hand;
  T padding_length;
};

/// The mass of a stretch of coil, and its moments of inertia, as those of a thin tube.
struct Tube {
  double mass = 0;
  double about_axis = 0;
  double across = 0;

  /// 1/s. The fastest decay of nodes like this one, which move against each other between dashpots
  /// of these strengths (kg/s and N m s).
  [[nodiscard]] double decay(double axial, double twist) const {
    return 4 * std::max(axial / mass, twist / about_axis);
  }

  Tube() = default;
  Tube(double tube_mass, double diameter, double length)
      : mass(tube_mass),
        about_axis(mass * square(diameter / 2)),
        across(about_axis / 2 + mass * square(length) / 12) {}
};

/// A segment of a spring that is not uniform.
struct Stretch {
  SpringSegment<> segment;
  Tube tube;
};

/// The node has half of the stretch on each side.
template <Scalar T>
Link<T> link_of(const SpringSegment<T>& segment, const Tube& above, const Tube& below,
                const SpringOptions& options) {
  require("gravity_vector", norm(options.gravity_vector), "m/s^2", {0, 1e15});
  const double mass = (above.mass + below.mass) / 2;
  const double across = (above.across + below.across) / 2;
  return {segment,
          T(mass),
          T(1 / mass),
          T(across),
          T(1 / across),
          T(2 * across / (above.about_axis + below.about_axis) - 1),
          (mass * options.gravity_vector).as<T>()};
}

template <Scalar T>
SpringConstants<T> spring_constants(const Link<T>& link, Hand hand, const SpringOptions& options) {
  require("hook_yaw", options.hook_yaw, "rad", {-1e15, 1e15});
  return {link, rotation(Vec3<>{0, 0, options.hook_yaw}).as<T>(), T(hand == Hand::right ? 1 : -1),
          // Any length will do, if the coils are open and the wire is not straight.
          (link.segment.solid_length() + link.segment.helix().wire_length()) / 2};
}

inline std::vector<NodeGroup<double>> describe_nodes(const SpringOptions& options) {
  require("segments", options.segments, "", {2, 4096}, true);
  if (options.top == End::free)
    throw BadInput("top", "top is free, but only the bottom may be; turn the spring over");
  std::vector<NodeGroup<double>> nodes(static_cast<std::size_t>(options.segments),
                                       {0, {}, 1, 1, 1});
  require("first", static_cast<double>(options.first), "", {0, 1e15});
  require("first_coordinate", static_cast<double>(options.first_coordinate), "", {0, 1e15});
  const auto joints = [](End end, double upper, double lower) -> SegmentJoints<> {
    if (end == End::clamped || end == End::free) return {};
    return {upper, lower, end == End::swivel ? 0.0 : 1.0};
  };
  const bool is_free = options.bottom == End::free;
  nodes.front().joints = joints(options.top, 0, 1);
  nodes.back() = {0, joints(options.bottom, 1, 0), is_free ? 2.0 : 0.0, is_free ? 0.5 : 0.0, 1};
  return nodes;
}

template <Scalar T>
SpringConstants<T> spring_constants(const Coil& coil, const SpringOptions& options) {
  if (coil.wire_diameter >= coil.coil_diameter) {
    throw BadInput("wire_diameter",
                   text("wire_diameter is ", coil.wire_diameter,
                        " m, but must be below coil_diameter, ", coil.coil_diameter, " m"));
  }
  const double contact = options.contact_stiffness.value_or(
      soft_contact_factor * LoveHelix<>(coil).free_stiffness(coil.free_length));
  constexpr Range not_negative{0, 1e15};
  require("axial_damping", options.axial_damping.linear, "kg/s", not_negative);
  require("axial_damping", options.axial_damping.quadratic, "kg/m", not_negative);
  require("twist_damping", options.twist_damping, "N m s", not_negative);
  require("contact_stiffness", contact, "N/m", not_negative);

  const int n = options.segments;
  const Tube tube(coil.mass() / n, coil.coil_diameter, coil.free_length / n);
  const SpringSegment<T> segment(coil, n, contact, options.axial_damping, options.twist_damping);
  return spring_constants(link_of(segment, tube, tube, options), coil.hand, options);
}

}  // namespace detail
}  // namespace hooke
