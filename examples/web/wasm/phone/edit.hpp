#pragma once

// How the page's controls change a setup.

#include <hooke/phone/link.hpp>

#include "pose.hpp"

namespace web {

/// An empty value unsets its key, and a `preset` replaces the whole rig. \throws hooke::BadInput
inline phone::Setup edited(phone::Setup setup, const hooke::Settings& changes) {
  if (const std::string* name = hooke::find_setting(changes, "preset"))
    setup.rig = phone::setup_from({{{"preset", *name}}}).rig;
  hooke::Settings base = phone::to_settings(setup);
  hooke::Settings given;
  for (const hooke::Setting& change : changes) {
    if (!change.value.empty()) {
      given.push_back(change);
      continue;
    }
    const bool wire = change.key == "wire_diameter" || change.key == "turns";
    std::erase_if(base, [&](const hooke::Setting& old) {
      return old.key == change.key || (wire && (old.key == "wire_diameter" || old.key == "turns"));
    });
  }
  return phone::setup_from({base, given});
}

/// The settings of a start with the centre of mass at `at`.
inline hooke::Settings start_at(const hooke::Vec3<>& at, double rest_depth, bool cartesian) {
  const auto setting = [](const char* key, double value) -> hooke::Setting {
    return {key, hooke::format_number(std::round(value * 1e9) / 1e9)};
  };
  if (cartesian)
    return {setting("dx", at.x), setting("dy", at.y), setting("dz", at.z + rest_depth)};
  return {setting("stretch", norm(at) - rest_depth), setting("alpha", std::atan2(at.x, -at.z)),
          setting("beta", std::atan2(at.y, -at.z))};
}

}  // namespace web
