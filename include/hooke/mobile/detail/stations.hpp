#pragma once

/// \file
/// Each shape as the air meets it: the points where its drag is sampled, and the air that it
/// carries along. All is in the part's own axes.
///
///     Part     Stations                            Added mass
///     sphere   one                                 half the displaced air
///     disc     16 panels                           (8/3)ρr³ face on, (16/45)ρr⁵ about a diameter
///     plate    16 panels                           Pabst's fit for a rectangle
///     box      three plates through its centre     those plates'
///     rod      6 slices, and a panel for the ends  ρπr² per length across, and a disc's along
///     ring     12 slices                           ρπr² per length of wire, across it
///     arm      6 slices, on the drooped rod        ρπr² per length, across it

#include <hooke/mobile/detail/fluid.hpp>
#include <hooke/mobile/plan.hpp>

namespace hooke::mobile::detail {

/// A short length of a round rod.
struct Slice {
  Vec3<> point;     ///< m
  Vec3<> axis;      ///< Unit, along the rod
  double length;    ///< m
  double diameter;  ///< m
  double run;       ///< m, the length of the whole rod, along which a boundary layer grows
};

/// A patch of a thin sheet, with both its sides.
struct Panel {
  Vec3<> point;    ///< m
  Vec3<> axis;     ///< Unit, normal to the sheet
  double area;     ///< m², of one side
  double run;      ///< m, the root of the whole sheet's area
  double face_on;  ///< kg/s, its share of the sheet's drag in creeping flow
  double edge_on;  ///< kg/s, likewise
};

/// A slice's added mass is left to its user, who knows the centre and axes to take it about.
struct Stations {
  double ball = 0;  ///< m, the diameter of a sphere at the origin
  std::vector<Slice> slices{};
  std::vector<Panel> panels{};
  Vec3<> spin{};           ///< N m s, the viscous torque that the stations miss
  Vec3<> added_mass{};     ///< kg, of all but the slices
  Vec3<> added_inertia{};  ///< kg m², likewise
  double displaced = 0;    ///< kg
};

struct GaussPoint {
  double place;
  double weight;
};

/// Gauss–Legendre rules on [0, 1]. Drag has a kink where the speed passes through zero, so each
/// half of a shape gets a rule to itself.
inline constexpr std::array<GaussPoint, 2> gauss2{
    {{0.21132486540518712, 0.5}, {0.78867513459481288, 0.5}}};
inline constexpr std::array<GaussPoint, 3> gauss3{
    {{0.11270166537925831, 5.0 / 18}, {0.5, 8.0 / 18}, {0.88729833462074169, 5.0 / 18}}};

/// A rectangle about the origin, with edges `a` and `b` along two of the axes. In creeping flow it
/// is the disc of its area, of whose drag edge on it takes the share `exposed`.
inline void add_sheet(Stations& to, const Fluid& air, const Vec3<>& a, const Vec3<>& b,
                      double exposed = 1) {
  const Vec3<> normal = normalised(cross(a, b));
  const double area = norm(a) * norm(b);
  const double diameter = sqrt(4 / pi * area);
  for (const GaussPoint& i : gauss2) {
    for (const GaussPoint& j : gauss2) {
      const double share = i.weight * j.weight / 4;
      for (const auto& [p, q] : {std::pair{0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}}) {
        to.panels.push_back({p * i.place * a + q * j.place * b, normal, share * area, sqrt(area),
                             share * air.disc_face_on(diameter),
                             exposed * share * air.disc_edge_on(diameter)});
      }
    }
  }
  // Pabst's fit. Its spread along an edge goes from a strip's across, 1/32, to that along, 1/12.
  const double diagonal = norm(a + b);
  const double mass =
      air.density * pi / 4 * square(area) / diagonal * (1 - 0.425 * area / square(diagonal));
  to.added_mass += mass * scaled(normal, normal);
  for (const Vec3<>& edge : {a, b}) {
    const Vec3<> lever = cross(edge, normal);
    const double spread = 1.0 / 32 + 5.0 / 96 * square(norm(edge) / (norm(a) + norm(b)));
    to.added_inertia += mass * spread * scaled(lever, lever);
  }
}

/// The unit vector that is `step` of `steps` around the y axis.
inline Vec3<> spoke(int step, int steps) {
  return {cos(2 * pi * step / steps), 0, sin(2 * pi * step / steps)};
}

inline void add_disc(Stations& to, const Fluid& air, double diameter, double hole) {
  constexpr int spokes = 8;
  const double area = section_area(diameter, hole);
  const double face_on = air.disc_face_on(diameter);
  const double edge_on = air.disc_edge_on(diameter);
  for (const GaussPoint& circle : gauss2) {
    const double radius = sqrt(std::lerp(square(hole), square(diameter), circle.place)) / 2;
    const double share = circle.weight / spokes;
    for (int i = 0; i < spokes; ++i) {
      to.panels.push_back({radius * spoke(i, spokes), Vec3<>{0, 1, 0}, share * area, sqrt(area),
                           share * face_on, share * edge_on});
    }
  }
  // Creeping flow loads the rim most, so evenly loaded panels miss part of its torque.
  const double spread = section_gyration(diameter, hole);
  const double tumble = air.disc_spin(diameter) - face_on * spread;
  to.spin = {tumble, air.disc_spin(diameter) - 2 * edge_on * spread, tumble};

  // (8/3) ρ r³ and (16/45) ρ r⁵. The factors in h join the limits of a pinhole and a narrow hoop.
  const double h = hole / diameter;
  const double mass = air.density * std::pow(diameter, 3) / 3 * square(1 - h) * (1 + 0.8 * h);
  const double inertia = mass * square(diameter) / 30 * (1 + 1.2 * h + 1.55 * h * h);
  to.added_mass = {0, mass, 0};
  to.added_inertia = {inertia, 0, inertia};
}

inline void add_ring(Stations& to, const Fluid& air, double diameter, double wire) {
  constexpr int spokes = 12;
  const double radius = (diameter - wire) / 2;
  const double length = 2 * pi * radius;
  for (int i = 0; i < spokes; ++i) {
    const Vec3<> out = spoke(i, spokes);
    to.slices.push_back({radius * out, {-out.z, 0, out.x}, length / spokes, wire, length});
  }
  const double tumble = air.cylinder_spin(wire) * length / 2;
  to.spin = {tumble, 0, tumble};
}

/// Its two ends together are one disc.
inline void add_rod(Stations& to, const Fluid& air, double diameter, double hole, double length) {
  const Vec3<> axis{0, 0, 1};
  for (const double half : {-length / 2, length / 2}) {
    for (const auto& [place, weight] : gauss3)
      to.slices.push_back({place * half * axis, axis, weight * length / 2, diameter, length});
  }
  const double end = section_area(diameter, hole);
  to.panels.push_back(
      {{}, axis, end, sqrt(end), air.disc_face_on(diameter), air.disc_edge_on(diameter)});
  to.spin.z = air.cylinder_spin(diameter) * length;
  to.added_mass.z = air.density * std::pow(diameter, 3) / 3 * square(1 - hole / diameter);
}

/// Each pair of faces is a sheet. Sharing the edge-on drag by area gives both a cube's and a thin
/// plate's drag in creeping flow.
inline void add_box(Stations& to, const Fluid& air, const Vec3<>& size) {
  const Vec3<> x{size.x, 0, 0};
  const Vec3<> y{0, size.y, 0};
  const Vec3<> z{0, 0, size.z};
  const double all = size.x * size.y + size.y * size.z + size.z * size.x;
  for (const auto& [a, b] : {std::pair{x, y}, {y, z}, {z, x}})
    add_sheet(to, air, a, b, norm(a) * norm(b) / all);
}

inline Stations stations_of(const Object& o, const Fluid& air) {
  Stations all{.displaced = air.density * volume(o)};
  switch (o.shape) {
    case Shape::sphere:
      all.ball = o.diameter;
      all.spin = air.sphere_spin(o.diameter) * Vec3<>{1, 1, 1};
      all.added_mass = all.displaced / 2 * Vec3<>{1, 1, 1};
      break;
    case Shape::disc:
      add_disc(all, air, o.diameter, o.hole);
      break;
    case Shape::ring:
      add_ring(all, air, o.diameter, o.thickness);
      break;
    case Shape::plate:
      add_sheet(all, air, {o.width, 0, 0}, {0, 0, o.length});
      break;
    case Shape::rod:
      add_rod(all, air, o.diameter, o.hole, o.length);
      break;
    case Shape::box:
      add_box(all, air, extent(o));
      break;
  }
  return all;
}

/// The slices lie on the drooped rod.
inline Stations stations_of(const Arm& arm, const ArmPlan& plan, const Fluid& air) {
  const Stock& stock = arm.stock;
  Stations all{.spin = {air.cylinder_spin(stock.diameter) * arm.length, 0, 0},
               .displaced = air.density * section_area(stock.diameter, stock.hole) * arm.length};
  for (const std::size_t side : {0U, 1U}) {
    const Cantilever& beam = plan.sides.at(side);
    for (const auto& [place, weight] : gauss3) {
      const Vec3<> outward{side == 0 ? -1.0 : 1.0, 0, -beam.slope(place * beam.length)};
      all.slices.push_back({plan.point(side, place), normalised(outward), weight * beam.length,
                            stock.diameter, arm.length});
    }
  }
  return all;
}

/// There are none in a vacuum.
inline Stations stations_of(const Plan& plan, std::size_t part) {
  if (plan.room.air == Air::vacuum) return {};
  const Fluid air{plan.room.air_density, plan.room.viscosity};
  const auto& body = plan.design.at(part).body;
  if (const Arm* arm = std::get_if<Arm>(&body))
    return stations_of(*arm, *plan.parts[part].arm, air);
  return stations_of(std::get<Piece>(body).object, air);
}

}  // namespace hooke::mobile::detail
