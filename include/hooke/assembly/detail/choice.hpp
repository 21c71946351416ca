#pragma once

/// \file
/// Whether a coil is its wire or the average of its turns, and how finely it is cut.
///
/// The aim is the rig's lowest modes to 0.5%, and its loads and stress to 2%. The constants are
/// bounds on the errors that were measured against finely cut wires. Both models' errors grow with
/// the coil's `strain`: its change of length over the length of its wire.

#include <hooke/assembly/detail/drawing.hpp>

namespace hooke::assembly::detail {

/// What is known of a coil's work before the rig has been solved.
struct Duty {
  double strain = 0;  ///< The most that the drawing, the weights, the starts and the drives suggest
  double load = 0;    ///< The mass that it may carry, over its own
  double swing = 0;   ///< m, of its ends, as the starts and the drives suggest
  double winding = 0;  ///< rad, by the drawing and the starts

  HOOKE_COLD Duty(const Assembly& rig, const CoilSpring& part, const Coil& like) {
    const auto number = [&](const Attachment& at) {
      if (at.anchor) return at.anchor->index + 1;
      return at.body ? rig.anchors.size() + at.body->index + 1 : 0;
    };
    double abreast = 0;
    for (const CoilSpring& other : rig.coils)
      abreast +=
          number(other.from) == number(part.from) && number(other.to) == number(part.to) ? 1 : 0;
    winding = abs(part.twist);
    if (part.from.body || part.to.body) {
      for (const Body& body : rig.bodies) load += body.mass.mass / (abreast * like.mass());
    }
    const double rate = LoveHelix<>(like).free_stiffness(like.free_length);
    for (const Attachment* at : {&part.from, &part.to}) {
      if (at->anchor) {
        swing += norm(rig[*at->anchor].offset);
        winding += norm(rig[*at->anchor].turn);
      }
      if (at->body) {
        const Start& start = rig[*at->body].start;
        winding += norm(start.turn);
        swing += norm(start.offset) + norm(start.velocity) * sqrt(load * like.mass() / rate);
      } else if (at->anchor && Drive::moves(rig[*at->anchor]) && !rig[*at->anchor].turns) {
        swing += Drive(rig[*at->anchor]).peaks().travel;
      }
    }
    double stretch = ((load + 1) * like.mass() * norm(rig.gravity) + steady_forces(rig)) / rate;
    if (part.from && part.to) {
      const Vec3<> line = drawn_pose(rig, part.to).position - drawn_pose(rig, part.from).position;
      stretch = std::max(stretch, abs(norm(line) - like.free_length));
    }
    strain = std::fmin((stretch + swing) / like.wire_length(), 0.3);
  }
};

/// An average has no end effects, no shear in its wire and no steep helix. A clamp puts a moment on
/// the wire as soon as the pitch changes, however many turns there are.
HOOKE_COLD inline bool average_suffices(const CoilShape& shape, bool clamped, double strain,
                                        int modes) {
  const Coil& coil = shape.coil();
  return shape.is_uniform() && coil.turns >= std::max(40, 5 * modes) &&
         coil.coil_diameter >= 12 * coil.wire_diameter &&
         coil.free_length / coil.wire_length() + strain <= 0.1 &&
         (!clamped || 2.5 * strain + 0.9 / coil.turns <= 0.017);
}

/// Fills in the `model` and the `segments` that a coil leaves open. \throws BadInput
HOOKE_COLD inline void choose_cut(const Assembly& rig, CoilSpring& part) {
  const CoilShape shape(part.coil, part.profile);
  const double turns = shape.turns();
  if (part.segments > 0) {
    require("segments", part.segments, "", {2, 4096}, true);
    part.model = part.model.value_or(CoilModel::averaged);
    if (part.model == CoilModel::wire && part.segments < 3 * turns) {
      throw BadInput("segments", text("segments is ", part.segments,
                                      ", but a wire needs at least 3 for each of its ", turns,
                                      " turns; use more, or leave it out"));
    }
    return;
  }
  const Duty duty(rig, part, shape.coil());
  const int modes = rig.resolved_modes;
  const int most = std::min(4096, Assembly::max_segments / static_cast<int>(rig.coils.size()));
  const double arcs = arcs_for(turns, duty.strain, modes);
  const bool hinged = is_jointed(part, true) || is_jointed(part, false);
  const bool clamped =
      (part.from && !is_jointed(part, true)) || (part.to && !is_jointed(part, false));
  const bool is_long = turns > rig.max_wire_turns;
  // The highest frequency over the lowest. Past this, rounding would spoil the lowest.
  const bool is_stiff = 60 * square(arcs) / turns * sqrt(1 + duty.load) > 1e7;
  if (!part.model) {
    const bool averaged = is_long || is_stiff || 3 * turns > most ||
                          average_suffices(shape, clamped, duty.strain, modes);
    part.model = averaged ? CoilModel::averaged : CoilModel::wire;
  }
  if (part.model == CoilModel::wire) {
    if (3 * turns > most)
      throw BadInput("model", text("its ", turns, " turns would take more than ", most,
                                   " arcs; set model to averaged"));
    part.segments = static_cast<int>(std::min<double>(arcs, most));
  } else if (is_long) {
    // The motion of a heavy load needs little of the coil's own waves, unless a blow excites them.
    const bool is_smooth = std::ranges::all_of(
        rig.springs, [](const Spring& spring) { return spring.acts == Acts::both; });
    part.segments = std::min(most, (duty.load > 3 && is_smooth ? 3 : 6) * std::max(modes, 8) / 2);
  } else {
    // The error falls as the square of the segments or, beside a hinge, as their number.
    part.segments = std::min(most, (hinged ? 24 : 8) * modes);
  }
  // A segment can twist by less than a full turn. Stretching a coil unwinds it, and a swing may
  // turn all of that energy into twist.
  const double twist = duty.winding + duty.swing * 2 / shape.coil().coil_diameter;
  part.segments =
      std::max({part.segments, 4, static_cast<int>(std::min<double>(most, twist / pi))});
}

}  // namespace hooke::assembly::detail
