// An assembly: two coils in series, with a weight on a slider below each.

#include <cstdio>
#include <hooke/assembly.hpp>

int main() {
  using namespace hooke::assembly;
  const hooke::Coil coil{
      .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.02, .free_length = 0.04};
  Assembly rig;
  const auto upper = rig.add(Body{.mass = 0.2, .position = {0, 0, -0.1}, .mount = Mount::slider});
  const auto lower = rig.add(Body{.mass = 0.1, .position = {0, 0, -0.2}, .mount = Mount::slider});
  rig.add(CoilSpring{.from = rig.add(Anchor{}), .to = upper, .coil = coil});
  rig.add(CoilSpring{.from = upper, .to = lower, .coil = coil});
  for (const hooke::Mode& mode : hooke::modes(Model(rig), {.count = 2}))
    std::printf("a mode at %.3f Hz\n", mode.frequency());
}
