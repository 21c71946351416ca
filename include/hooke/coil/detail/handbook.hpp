#pragma once

/// \file
/// The handbooks' formulas for a close-coiled spring and its hooks.
///
/// A hook under the pull F has F (16 K D/(π d³) + 4/(π d²)) inside its loop, where K = (4C² − C −
/// 1)/(4C (C − 1)) and C = 2 `hook_radius`/d. A loop that is wider than the coil has its own
/// diameter for D. In the bend from the body to the loop it has 8 K F D/(π d³), where K = (4C −
/// 1)/(4C − 4) and C = 2 `hook_bend_radius`/d.

#include <algorithm>
#include <hooke/coil/shape.hpp>
#include <optional>

namespace hooke::detail {

/// G d⁴/(8 n D³), N/m. With the mean of D³ it holds for a cone too.
inline double handbook_rate(const Coil& coil) {
  return coil.shear_modulus * std::pow(coil.wire_diameter, 4) /
         (8 * coil.turns * std::pow(coil.coil_diameter, 3));
}

/// That of a ring of wire for each turn, kg.
inline double handbook_mass(const CoilShape& shape) {
  const Profile& rows = shape.profile();
  double wire = 0;
  for (std::size_t i = 1; i < rows.size(); ++i)
    wire += pi * (rows[i].turn - rows[i - 1].turn) *
            (rows[i].coil_diameter + rows[i - 1].coil_diameter) / 2;
  return shape.coil().density * pi / 4 * square(shape.coil().wire_diameter) * wire;
}

/// Wahl's stress in the widest turn, Pa.
inline double handbook_stress(const CoilShape& shape, double load) {
  Coil widest = shape.coil();
  widest.coil_diameter =
      std::ranges::max(shape.profile(), {}, &ProfileRow::coil_diameter).coil_diameter;
  return widest.shear_stress(load);
}

/// Haringx's δ = L/(2 (1 − G/E)) [1 − √(1 − (1 − G/E)/(½ + G/E) (πD/(νL))²)], for a seating factor
/// ν. It is empty if the coil cannot buckle. m
inline std::optional<double> haringx_deflection(const Coil& coil, double length, double factor) {
  const double ratio = coil.shear_modulus / coil.young_modulus;
  const double stubby = square(pi * coil.coil_diameter / (factor * length)) / (0.5 + ratio);
  const double radicand = 1 - (1 - ratio) * stubby;
  if (radicand < 0) return std::nullopt;
  return length / 2 * stubby / (1 + sqrt(radicand));
}

/// The mean diameter of the wider of the two end turns, m.
inline double end_diameter(const CoilShape& shape) {
  return std::max(shape.profile().front().coil_diameter, shape.profile().back().coil_diameter);
}

/// Where a hook is weakest, Pa for each newton that pulls it.
struct HookStress {
  double bending = 0;  ///< On the inside of the loop, with the direct tension
  double torsion = 0;  ///< On the inside of the bend from the body to the loop

  /// Each has the factor of a curved bar, from the mean radius of the loop or of the bend.
  HookStress(double wire, double coil_diameter, double loop_radius, double bend_radius) {
    const double loop = 2 * loop_radius / wire;
    const double bend = 2 * bend_radius / wire;
    const double index = coil_diameter / wire;
    const double area = pi / 4 * square(wire);
    const double curved = (4 * square(loop) - loop - 1) / (4 * loop * (loop - 1));
    bending = (curved * 4 * std::max(index, loop) + 1) / area;
    torsion = (4 * bend - 1) / (4 * bend - 4) * 2 * index / area;
  }
};

/// The most initial tension that coiling usually leaves, N. It falls as the coil widens.
inline double usual_initial_tension(const Coil& coil) {
  const double index = coil.coil_diameter / coil.wire_diameter;
  return (231e6 * exp(-0.105 * index) + 28e6) * pi * square(coil.wire_diameter) / (8 * index);
}

}  // namespace hooke::detail
