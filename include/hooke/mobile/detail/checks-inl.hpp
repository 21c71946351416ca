#pragma once

#include <algorithm>
#include <hooke/mobile/checks.hpp>

namespace hooke::mobile {
namespace detail {

struct Interval {
  double low = 0;
  double high = 0;

  /// Between two values, with a margin on each side.
  static Interval between(double a, double b, double margin) {
    return {std::min(a, b) - margin, std::max(a, b) + margin};
  }
  [[nodiscard]] bool overlaps(Interval other) const { return low < other.high && other.low < high; }
};

/// The distances that two level links can span, end to end and turning freely.
inline Interval chained(Interval a, Interval b) {
  return {std::max({0.0, a.low - b.high, b.low - a.high}), a.high + b.high};
}

/// A layer of a part: its heights, and its distances from a vertical axis.
struct Layer {
  Interval height;
  Interval radius;
  bool cord = false;
};

/// The layers of a part, and the least layer that holds them all.
struct SweptSolid {
  std::vector<Layer> layers;
  Layer bounds;

  explicit SweptSolid(std::vector<Layer> all) : layers(std::move(all)), bounds(layers.front()) {
    for (const Layer& layer : layers) {
      bounds.height = {std::min(bounds.height.low, layer.height.low),
                       std::max(bounds.height.high, layer.height.high)};
      bounds.radius = {0, std::max(bounds.radius.high, layer.radius.high)};
    }
  }
};

inline double level_distance(const Vec3<>& a, const Vec3<>& b) {
  return std::hypot(a.x - b.x, a.y - b.y);
}

inline Vec3<> in_world(const PartPlan& part, const Vec3<>& own) {
  return part.origin + rotate(part.attitude, own);
}

/// An arm's rod, about the vertical through `axis`.
inline std::vector<Layer> rod_layers(const Plan& plan, std::size_t i, const Vec3<>& axis) {
  constexpr int per_side = 16;
  const PartPlan& part = plan.parts[i];
  const double radius = std::get<Arm>(plan.design[i].body).stock.diameter / 2;
  std::vector<Layer> layers;
  for (const std::size_t side : {0U, 1U}) {
    for (int k = 0; k < per_side; ++k) {
      const Vec3<> a = in_world(part, part.arm->point(side, k / double{per_side}));
      const Vec3<> b = in_world(part, part.arm->point(side, (k + 1) / double{per_side}));
      layers.push_back(
          {Interval::between(a.z, b.z, radius),
           Interval::between(level_distance(a, axis), level_distance(b, axis), radius)});
    }
  }
  return layers;
}

/// A piece, about its cord. One that is round from the side narrows towards its top and bottom.
inline std::vector<Layer> piece_layers(const Piece& piece, double centre) {
  const Shape shape = piece.object.shape;
  const Vec3<> box = extent(piece.object);
  const double half = (piece.hang == Hang::flat ? box.y : box.z) / 2;
  const bool wheel = piece.hang == Hang::upright && (shape == Shape::disc || shape == Shape::ring);
  if (!wheel && shape != Shape::sphere)
    return {{{centre - half, centre + half}, {0, swept_radius(piece)}}};
  constexpr int count = 32;
  std::vector<Layer> layers;
  for (int k = 0; k < count; ++k) {
    const double from = pi * k / count;
    const double to = pi * (k + 1) / count;
    layers.push_back({{centre - half * cos(from), centre - half * cos(to)},
                      {0, std::hypot(half * std::max(sin(from), sin(to)), wheel ? box.y / 2 : 0)}});
  }
  return layers;
}

/// A part and its cord, about that cord.
inline SweptSolid swept_solid(const Plan& plan, std::size_t i) {
  const PartPlan& part = plan.parts[i];
  const Part& given = plan.design[i];
  const Vec3<> eye = in_world(part, part.eye);
  std::vector<Layer> layers = part.arm ? rod_layers(plan, i, eye)
                                       : piece_layers(std::get<Piece>(given.body), part.origin.z);
  layers.push_back(
      {{part.origin.z, eye.z + given.cord_length}, {0, given.cord.diameter / 2}, true});
  return SweptSolid(std::move(layers));
}

/// Fills in the `cords` and `overlap` of two solids whose axes are `apart`, if they can meet.
/// Without `with_cords`, the second solid's cord does not count.
inline bool can_meet(const SweptSolid& a, const SweptSolid& b, Interval apart, bool with_cords,
                     Collision& found) {
  const auto meet = [&](const Layer& x, const Layer& y) {
    return x.height.overlaps(y.height) && chained(x.radius, apart).overlaps(y.radius);
  };
  if (!meet(a.bounds, b.bounds)) return false;
  bool any = false;
  for (const Layer& x : a.layers) {
    for (const Layer& y : b.layers) {
      if ((y.cord && !with_cords) || !meet(x, y)) continue;
      if (!any || int{x.cord} + int{y.cord} < int{found.cords[0]} + int{found.cords[1]})
        found.cords = {x.cord, y.cord};
      found.overlap = std::max(found.overlap, x.radius.high + y.radius.high);
      any = true;
    }
  }
  return any;
}

/// A part, with the distances of its cord from some cord above.
struct Held {
  std::size_t part;
  Interval offset;
};

/// Looks among what hangs from an arm's two hooks, until the list is full.
inline void find_collisions(const Plan& plan, const std::vector<SweptSolid>& solids,
                            std::size_t arm, const std::array<std::vector<Held>, 2>& held,
                            std::size_t limit, std::vector<Collision>& list) {
  const PartPlan& part = plan.parts[arm];
  const std::array hooks{in_world(part, part.arm->point(0)), in_world(part, part.arm->point(1))};
  for (const std::size_t side : {0U, 1U}) {
    const SweptSolid rod(rod_layers(plan, arm, hooks.at(side)));
    for (const auto& [below, offset] : held.at(side)) {
      Collision found{.parts = {arm, below}, .arm = arm};
      const bool tied_to_rod = plan.parts[below].parent == arm;
      if (list.size() < limit && can_meet(rod, solids[below], offset, !tied_to_rod, found))
        list.push_back({found.parts, found.cords, arm, 0});
    }
  }
  const double span = level_distance(hooks[0], hooks[1]);
  for (const auto& [left, left_offset] : held[0]) {
    const Interval from_right_hook = chained(left_offset, {span, span});
    for (const auto& [right, right_offset] : held[1]) {
      if (list.size() == limit) return;
      Collision found{.parts = {left, right}, .arm = arm};
      if (!can_meet(solids[left], solids[right], chained(from_right_hook, right_offset), true,
                    found))
        continue;
      found.overlap += left_offset.high + right_offset.high - span;
      list.push_back(found);
    }
  }
}

}  // namespace detail

HOOKE_INLINE double swept_radius(const Piece& piece) {
  const Shape shape = piece.object.shape;
  const bool flat = piece.hang == Hang::flat;
  const Vec3<> box = extent(piece.object);
  const bool round = shape == Shape::sphere ||
                     (flat ? shape == Shape::disc || shape == Shape::ring : shape == Shape::rod);
  const double depth = flat ? box.z : box.y;
  return std::hypot(box.x, round ? 0 : depth) / 2;
}

HOOKE_INLINE std::vector<Collision> collisions(const Plan& plan, std::size_t limit) {
  std::vector<detail::SweptSolid> solids;
  solids.reserve(plan.parts.size());
  for (std::size_t i = 0; i < plan.parts.size(); ++i)
    solids.push_back(detail::swept_solid(plan, i));

  std::vector<Collision> list;
  std::vector<std::vector<detail::Held>> below(plan.parts.size());  // each part, and all it holds
  for (auto at = plan.order.rbegin(); at != plan.order.rend() && list.size() < limit; ++at) {
    const PartPlan& part = plan.parts[*at];
    below[*at].push_back({*at, {}});
    if (!part.arm) continue;
    const std::array held{std::move(below[part.arm->children[0]]),
                          std::move(below[part.arm->children[1]])};
    detail::find_collisions(plan, solids, *at, held, limit, list);
    for (const std::size_t side : {0U, 1U}) {
      const double reach = detail::level_distance(detail::in_world(part, part.arm->point(side)),
                                                  detail::in_world(part, part.eye));
      for (const auto& [index, offset] : held.at(side))
        below[*at].push_back({index, detail::chained(offset, {reach, reach})});
    }
  }
  return list;
}

HOOKE_INLINE std::vector<Strength> strength(const Plan& plan, std::span<const double> tensions) {
  if (!tensions.empty() && tensions.size() != plan.parts.size())
    throw BadInput("tensions", "there must be one tension for each part");
  const auto tension = [&](std::size_t i) {
    return tensions.empty() ? plan.parts[i].tension : tensions[i];
  };
  std::vector<Strength> all;
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const CordStock& cord = plan.design[i].cord;
    Strength& part =
        all.emplace_back(Strength{tension(i), cord.strength * cord.knot_efficiency / tension(i)});
    const std::optional<ArmPlan>& arm = plan.parts[i].arm;
    if (!arm) continue;
    double moment = 0;
    for (const std::size_t side : {0U, 1U}) {
      Cantilever beam = arm->sides.at(side);
      beam.tip_load = tension(arm->children.at(side));
      moment = std::max(moment, beam.root_moment());
    }
    const Stock& stock = std::get<Arm>(plan.design[i].body).stock;
    part.stress = moment * stock.young_modulus * stock.diameter / (2 * arm->sides[0].rigidity);
    part.arm_safety = stock.allowed_stress / *part.stress;
  }
  return all;
}

HOOKE_INLINE std::vector<Warning> warnings(const Plan& plan, std::span<const double> tensions) {
  using hooke::detail::text;
  const std::vector<Strength> borne = strength(plan, tensions);
  const std::string_view when = tensions.empty() ? " at rest" : " in this run";
  std::vector<Warning> list;
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const std::string& name = plan.design[i].name;
    if (borne[i].cord_safety < 1) {
      list.push_back({"cord_breaks", text("the cord of ", name, " breaks", when, ": it carries ",
                                          borne[i].tension, " N, and its knot bears ",
                                          borne[i].tension * borne[i].cord_safety, " N")});
    }
    const std::optional<ArmPlan>& arm = plan.parts[i].arm;
    if (!arm) continue;
    if (*borne[i].arm_safety < 1) {
      list.push_back({"arm_breaks", text(name, " is overloaded", when, ": it is bent to ",
                                         *borne[i].stress / 1e6, " MPa, and bears ",
                                         *borne[i].stress * *borne[i].arm_safety / 1e6, " MPa")});
    }
    // At this share, linear theory overstates the droop by 2%.
    const auto droops = [](const Cantilever& side) {
      return side.droop(side.length) > 0.15 * side.length;
    };
    if (std::ranges::any_of(arm->sides, droops)) {
      list.push_back(
          {"droop", text(name,
                         " droops by more than 15% of its overhang, too far for beam theory, "
                         "so its droop and balance are not to be trusted; use stiffer stock")});
    }
    const double length = arm->sides[0].length + arm->sides[1].length;
    if (plan.parts[i].eye.z - (arm->point(0).z + arm->point(1).z) / 2 < 1e-3 * length) {
      list.push_back(
          {"limp",
           text(name,
                " has almost nothing to right it, and may hang at any angle; raise its loop")});
    }
  }
  return list;
}

}  // namespace hooke::mobile
