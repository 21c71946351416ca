#pragma once

/// \file
/// From a measured spring constant and mass to the wire that has them.
///
/// The mass ties the number of turns to the wire's diameter. The diameter is then the one at which
/// the whole spring's tangent stiffness, with no couple, is k under the reference load M and its
/// own weight: 1/k = ∫₀¹ dξ / k_tangent((M + ξ m_s) g).

#include <hooke/phone/rig.hpp>

namespace hooke::phone {

/// The spring of a rig: the given wire, or the one that calibration finds.
/// \throws BadInput, or NoAnswer if no wire has the rig's stiffness and mass.
HOOKE_INLINE Coil coil_of(const Rig& given);

/// The tangent stiffness of a coil that hangs under its own weight and a `load` (kg), N/m. It is
/// what `spring_k` would be with that `reference_load`.
HOOKE_INLINE double hanging_rate(const Coil& coil, double load, double gravity);

/// The linear spring of the point and rigid models.
struct IdealSpring {
  double stiffness = 0;    ///< N/m
  double free_length = 0;  ///< m
  double mass = 0;         ///< kg
};

/// The rig's own three numbers or, if it gives a wire, the spring that has that wire's mass, and
/// its length and rate under the rig's load. \throws BadInput, or NoAnswer
HOOKE_INLINE IdealSpring ideal_spring_of(const Rig& rig);

namespace detail {

/// m, of a uniform helix with a free end under a pull (N). \throws NoAnswer
HOOKE_INLINE double length_under(const Coil& coil, double pull);

}  // namespace detail
}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/calibration-inl.hpp>
#endif
