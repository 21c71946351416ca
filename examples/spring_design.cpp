// A spring by itself: the checks of a conical spring's design, and the modes of its wire.

#include <cstdio>
#include <hooke/coil.hpp>

int main() {
  const hooke::SpringDesign design{.coil = {.wire_diameter = 2e-3},
                                   .profile = {{.turn = 0, .pitch = 9e-3, .coil_diameter = 0.03},
                                               {.turn = 6, .pitch = 5e-3, .coil_diameter = 0.02}},
                                   .material = hooke::wire_material("music"),
                                   .inactive_turns = 2,
                                   .length = 0.040,
                                   .working_length = 0.030};
  const hooke::DesignReport report = hooke::design_report(design);
  std::printf("%.0f N/m, and %.0f by the handbook\n", report.model.rate, report.handbook.rate);
  std::printf("the fatigue safety is %.2f\n", report.model.fatigue_safety.value_or(0));
  for (const hooke::Warning& warning : report.warnings) std::puts(warning.message.c_str());

  for (const double frequency : hooke::wire_frequencies(hooke::active_shape(design), 4))
    std::printf("the wire rings at %.1f Hz\n", frequency);
}
