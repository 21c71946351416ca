#pragma once

#include <hooke/phone/elastic_model.hpp>
#include <hooke/phone/link.hpp>
#include <hooke/phone/rigid_model.hpp>

namespace hooke::phone {
namespace detail {

/// Our name for one of the original's keys: its camel case undone, but for these.
inline std::string our_key(std::string_view original) {
  static constexpr auto renamed = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"springL0", "spring_length"},
      {"springSegments", "segments"},
      {"springHand", "hand"},
      {"kCalibration", "calibration"},
      {"kRefLoad", "reference_load"},
      {"wireMaterial", "material"},
      {"wireE", "young_modulus"},
      {"wireG", "shear_modulus"},
      {"wireRho", "density"},
      {"activeTurns", "turns"},
      {"dampingModel", "damping"},
      {"cR", "c_radial"},
      {"cT", "c_transverse"},
      {"cRot", "c_rotation"},
      {"dR", "d_radial"},
      {"dT", "d_transverse"},
      {"dRot", "d_rotation"},
      {"x0", "stretch"},
      {"alpha0", "alpha"},
      {"beta0", "beta"},
      {"dX0", "dx"},
      {"dY0", "dy"},
      {"dZ0", "dz"},
      {"vx0", "vx"},
      {"vy0", "vy"},
      {"vz0", "vz"},
      {"rock0", "rock"},
      {"spin0", "spin"},
      {"tiltX0", "tilt_x"},
      {"tiltY0", "tilt_y"},
  });
  for (const auto& [theirs, ours] : renamed) {
    if (original == theirs) return std::string(ours);
  }
  std::string key;
  for (const char c : original) {
    if (lower(c) != c && !key.empty()) key += '_';
    key += lower(c);
  }
  return key;
}

/// The original measures a tilt from the vertical, and we from the line.
inline void make_tilts_relative(Settings& settings, const Settings& link) {
  const Setup setup = setup_from({settings});
  const auto depth = [](const auto& model) { return -model.motion(model.rest_guess()).position.z; };
  double alpha = setup.start.alpha;
  double beta = setup.start.beta;
  if (setup.start.is_cartesian()) {
    const double rest = detail::has_helix(setup.model) ? depth(ElasticModel(setup.rig))
                                                       : depth(RigidModel(setup.rig));
    const Vec3<> at = released(setup.start, rest).position;
    alpha = atan2(at.x, -at.z);
    beta = atan2(at.y, -at.z);
  }
  for (const auto& [key, line] : {std::pair("tiltX0", alpha), std::pair("tiltY0", beta)}) {
    const std::string* tilt = find_setting(link, key);
    settings.push_back(
        {our_key(key),
         format_number((tilt != nullptr ? parse_quantity(key, *tilt, "rad") : 0) - line)});
  }
}

/// The original writes both of two alternatives, and a switch that says which one counts.
inline Settings from_original(const Settings& link) {
  const auto choice = [&](std::string_view key, std::initializer_list<std::string_view> choices) {
    const std::string* value = find_setting(link, key);
    return value != nullptr ? std::data(choices)[parse_choice(key, *value, choices)] : "";
  };
  const bool cartesian = choice("icMode", {"polar", "cartesian"}) == "cartesian";
  const bool custom = choice("wireMaterial", {"steel", "stainless", "music", "custom"}) == "custom";
  const std::string* geometry = find_setting(link, "springGeometry");
  const bool direct = geometry != nullptr && edit_distance(plain(*geometry), "direct") <= 2 &&
                      choice("springGeometry", {"direct"}) == "direct";  // refuses a misspelling
  std::vector<std::string_view> unused{"paused",         "lang",       "learn",  "icMode",
                                       "springGeometry", "alignPhone", "tiltX0", "tiltY0"};
  const auto drop = [&](std::initializer_list<std::string_view> keys) {
    unused.insert(unused.end(), keys);
  };
  cartesian ? drop({"x0", "alpha0", "beta0"}) : drop({"dX0", "dY0", "dZ0"});
  direct ? drop({"kCalibration", "kRefLoad"}) : drop({"wireDiameter", "activeTurns"});
  custom ? drop({"wireMaterial"}) : drop({"wireE", "wireG", "wireRho"});

  Settings settings;
  for (const auto& [key, value] : link) {
    if (find_setting(link, key) != &value) throw BadInput(key, key + " is given twice");
    if (std::ranges::count(unused, key) == 0) settings.push_back({our_key(key), value});
  }
  if (cartesian && find_setting(settings, "dx") == nullptr) settings.push_back({"dx", "0"});
  const std::string* aligned = find_setting(link, "alignPhone");
  if (aligned != nullptr && parse_quantity("alignPhone", *aligned, "") < 0.5)
    make_tilts_relative(settings, link);
  return settings;
}

}  // namespace detail

HOOKE_INLINE std::string to_link(const Setup& setup) { return to_query_string(to_settings(setup)); }

HOOKE_INLINE Settings parse_link(std::string_view link) {
  const Settings settings = parse_query_string(link);
  return find_setting(settings, "version") != nullptr ? settings : detail::from_original(settings);
}

}  // namespace hooke::phone
