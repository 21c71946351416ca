#pragma once

#include <hooke/coil/material.hpp>
#include <hooke/coil/shape.hpp>

#include "common/section.hpp"

namespace rigs {

/// Reads a coil's `material`, the keys of a `Coil`, and its `profile`.
inline void read_coil(common::Section& section, hooke::Coil& coil, hooke::Profile& profile) {
  if (const auto material = section.text("material")) {
    std::vector<std::string_view> names(hooke::wire_materials.size());
    std::ranges::transform(hooke::wire_materials, names.begin(), &hooke::WireMaterial::name);
    section.check([&] {
      coil = hooke::wire_materials.at(hooke::parse_choice("material", *material, names))
                 .wound_as(coil);
    });
  }
  section.read(coil);
  for (common::Section& row : section.rows("profile")) {
    profile.push_back(
        {row.needed("turn", ""), row.needed("pitch", "m"), row.needed("coil_diameter", "m")});
    row.refuse_other_keys();
  }
}

/// Refuses a coil that lacks one of its dimensions.
inline void require_dimensions(const common::Section& section) {
  for (const std::string key : {"wire_diameter", "coil_diameter", "turns", "free_length"}) {
    if (section.has(key) || (key != "wire_diameter" && section.has("profile"))) continue;
    section.refuse(key, key + " is missing");
  }
}

}  // namespace rigs
