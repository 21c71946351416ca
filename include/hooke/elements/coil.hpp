#pragma once

/// \file
/// A coil spring as it comes from its maker, its wire, and the ways to hold its ends.

#include <hooke/core/parameter.hpp>
#include <hooke/core/scalar.hpp>

namespace hooke {

/// Which way a coil winds.
enum class Hand : unsigned char { right, left };

/// How an end of a coil is held.
enum class End : unsigned char {
  clamped,  ///< It passes force, twist and bending moment.
  hinged,   ///< It passes force and twist.
  swivel,   ///< It passes force alone.
  free,     ///< Nothing holds it. In an assembly, that is an end with no attachment.
};

struct Coil;

/// What a spring is wound from. The values are typical, and a maker's own may differ.
struct WireMaterial {
  /// Drawing hardens a wire, so its tensile strength goes as A/(d/mm)^m.
  struct StrengthLaw {
    double at_one_millimetre = 0;  ///< A, Pa; 0 for a law that is not used
    double exponent = 0;           ///< m
  };

  std::string_view name;
  double young_modulus = 0;                ///< Pa
  double shear_modulus = 0;                ///< Pa
  double density = 0;                      ///< kg/m³
  std::array<StrengthLaw, 3> strengths{};  ///< The least of them holds.
  Range diameters{};                       ///< m, for which the strength is known
  /// The shear stress that leaves no permanent set, over the tensile strength
  double allowed_share = 0;
  bool suits_fatigue = true;  ///< Hard-drawn wire does not: its surface has too many flaws.
  /// The largest shear stress from zero for 10⁵, 10⁶ and 10⁷ cycles, over the tensile strength
  std::array<double, 3> fatigue_shares{0.36, 0.33, 0.30};
  std::array<double, 3> peened_shares{0.42, 0.39, 0.36};  ///< The same after shot peening
  double hook_bending_share = 0.75;                       ///< That leaves no set in a hook
  double hook_torsion_share = 0.40;                       ///< Likewise

  /// The same coil, of this wire.
  [[nodiscard]] constexpr Coil wound_as(Coil coil) const;

  /// Of a wire of this diameter, Pa; 0 if there is no law.
  [[nodiscard]] double tensile_strength(double wire_diameter) const {
    double least = 0;
    for (const StrengthLaw& law : strengths) {
      const double strength = law.at_one_millimetre / std::pow(1e3 * wire_diameter, law.exponent);
      if (strength > 0 && (least == 0 || strength < least)) least = strength;
    }
    return least;
  }

  /// The shear stress that a wire of this diameter bears without a permanent set, Pa.
  [[nodiscard]] double allowed_stress(double wire_diameter) const {
    return allowed_share * tensile_strength(wire_diameter);
  }
};

/// `steel` is hard-drawn, and `stainless` is type 302.
// clang-format off
inline constexpr auto wire_materials = std::to_array<WireMaterial>({
    {"steel", 200e9, 79.3e9, 7850, {{{1783e6, 0.190}}}, {0.7e-3, 12.7e-3}, 0.45, false},
    {"stainless", 193e9, 69e9, 8000, {{{1867e6, 0.146}, {2065e6, 0.263}, {2911e6, 0.478}}}, {0.3e-3, 10e-3}, 0.35,
     true, {0.35, 0.33, 0.30}, {0.35, 0.34, 0.33}, 0.55, 0.30},
    {"music", 207e9, 79.3e9, 7860, {{{2211e6, 0.145}}}, {0.1e-3, 6.5e-3}, 0.45},
    {"oil_tempered", 200e9, 77.2e9, 7850, {{{1855e6, 0.187}}}, {0.5e-3, 12.7e-3}, 0.5},
    {"chrome_vanadium", 203e9, 77.2e9, 7850, {{{2005e6, 0.168}}}, {0.8e-3, 11.1e-3}, 0.5,
     true, {0.42, 0.40, 0.38}, {0.49, 0.47, 0.46}},
    {"chrome_silicon", 203e9, 77.2e9, 7850, {{{1974e6, 0.108}}}, {1.6e-3, 9.5e-3}, 0.5},
});
// clang-format on

namespace detail {
inline constexpr const WireMaterial& steel_wire = wire_materials[0];
inline constexpr const WireMaterial& music_wire = wire_materials[2];
}  // namespace detail

/// Round wire wound into a uniform helix. The material defaults to `steel`.
struct Coil {
  double wire_diameter = 0;
  double turns = 0;
  double coil_diameter = 0;
  double free_length = 0;
  double young_modulus = detail::steel_wire.young_modulus;
  double shear_modulus = detail::steel_wire.shear_modulus;
  double density = detail::steel_wire.density;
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
  /// What music wire of this diameter bears without a permanent set, Pa.
  [[nodiscard]] double allowed_stress() const {
    return detail::music_wire.allowed_stress(wire_diameter);
  }
};

constexpr Coil WireMaterial::wound_as(Coil coil) const {
  coil.young_modulus = young_modulus;
  coil.shear_modulus = shear_modulus;
  coil.density = density;
  return coil;
}

namespace names {
inline constexpr std::array<std::string_view, 2> hand{"right", "left"};
/// The ways of an `End` that something holds.
inline constexpr std::array<std::string_view, 3> coil_end{"clamped", "hinged", "swivel"};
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
