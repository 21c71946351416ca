#pragma once

// What a search for the resonance says to build.

#include <hooke/phone/resonance.hpp>

namespace app {

/// The setting to build: the middle of the plateau, which leaves the most room for error.
struct Target {
  double value;
  double error;  ///< Either way, within which the setting stays on the plateau
};

/// Empty if the search found no exchange.
inline std::optional<Target> target_of(const hooke::phone::Search& found,
                                       const hooke::Parameter<hooke::phone::Rig>& knob) {
  if (std::ranges::count(found.warnings, "no_exchange", &hooke::Warning::code) > 0)
    return std::nullopt;
  const auto [low, high] = found.plateau;
  const double middle = knob.value.whole ? std::round((low + high) / 2) : (low + high) / 2;
  return Target{middle, std::min(middle - low, high - middle)};
}

}  // namespace app
