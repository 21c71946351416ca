#pragma once

/// \file
/// A coil spring as it comes from its maker.

#include <hooke/core/parameter.hpp>
#include <hooke/core/scalar.hpp>

namespace hooke {

/// Which way a coil winds.
enum class Hand : unsigned char { right, left };

/// Round wire wound into a uniform helix. The material defaults to spring steel.
struct Coil {
  double wire_diameter = 0;
  double turns = 0;
  double coil_diameter = 0;
  double free_length = 0;
  double young_modulus = 200e9;
  double shear_modulus = 79.3e9;
  double density = 7850;
  double initial_tension = 0;
  Hand hand = Hand::right;

  /// m
  [[nodiscard]] double wire_length() const {
    return std::hypot(pi * coil_diameter * turns, free_length);
  }
  /// The length at which the turns touch, m.
  [[nodiscard]] double solid_length() const { return turns * wire_diameter; }
  /// kg
  [[nodiscard]] double mass() const {
    return density * pi / 4 * square(wire_diameter) * wire_length();
  }
  /// The wire's B = E π d⁴/64, N m².
  [[nodiscard]] double bending_rigidity() const {
    return young_modulus * pi / 64 * square(square(wire_diameter));
  }
  /// The wire's C = G π d⁴/32, N m².
  [[nodiscard]] double torsion_rigidity() const {
    return shear_modulus * pi / 32 * square(square(wire_diameter));
  }

  /// The largest shear stress in the wire under an axial force, with Wahl's factor, Pa.
  [[nodiscard]] double shear_stress(double force) const {
    const double index = coil_diameter / wire_diameter;
    const double wahl = (4 * index - 1) / (4 * index - 4) + 0.615 / index;
    return wahl * 8 * force * index / (pi * square(wire_diameter));
  }
  /// What music wire of this diameter bears without a permanent set: 45% of its tensile strength,
  /// 2211 MPa / (d/mm)^0.145. Other spring wires bear less. Pa.
  [[nodiscard]] double allowed_stress() const {
    return 0.45 * 2211e6 / std::pow(1e3 * wire_diameter, 0.145);
  }
};

namespace names {
inline constexpr std::array<std::string_view, 2> hand{"right", "left"};
}  // namespace names

// clang-format off
template <>
inline constexpr auto parameters<Coil> = std::to_array<Parameter<Coil>>({
    {"wire_diameter", member<&Coil::wire_diameter>, "m", above(0, 1), {5e-4, 2e-3}, "diameter of the wire"},
    {"turns", member<&Coil::turns>, "", above(0, 1e9), {5, 150}, "active turns"},
    {"coil_diameter", member<&Coil::coil_diameter>, "m", above(0, 10), {0.01, 0.04}, "mean diameter of the coil"},
    {"free_length", member<&Coil::free_length>, "m", above(0, 100), {0.05, 0.4}, "length with no stress in the wire"},
    {"young_modulus", member<&Coil::young_modulus>, "Pa", above(0, 2e12), {1e11, 2.2e11}, "Young's modulus"},
    {"shear_modulus", member<&Coil::shear_modulus>, "Pa", above(0, 1e12), {4e10, 8.5e10}, "shear modulus"},
    {"density", member<&Coil::density>, "kg/m^3", above(0, 3e4), {4500, 9000}, "density of the wire"},
    {"initial_tension", member<&Coil::initial_tension>, "N", {0, 1e5}, {0, 1}, "tension wound into the spring"},
    {"hand", member<&Coil::hand>, names::hand, "which way the coil winds"},
});
// clang-format on

}  // namespace hooke
