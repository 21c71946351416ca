#pragma once

#include <hooke/mobile/design.hpp>

namespace hooke::mobile {
namespace detail {

inline void require_bore(double hole, double diameter) {
  if (hole < diameter) return;
  throw BadInput(
      "hole", text("hole is ", hole, " m, but must be less than the diameter, ", diameter, " m"));
}

}  // namespace detail

HOOKE_INLINE void check_sizes(const Object& object) {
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

HOOKE_INLINE void check_sizes(const Stock& stock) {
  detail::require_bore(validated(stock).hole, stock.diameter);
}

HOOKE_INLINE Vec3<> extent(const Object& o) {
  if (o.shape == Shape::sphere) return {o.diameter, o.diameter, o.diameter};
  if (o.shape == Shape::rod) return {o.diameter, o.diameter, o.length};
  if (o.shape == Shape::disc || o.shape == Shape::ring)
    return {o.diameter, o.thickness, o.diameter};
  return {o.width, o.thickness, o.length};
}

HOOKE_INLINE double volume(const Object& o) {
  if (o.shape == Shape::sphere) return pi / 6 * std::pow(o.diameter, 3);
  if (o.shape == Shape::rod) return detail::section_area(o.diameter, o.hole) * o.length;
  if (o.shape == Shape::disc) return detail::section_area(o.diameter, o.hole) * o.thickness;
  if (o.shape == Shape::ring)
    return detail::section_area(o.thickness, 0) * pi * (o.diameter - o.thickness);
  return o.width * o.thickness * o.length;
}

HOOKE_INLINE MassProperties mass_properties(const Object& o) {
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

HOOKE_INLINE Catalogue typical_catalogue() {
  using enum Shape;
  using enum Finish;
  // clang-format off
  return {
      .objects = {
          //                  shape   mass     diameter  hole     thickness width    length
          {"ping_pong_ball", {sphere, 2.7e-3,  40e-3,    39.2e-3, 0,        0,       0,       matte, "#f59a3c"}},
          {"golf_ball",      {sphere, 45.9e-3, 42.7e-3,  0,       0,        0,       0,       gloss, "#f2f2ec"}},
          {"marble",         {sphere, 5.2e-3,  16e-3,    0,       0,        0,       0,       glass, "#3fa7b8"}},
          {"cue_ball",       {sphere, 170e-3,  57.2e-3,  0,       0,        0,       0,       gloss, "#f3ead2"}},
          {"wooden_ball",    {sphere, 20e-3,   40e-3,    0,       0,        0,       0,       matte, "#c8955a"}},
          {"bauble",         {sphere, 11e-3,   60e-3,    59.2e-3, 0,        0,       0,       metal, "#c1272d"}},
          {"penny",          {disc,   2.5e-3,  19.05e-3, 0,       1.52e-3,  0,       0,       metal, "#b87333"}},
          {"cd",             {disc,   15e-3,   120e-3,   15e-3,   1.2e-3,   0,       0,       metal, "#c3ccd8"}},
          {"paper_disc",     {disc,   1.26e-3, 100e-3,   0,       0.2e-3,   0,       0,       matte, "#d8382c"}},
          {"washer",         {disc,   3.6e-3,  20e-3,    10.5e-3, 2e-3,     0,       0,       metal, "#9aa0a6"}},
          {"curtain_ring",   {ring,   7.8e-3,  45e-3,    0,       3e-3,     0,       0,       metal, "#c9a63c"}},
          {"playing_card",   {plate,  1.7e-3,  0,        0,       0.3e-3,   63.5e-3, 88.9e-3, gloss, "#2b4c9b"}},
          {"postcard",       {plate,  4.7e-3,  0,        0,       0.35e-3,  148e-3,  105e-3,  matte, "#f0c93a"}},
          {"cork",           {rod,    3.8e-3,  24e-3,    0,       0,        0,       44e-3,   matte, "#c9a274"}},
          {"pencil",         {rod,    4.5e-3,  7.3e-3,   0,       0,        0,       175e-3,  gloss, "#e8b422"}},
          {"chime",          {rod,    11.5e-3, 10e-3,    8e-3,    0,        0,       150e-3,  metal, "#b9bec4"}},
          {"die",            {box,    4.8e-3,  0,        0,       16e-3,    16e-3,   16e-3,   gloss, "#b5222a"}},
          {"domino",         {box,    13e-3,   0,        0,       7.5e-3,   24e-3,   48e-3,   gloss, "#22252a"}},
      },
      .stocks = {
          //                  diameter hole    density modulus allowed stress
          {"straw",          {6e-3,    5.6e-3, 905,    1.5e9,  15e6,  gloss, "#e0584f"}},  // for drinking
          {"reed",           {6e-3,    4.6e-3, 550,    9e9,    35e6,  matte, "#cdb877"}},
          {"willow",         {5e-3,    0,      420,    7e9,    25e6,  matte, "#8a6a43"}},
          {"bamboo",         {3e-3,    0,      700,    15e9,   60e6,  matte, "#d6bd84"}},  // a skewer
          {"dowel",          {6e-3,    0,      670,    13e9,   45e6,  matte, "#d2ab76"}},  // birch
          {"aluminium_tube", {4e-3,    3.1e-3, 2700,   69e9,   140e6, metal, "#b9bec4"}},
          {"brass",          {2e-3,    0,      8500,   100e9,  200e6, metal, "#c9a63c"}},
          {"steel_wire",     {2e-3,    0,      7850,   200e9,  250e6, metal, "#7d848c"}},  // mild steel
          {"carbon_3mm",     {3e-3,    0,      1550,   135e9,  800e6, gloss, "#26282b"}},  // pultruded
      },
      .cords = {
          //                diameter strength knot  GJ        loss  colour     elongation
          {"floss",        {0.2e-3,  25,      0.6,  8e-9,     1e-3, "#b9c4bd", 0.15}},
          {"thread",       {0.2e-3,  10,      0.6,  2e-8,     1e-3, "#3a3a3a", 0.15}},  // polyester, for sewing
          {"dyneema",      {0.28e-3, 130,     0.5,  3e-8,     1e-3, "#6f8f6a", 0.035}},  // braid
          {"monofilament", {0.3e-3,  50,      0.5,  4e-7,     1e-3, "#a9c3d0", 0.24}},  // nylon
          {"twine",        {1e-3,    70,      0.6,  2e-6,     1e-3, "#b79b6b", 0.08}},  // cotton
          {"brass_wire",   {0.4e-3,  50,      0.35, 9.3e-5,   1e-3, "#c9a63c", 0.004}},
          {"music_wire",   {0.8e-3,  1100,    0.35, 3.208e-3, 1e-3, "#6b7178", 0.0106}},
      },
  };
  // clang-format on
}

}  // namespace hooke::mobile
