#pragma once

/// \file
/// A first guess at a coil whose anchors are held away from the drawing.

#include <hooke/assembly/detail/drawing.hpp>
#include <hooke/assembly/detail/mechanism.hpp>

namespace hooke::assembly::detail {

/// Shares out among a coil's nodes, as drawn, what the offsets and turns do to its ends.
/// \throws BadInput
HOOKE_COLD inline void stretch_to_ends(Mechanism& m, const Assembly& rig, std::size_t index,
                                       const DrawnCoil& drawn) {
  const auto is_moved = [](const Anchor& a) { return norm(a.offset) + norm(a.turn) > 0; };
  if (std::ranges::none_of(rig.anchors, is_moved)) return;
  const CoilSpring& part = rig.coils[index];
  const CoilLink& coil = m.coils[index];
  // A shift and a turn. Only an anchor knows its whole turns.
  const auto move_of = [&](bool first) {
    const Attachment& at = first ? part.from : part.to;
    const Pose<>& before = first ? drawn.nodes.front() : drawn.nodes.back();
    const Pose<> now = m.pose(m.drawn, first ? coil.from : coil.to);
    const Quat<> q = now.attitude * conjugate(before.attitude);
    return Wrench<>{now.position - before.position,
                    at.anchor ? rig[*at.anchor].turn : 2 * q.w * Vec3<>{q.x, q.y, q.z}};
  };
  const Wrench<> a = move_of(static_cast<bool>(part.from));
  const Wrench<> b = move_of(!part.to);
  const Vec3<>& start = drawn.nodes.front().position;
  drawn.require_reach(norm(drawn.nodes.back().position + b.force - start - a.force));
  const auto moved = [&](const Pose<>& node) {
    const double share = norm(node.position - start) / drawn.length;
    return Pose<>{node.position + a.force + share * (b.force - a.force),
                  rotation(a.torque + share * (b.torque - a.torque)) * node.attitude};
  };
  const int seat = coil.wire ? coil.wire->cut().first_seat : 0;
  for (int k = 1; k < coil.links(); ++k)
    coil.place(m.drawn, k, moved(drawn.nodes[static_cast<std::size_t>(k - seat)]));
  const std::size_t held = rig.anchors.size() + rig.bodies.size();
  if (coil.from.carrier >= held)
    m.carriers[coil.from.carrier].place(m.drawn, coil.from, moved(drawn.nodes.front()));
  if (coil.to.carrier >= held)
    m.carriers[coil.to.carrier].place(m.drawn, coil.to, moved(drawn.nodes.back()));
}

}  // namespace hooke::assembly::detail
