#pragma once

/// \file
/// How stiffly a coil's turns meet.
///
/// While any turns are open, they set the force, and the closed ones need only keep their overlap
/// small. So that contact is as soft as it can be, which keeps the steps long. Once the whole coil
/// is solid, its material sets the force. The stack of its turns is then a stop between its ends,
/// which acts on the bodies alone, and so is the same however the coil is cut.
///
/// The average's contact is along its axis. Either model's gaps are those of its wire, also where
/// an initial tension makes the contact begin at the free length.

#include <hooke/assembly/detail/connectors.hpp>
#include <hooke/assembly/detail/drawing.hpp>

namespace hooke::assembly::detail {

/// The stack of a coil that can be pressed solid. It needs no grips of its own.
HOOKE_COLD inline std::optional<Stack> stack_of(const Assembly& rig, const CoilSpring& part,
                                                const DrawnCoil& drawn) {
  const Coil& like = drawn.shape.coil();
  const double length = drawn.solid_length;
  if (part.contact_stiffness || !part.from || !part.to || part.release || part.to_release ||
      length < like.wire_diameter)
    return std::nullopt;
  // A coil that is wound nearly closed, and is not guided, is nearly solid however it is bent. If
  // it is stubby, its ends can get no nearer in any bend. If it is slender, it buckles aside first.
  const auto guides = [&](const Attachment& at) {
    return !at.body || rig[*at.body].mount == Mount::slider;
  };
  const bool bends_closed =
      like.free_length < 1.2 * length && !(guides(part.from) && guides(part.to));
  if (bends_closed && length > 2 * like.coil_diameter) return std::nullopt;
  // By Hertz, a wire between two others flattens by 4 (1 − ν²) (ln(2d/b) − ½)/(π E) times the load
  // on a unit of its length. That is about 6/E for any half-width b that the contact comes to.
  double give = 0;
  for (const CoilPiece& piece : drawn.pieces)
    give += piece.coil.turns * 6 / (like.young_modulus * pi * piece.coil.coil_diameter);
  // The damping ratio is that of one turn on the next.
  const double damping = 2 * part.clash_damping * sqrt(drawn.mass / give) / like.turns;
  return Stack{{{}, {}, {1 / give}, length, damping, Acts::push},
               bends_closed ? HUGE_VAL : 1.02 * length + 0.02 * like.coil_diameter};
}

/// The speed for which the contact of single turns is made stiff enough, m/s. One part is that at
/// which they can meet in a wave. Their dashpot stops them in about 40% of the overlap, if it is
/// critical. The other is that of the bodies or, with no stack to stop those, stands for their
/// energy.
HOOKE_COLD inline double clash_speed(const Assembly& rig, const DrawnCoil& coil, double total_mass,
                                     double damping_ratio, bool has_stack) {
  double travel = abs(coil.length - coil.shape.coil().free_length);
  double speed = 0;
  for (const Anchor& anchor : rig.anchors) {
    travel += norm(anchor.offset);
    if (!Drive::moves(anchor) || anchor.turns) continue;
    const Stroke most = Drive(anchor).peaks();
    travel += most.travel;
    speed = std::max(speed, 2 * most.rate);
  }
  const auto stopped = [&](double mass) {
    return has_stack ? std::max(mass, coil.mass) : coil.mass;
  };
  double offset = 0;
  double squared_speed = 0;
  for (const Body& body : rig.bodies) {
    offset = std::max(offset, norm(body.start.offset));
    squared_speed = std::max(squared_speed, body.mass.mass / stopped(body.mass.mass) *
                                                squared_norm(body.start.velocity));
  }
  const double own_force =
      coil.mass * norm(rig.gravity) + coil.rate * travel + coil.shape.coil().initial_tension;
  const double wave = speed + own_force / sqrt(coil.rate * coil.mass);
  const double load = total_mass - coil.mass;
  const double force = load * norm(rig.gravity) + steady_forces(rig) + coil.rate * offset;
  return wave / (1 + 1.4 * std::min(damping_ratio, 1.0)) +
         sqrt(square(force) / (coil.rate * stopped(load)) + squared_speed);
}

}  // namespace hooke::assembly::detail
