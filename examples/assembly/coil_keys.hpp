#pragma once

#include <hooke/coil/design.hpp>

#include "common/odd_material.hpp"
#include "common/section.hpp"

namespace rigs {

/// Reads a coil's `material`, the keys of a `Coil`, and its `profile`. Returns the material.
inline hooke::WireMaterial read_coil(common::Section& section, hooke::Coil& coil,
                                     hooke::Profile& profile) {
  hooke::WireMaterial material = hooke::wire_materials[0];
  if (const auto name = section.text("material"))
    section.check([&] { material = hooke::wire_material(*name); });
  coil = material.wound_as(coil);
  section.read(coil);
  common::question_material(coil, [&](const char* key, const std::string& question) {
    section.warn("odd_material", key, question);
  });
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
