#pragma once

/// \file
/// A mobile as its builder describes it: what it is made of, what hangs from what, and its room.

#include <hooke/core/parameter.hpp>
#include <hooke/geometry/inertia.hpp>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace hooke::mobile {

/// Each shape reads only its own sizes. Upright, its width is along x, its thickness along y and
/// its length along z.
enum class Shape : unsigned char {
  sphere,  ///< `diameter`; `hole` is that of a sealed cavity
  disc,    ///< `diameter`, `thickness`; `hole` is a bore. Upright, it stands on edge.
  ring,    ///< A hoop of round wire: the outer `diameter`, and the wire's `thickness`
  plate,   ///< `width`, `length`, `thickness`
  rod,     ///< `diameter`, `length`; `hole` is a bore
  box,     ///< `width`, `length`, `thickness`; unlike a plate's, all six faces feel the air
};

/// How a surface is drawn.
enum class Finish : unsigned char { matte, gloss, metal, glass };

/// A found object, of uniform density.
struct Object {
  Shape shape = Shape::sphere;
  double mass = 0;       ///< kg
  double diameter = 0;   ///< m
  double hole = 0;       ///< m
  double thickness = 0;  ///< m
  double width = 0;      ///< m
  double length = 0;     ///< m
  Finish finish = Finish::matte;
  std::string colour = "#8c8c8c";  ///< `#rrggbb`
};

/// What an arm is cut from: a round rod or tube.
struct Stock {
  double diameter = 0;        ///< m
  double hole = 0;            ///< m, the bore of a tube
  double density = 0;         ///< kg/m³
  double young_modulus = 0;   ///< Pa
  double allowed_stress = 0;  ///< Pa, in bending
  Finish finish = Finish::matte;
  std::string colour = "#404040";  ///< `#rrggbb`
};

/// What a cord is cut from. It has no mass, and its stretch counts only in a snap.
struct CordStock {
  double diameter = 0;             ///< m, for drawings
  double strength = 0;             ///< N, without a knot
  double knot_efficiency = 0.5;    ///< The share of that which a knot keeps
  double torsional_rigidity = 0;   ///< GJ, N m²
  double loss_time = 1e-3;         ///< s, the torsion damper over the torsional stiffness
  std::string colour = "#808080";  ///< `#rrggbb`
  double elongation = 0.02;  ///< Its elastic stretch under `strength`, as a share of its length
};

/// Which way up a piece hangs.
enum class Hang : unsigned char { upright, flat };

/// An object that hangs from the middle of its top.
struct Piece {
  Object object{};
  Hang hang = Hang::upright;  ///< Flat, its thickness is vertical.
  double rise = 0;            ///< m, of an eye above its top
  /// kg/m³, of its material. If given, `plan_of` replaces the object's mass with the one it makes.
  std::optional<double> density{};
};

/// A straight rod that hangs from a loop, with a hook at each end.
struct Arm {
  Stock stock{};
  double length = 0;    ///< m
  double rise = 0.004;  ///< m, of the loop above the rod's axis
  /// N m by which the right side outweighs the left; by default, 0. It places the loop.
  std::optional<double> imbalance{};
  std::optional<double> loop{};  ///< m from the left end, in place of an imbalance
  std::string left{};            ///< The name of the part on that hook
  std::string right{};
};

/// An arm or a piece, with the cord from which it hangs.
struct Part {
  std::string name;
  std::variant<Piece, Arm> body{};
  CordStock cord{};
  double cord_length = 0.15;  ///< m
  double turn = 0;            ///< rad about the vertical, from the part above, with no twist
};

/// The parts, in any order. The one that is on no hook hangs from the ceiling.
using Design = std::vector<Part>;

inline constexpr std::size_t max_parts = 10'000;

/// A design is refused because of one of its parts.
class BadPart : public BadInput {
 public:
  BadPart(std::size_t part, std::string_view key, const std::string& message)
      : BadInput(key, message), part_(part) {}

  /// Its place in the design.
  [[nodiscard]] std::size_t part() const { return part_; }

 private:
  std::size_t part_;
};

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

/// Found objects, arm stock and cords, by name. It is a plain value: add to it, or edit it.
struct Catalogue {
  std::map<std::string, Object, std::less<>> objects{};
  std::map<std::string, Stock, std::less<>> stocks{};
  std::map<std::string, CordStock, std::less<>> cords{};
};

/// Everyday articles. The values are typical of each, as handbooks give them, and not measured:
/// weigh your own. Natural stock varies severalfold from piece to piece.
Catalogue typical_catalogue();

/// \throws BadInput unless the object has the sizes that its shape needs, and no others.
void check_sizes(const Object& object);

/// \throws BadInput unless the stock's values are in range, and its bore fits inside it.
void check_sizes(const Stock& stock);

/// The edges of the box around an upright object, m.
Vec3<> extent(const Object& o);

/// Of the air that it displaces, m³.
double volume(const Object& o);

/// Of an upright object, about its centre.
MassProperties mass_properties(const Object& o);

namespace detail {

using namespace hooke::detail;

inline double section_area(double diameter, double hole) {
  return pi / 4 * (square(diameter) - square(hole));
}

/// The second moment of a round section over its area, m².
inline double section_gyration(double diameter, double hole) {
  return (square(diameter) + square(hole)) / 16;
}

}  // namespace detail

namespace names {
inline constexpr std::array<std::string_view, 6> shape{"sphere", "disc", "ring",
                                                       "plate",  "rod",  "box"};
inline constexpr std::array<std::string_view, 4> finish{"matte", "gloss", "metal", "glass"};
inline constexpr std::array<std::string_view, 2> hang{"upright", "flat"};
inline constexpr std::array<std::string_view, 3> air{"vacuum", "still", "room"};
}  // namespace names

}  // namespace hooke::mobile

// clang-format off
namespace hooke {

template <>
inline constexpr auto parameters<mobile::Object> = [] {
  using O = mobile::Object;
  return std::to_array<Parameter<O>>({
      {"shape", member<&O::shape>, mobile::names::shape, "which of the sizes count, and how the air acts"},
      {"mass", member<&O::mass>, "kg", {1e-7, 1e3}, {1e-3, 0.2}, "mass of the object"},
      {"diameter", member<&O::diameter>, "m", {0, 10}, {0.01, 0.15}, "outer diameter of a sphere, disc, ring or rod"},
      {"hole", member<&O::hole>, "m", {0, 10}, {0, 0.1}, "diameter of a sphere's cavity, or the bore of a disc or rod"},
      {"thickness", member<&O::thickness>, "m", {0, 10}, {1e-4, 0.05}, "of a disc, plate or box, or of a ring's wire"},
      {"width", member<&O::width>, "m", {0, 10}, {0.01, 0.2}, "of a plate or box"},
      {"length", member<&O::length>, "m", {0, 10}, {0.01, 0.3}, "of a plate, box or rod"},
      {"finish", member<&O::finish>, mobile::names::finish, "how it is drawn"},
  });
}();

template <>
inline constexpr auto parameters<mobile::Stock> = [] {
  using S = mobile::Stock;
  return std::to_array<Parameter<S>>({
      {"diameter", member<&S::diameter>, "m", {1e-4, 0.5}, {1e-3, 0.01}, "outer diameter"},
      {"hole", member<&S::hole>, "m", {0, 0.5}, {0, 0.008}, "bore of a tube"},
      {"density", member<&S::density>, "kg/m^3", {10, 3e4}, {150, 8500}, "density of the material"},
      {"young_modulus", member<&S::young_modulus>, "Pa", {1e6, 1e16}, {1e9, 2.1e11}, "Young's modulus"},
      {"allowed_stress", member<&S::allowed_stress>, "Pa", {1e4, 1e11}, {1e7, 1e9}, "bending stress that it bears"},
      {"finish", member<&S::finish>, mobile::names::finish, "how it is drawn"},
  });
}();

template <>
inline constexpr auto parameters<mobile::CordStock> = [] {
  using L = mobile::CordStock;
  return std::to_array<Parameter<L>>({
      {"diameter", member<&L::diameter>, "m", {0, 0.1}, {1e-4, 1e-3}, "for drawings"},
      {"strength", member<&L::strength>, "N", {1e-3, 1e7}, {5, 1000}, "breaking load without a knot"},
      {"knot_efficiency", member<&L::knot_efficiency>, "", {0.01, 1}, {0.3, 0.7}, "share of the strength that a knot keeps"},
      {"torsional_rigidity", member<&L::torsional_rigidity>, "N m^2", {0, 100}, {0, 4e-3}, "GJ"},
      {"loss_time", member<&L::loss_time>, "s", {0, 1}, {0, 0.01}, "torsion damper over torsional stiffness"},
      {"elongation", member<&L::elongation>, "", {1e-5, 10}, {0.004, 0.3}, "elastic stretch at the breaking load, as a share of its length"},
  });
}();

template <>
inline constexpr auto parameters<mobile::Piece> = std::to_array<Parameter<mobile::Piece>>({
    {"hang", member<&mobile::Piece::hang>, mobile::names::hang, "flat puts its thickness vertical"},
    {"rise", member<&mobile::Piece::rise>, "m", {0, 1}, {0, 0.02}, "height of an eye above its top"},
    {"density", member<&mobile::Piece::density>, "kg/m^3", {1, 3e4}, {100, 9000}, "of its material, in place of a mass"},
});

template <>
inline constexpr auto parameters<mobile::Arm> = std::to_array<Parameter<mobile::Arm>>({
    {"length", member<&mobile::Arm::length>, "m", {1e-3, 20}, {0.1, 1}, "from hook to hook"},
    {"rise", member<&mobile::Arm::rise>, "m", {0, 1}, {0, 0.02}, "height of the loop above the rod's axis"},
    {"imbalance", member<&mobile::Arm::imbalance>, "N m", {-1e4, 1e4}, {-0.005, 0.005}, "by how much the right side outweighs the left"},
    {"loop", member<&mobile::Arm::loop>, "m", {0, 20}, {0, 1}, "the loop's distance from the left end, in place of an imbalance"},
});

template <>
inline constexpr auto parameters<mobile::Part> = std::to_array<Parameter<mobile::Part>>({
    {"cord_length", member<&mobile::Part::cord_length>, "m", {1e-3, 1e4}, {0.03, 0.5}, "from the hook above to this part's loop"},
    {"turn", member<&mobile::Part::turn>, "rad", {-2 * pi, 2 * pi}, {-pi, pi}, "about the vertical, from the part above"},
});

template <>
inline constexpr auto parameters<mobile::Room> = [] {
  using R = mobile::Room;
  return std::to_array<Parameter<R>>({
      {"air", member<&R::air>, mobile::names::air, "none, still, or with a gusty draught"},
      {"seed", member<&R::seed>, "", {0, 2147483647}, {1, 100}, "which gusts"},
      {"draught", member<&R::draught>, "m/s", {0, 30}, {0, 0.5}, "mean speed of room air, along +X"},
      {"intensity", member<&R::intensity>, "", {0, 3}, {0, 0.6}, "RMS of the gusts in each direction, over the draught"},
      {"eddy_size", member<&R::eddy_size>, "m", {0.01, 1e3}, {0.1, 2}, "integral length of the gusts"},
      {"air_density", member<&R::air_density>, "kg/m^3", {1e-3, 9}, {0.9, 1.3}, "density of the air"},
      {"viscosity", member<&R::viscosity>, "Pa s", {1e-7, 1e-2}, {1.7e-5, 1.9e-5}, "dynamic viscosity of the air"},
      {"gravity", member<&R::gravity>, "m/s^2", {1e-3, 1e3}, {1.6, 25}, "acceleration of gravity"},
  });
}();

}  // namespace hooke
// clang-format on

#ifndef HOOKE_COMPILED
#include <hooke/mobile/detail/design-inl.hpp>
#endif
