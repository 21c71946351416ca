#pragma once

// An engine's valve spring, between its seat and a retainer that follows the cam.

#include <hooke/assembly.hpp>

inline constexpr const hooke::WireMaterial& valve_steel =
    hooke::wire_materials.back();  // chrome–silicon
inline constexpr hooke::Coil valve_coil = valve_steel.wound_as(
    {.wire_diameter = 3.8e-3, .turns = 6, .coil_diameter = 0.026, .free_length = 0.042});

/// The spring is installed at 35 mm. The cam presses it by 10 mm, over 140° of each turn.
inline hooke::assembly::Assembly valve_spring(double cam_rpm) {
  using namespace hooke::assembly;
  Anchor retainer{.position = {0, 0, 0.035}, .axis = {0, 0, -1}, .frequency = cam_rpm / 60};
  for (int angle = 0; angle < 360; angle += 10)
    retainer.table.push_back(angle < 140 ? 0.01 * hooke::square(std::sin(hooke::pi * angle / 140))
                                         : 0);
  Assembly rig;
  const auto seat = rig.add(Anchor{});
  rig.add(CoilSpring{.from = seat,
                     .to = rig.add(retainer),
                     .coil = valve_coil,
                     .damping = 0.2,
                     .allowed_stress = valve_steel.allowed_stress(valve_coil.wire_diameter)});
  return rig;
}
