// An assembly with a drive: a plate on a coil over a shaken floor, and a stop that catches it.

#include <cstdio>
#include <hooke/assembly.hpp>

int main() {
  using namespace hooke::assembly;
  Assembly rig;
  const auto floor = rig.add(Anchor{.name = "floor", .amplitude = 0.002, .frequency = 6});
  const auto plate =
      rig.add(Body{.name = "plate", .mass = 0.5, .position = {0, 0, 0.06}, .mount = Mount::slider});
  const hooke::Coil wire{
      .wire_diameter = 2e-3, .turns = 8, .coil_diameter = 0.03, .free_length = 0.06};
  const auto coil = rig.add(CoilSpring{.from = floor, .to = plate, .coil = wire, .damping = 1});
  rig.add(Spring{
      .from = floor, .to = plate, .stiffness = 2e4, .free_length = 0.04, .acts = Acts::push});

  const Model model(rig);
  const hooke::RunResult run = hooke::simulate(
      model, model.start(), {.duration = 1, .rate = 10}, [&](double t, const auto& y) {
        std::printf("%.1f s: the plate is at %.1f mm, and the floor bears %5.1f N\n", t,
                    1e3 * model.pose(y, plate).position.z, -model.end_loads(y, coil).from.force.z);
      });
  std::printf("the energy is right to %.0e\n", run.energy_error);
}
