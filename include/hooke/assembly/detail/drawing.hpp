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

/// An attachment's point, with the axes of its part.
HOOKE_COLD inline Pose<> drawn_pose(const Assembly& rig, const Attachment& at) {
  const Body* body = at.body ? &rig[*at.body] : nullptr;
  Pose<> pose;
  if (body != nullptr) pose = {body->position, body->attitude};
  if (const auto& handle = body != nullptr ? body->on.anchor : at.anchor) {
    const Anchor& anchor = rig[*handle];
    if (body == nullptr) pose.position = anchor.position;
    const Vec3<> travel =
        Drive::moves(anchor) ? Drive(anchor).at(0).travel * anchor.axis : Vec3<>{};
    if (anchor.turns) {
      pose.attitude = rotation(travel);
    } else {
      pose.position += travel;
    }
  }
  pose.position += rotate(pose.attitude, at.point);
  return pose;
}

/// The distance between a connector's ends. \throws BadInput if they coincide.
inline double drawn_length(const Vec3<>& from, const Vec3<>& to) {
  const double length = norm(from - to);
  if (length > 1e-14 * (norm(from) + norm(to))) return length;
  throw BadInput("to", "the two ends are at the same place, so there is no line between them");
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
      if (i == pieces.size()) break;
      place += lengths[i];
      mass += pieces[i].mass;
      solid_length += pieces[i].solid_length;
    }
  }

 private:
  /// The pieces' lengths under one axial force, as the close-coiled formula shares them out.
  [[nodiscard]] std::vector<double> shared_out() const {
    std::vector<double> lengths(pieces.size());
    double solid = 0;
    double wire = 0;
    for (const CoilPiece& piece : pieces) {
      solid += piece.solid_length;
      wire += piece.coil.wire_length();
    }
    if (length < (1 - 1e-9) * solid) {
      throw BadInput("to", text("the ends are ", length,
                                " m apart, which is below its solid length of ", solid, " m"));
    }
    if (length > 0.95 * wire) {
      throw BadInput("to", text("the ends are ", length, " m apart, which would pull its ", wire,
                                " m of wire straight"));
    }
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
    const double left_over = excess(bisect(excess, -1e3 * wire, 1e3 * wire).x);
    for (double& piece : lengths) piece *= length / (length + left_over);
    return lengths;
  }
};

}  // namespace hooke::assembly::detail
