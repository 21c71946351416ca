#pragma once

/// \file
/// A spring's wire, by its name.

#include <algorithm>
#include <hooke/elements/coil.hpp>
#include <hooke/io/settings.hpp>

namespace hooke {

/// One of `wire_materials`. \throws BadInput, which lists their names.
inline WireMaterial wire_material(std::string_view name) {
  std::array<std::string_view, wire_materials.size()> known;
  std::ranges::transform(wire_materials, known.begin(), &WireMaterial::name);
  return wire_materials.at(parse_choice("material", name, known));
}

}  // namespace hooke
