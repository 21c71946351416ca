#pragma once

/// \file
/// The volume and the inertia of objects and stock.

#include <hooke/geometry/inertia.hpp>
#include <hooke/mobile/design.hpp>

namespace hooke::mobile {
namespace detail {

using namespace hooke::detail;

inline void require_bore(double hole, double diameter) {
  if (hole < diameter) return;
  throw BadInput(
      "hole", text("hole is ", hole, " m, but must be less than the diameter, ", diameter, " m"));
}

inline double section_area(double diameter, double hole) {
  return pi / 4 * (square(diameter) - square(hole));
}

/// The second moment of a round section over its area, m².
inline double section_gyration(double diameter, double hole) {
  return (square(diameter) + square(hole)) / 16;
}

}  // namespace detail

/// \throws BadInput unless the object has the sizes that its shape needs, and no others.
inline void check_sizes(const Object& object) {
  static_cast<void>(validated(object));
  const Shape shape = object.shape;
  const bool square = shape == Shape::plate || shape == Shape::box;
  const std::string_view name = names::shape.at(static_cast<std::size_t>(shape));
  const auto size = [&](std::string_view key, double value, bool needed) {
    if (needed && value < 1e-6)
      throw BadInput(key, detail::text("a ", name, " needs a ", key, " of at least 1e-06 m"));
    if (!needed && value > 0) throw BadInput(key, detail::text("a ", name, " has no ", key));
  };
  size("diameter", object.diameter, !square);
  size("thickness", object.thickness, shape != Shape::sphere && shape != Shape::rod);
  size("width", object.width, square);
  size("length", object.length, square || shape == Shape::rod);
  if (square || shape == Shape::ring) size("hole", object.hole, false);
  if (!square) detail::require_bore(object.hole, object.diameter);
  if (shape == Shape::ring)
    detail::require("thickness", object.thickness, "m", {0, object.diameter / 2});
}

/// \throws BadInput unless the stock's values are in range, and its bore fits inside it.
inline void check_sizes(const Stock& stock) {
  detail::require_bore(validated(stock).hole, stock.diameter);
}

/// The edges of the box around an upright object, m.
inline Vec3<> extent(const Object& o) {
  if (o.shape == Shape::sphere) return {o.diameter, o.diameter, o.diameter};
  if (o.shape == Shape::rod) return {o.diameter, o.diameter, o.length};
  if (o.shape == Shape::disc || o.shape == Shape::ring)
    return {o.diameter, o.thickness, o.diameter};
  return {o.width, o.thickness, o.length};
}

/// Of the air that it displaces, m³.
inline double volume(const Object& o) {
  if (o.shape == Shape::sphere) return pi / 6 * std::pow(o.diameter, 3);
  if (o.shape == Shape::rod) return detail::section_area(o.diameter, o.hole) * o.length;
  if (o.shape == Shape::disc) return detail::section_area(o.diameter, o.hole) * o.thickness;
  if (o.shape == Shape::ring)
    return detail::section_area(o.thickness, 0) * pi * (o.diameter - o.thickness);
  return o.width * o.thickness * o.length;
}

/// Of an upright object, about its centre.
inline MassProperties mass_properties(const Object& o) {
  Vec3<> spread = scaled(extent(o), extent(o)) / 12.0;  // the mean squares of x, y and z
  const double round = detail::section_gyration(o.diameter, o.hole);
  if (o.shape == Shape::sphere) {
    const double each = (std::pow(o.diameter, 5) - std::pow(o.hole, 5)) /
                        (20 * (std::pow(o.diameter, 3) - std::pow(o.hole, 3)));
    spread = {each, each, each};
  } else if (o.shape == Shape::rod) {
    spread.x = spread.y = round;
  } else if (o.shape == Shape::disc) {
    spread.x = spread.z = round;
  } else if (o.shape == Shape::ring) {
    spread.y = square(o.thickness) / 16;
    spread.x = spread.z = square(o.diameter - o.thickness) / 8 + 1.5 * spread.y;
  }
  const Vec3<> s = o.mass * spread;
  return {o.mass, {}, Eigen::Vector3d(s.y + s.z, s.x + s.z, s.x + s.y).asDiagonal()};
}

}  // namespace hooke::mobile
