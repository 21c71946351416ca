// Tunes a damper by a sweep, and then finds a rig's values again from a noisy record of its run.

#include <cstdio>
#include <hooke/assembly/fit.hpp>
#include <hooke/assembly/sweep.hpp>

int main() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}};
  const auto floor = rig.add(Anchor{});
  const auto deck =
      rig.add(Body{.name = "deck", .mass = 100, .position = {0, 0, 1}, .mount = Mount::slider});
  const auto weight = rig.add(Body{.mass = 5, .position = {0, 0, 2}, .mount = Mount::slider});
  rig.add(Spring{.from = floor, .to = deck, .stiffness = 1e4});
  const auto absorber = rig.add(
      Spring{.name = "absorber", .from = deck, .to = weight, .stiffness = 400, .damping = 12});
  rig.add(Force{.on = deck, .force = {0, 0, 10}, .frequency = 1.2, .ramp = 0.02});

  sweep(rig, {{{absorber, "stiffness"}, 350, 550, 5}}, {.run = {.duration = 40}},
        [](const SweepRow& row) {
          std::printf("%.0f N/m: the deck moves over %.1f mm\n", row.values[0],
                      1e3 * row["deck.z"].range());
        });

  Match height{.column = "deck.z"};
  const Model model(rig);
  simulate(model, model.start(), {.duration = 5}, [&](double t, const auto& y) {
    height.times.push_back(t);
    height.values.push_back(model.pose(y, deck).position.z + 1e-4 * Eigen::Vector2d::Random()[0]);
  });
  rig[absorber].stiffness = 600;
  rig[absorber].damping = 5;
  const AssemblyFit found = fit(rig, {{absorber, "stiffness"}, {absorber, "damping"}}, {height});
  for (const hooke::Estimate& p : found.parameters)
    std::printf("%s = %.2f ± %.2f\n", p.key.c_str(), p.value, p.sigma);
}
