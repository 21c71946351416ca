#pragma once

/// \file
/// The drag of simple shapes, from creeping flow up. Each law gives force over speed, which stays
/// finite at rest where a drag coefficient does not. Speeds are relative to the fluid, and not
/// negative.

#include <hooke/core/scalar.hpp>

namespace hooke::mobile::detail {

/// A fluid, and the drag laws in it.
struct Fluid {
  double density = 1.204;       ///< ρ, kg/m³
  double viscosity = 1.825e-5;  ///< μ, Pa s

  [[nodiscard]] double reynolds(double length, double speed) const {
    return density / viscosity * length * speed;
  }

  /// kg/s, by Clift and Gauvin, for Re < 3e5:
  /// Cd = (24/Re)(1 + 0.15 Re^0.687) + 0.42/(1 + 42500 Re^−1.16).
  [[nodiscard]] double sphere_drag(double diameter, double speed) const {
    const double re = reynolds(diameter, speed);
    const double log_re = log(re);  // −∞ at rest, where both powers come to 0
    const double wake = exp(1.16 * log_re);
    return pi / 8 * viscosity * diameter *
           (24 + 3.6 * exp(0.687 * log_re) + 0.42 * re * wake / (wake + 42500));
  }

  /// kg/s for each metre of a long cylinder in cross-flow, by Sucker and Brauer, for Re < 2e5:
  /// Cd = 1.18 + 6.8/Re^0.89 + 1.96/√Re − 0.0004 Re/(1 + 3.64e-7 Re²).
  [[nodiscard]] double cylinder_drag(double diameter, double speed) const {
    const double re = reynolds(diameter, speed);
    return viscosity / 2 *
           (1.18 * re + 6.8 * exp(0.11 * log(re)) + 1.96 * sqrt(re) -
            4e-4 * re * re / (1 + 3.64e-7 * re * re));
  }

  /// kg/s, of the pressure on a flat plate face on: Cd = 1.17.
  [[nodiscard]] double plate_drag(double area, double speed) const {
    return 1.17 / 2 * density * area * speed;
  }

  /// kg/s, by Blasius, on a wetted area that is `run` long in the flow: Cf = 1.328/√Re.
  [[nodiscard]] double skin_friction(double area, double run, double speed) const {
    return 1.328 / 2 * area * sqrt(density * viscosity * speed / run);
  }

  /// kg/s, of a thin disc in creeping flow: 16 μ r.
  [[nodiscard]] double disc_face_on(double diameter) const { return 8 * viscosity * diameter; }

  /// kg/s, of a thin disc in creeping flow: (32/3) μ r.
  [[nodiscard]] double disc_edge_on(double diameter) const {
    return 16.0 / 3 * viscosity * diameter;
  }

  /// N m s, of a thin disc that turns about any axis in creeping flow: (32/3) μ r³.
  [[nodiscard]] double disc_spin(double diameter) const {
    return 4.0 / 3 * viscosity * diameter * square(diameter);
  }

  /// N m s, of a sphere that spins in creeping flow: 8π μ r³.
  [[nodiscard]] double sphere_spin(double diameter) const {
    return pi * viscosity * diameter * square(diameter);
  }

  /// N m s for each metre of a long cylinder that spins about its axis: 4π μ r².
  [[nodiscard]] double cylinder_spin(double diameter) const {
    return pi * viscosity * square(diameter);
  }
};

}  // namespace hooke::mobile::detail
