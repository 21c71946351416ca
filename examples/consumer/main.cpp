#include <cstdio>
#include <hooke/assembly.hpp>

int main() {
  using namespace hooke::assembly;
  Assembly rig;  // Wilberforce's pendulum: a block on a steel coil, pulled down by 10 cm
  const auto support = rig.add(Anchor{});
  const auto bob = rig.add(Body{.mass = hooke::solid_box(0.49, {0.0415, 0.0415, 0.04}),
                                .position = {0, 0, -1.9},
                                .start = {.offset = {0, 0, -0.1}}});
  const hooke::Coil coil{
      .wire_diameter = 1e-3, .turns = 130, .coil_diameter = 0.0306, .free_length = 0.13};
  rig.add(CoilSpring{.from = support, .to = {bob, {0, 0, 0.02}}, .coil = coil, .segments = 4});

  const Model model(rig);
  const double rest = model.pose(hooke::equilibrium(model), bob).position.z;
  hooke::simulate(model, model.start(), {.duration = 11, .rate = 1 / 2.75}, [&](double t, auto& y) {
    const Pose<> pose = model.pose(y, bob);
    std::printf("%5.2f s: %4.1f cm down, turning at %4.1f rad/s\n", t,
                100 * (rest - pose.position.z), norm(pose.angular_velocity));
  });
}
