#pragma once

/// \file
/// A shaped coil as a chain of segments, whose turns can clash.
///
/// Turns that meet at a speed v overlap by about v √(m/k_c), with m the mass of a segment and k_c
/// the stiffness of its contact. So k_c is chosen from the fastest speed within reach.

#include <hooke/coil/shape.hpp>
#include <hooke/models/helical_spring.hpp>

namespace hooke {

/// How the turns of a shaped spring meet.
struct Clash {
  /// m/s. Turns that meet this fast overlap by less than a tenth of their wire. However slow it is,
  /// closed turns are at least 100 times as stiff as open ones.
  double speed = 0;
  double damping_ratio = 1;  ///< Of the dashpot on each contact; 0 for a clash that loses nothing
  /// Turns with initial tension press on each other with that force at the coil's free length, so
  /// it rests there. Without this, the tension pulls an open coil shorter.
  bool holds_tension = true;
};

using ShapedSpring = HelicalSpring<double, true>;

namespace detail {

inline Tube tube_of(const CoilPiece& piece) {
  return {piece.mass, piece.coil.coil_diameter, piece.coil.free_length};
}

/// Of one piece's closed turns, N/m.
inline double contact_stiffness(const CoilPiece& piece, double share, const SpringOptions& options,
                                const Clash& clash) {
  if (options.contact_stiffness) return *options.contact_stiffness / share;
  const Coil& coil = piece.coil;
  return std::max(100 * LoveHelix<>(coil).free_stiffness(coil.free_length),
                  piece.mass * square(clash.speed / (0.1 * coil.wire_diameter * coil.turns)));
}

}  // namespace detail

/// The top is the profile's first end. A `contact_stiffness` in the options overrules the speed.
/// \throws BadInput
ShapedSpring shaped_spring(const CoilShape& shape, const SpringOptions& options,
                           const Clash& clash = {});

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/coil/detail/shaped_spring-inl.hpp>
#endif
