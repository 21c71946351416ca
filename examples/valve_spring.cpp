// A valve spring surges when a harmonic of its cam meets its own frequency, and its turns clash.

#include "valve_spring.hpp"

#include <cstdio>
#include <hooke/coil.hpp>

int main() {
  using namespace hooke::assembly;
  const double surge = hooke::design_report({.coil = valve_coil}).model.surge;
  std::printf("the spring surges at %.0f Hz\n", surge);

  for (const double harmonic : {10.0, 8.5, 7.0, 6.0}) {
    const double rpm = 60 * surge / harmonic;
    const Model model(valve_spring(rpm));
    const hooke::RunOptions three_turns{.duration = 180 / rpm};
    const CoilExtremes worst = watch_coils(model, model.start(), three_turns).coils[0];
    std::printf("%4.0f rpm, harmonic %4.1f: least gap %6.3f mm, peak stress %4.0f MPa%s\n", rpm,
                harmonic, 1e3 * worst.least_gap.value, worst.peak_stress.value / 1e6,
                worst.least_gap.value < 0 ? "; it clashes" : "");
  }
}
