// A motor turns a crank, whose rod drives a piston against dry friction. The rod closes a loop.

#include <cstdio>
#include <hooke/assembly.hpp>

int main() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}, .start = StartFrom::drawn};
  const auto frame = rig.add(Anchor{});
  const auto crank = rig.add(Body{.mass = hooke::solid_box(2, {0.15, 0.15, 0.01})});
  const auto piston = rig.add(Body{.mass = 0.3, .position = {0.2, 0, 0}});
  const auto shaft =
      rig.add(Joint{.kind = Joint::hinge, .from = frame, .to = crank, .damping = 0.02});
  const auto bore = rig.add(
      Joint{.kind = Joint::slider, .from = frame, .to = piston, .axis = {1, 0, 0}, .friction = 4});
  const auto rod = rig.add(Joint{.kind = Joint::rod, .from = {crank, {0, 0.04, 0}}, .to = piston});
  rig.add(Force{.on = crank, .torque = {0, 0, 0.5}});

  const Model model(rig);
  hooke::simulate(model, model.start(), {.duration = 2, .rate = 4}, [&](double t, const auto& y) {
    std::printf("%.2f s: %4.1f rad/s, the piston is at %5.1f mm, and the rod bears %4.1f N\n", t,
                model.velocity(y, shaft), 1e3 * model.position(y, bore),
                norm(model.load(y, rod).force));
  });
}
