#pragma once

/// \file
/// A coil's wire, cut into equal arcs: the constants of a `Wire`.
///
/// A node has the true mass, centre and inertia of the half arcs beside it. Each end of the wire is
/// fixed to a rigid seat, whose origin is on the axis. A clamped seat is a part of its holder. Any
/// other is a node, which a stiff joint ties to the holder. That joint is one more `WireArc`, with
/// no stiffness in the ways that are free.

#include <hooke/coil/detail/wire_path.hpp>
#include <hooke/coil/detail/wire_stress.hpp>
#include <hooke/coil/shaped_spring.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <hooke/solve/detail/band_cholesky.hpp>

namespace hooke::detail {

/// How many arcs give the lowest `modes` to 0.5%. `strain` is the coil's change of length over the
/// length of its wire. With a arcs a turn, the modes err by up to (80 strain + c w²)/a² percent,
/// where w is the modes over the turns. As measured, c is from 2.5 for waves longer than a turn to
/// 9 for short ones. A whole a sets each node over one in the turn before.
inline double arcs_for(double turns, double strain, int modes) {
  const double waves = modes / turns;
  const double error = 80 * strain + std::clamp(1.2 * waves, 2.5, 9.0) * square(waves);
  const double a_turn = std::max(turns < 12 ? 4.0 : 3.0, std::ceil(sqrt(error / 0.4)));
  return std::ceil(a_turn * turns * (1 - 1e-12));
}

/// An arc or a joint, and the node after it.
template <class T>
struct WireLink {
  WireArc<T> arc;
  PrincipalBody<T> body;
  Quat<T> to_principal;  ///< The node's attitude times this is that of its principal axes.
  Vec3<T> centre;        ///< Of mass, from the node's point on the axis
  Vec3<T> mobility;      ///< The inverses of its moments, or 0 if the wire does not move it
  T inverse_mass, mass;  ///< Likewise
  T is_last;             ///< 1 if the node is the second holder
};

/// A `TurnPair` between two nodes. The first and the last turn have the seat as their neighbour.
struct WireContact {
  TurnPair<> pair{};
  int a = 0, b = 0;
  Index at_a = 0, at_b = 0;  ///< Where their numbers begin in a state, if they move
  int seat = 0;              ///< 1 if a is a seat, −1 if b is one
  double reach = 0;  ///< m. Nodes that are farther apart, or from the seat's plane, do not touch.
  double solid = 0;  ///< m, the distance at which the wires meet
  double span = 1;   ///< The turns between the two
  double inverse_mass = 0;  ///< 1/kg, of the more mobile place
  double inverse_moment = 0;
};

struct WireCut {
  int arcs = 0;
  int stride = 1;      ///< Arcs a turn, to the nearest
  int first_seat = 0;  ///< Its node: 1 if it has a joint
  double wire_diameter = 0;
  double free_length = 0;
  std::vector<WireLink<double>> links;
  std::vector<WireContact> contacts;
  std::vector<WireStation<StationLanes>> stations;  ///< Of each arc

  /// The mass that the holder of an end carries, in the axes of the seat. A seat with a joint
  /// shares its half arc with the holder, as if the centre of that were on the axis.
  HOOKE_COLD static MassProperties held_share(const WirePath& path, int arcs, bool first,
                                              bool jointed) {
    const double half = path.turns() / (2 * arcs);
    MassProperties share =
        first ? path.mass(0, half) : path.mass(path.turns() - half, path.turns());
    if (!first) share.centre.z -= path.at(path.turns()).position.z;
    return jointed ? scaled_by({share.mass, {}, share.inertia_about({})}, 0.5, 0.5) : share;
  }

  /// An end may be `jointed` though it is clamped, once it has been let go. \throws BadInput
  HOOKE_COLD WireCut(const CoilShape& shape, const SpringOptions& options, const Clash& clash,
                     std::array<bool, 2> jointed)
      : arcs(options.segments),
        stride(std::min(static_cast<int>(std::lround(arcs / shape.turns())), arcs - 1)),
        first_seat(jointed[0] ? 1 : 0),
        wire_diameter(shape.coil().wire_diameter),
        free_length(shape.coil().free_length),
        links(static_cast<std::size_t>(arcs + first_seat + (jointed[1] ? 1 : 0))) {
    const WirePath path(shape);
    const double step = shape.turns() / arcs;
    std::vector<Vec3<>> origins(static_cast<std::size_t>(arcs) + 1);
    for (int i = 0; i <= arcs; ++i) {
      const bool is_seat = i == 0 || i == arcs;
      Vec3<>& origin = origins[static_cast<std::size_t>(i)];
      const Vec3<> on_axis{0, 0, path.at(i * step).position.z};
      origin = on_axis;
      if (!is_seat) {
        const MassProperties mass = path.mass((i - 0.5) * step, (i + 0.5) * step);
        origin = mass.centre;
        set_node(link_before(i), mass, origin - on_axis);
      } else if (jointed[i == 0 ? 0 : 1]) {
        const End end = i == 0 ? options.top : options.bottom;
        const MassProperties half = held_share(path, arcs, i == 0, true);
        set_node(link_before(i), scaled_by(half, 1, end == End::clamped ? 1 : 2), {});
        (i == 0 ? links.front() : links.back()).arc = joint(shape.coil(), end);
      }
      if (i > 0) add_arc(path, i, origins[static_cast<std::size_t>(i - 1)], origin);
    }
    links.back().body = {1, {1, 1, 1}};
    links.back().is_last = 1;
    for (int i = 1 - stride; i < arcs; ++i)
      add_contact(shape, path, std::max(i, 0), std::min(i + stride, arcs), origins, options, clash);
  }

 private:
  static MassProperties scaled_by(MassProperties body, double mass, double inertia) {
    body.mass *= mass;
    for (Index k = 0; k < 9; ++k) body.inertia.data()[k] *= inertia;
    return body;
  }

  static Vec3<> binormal_at(const WirePath::Place& place) {
    const Vec3<> t = normalised(place.slope);
    return normalised(t.z * t - Vec3<>{0, 0, 1});
  }

  /// The link that ends at a node, as counted from the first seat.
  WireLink<double>& link_before(int node) {
    return links[static_cast<std::size_t>(node + first_seat - 1)];
  }

  HOOKE_COLD static void set_node(WireLink<double>& link, const MassProperties& mass,
                                  const Vec3<>& centre) {
    const auto [moments, turn] = PrincipalAxes(mass.inertia);
    link.body = {mass.mass, moments};
    link.to_principal = turn;
    link.centre = centre;
    link.mobility = {1 / moments.x, 1 / moments.y, 1 / moments.z};
    link.mass = mass.mass;
    link.inverse_mass = 1 / mass.mass;
  }

  /// About as stiff as the step allows. Its give falls as the square of the arcs, as their own
  /// error does, and is under 0.05% of the coil's with 4 arcs a turn.
  [[nodiscard]] HOOKE_COLD WireArc<> joint(const Coil& coil, End end) const {
    const double k = 25.0 * std::max(stride, 4) * std::max(arcs, 20) *
                     LoveHelix<>(coil).free_stiffness(coil.free_length);
    const double twist = end == End::swivel ? 0 : k * square(coil.coil_diameter / 2);
    const double bend = end == End::clamped ? twist / 16 : 0;
    WireArc<> tie{};
    tie.stiffness.upper_left = {{k, 0, 0}, {0, k, 0}, {0, 0, k}};
    tie.stiffness.lower_right = {{bend, 0, 0}, {0, bend, 0}, {0, 0, twist}};
    return tie;
  }

  HOOKE_COLD void add_arc(const WirePath& path, int i, const Vec3<>& a, const Vec3<>& b) {
    const double from = path.turns() * (i - 1) / arcs;
    const double to = path.turns() * i / arcs;
    const Vec3<> centroid = path.mass(from, to).centre;
    const auto factors = BandCholesky::of(path.flexibility(from, to, centroid));
    if (!factors)
      throw BadInput("wire_diameter", "the wire is too slender to be cut into arcs; average it");
    const BandMatrix lopsided = path.flexibility(from, to, centroid, true);
    std::array<Six<double>, 6> k, g;  // Their columns
    for (std::size_t column = 0; column < 6; ++column) {
      Vector<double> unit = Vector<double>::Zero(6);
      unit[static_cast<Index>(column)] = 1;
      const Vector<double> load = factors->solve(unit);
      const Vector<double> moment = lopsided * load;
      k[column] = {View<Vec3>{0}(load), View<Vec3>{3}(load)};
      g[column] = {View<Vec3>{0}(moment), View<Vec3>{3}(moment)};
    }
    const auto of_columns = [](const std::array<Six<double>, 6>& c) {
      return Blocks<double>{{c[0].force, c[1].force, c[2].force},
                            {c[0].torque, c[1].torque, c[2].torque},
                            {c[3].force, c[4].force, c[5].force},
                            {c[3].torque, c[4].torque, c[5].torque}}
          .transposed();
    };
    const Vec3<> tension{0, 0, -path.coil().initial_tension};
    link_before(i).arc = {centroid - a,
                          centroid - b,
                          of_columns(k),
                          of_columns(g),
                          {tension, cross(tension, centroid)}};
    std::array<WireStation<double>, stations_an_arc> places{};
    std::array<const WireStation<double>*, StationLanes::width> lanes{};
    lanes.fill(&places.back());
    for (std::size_t j = 0; j < stations_an_arc; ++j) {
      // Just inside the arc, since the profile may jump at its end.
      const double share =
          std::clamp(static_cast<double>(j) / (stations_an_arc - 1.0), 1e-9, 1 - 1e-9);
      const WirePath::Place place = path.at(from + share * (to - from));
      const double c = 2 * std::hypot(place.position.x, place.position.y) / wire_diameter;
      places[j] = {centroid - place.position, normalised(place.slope), binormal_at(place),
                   (4 * c - 1) / (4 * c - 4), curved_bar_factor(c)};
      lanes[j] = &places[j];
    }
    stations.push_back(gather<StationLanes>(std::span<const WireStation<double>* const>(lanes)));
  }

  /// Every arc lies between the nodes of `stride` pairs, which share the coil's dashpots and its
  /// initial tension.
  HOOKE_COLD void add_contact(const CoilShape& shape, const WirePath& path, int a, int b,
                              const std::vector<Vec3<>>& origins, const SpringOptions& options,
                              const Clash& clash) {
    const double step = shape.turns() / arcs;
    WireContact c{.a = a + first_seat, .b = b + first_seat};
    if (a == 0 || b == arcs) {
      c.seat = a == 0 ? 1 : -1;
      c.span = (b - a) * step;
    }
    const double middle = (a + b) * step / 2;
    const CoilPiece piece = shape.piece(middle - c.span / 2, middle + c.span / 2);
    WirePath::Place first = path.at(middle - c.span / 2);
    WirePath::Place second = path.at(middle + c.span / 2);
    if (c.seat != 0) {
      // The seat is a closed turn, and the wire meets it straight along the axis.
      WirePath::Place& seat = a == 0 ? first : second;
      const Vec3<>& wire = (a == 0 ? second : first).position;
      seat = {{wire.x, wire.y, seat.position.z}, {1, 0, 0}};
    }
    const Vec3<> line = second.position - first.position;
    const Vec3<>& from = origins[static_cast<std::size_t>(a)];
    const Vec3<>& to = origins[static_cast<std::size_t>(b)];
    TurnPair<>& pair = c.pair = {first.position - from, second.position - to,
                                 binormal_at(first) / 2, binormal_at(second) / 2};
    const Vec3<> normal = pair.normal_a + pair.normal_b;
    const double wound = dot(line, normal);
    const double beside = square(wire_diameter) - square(line.x) - square(line.y);
    c.solid = std::min(wound, c.seat != 0 ? piece.solid_length : sqrt(positive_part(beside)));
    // A seat bears a turn that is wound closed. Under an open one, it rises from nothing.
    c.solid -= std::min(wound - c.solid, positive_part(1 - c.span) * c.solid);
    pair.stiffness = contact_stiffness(piece, piece.coil.turns / shape.turns(), options, clash) *
                     piece.coil.turns / stride;
    const double tension = clash.holds_tension ? shape.coil().initial_tension / stride : 0;
    pair.touching = tension > 0 && pair.stiffness > 0
                        ? wound + std::min(tension / pair.stiffness, wire_diameter)
                        : c.solid;
    pair.clash_damping =
        2 * clash.damping_ratio * sqrt(pair.stiffness * piece.mass / c.span * step);
    const double share = shape.turns() / ((b - a) * step * stride * square(normal.z));
    pair.damping = share * options.axial_damping.linear;
    pair.twist_damping = share * options.twist_damping;
    // Turns may slide across each other by more than a wire, and still touch.
    const Vec3<> offset = to - from - wound * normal;
    c.reach = c.seat != 0 ? pair.touching + c.span * wire_diameter / 2 + abs(to.z - from.z - line.z)
                          : std::hypot(pair.touching + wire_diameter / 2 + abs(offset.z),
                                       std::hypot(offset.x, offset.y) + 1.3 * wire_diameter);
    if (pair.stiffness == 0) c.reach = c.seat != 0 ? -HUGE_VAL : 0;
    for (const auto& [node, arm] : {std::pair(a, pair.arm_a), {b, pair.arm_b}}) {
      if (node + first_seat == 0) continue;
      const WireLink<double>& link = link_before(node);
      const auto yield = [&](const Vec3<>& torque) {
        const Vec3<> own = rotate(conjugate(link.to_principal), torque);
        return dot(own, scaled(link.mobility, own));
      };
      c.inverse_mass = std::max(c.inverse_mass, link.inverse_mass + yield(cross(arm, normal)));
      c.inverse_moment = std::max(c.inverse_moment, yield(normal));
    }
    contacts.push_back(c);
  }
};

}  // namespace hooke::detail
