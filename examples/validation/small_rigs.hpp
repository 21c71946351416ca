#pragma once

// Rigs of massless springs, whose statics and small oscillations have closed forms.

#include <hooke/assembly.hpp>

namespace validation {

/// Two springs of 2000 N/m and 0.1 m, from anchors 0.08 m to each side of the origin, to a part.
inline void add_truss(hooke::assembly::Assembly& rig, const hooke::assembly::Attachment& apex) {
  using namespace hooke::assembly;
  for (const double x : {-0.08, 0.08}) {
    rig.add(Spring{.from = rig.add(Anchor{.position = {x, 0, 0}}),
                   .to = apex,
                   .stiffness = 2000,
                   .free_length = 0.1});
  }
}

/// The truss at its full rise, with a force down on its apex.
inline hooke::assembly::Assembly loaded_truss(double force) {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}};
  const auto apex = rig.add(Body{.mass = 1, .position = {0, 0, 0.06}, .mount = Mount::slider});
  add_truss(rig, apex);
  rig.add(Force{.on = apex, .force = {0, 0, -force}});
  return rig;
}

/// 5 kg on a spring and a dashpot, on 100 kg that 10 kN/m holds to the ground.
inline hooke::assembly::Assembly damper_on_mass(double stiffness, double damping) {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}};
  const auto ground = rig.add(Anchor{.amplitude = 1e-3, .frequency = 1});
  const auto mass = rig.add(Body{.mass = 100, .position = {0, 0, 1}, .mount = Mount::slider});
  const auto damper = rig.add(Body{.mass = 5, .position = {0, 0, 2}, .mount = Mount::slider});
  rig.add(Spring{.from = ground, .to = mass, .stiffness = 1e4});
  rig.add(Spring{.from = mass, .to = damper, .stiffness = stiffness, .damping = damping});
  return rig;
}

}  // namespace validation
