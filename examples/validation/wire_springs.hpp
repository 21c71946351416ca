#pragma once

// Springs whose wires have been solved by other software.

#include <hooke/assembly.hpp>

namespace validation {

inline constexpr hooke::Coil valve_wire{3.8e-3, 5, 0.026, 0.042};
inline constexpr hooke::Coil car_wire{0.012, 5.5, 0.13, 0.32};
inline constexpr hooke::Coil short_car_wire{0.012, 4.25, 0.13, 0.32};
inline constexpr hooke::Coil slender_wire{2e-3, 6, 0.02, 0.12};

/// A weightless coil between two seats, pressed by a share of its length.
inline hooke::assembly::Assembly pressed_wire(const hooke::Coil& coil, double share) {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}};
  const auto lower = rig.add(Anchor{});
  const auto upper = rig.add(Anchor{.position = {0, 0, (1 - share) * coil.free_length}});
  rig.add(CoilSpring{.from = lower, .to = upper, .coil = coil});
  return rig;
}

/// A plate of 4 kg on four coils over a shaken floor. Those at y > 0 are clocked by an angle.
inline hooke::assembly::Assembly plate_on_wires(double clocking) {
  using namespace hooke::assembly;
  Assembly rig;
  const auto floor = rig.add(Anchor{.amplitude = 1e-3, .frequency = 15});
  const auto plate =
      rig.add(Body{.mass = hooke::solid_box(4, {0.3, 0.2, 0.01}), .position = {0, 0, 0.06}});
  for (const double y : {-0.08, 0.08}) {
    for (const double x : {-0.12, 0.12}) {
      rig.add(CoilSpring{.from = {floor, {x, y, 0}},
                         .to = {plate, {x, y, -0.005}},
                         .coil = {2.5e-3, 6, 0.04, 0.06},
                         .clocking = y > 0 ? clocking : 0});
    }
  }
  return rig;
}

}  // namespace validation
