#pragma once

/// \file
/// The warning of a wire that takes a set.

#include <hooke/assembly/parts.hpp>

namespace hooke::assembly::detail {

/// Adds it, if a stress (Pa) is more than the coil allows.
HOOKE_COLD inline void warn_of_stress(const CoilSpring& part, double stress,
                                      std::vector<Warning>& warnings) {
  const double allowed = part.allowed_stress.value_or(
      hooke::detail::steel_wire.allowed_stress(part.coil.wire_diameter));
  if (stress <= allowed) return;
  warnings.push_back(
      {"overstressed",
       hooke::detail::text("the stress in coil '", part.name, "' reaches ", std::ceil(stress / 1e6),
                           " MPa, but its wire takes a permanent set above ",
                           std::round(allowed / 1e6),
                           " MPa; use a stronger wire, more turns or a gentler motion")});
}

}  // namespace hooke::assembly::detail
