#pragma once

/// \file
/// The room around a mobile.

#include <hooke/core/parameter.hpp>
#include <hooke/geometry/vec3.hpp>

namespace hooke::mobile {

/// A vacuum has no drag, buoyancy or added mass, and turns the cords' torsion dampers off too.
enum class Air : unsigned char { vacuum, still, room };

/// The air and the gravity in which a mobile hangs.
struct Room {
  Air air = Air::room;
  int seed = 1;
  double draught = 0.1;         ///< m/s, along +X
  double intensity = 0.3;       ///< The gusts' RMS in each direction, over the draught
  double eddy_size = 0.5;       ///< m, the integral length
  double air_density = 1.204;   ///< kg/m³
  double viscosity = 1.825e-5;  ///< Pa s
  double gravity = 9.80665;     ///< m/s²

  /// Of the air that there is, kg/m³.
  [[nodiscard]] double density() const { return air == Air::vacuum ? 0 : air_density; }
};

namespace names {
inline constexpr std::array<std::string_view, 3> air{"vacuum", "still", "room"};
}

}  // namespace hooke::mobile

// clang-format off
template <>
inline constexpr auto hooke::parameters<hooke::mobile::Room> = [] {
  using R = hooke::mobile::Room;
  using hooke::member;
  return std::to_array<hooke::Parameter<R>>({
      {"air", member<&R::air>, hooke::mobile::names::air, "none, still, or with a gusty draught"},
      {"seed", member<&R::seed>, "", {0, 2147483647}, {1, 100}, "which gusts"},
      {"draught", member<&R::draught>, "m/s", {0, 30}, {0, 0.5}, "mean speed of room air, along +X"},
      {"intensity", member<&R::intensity>, "", {0, 3}, {0, 0.6}, "RMS of the gusts in each direction, over the draught"},
      {"eddy_size", member<&R::eddy_size>, "m", {0.01, 1e3}, {0.1, 2}, "integral length of the gusts"},
      {"air_density", member<&R::air_density>, "kg/m^3", {1e-3, 9}, {0.9, 1.3}, "density of the air"},
      {"viscosity", member<&R::viscosity>, "Pa s", {1e-7, 1e-2}, {1.7e-5, 1.9e-5}, "dynamic viscosity of the air"},
      {"gravity", member<&R::gravity>, "m/s^2", {1e-3, 1e3}, {1.6, 25}, "acceleration of gravity"},
  });
}();
// clang-format on
