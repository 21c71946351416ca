#pragma once

/// \file
/// The gap and the stress along a coil.

#include <hooke/assembly/detail/connectors.hpp>
#include <hooke/assembly/model.hpp>

namespace hooke::assembly::detail {

inline std::vector<CoilSection> sections_of(const CoilLink& link,
                                            const std::vector<CoilPiece>& pieces,
                                            const Vector<double>& y,
                                            const std::array<Node<>, 2>& ends) {
  std::vector<CoilSection> found;
  if (link.wire) {
    for (const auto& [gap, stress, torque] : link.wire->readings(y, ends[0], ends[1])) {
      const CoilPiece& piece = pieces[found.size()];
      found.push_back({piece.from + piece.coil.turns / 2, gap, stress, torque});
    }
    return found;
  }
  Node<> upper = ends[0];
  for (int i = 1; i <= link.links(); ++i) {
    const Node<> lower = i < link.links() ? link.node(y, i) : ends[1];
    const SegmentStrain<double> strain = link.spring->strain(i, std::exchange(upper, lower), lower);
    const CoilPiece& piece = pieces[found.size()];
    const SpringSegment<>& segment = link.spring->segment(i);
    const double radius = piece.coil.coil_diameter / 2;
    const double torque = segment.helix().wire_torque(strain.pitch, strain.twist);
    const double moment = segment.bending_moment(strain);
    // The turns are nearest on the inside of a bend.
    const double inside = strain.length - radius * sqrt(strain.squared_bend);
    // Winding a coil bends its wire, which is a curved bar. The two add as Tresca has it.
    const double d = piece.coil.wire_diameter;
    const double wound =
        16 * segment.couple(strain) / (pi * d * d * d) * curved_bar_factor(2 * radius / d);
    const double shear = abs(piece.stress(torque)) + piece.coil.shear_stress(moment / radius);
    found.push_back({piece.from + piece.coil.turns / 2,
                     (inside - piece.solid_length) / piece.coil.turns,
                     sqrt(square(shear) + square(wound)),
                     abs(torque + radius * piece.coil.initial_tension) + moment});
  }
  return found;
}

}  // namespace hooke::assembly::detail
