#pragma once

/// \file
/// The apparatus: a phone, perhaps in a case with nuts, on a spring and perhaps a cord.
///
/// The hook is the origin and +Z is up. Phone x points to its right edge, y to its top edge and z
/// out of its screen. The defaults are the measurements of kairi99/parametricResonance-sim.

#include <hooke/core/parameter.hpp>
#include <hooke/elements/coil.hpp>
#include <optional>

namespace hooke::phone {

/// What the spring's wire is made of: the first three of `wire_materials`.
enum class Material : unsigned char { steel, stainless, music };
/// Whether the loop at an end of the spring can turn: it is `End::hinged`, or `End::swivel`.
enum class Twist : unsigned char { locked, free };
/// Under which load the spring has its `spring_k`.
enum class Calibration : unsigned char { loaded, unloaded };
/// Which damping laws act.
enum class Damping : unsigned char { none, linear, quadratic, both };

/// Along which of the room's axes the hook is shaken.
enum class DriveAxis : unsigned char { x, y, z };

/// The table below says what each member means.
struct Rig {
  double gravity = 9.767;  ///< m/s²

  double phone_mass = 0.177;         ///< kg
  double phone_length = 0.1496;      ///< m
  double phone_width = 0.0715;       ///< m
  double phone_thickness = 0.00795;  ///< m
  double case_mass = 0;              ///< kg
  double attachment_offset = 0;      ///< m
  int nuts_per_side = 0;
  double nut_mass = 0.0056;  ///< kg
  double extra_mass = 0;     ///< kg

  double spring_k = 18.95;      ///< N/m
  double spring_length = 0.19;  ///< m
  double spring_mass = 0.0063;  ///< kg
  double cord_length = 0;       ///< m

  // From here to `turns`, the point and rigid models look only at a wire that is given.
  int segments = 12;
  double coil_diameter = 0.022;  ///< m
  Hand hand = Hand::right;
  Material material = Material::steel;
  std::optional<double> young_modulus{};  ///< Pa
  std::optional<double> shear_modulus{};  ///< Pa
  std::optional<double> density{};        ///< kg/m³
  double initial_tension = 0;             ///< N
  Twist top_twist = Twist::locked;
  Twist eye_twist = Twist::locked;
  Calibration calibration = Calibration::loaded;
  double reference_load = 0.2112;         ///< kg
  double reference_gravity = 9.767;       ///< m/s²
  std::optional<double> wire_diameter{};  ///< m
  std::optional<double> turns{};

  Damping damping = Damping::none;
  double c_radial = 3.2e-3;      ///< kg/s
  double c_transverse = 2.4e-3;  ///< kg/s
  double c_rotation = 2e-5;      ///< N m s
  double c_twist = 1e-6;         ///< N m s
  double d_radial = 10.4e-3;     ///< kg/m
  double d_transverse = 9.4e-3;  ///< kg/m
  double d_rotation = 2e-6;      ///< N m s²

  double sensor_x = 0;     ///< m, phone axes, from the centre of mass
  double sensor_y = 0;     ///< m
  double sensor_z = 0;     ///< m
  double mount_x = 0;      ///< rad
  double mount_y = 0;      ///< rad
  double mount_z = 0;      ///< rad
  double bias_x = 0;       ///< m/s²
  double bias_y = 0;       ///< m/s²
  double bias_z = 0;       ///< m/s²
  double gyro_bias_x = 0;  ///< rad/s
  double gyro_bias_y = 0;  ///< rad/s
  double gyro_bias_z = 0;  ///< rad/s

  double drive_amplitude = 0;    ///< m
  double drive_frequency = 1.5;  ///< Hz
  DriveAxis drive_axis = DriveAxis::z;

  /// The point and rigid models take `spring_k` and `spring_mass` even beside a given wire. It has
  /// no key: `setup_from` sets it where a `spring_k` is given for one of those models.
  bool prefers_spring_k = false;
};

/// The rigs that `preset` knows.
enum class RigPreset : unsigned char { bare, lab, in_case };

/// `bare` is the default rig, `lab` has the lab's heavier phone, and `in_case` adds a case and
/// nuts.
constexpr Rig preset(RigPreset which) {
  switch (which) {
    case RigPreset::lab:
      return {.phone_mass = 0.2112, .phone_length = 0.15};
    case RigPreset::in_case:
      return {.case_mass = 0.045, .attachment_offset = 0.06, .nuts_per_side = 5};
    case RigPreset::bare:
      break;
  }
  return {};
}

namespace names {
inline constexpr std::array<std::string_view, 3> material{
    wire_materials[0].name, wire_materials[1].name, wire_materials[2].name};
inline constexpr std::array<std::string_view, 2> twist{"locked", "free"};
inline constexpr std::array<std::string_view, 2> calibration{"loaded", "unloaded"};
inline constexpr std::array<std::string_view, 4> damping{"none", "linear", "quadratic", "both"};
inline constexpr std::array<std::string_view, 3> drive_axis{"x", "y", "z"};
}  // namespace names

namespace detail {

constexpr const WireMaterial& wire_of(const Rig& rig) {
  return wire_materials.at(static_cast<std::size_t>(rig.material));
}

constexpr End end_of(Twist twist) { return twist == Twist::free ? End::swivel : End::hinged; }

/// For work that follows a free motion. \throws BadInput
inline void require_still_hook(const Rig& rig, std::string_view work) {
  if (rig.drive_amplitude == 0) return;
  throw BadInput("drive_amplitude",
                 hooke::detail::text("drive_amplitude is ", rig.drive_amplitude, " m, but ", work,
                                     " needs a still hook; set it to 0"));
}

inline void require_whole_wire(const Rig& rig) {
  if (rig.wire_diameter.has_value() == rig.turns.has_value()) return;
  throw BadInput(rig.turns ? "wire_diameter" : "turns",
                 "wire_diameter and turns go together: give both, or neither to calibrate");
}

}  // namespace detail

}  // namespace hooke::phone

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::phone::Rig> = [] {
  using R = hooke::phone::Rig;
  using hooke::above, hooke::member;
  namespace names = hooke::phone::names;
  return std::to_array<hooke::Parameter<R>>({
      {"gravity", member<&R::gravity>, "m/s^2", {1e-3, 1e3}, {1.6, 25}, "acceleration of gravity"},

      {"phone_mass", member<&R::phone_mass>, "kg", {1e-4, 100}, {0.1, 0.3}, "mass of the phone, a uniform box"},
      {"phone_length", member<&R::phone_length>, "m", {1e-3, 2}, {0.12, 0.18}, "length of the phone, along y"},
      {"phone_width", member<&R::phone_width>, "m", {1e-3, 2}, {0.06, 0.085}, "width of the phone, along x"},
      {"phone_thickness", member<&R::phone_thickness>, "m", {1e-4, 2}, {0.006, 0.012}, "thickness of the phone, along z"},
      {"case_mass", member<&R::case_mass>, "kg", {0, 100}, {0, 0.1}, "mass of the case, a box just larger than the phone"},
      {"attachment_offset", member<&R::attachment_offset>, "m", {0, 2}, {0, 0.1}, "height of the eyebolt above the phone's top edge"},
      {"nuts_per_side", member<&R::nuts_per_side>, "", {0, 200}, {0, 12}, "nuts in each of the stacks above and below the phone"},
      {"nut_mass", member<&R::nut_mass>, "kg", above(0, 10), {0.002, 0.012}, "mass of one nut"},
      {"extra_mass", member<&R::extra_mass>, "kg", {0, 100}, {0, 0.3}, "a point mass at the centre of mass"},

      {"spring_k", member<&R::spring_k>, "N/m", {1e-3, 1e6}, {5, 60}, "spring constant"},
      {"spring_length", member<&R::spring_length>, "m", {1e-3, 100}, {0.05, 0.4}, "free length of the spring"},
      {"spring_mass", member<&R::spring_mass>, "kg", {0, 100}, {0.003, 0.03}, "mass of the spring"},
      {"cord_length", member<&R::cord_length>, "m", {0, 100}, {0, 0.5}, "cord between spring and eyebolt; 0 for none"},

      {"segments", member<&R::segments>, "", {2, 4096}, {4, 40}, "segments of the elastic spring"},
      {"coil_diameter", member<&R::coil_diameter>, "m", {1e-4, 2}, {0.012, 0.04}, "mean diameter of the coil"},
      {"hand", member<&R::hand>, hooke::names::hand, "which way the coil winds"},
      {"material", member<&R::material>, names::material, "what the wire is made of"},
      {"young_modulus", member<&R::young_modulus>, "Pa", {1e6, 2e12}, {1.7e11, 2.2e11}, "Young's modulus, in place of the material's"},
      {"shear_modulus", member<&R::shear_modulus>, "Pa", {1e6, 1e12}, {6.5e10, 8.5e10}, "shear modulus, in place of the material's"},
      {"density", member<&R::density>, "kg/m^3", {100, 3e4}, {7000, 9000}, "density of the wire, in place of the material's"},
      {"initial_tension", member<&R::initial_tension>, "N", {0, 1e4}, {0, 1}, "tension wound into the spring"},
      {"top_twist", member<&R::top_twist>, names::twist, "whether the spring can turn on the hook"},
      {"eye_twist", member<&R::eye_twist>, names::twist, "whether the phone can turn on the spring"},

      {"calibration", member<&R::calibration>, names::calibration, "whether spring_k holds under the reference load or under none"},
      {"reference_load", member<&R::reference_load>, "kg", {0, 100}, {0.1, 0.4}, "load under which spring_k was measured"},
      {"reference_gravity", member<&R::reference_gravity>, "m/s^2", {1e-3, 1e3}, {9.76, 9.84}, "gravity where spring_k was measured"},
      {"wire_diameter", member<&R::wire_diameter>, "m", {1e-5, 0.1}, {6e-4, 1.2e-3}, "with turns, gives the wire and replaces calibration"},
      {"turns", member<&R::turns>, "", {1, 1e4}, {15, 60}, "active turns, with wire_diameter"},

      {"damping", member<&R::damping>, names::damping, "which damping laws act"},
      {"c_radial", member<&R::c_radial>, "kg/s", {0, 1e3}, {0, 0.03}, "linear damping along the spring"},
      {"c_transverse", member<&R::c_transverse>, "kg/s", {0, 1e3}, {0, 0.03}, "linear drag across the spring"},
      {"c_rotation", member<&R::c_rotation>, "N m s", {0, 10}, {0, 2e-4}, "linear drag on the phone's rotation"},
      {"c_twist", member<&R::c_twist>, "N m s", {0, 10}, {0, 1e-5}, "dashpot on the spring's twist, under every law but none"},
      {"d_radial", member<&R::d_radial>, "kg/m", {0, 1e3}, {0, 0.05}, "quadratic damping along the spring"},
      {"d_transverse", member<&R::d_transverse>, "kg/m", {0, 1e3}, {0, 0.05}, "quadratic drag across the spring"},
      {"d_rotation", member<&R::d_rotation>, "N m s^2", {0, 10}, {0, 2e-5}, "quadratic drag on the phone's rotation"},

      {"sensor_x", member<&R::sensor_x>, "m", {-2, 2}, {-0.035, 0.035}, "the sensor, from the centre of mass along phone x"},
      {"sensor_y", member<&R::sensor_y>, "m", {-2, 2}, {-0.075, 0.075}, "the same along phone y"},
      {"sensor_z", member<&R::sensor_z>, "m", {-2, 2}, {-0.004, 0.004}, "the same along phone z"},
      {"mount_x", member<&R::mount_x>, "rad", {-7, 7}, {-0.2, 0.2}, "rotation vector from the phone's axes to the sensor's, along x"},
      {"mount_y", member<&R::mount_y>, "rad", {-7, 7}, {-0.2, 0.2}, "rotation vector from the phone's axes to the sensor's, along y"},
      {"mount_z", member<&R::mount_z>, "rad", {-7, 7}, {-0.2, 0.2}, "rotation vector from the phone's axes to the sensor's, along z"},
      {"bias_x", member<&R::bias_x>, "m/s^2", {-100, 100}, {-0.3, 0.3}, "what the accelerometer adds along its x"},
      {"bias_y", member<&R::bias_y>, "m/s^2", {-100, 100}, {-0.3, 0.3}, "what the accelerometer adds along its y"},
      {"bias_z", member<&R::bias_z>, "m/s^2", {-100, 100}, {-0.3, 0.3}, "what the accelerometer adds along its z"},
      {"gyro_bias_x", member<&R::gyro_bias_x>, "rad/s", {-10, 10}, {-0.03, 0.03}, "what the gyroscope adds about its x"},
      {"gyro_bias_y", member<&R::gyro_bias_y>, "rad/s", {-10, 10}, {-0.03, 0.03}, "what the gyroscope adds about its y"},
      {"gyro_bias_z", member<&R::gyro_bias_z>, "rad/s", {-10, 10}, {-0.03, 0.03}, "what the gyroscope adds about its z"},

      {"drive_amplitude", member<&R::drive_amplitude>, "m", {0, 10}, {0, 0.005}, "the hook moves by amplitude * sin(2 pi frequency t)"},
      {"drive_frequency", member<&R::drive_frequency>, "Hz", {1e-3, 1e4}, {0.5, 4}, "frequency of the hook's motion"},
      {"drive_axis", member<&R::drive_axis>, names::drive_axis, "the direction of the hook's motion"},
  });
}();
// clang-format on
