#pragma once

#include <hooke/coil/design.hpp>

#include "common/section.hpp"
#include "common/text.hpp"

namespace rigs {

/// Asks about a property that no solid has, from nylon to tungsten. Its unit has probably slipped.
inline void question_material(common::Section& section, const hooke::Coil& coil) {
  const auto question = [&](const char* key, double value, const char* unit, hooke::Range real) {
    if (real.contains(value)) return;
    section.warn("odd_material", key,
                 common::text(key, " is ", value, " ", unit, ", where a wire has ", real.low,
                              " to ", real.high, "; is its unit right?"));
  };
  question("density", coil.density, "kg/m^3", {500, 25e3});
  question("young_modulus", coil.young_modulus / 1e9, "GPa", {0.5, 1200});
  question("shear_modulus", coil.shear_modulus / 1e9, "GPa", {0.2, 600});
}

/// Reads a coil's `material`, the keys of a `Coil`, and its `profile`. Returns the material.
inline hooke::WireMaterial read_coil(common::Section& section, hooke::Coil& coil,
                                     hooke::Profile& profile) {
  hooke::WireMaterial material = hooke::wire_materials[0];
  if (const auto name = section.text("material"))
    section.check([&] { material = hooke::wire_material(*name); });
  coil = material.wound_as(coil);
  section.read(coil);
  question_material(section, coil);
  for (common::Section& row : section.rows("profile")) {
    profile.push_back(
        {row.needed("turn", ""), row.needed("pitch", "m"), row.needed("coil_diameter", "m")});
    row.refuse_other_keys();
  }
  return material;
}

/// Refuses a coil that lacks one of its dimensions.
inline void require_dimensions(const common::Section& section) {
  for (const std::string key : {"wire_diameter", "coil_diameter", "turns", "free_length"}) {
    if (section.has(key) || (key != "wire_diameter" && section.has("profile"))) continue;
    section.refuse(key, key + " is missing");
  }
}

}  // namespace rigs
