#pragma once

#include <hooke/coil/shaped_spring.hpp>

namespace hooke {
namespace detail {

/// The length below which one piece's contact acts, m.
inline double contact_length(const CoilPiece& piece, double stiffness, const Clash& clash) {
  const Coil& coil = piece.coil;
  if (!clash.holds_tension || coil.initial_tension == 0) return piece.solid_length;
  // A contact that is too soft to hold the tension must still end short of a straight wire.
  return coil.free_length +
         std::min(coil.initial_tension / stiffness, (coil.wire_length() - coil.free_length) / 4);
}

}  // namespace detail

HOOKE_INLINE ShapedSpring shaped_spring(const CoilShape& shape, const SpringOptions& options,
                                        const Clash& clash) {
  constexpr Range not_negative{0, 1e15};
  detail::require("segments", options.segments, "", {2, 4096}, true);
  detail::require("damping", options.axial_damping.linear, "kg/s", not_negative);
  detail::require("damping", options.axial_damping.quadratic, "kg/m", not_negative);
  detail::require("twist_damping", options.twist_damping, "N m s", not_negative);
  detail::require("contact_stiffness", options.contact_stiffness.value_or(0), "N/m", not_negative);
  detail::require("speed", clash.speed, "m/s", not_negative);
  detail::require("clash_damping", clash.damping_ratio, "", {0, 100});
  std::vector<detail::Stretch> stretches;
  for (const CoilPiece& piece : shape.pieces(options.segments)) {
    const double share = piece.coil.turns / shape.turns();
    const double contact = detail::contact_stiffness(piece, share, options, clash);
    const Drag<> axial{options.axial_damping.linear / share,
                       options.axial_damping.quadratic / square(share)};
    const SpringSegment<> segment(piece.coil, 1, contact, axial, options.twist_damping / share);
    stretches.push_back({segment.with_contact(detail::contact_length(piece, contact, clash),
                                              2 * clash.damping_ratio * sqrt(contact * piece.mass)),
                         detail::tube_of(piece)});
  }
  return {stretches, shape.coil().hand, options};
}

}  // namespace hooke
