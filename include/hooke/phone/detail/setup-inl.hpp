#pragma once

#include <hooke/phone/setup.hpp>

namespace hooke::phone {
namespace detail {

HOOKE_INLINE bool chooses(const Settings& source, Keys these, Keys others) {
  const auto given = [&](std::string_view key) { return find_setting(source, key) != nullptr; };
  const auto one = std::ranges::find_if(these, given);
  const auto other = std::ranges::find_if(others, given);
  if (one != these.end() && other != others.end()) {
    throw BadInput(*other, text(*one, " and ", *other, " contradict each other: give only ",
                                one_of(these), "; or only ", one_of(others)));
  }
  return one != these.end();
}

HOOKE_INLINE BadInput unknown_key(std::string_view key) {
  std::vector<std::string_view> known{"version", "preset", "start"};
  for (const auto& row : parameters<Setup>) known.push_back(row.key);
  for (const auto& row : parameters<Rig>) known.push_back(row.key);
  for (const auto& row : parameters<Start>) known.push_back(row.key);
  for (const auto& row : parameters<RunOptions>) known.push_back(row.key);
  const std::string_view nearest = nearest_name(key, known);
  return {key, text("there is no key '", key.substr(0, 60), "'",
                    nearest.empty() ? "" : text("; did you mean ", nearest, "?"))};
}

inline void apply(Setup& setup, const Settings& source) {
  if (const std::string* version = find_setting(source, "version")) {
    if (parse_quantity("version", *version, "") != format_version) {
      throw BadInput("version", text("version is ", *version, ", but this hooke reads version ",
                                     format_version));
    }
  }
  if (const std::string* name = find_setting(source, "start")) {
    setup.start =
        preset(static_cast<StartPreset>(parse_choice("start", *name, names::start_preset)));
  }
  if (chooses(source, polar_keys, cartesian_keys))
    setup.start.dx = setup.start.dy = setup.start.dz = std::nullopt;
  if (chooses(source, calibration_keys, wire_keys))
    setup.rig.wire_diameter = setup.rig.turns = std::nullopt;
  for (const Setting& setting : source) {
    const std::string& key = setting.key;
    if (find_setting(source, key) != &setting.value) throw BadInput(key, key + " is given twice");
    if (key == "version" || key == "preset" || key == "start") continue;
    if (!(set(setup, setting) || set(setup.rig, setting) || set(setup.start, setting) ||
          set(setup.run, setting))) {
      throw unknown_key(key);
    }
  }
  if (has_helix(setup.model) || chooses(source, wire_keys, {})) setup.rig.prefers_spring_k = false;
  if (!has_helix(setup.model) && find_setting(source, "spring_k") != nullptr)
    setup.rig.prefers_spring_k = setup.rig.turns.has_value();
}

}  // namespace detail

HOOKE_INLINE Setup setup_from(const std::vector<Settings>& sources) {
  Setup setup;
  for (const Settings& source : sources) {
    if (const std::string* name = find_setting(source, "preset")) {
      setup.rig = preset(static_cast<RigPreset>(parse_choice("preset", *name, names::rig_preset)));
    }
  }
  for (const Settings& source : sources) detail::apply(setup, source);
  detail::require_whole_wire(setup.rig);
  return setup;
}

HOOKE_INLINE Settings to_settings(const Setup& setup) {
  Start start = setup.start;
  if (start.is_cartesian()) {
    for (std::optional<double>* offset : {&start.dx, &start.dy, &start.dz})
      *offset = offset->value_or(0);
  }
  Settings all{{"version", std::to_string(format_version)}};
  for (const Settings& part :
       {settings_of(setup), settings_of(setup.rig), settings_of(start), settings_of(setup.run)}) {
    all.insert(all.end(), part.begin(), part.end());
  }
  // With no drive, a file or a link is one that every version reads.
  const bool driven = setup.rig.drive_amplitude != 0 ||
                      setup.rig.drive_frequency != Rig{}.drive_frequency ||
                      setup.rig.drive_axis != Rig{}.drive_axis;
  const bool derived =
      !detail::has_helix(setup.model) && detail::wire_decides(setup.model, setup.rig);
  std::erase_if(all, [&](const Setting& setting) {
    return (!driven && setting.key.starts_with("drive_")) ||
           (derived && setting.key == "spring_k") ||
           (start.is_cartesian() && std::ranges::count(detail::polar_keys, setting.key) > 0) ||
           (setup.rig.turns && std::ranges::count(detail::calibration_keys, setting.key) > 0);
  });
  return all;
}

HOOKE_INLINE std::string why_unused(ModelKind model, const Rig& rig, std::string_view key) {
  const auto among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  const bool elastic = detail::has_helix(model);
  const bool of_calibration = among({"calibration", "reference_load", "reference_gravity"});
  const bool by_wire = detail::wire_decides(model, rig);

  if (!elastic && !by_wire &&
      among({"coil_diameter", "material", "young_modulus", "shear_modulus", "density",
             "initial_tension", "wire_diameter", "turns"})) {
    return rig.turns ? "this model was given a spring_k, and takes that in place of the wire"
                     : "only the elastic and light models calibrate a wire; use model = elastic, "
                       "or give wire_diameter and turns";
  }
  if (!elastic && (of_calibration || among({"segments", "hand", "top_twist", "eye_twist", "c_twist",
                                            "spring_start"})))
    return "only the elastic and light models have a helix; use model = elastic";
  if (model == ModelKind::light && among({"segments", "spring_start"}))
    return "the light model's spring has no waves; use model = elastic";
  if (model == ModelKind::point &&
      among({"phone_width", "phone_thickness", "c_rotation", "d_rotation", "tilt_x", "tilt_y",
             "yaw", "rock", "rock_y", "spin"}))
    return "the point model does not rotate; use model = rigid or elastic";

  if (by_wire && (of_calibration || among({"spring_k", "spring_mass"})))
    return "wire_diameter and turns fix the spring";
  if (rig.calibration == Calibration::unloaded && among({"reference_load", "reference_gravity"}))
    return "calibration is unloaded";
  if (key == "material" && rig.young_modulus && rig.shear_modulus && rig.density)
    return "young_modulus, shear_modulus and density replace it";
  if (key == "eye_twist" && rig.cord_length > 0) return "on a cord the phone always turns freely";
  if (among({"drive_frequency", "drive_axis"}) && rig.drive_amplitude == 0)
    return "drive_amplitude is 0";
  if (key == "nut_mass" && rig.nuts_per_side == 0) return "nuts_per_side is 0";

  const auto lacks = [&](Damping law) {
    return rig.damping != law && rig.damping != Damping::both;
  };
  const std::string damping =
      detail::text("damping is ", names::damping.at(static_cast<std::size_t>(rig.damping)));
  if (among({"c_radial", "c_transverse", "c_rotation"}) && lacks(Damping::linear))
    return damping + "; use damping = linear or both";
  if (among({"d_radial", "d_transverse", "d_rotation"}) && lacks(Damping::quadratic))
    return damping + "; use damping = quadratic or both";
  if (key == "c_twist" && rig.damping == Damping::none) return damping + "; choose a damping law";
  return {};
}

}  // namespace hooke::phone
