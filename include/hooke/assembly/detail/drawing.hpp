#pragma once

/// \file
/// An assembly as it is drawn at t = 0: where its attachments are, and how its coils lie.

#include <hooke/assembly/detail/check.hpp>
#include <hooke/coil/detail/wire_cut.hpp>

namespace hooke::assembly::detail {

/// The shortest rotation between unit vectors, or a half turn if they are opposite.
HOOKE_COLD inline Quat<> turn_between(const Vec3<>& from, const Vec3<>& to) {
  if (dot(from, to) > -0.9) return shortest_rotation(from, to);
  Vec3<> pivot = cross(from, to);
  if (squared_norm(pivot) < 1e-20)
    pivot = cross(from, abs(from.x) < 0.6 ? Vec3<>{1, 0, 0} : Vec3<>{0, 1, 0});
  const Vec3<> middle = normalised(cross(pivot, from));
  return shortest_rotation(middle, to) * shortest_rotation(from, middle);
}

/// The anchor whose travel a part shares, if that matters.
HOOKE_COLD inline std::optional<Handle<Anchor>> root_of(const Assembly& rig, const Attachment& at) {
  if (!at.body) return at.anchor;
  if (rig[*at.body].on.anchor) return rig[*at.body].on.anchor;
  const auto is_on_body = [](const Body& body) { return body.on.body.has_value(); };
  if (rig.joints.empty() && std::ranges::none_of(rig.bodies, is_on_body)) return std::nullopt;
  if (std::ranges::none_of(rig.anchors, Drive::first_travel)) return std::nullopt;
  return Tree(rig).branches[at.body->index].root;
}

/// Where that anchor's travel at t = 0 takes a pose that is drawn on the part.
HOOKE_COLD inline Pose<> travelled(const Assembly& rig, const Attachment& part,
                                   const Pose<>& pose) {
  const std::optional<Handle<Anchor>> root = root_of(rig, part);
  if (!root) return pose;
  const Anchor& anchor = rig[*root];
  const Vec3<> travel = Drive::first_travel(anchor) * anchor.axis;
  if (!anchor.turns) return {pose.position + travel, pose.attitude};
  return {anchor.position + rotate(rotation(travel), pose.position - anchor.position),
          rotation(travel) * pose.attitude};
}

/// An attachment's point, with the axes of its part.
HOOKE_COLD inline Pose<> drawn_pose(const Assembly& rig, const Attachment& at) {
  return travelled(rig, at, as_drawn(rig, at));
}

/// The distance between a connector's ends. \throws BadInput if they coincide.
inline double drawn_length(const Vec3<>& from, const Vec3<>& to) {
  const double length = norm(from - to);
  if (length > 1e-14 * (norm(from) + norm(to))) return length;
  throw BadInput("to", "the two ends are at the same place, so there is no line between them");
}

/// N, the sizes of all the steady forces.
inline double steady_forces(const Assembly& rig) {
  double sum = 0;
  for (const Force& force : rig.forces) sum += is_steady(force) ? norm(force.force.vector) : 0;
  return sum;
}

/// Whether an end is held, and yet free to turn in some way.
inline bool is_jointed(const CoilSpring& part, bool first) {
  return first ? part.from && part.from_end != End::clamped
               : part.to && part.to_end != End::clamped;
}

/// A coil, straight between its ends.
struct DrawnCoil {
  CoilShape shape;
  std::vector<CoilPiece> pieces;
  std::vector<Pose<>> nodes;
  double mass = 0;
  double rate = 0;  ///< N/m, unloaded
  double length = 0;
  double solid_length = 0;
  std::array<MassProperties, 2> wire_ends;  ///< What the holders of a wire carry of it
  double retardation = 0;                   ///< s, of its material

  /// \throws BadInput
  HOOKE_COLD DrawnCoil(const Assembly& rig, const CoilSpring& part)
      : shape(part.coil, part.profile),
        rate(LoveHelix<>(shape.coil()).free_stiffness(shape.coil().free_length)),
        length(shape.coil().free_length) {
    const bool is_wire = part.model == CoilModel::wire;
    if (!is_wire) pieces = shape.pieces(part.segments);
    for (int i = 0; is_wire && i < part.segments; ++i) {
      pieces.push_back(
          shape.piece(shape.turns() * i / part.segments, shape.turns() * (i + 1) / part.segments));
    }
    const Vec3<> down = norm(rig.gravity) > 0 ? normalised(rig.gravity) : Vec3<>{0, 0, -1};
    Vec3<> along = part.direction.value_or(part.from ? down : -down);
    const Vec3<> from = part.from ? drawn_pose(rig, part.from).position
                                  : drawn_pose(rig, part.to).position - length * along;
    if (part.from && part.to) {
      const Vec3<> to = drawn_pose(rig, part.to).position;
      length = drawn_length(from, to);
      along = (to - from) / length;
    }
    for (const CoilPiece& piece : pieces) {
      mass += piece.mass;
      solid_length += piece.solid_length;
      wire_ += piece.coil.wire_length();
    }
    require_reach(length);
    const std::vector<double> lengths = shared_out();
    if (abs(part.twist) > 1.5 * pi * part.segments)
      throw BadInput("twist",
                     "twist is nearly a full turn or more for each segment; use more segments");
    const double wound = shape.coil().hand == Hand::right ? part.twist : -part.twist;
    Quat<> upright = turn_between({0, 0, 1}, -along);
    if (is_wire) {
      const WirePath path(shape);
      for (const bool first : {true, false})
        wire_ends[first ? 0 : 1] =
            WireCut::held_share(path, part.segments, first, is_jointed(part, first));
      const Quat<> own =
          conjugate(upright) * (part.from ? drawn_pose(rig, part.from).attitude : Quat<>{});
      const Vec3<> zero = abs(own.x_axis().z) < 1 - 1e-6 ? own.x_axis() : own.y_axis();
      upright = upright * rotation<double>({0, 0, atan2(zero.y, zero.x) - part.clocking - wound});
    }
    double place = 0;
    for (std::size_t i = 0; i <= pieces.size(); ++i) {
      const double left = i < pieces.size() ? 1 - pieces[i].from / shape.turns() : 0;
      nodes.push_back({from + place * along, upright * rotation<double>({0, 0, wound * left})});
      if (i < pieces.size()) place += lengths[i];
    }
  }

  /// \throws BadInput unless its ends can be so far apart.
  void require_reach(double span) const {
    if (span < (1 - 1e-9) * solid_length) {
      throw BadInput("to",
                     text("the ends are ", span, " m apart, which is below its solid length of ",
                          solid_length, " m"));
    }
    if (span > 0.95 * wire_) {
      throw BadInput("to", text("the ends are ", span, " m apart, which would pull its ", wire_,
                                " m of wire straight"));
    }
  }

 private:
  double wire_ = 0;  // m

  /// The pieces' lengths under one axial force, as the close-coiled formula shares them out.
  [[nodiscard]] std::vector<double> shared_out() const {
    std::vector<double> lengths(pieces.size());
    const auto excess = [&](double strain) {
      double sum = -length;
      for (std::size_t i = 0; i < pieces.size(); ++i) {
        const Coil& coil = pieces[i].coil;
        const double give = coil.turns *
                            std::pow(coil.coil_diameter / shape.coil().coil_diameter, 3) /
                            shape.turns();
        sum += lengths[i] =
            std::clamp(coil.free_length + strain * give, (1 - 2e-9) * pieces[i].solid_length,
                       0.96 * coil.wire_length());
      }
      return sum;
    };
    const double left_over = excess(bisect(excess, -1e3 * wire_, 1e3 * wire_).x);
    for (double& piece : lengths) piece *= length / (length + left_over);
    return lengths;
  }
};

}  // namespace hooke::assembly::detail
