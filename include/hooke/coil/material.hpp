#pragma once

/// \file
/// What springs are wound from. The values are typical, and a maker's own may differ.

#include <algorithm>
#include <hooke/elements/coil.hpp>
#include <hooke/io/settings.hpp>

namespace hooke {

/// A spring wire.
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

  /// The same coil, of this wire.
  [[nodiscard]] constexpr Coil wound_as(Coil coil) const {
    coil.young_modulus = young_modulus;
    coil.shear_modulus = shear_modulus;
    coil.density = density;
    return coil;
  }

  /// Of a wire of this diameter, Pa; 0 if there is no law.
  [[nodiscard]] double tensile_strength(double wire_diameter) const {
    double least = 0;
    for (const StrengthLaw& law : strengths) {
      const double strength = law.at_one_millimetre / std::pow(1e3 * wire_diameter, law.exponent);
      if (strength > 0 && (least == 0 || strength < least)) least = strength;
    }
    return least;
  }
};

/// `steel` is hard-drawn, and `stainless` is type 302.
// clang-format off
inline constexpr auto wire_materials = std::to_array<WireMaterial>({
    {"steel", 200e9, 79.3e9, 7850, {{{1783e6, 0.190}}}, {0.7e-3, 12.7e-3}, 0.45},
    {"stainless", 193e9, 69e9, 8000, {{{1867e6, 0.146}, {2065e6, 0.263}, {2911e6, 0.478}}}, {0.3e-3, 10e-3}, 0.35},
    {"music", 207e9, 79.3e9, 7860, {{{2211e6, 0.145}}}, {0.1e-3, 6.5e-3}, 0.45},
    {"oil_tempered", 200e9, 77.2e9, 7850, {{{1855e6, 0.187}}}, {0.5e-3, 12.7e-3}, 0.5},
    {"chrome_vanadium", 203e9, 77.2e9, 7850, {{{2005e6, 0.168}}}, {0.8e-3, 11.1e-3}, 0.5},
    {"chrome_silicon", 203e9, 77.2e9, 7850, {{{1974e6, 0.108}}}, {1.6e-3, 9.5e-3}, 0.5},
});
// clang-format on

/// One of `wire_materials`. \throws BadInput, which lists their names.
inline WireMaterial wire_material(std::string_view name) {
  std::array<std::string_view, wire_materials.size()> known;
  std::ranges::transform(wire_materials, known.begin(), &WireMaterial::name);
  return wire_materials.at(parse_choice("material", name, known));
}

}  // namespace hooke
