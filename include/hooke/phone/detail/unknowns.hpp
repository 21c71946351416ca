#pragma once

/// \file
/// What a fit looks for, and how well each number is known beforehand.

#include <hooke/phone/detail/predict.hpp>
#include <hooke/phone/uncertainty.hpp>

namespace hooke::phone::detail {

/// The simplest model in which a number matters, or another condition for it.
enum class Needs : unsigned char { any, body, helix, yaw, linear, quadratic, force, gyroscope };

struct Usual {
  std::string_view key;
  double sigma;
  bool relative;
  Needs needs, also_needs = Needs::any;
};

inline constexpr auto usual_unknowns = std::to_array<Usual>({
    {"spring_k", 0.5, true, Needs::any},
    {"spring_mass", 0.8, true, Needs::any},
    {"spring_length", 0.7, true, Needs::any},
    {"coil_diameter", 0.3, true, Needs::helix},
    {"attachment_offset", 0.08, false, Needs::body},
    {"phone_length", 0.15, true, Needs::body},
    {"phone_width", 0.2, true, Needs::body},
    {"phone_thickness", 1, true, Needs::body},
    {"c_radial", 0.03, false, Needs::linear},
    {"c_transverse", 0.03, false, Needs::linear},
    {"c_rotation", 3e-4, false, Needs::linear, Needs::body},
    {"d_radial", 0.05, false, Needs::quadratic},
    {"d_transverse", 0.1, false, Needs::quadratic},
    {"d_rotation", 1e-4, false, Needs::quadratic, Needs::body},
    {"sensor_x", 0.03, false, Needs::force},
    {"sensor_y", 0.06, false, Needs::force},
    {"sensor_z", 0.01, false, Needs::force},
    {"mount_x", 0.1, false, Needs::any},
    {"mount_y", 0.1, false, Needs::any},
    {"mount_z", 0.1, false, Needs::any},
    {"bias_x", 0.2, false, Needs::force},
    {"bias_y", 0.2, false, Needs::force},
    {"bias_z", 0.2, false, Needs::force},
    {"gyro_bias_x", 0.03, false, Needs::gyroscope},
    {"gyro_bias_y", 0.03, false, Needs::gyroscope},
    {"gyro_bias_z", 0.03, false, Needs::gyroscope},
    {"dx", 0.08, false, Needs::any},
    {"dy", 0.08, false, Needs::any},
    {"dz", 0.1, false, Needs::any},
    {"vx", 0.3, false, Needs::any},
    {"vy", 0.3, false, Needs::any},
    {"vz", 0.7, false, Needs::any},
    {"tilt_x", 0.15, false, Needs::body},
    {"tilt_y", 0.15, false, Needs::body},
    {"yaw", 0.8, false, Needs::yaw},
    {"rock", 3, false, Needs::body},
    {"rock_y", 3, false, Needs::body},
    {"spin", 3, false, Needs::body},
});

inline bool is_met(Needs needs, const Setup& setup, std::span<const Sensor> sensors) {
  const Damping damping = setup.rig.damping;
  switch (needs) {
    case Needs::body:
      return setup.model != ModelKind::point;
    case Needs::helix:
      return has_helix(setup.model);
    case Needs::yaw:
      return has_helix(setup.model) && holds_yaw(setup.rig);
    case Needs::linear:
      return damping == Damping::linear || damping == Damping::both;
    case Needs::quadratic:
      return damping == Damping::quadratic || damping == Damping::both;
    case Needs::force:
      return sensors.front() != Sensor::gyroscope;
    case Needs::gyroscope:
      return sensors.back() == Sensor::gyroscope;
    case Needs::any:
      break;
  }
  return true;
}

inline const Uncertainty* find_uncertainty(std::span<const Uncertainty> all, std::string_view key) {
  const Uncertainty* last = nullptr;
  for (const Uncertainty& said : all) last = said.key == key ? &said : last;
  return last;
}

/// Whether the fit may replace the key's value with a first guess of its own.
inline bool is_open(std::span<const Uncertainty> all, std::string_view key) {
  const Uncertainty* said = find_uncertainty(all, key);
  return said == nullptr || !said->sigma;
}

/// The usual unknowns that matter here, changed by what the user says. \throws BadInput
inline std::vector<Unknown> unknowns_of(const Setup& setup, std::span<const Sensor> sensors,
                                        std::span<const Uncertainty> said) {
  std::vector<Unknown> all;
  const auto add = [&](std::string_view key, double sigma, bool relative) {
    const SetupField field(key);
    const std::optional<double> guess = field.get(setup);
    if (!guess) throw BadInput(key, text(key, " needs a value from which to begin"));
    relative = relative && *guess > 0;
    const Uncertainty* given = find_uncertainty(said, key);
    const bool measured = given != nullptr && given->sigma;
    if (measured) sigma = *given->sigma / (relative ? *guess : 1);
    if (sigma != 0)
      all.push_back({std::string(key), *guess, sigma, relative, field.valid(), measured});
  };
  const bool wound = wire_decides(setup.model, setup.rig);
  for (const Usual& usual : usual_unknowns) {
    if (is_met(usual.needs, setup, sensors) && is_met(usual.also_needs, setup, sensors) &&
        !(wound && (usual.key == "spring_k" || usual.key == "spring_mass"))) {
      add(usual.key, usual.key == "spring_mass" && setup.rig.spring_mass == 0 ? 0.01 : usual.sigma,
          usual.relative);
    }
  }
  for (const Uncertainty& given : said) {
    const std::string& key = given.key;
    if (std::ranges::count(polar_keys, key) > 0)
      throw BadInput(key, "a fit's start is Cartesian: name dx, dy or dz in place of " + key);
    if (given.sigma) require("sigma of " + key, *given.sigma, "", {0, 1e300});
    if (&given != find_uncertainty(said, key) || given.sigma == 0.0 ||
        std::ranges::count(all, key, &Unknown::key) > 0)
      continue;
    static_cast<void>(SetupField(key));
    const Parameter<Rig>* row = find_parameter<Rig>(key);
    const Range usual = row != nullptr ? row->suggested : find_parameter<Start>(key)->suggested;
    add(key, usual.high - usual.low, false);
  }
  return all;
}

}  // namespace hooke::phone::detail
