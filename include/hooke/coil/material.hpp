#pragma once

/// \file
/// What springs are wound from. The values are typical, and a maker's own may differ.

#include <hooke/elements/coil.hpp>

namespace hooke {

/// A spring wire.
struct WireMaterial {
  std::string_view name;
  double young_modulus = 0;  ///< Pa
  double shear_modulus = 0;  ///< Pa
  double density = 0;        ///< kg/m³

  /// The same coil, of this wire.
  [[nodiscard]] constexpr Coil wound_as(Coil coil) const {
    coil.young_modulus = young_modulus;
    coil.shear_modulus = shear_modulus;
    coil.density = density;
    return coil;
  }
};

inline constexpr auto wire_materials = std::to_array<WireMaterial>({
    {"steel", 200e9, 79.3e9, 7850},
    {"stainless", 193e9, 69e9, 8000},
    {"music", 207e9, 79.3e9, 7860},
});

}  // namespace hooke
