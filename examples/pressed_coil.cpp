// An engineer's questions about a mass on a coil: its load curve, its stiffness, its damped modes
// and a small linear model.

#include <cstdio>
#include <hooke/assembly/linear.hpp>
#include <hooke/assembly/statics.hpp>

int main() {
  using namespace hooke::assembly;
  Assembly rig;
  const auto floor = rig.add(Anchor{.name = "floor"});
  const auto plate = rig.add(Body{.mass = 1, .position = {0, 0, 0.06}, .mount = Mount::slider});
  rig.add(CoilSpring{.from = floor, .to = plate, .coil = {2e-3, 8, 0.03, 0.06}, .damping = 5});

  for (const auto& point :
       statics(rig, {plate, "mass"}, {.from = 0.5, .to = 2, .count = 4}).points) {
    if (!point.on_grid) continue;
    std::printf("%.1f kg: %.2f mm, and %.3f N aside\n", point.value,
                1e3 * point.pose(plate).position.z, point.load(floor).force.y);
  }

  const Model model(rig);
  std::printf("its rate is %.1f N/m\n", stiffness(model, plate)(2, 2));
  for (const hooke::DampedMode& mode : damped_modes(model, 2))
    std::printf("%.2f Hz, damping ratio %.4f\n", mode.frequency(), mode.damping_ratio);

  const Output height{"height",
                      [=](const Model& m, auto& y) { return m.pose(y, plate).position.z; }};
  const hooke::StateSpace small =
      state_space(model, {.from = {floor}, .to = {height}, .cut_off = 40});
  std::printf("%zu states pass %.4f at 20 Hz\n", small.states.size(),
              abs(small.response(20)(0, 0)));
}
