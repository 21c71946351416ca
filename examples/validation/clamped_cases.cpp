// A helical spring with both ends clamped, and no phone.

#include <hooke/analysis/modes.hpp>

#include "validation/cases.hpp"
#include "validation/clamped_spring.hpp"
#include "validation/root.hpp"

namespace validation {
namespace {

using namespace hooke;

/// Steel with Poisson's ratio 0.3, wound at a helix angle.
Coil wound(double wire_diameter, double coil_diameter, double turns, double angle) {
  return {.wire_diameter = wire_diameter,
          .turns = turns,
          .coil_diameter = coil_diameter,
          .free_length = pi * coil_diameter * turns * std::tan(angle),
          .young_modulus = 206e9,
          .shear_modulus = 206e9 / (2 * (1 + 0.3)),
          .density = 7900};
}

/// The compression, over the free length, at which the lowest ω² turns negative.
double critical_deflection(double slenderness) {
  const double angle = degrees(2);
  const Coil coil = wound(0.5e-3, 0.02, slenderness / (pi * std::tan(angle)), angle);
  const auto lowest = [&](double deflection) {
    const ClampedSpring spring(coil, 24, (1 - deflection) * coil.free_length);
    return modes(spring, {.count = 1}).front().omega_squared;
  };
  return root(lowest, 0, 0.6);
}

}  // namespace

Case mottershead_spring() {
  const Coil coil = wound(1e-3, 0.01, 7.6, degrees(8.5744));
  const std::vector<Mode> lowest = modes(ClampedSpring(coil, 64, coil.free_length), {.count = 4});
  Case result{"Mottershead's spring",
              "7.6 turns of 1 mm wire at a radius of 5 mm and a helix angle of 8.5744°, with "
              "E = 206 GPa, ν = 0.3 and 7900 kg/m³. Both ends are clamped, and there is no load. "
              "The four lowest modes at 64 segments are compared with those of the wire as a "
              "curved Timoshenko rod, and with the segment model's limit as N → ∞.",
              "the inputs are recalled from Mottershead, and not checked against the paper. Both "
              "sets of expected values are derived."};
  const auto add = [&](const std::string& name, std::array<double, 4> expected, Tolerance allowed) {
    const std::array kinds{"first lateral", "second lateral", "axial", "twist"};
    for (std::size_t i = 0; i < kinds.size(); ++i) {
      result.rows.push_back(
          {name + ": " + kinds.at(i) + ", Hz", expected.at(i), lowest.at(i).frequency(), allowed});
    }
  };
  add("Rod", {393.4, 396.0, 462.8, 525.6}, percent(2));
  add("Limit", {397.4, 397.4, 463.7, 528.7}, percent(0.5));
  return result;
}

Case haringx_buckling() {
  return {"Haringx's buckling",
          "A spring of free length L and coil diameter D is pressed between clamps until its "
          "lowest ω² turns negative, at a deflection δ. It has ν = 0.3, a helix angle of 2° and "
          "24 segments.",
          "Haringx's closed form, evaluated for this project.",
          {{"δ/L at L/D = 6", 0.41684, critical_deflection(6), percent(2.5)},
           {"δ/L at L/D = 8", 0.19860, critical_deflection(8), percent(2.5)},
           {"δ/L at L/D = 10", 0.12051, critical_deflection(10), percent(2.5)}}};
}

}  // namespace validation
