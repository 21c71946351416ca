#pragma once

/// \file
/// What an arc of a coil's wire bears.

#include <hooke/core/gather.hpp>
#include <hooke/elements/detail/wire_arc.hpp>

namespace hooke::detail {

/// What one arc bears.
struct ArcReading {
  double gap = HUGE_VAL;  ///< m, to the nearer of the turns beside it
  double stress = 0;      ///< Pa, the largest shear stress
  double torque = 0;      ///< N m, the largest about the wire
};

/// A place at which the stress is found.
template <class T>
struct WireStation {
  Vec3<T> arm;  ///< To the centroid of its arc
  Vec3<T> tangent, binormal;
  T twisting, bending;  ///< Wahl's factors for the wire's curvature
};

/// Those of one arc, each in a lane. The lanes left over repeat the last.
inline constexpr std::size_t stations_an_arc = 5;
using StationLanes = Lanes<std::max<std::size_t>(widest_register, 6)>;

/// The stress is Tresca's, from the torque, the direct shear, the bending of a curved bar and the
/// pull along the wire, each at its own worst fibre. `carried` is about the arc's centroid.
HOOKE_NOINLINE HOOKE_FLATTEN inline ArcReading reading_of(const WireStation<StationLanes>& at,
                                                          const Wrench<>& carried, double d) {
  using S = StationLanes;
  const Vec3<S> force = carried.force.as<S>();
  const Vec3<S> moment = carried.torque.as<S>() + cross(at.arm, force);
  const S torque = abs(dot(moment, at.tangent));
  const S shear = torque * at.twisting + 0.615 * d / 2 * norm(cross(force, at.tangent));
  const S normal = sqrt(square(dot(moment, at.binormal) * at.bending) +
                        square(dot(moment, cross(at.tangent, at.binormal)))) +
                   d / 8 * abs(dot(force, at.tangent));
  const S squared = square(shear) + square(normal);
  ArcReading most;
  for (std::size_t k = 0; k < stations_an_arc; ++k) {
    most.torque = std::max(most.torque, torque[k]);
    most.stress = std::max(most.stress, squared[k]);
  }
  most.stress = 16 / (pi * d * d * d) * sqrt(most.stress);
  return most;
}

}  // namespace hooke::detail
