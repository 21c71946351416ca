#pragma once

// A plastic Slinky of 48.7 g and 0.22 N/m, with 39 turns that are 66 mm long when closed.

#include <hooke/assembly.hpp>

/// It hangs from a hand, which lets go at t = 0. The round wire stands in for a flat one, so its
/// material is chosen to give the mass and the rate.
inline hooke::assembly::Assembly slinky() {
  using namespace hooke::assembly;
  const hooke::Coil coil{.wire_diameter = 0.066 / 39,
                         .turns = 39,
                         .coil_diameter = 0.09,
                         .free_length = 0.066,
                         .young_modulus = 16e9,
                         .shear_modulus = 6.101e9,
                         .density = 1963.4};
  Assembly rig;
  rig.add(CoilSpring{.from = rig.add(Anchor{}), .coil = coil, .segments = 24, .release = 0});
  return rig;
}
