#pragma once

/// \file
/// The one record of which keys of the rig and the start have no effect, and why.

#include <hooke/phone/experiment.hpp>
#include <hooke/phone/setup.hpp>

namespace hooke::phone {
namespace detail {

template <class Model>
inline constexpr ModelKind kind_of = ModelKind::rigid;
template <>
inline constexpr ModelKind kind_of<ElasticModel> = ModelKind::elastic;
template <>
inline constexpr ModelKind kind_of<LightModel> = ModelKind::light;
template <>
inline constexpr ModelKind kind_of<PointModel> = ModelKind::point;

}  // namespace detail

/// Why a key changes nothing in this model of this rig, as a clause; empty if the key is in use.
inline std::string why_unused(ModelKind model, const Rig& rig, std::string_view key) {
  const auto among = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
  };
  const bool elastic = detail::has_helix(model);
  const bool of_calibration = among({"calibration", "reference_load", "reference_gravity"});

  if (!elastic &&
      (of_calibration || among({"segments", "coil_diameter", "hand", "material", "young_modulus",
                                "shear_modulus", "density", "initial_tension", "top_twist",
                                "eye_twist", "wire_diameter", "turns", "c_twist", "spring_start"})))
    return "only the elastic and light models have a helix; use model = elastic";
  if (model == ModelKind::light && among({"segments", "spring_start"}))
    return "the light model's spring has no waves; use model = elastic";
  if (model == ModelKind::point &&
      among({"phone_width", "phone_thickness", "c_rotation", "d_rotation", "tilt_x", "tilt_y",
             "yaw", "rock", "rock_y", "spin"}))
    return "the point model does not rotate; use model = rigid or elastic";

  if (elastic && rig.turns && (of_calibration || among({"spring_k", "spring_mass"})))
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
