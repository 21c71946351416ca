#pragma once

#include <hooke/core/parameter.hpp>
#include <optional>

#include "common/text.hpp"

namespace common {

/// Asks about a wire's property that no solid has, from nylon to tungsten. Its unit has probably
/// slipped. Calls `ask(key, question)`. `Wire` is a coil or the phone's rig.
template <class Wire, class Ask>
void question_material(const Wire& wire, const Ask& ask) {
  const auto question = [&](const char* key, std::optional<double> given, double scale,
                            const char* unit, hooke::Range real) {
    if (!given || real.contains(*given / scale)) return;
    ask(key, text(key, " is ", *given / scale, " ", unit, ", where a wire has ", real.low, " to ",
                  real.high, "; is its unit right?"));
  };
  question("density", wire.density, 1, "kg/m^3", {500, 25e3});
  question("young_modulus", wire.young_modulus, 1e9, "GPa", {0.5, 1200});
  question("shear_modulus", wire.shear_modulus, 1e9, "GPa", {0.2, 600});
}

}  // namespace common
