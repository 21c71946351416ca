#pragma once

/// \file
/// The statics of a mobile: where each loop goes, how each arm droops and tilts, and what it bears.
///
/// An arm with an imbalance ΔM rests at atan(ΔM/(W r)). W is all that hangs from its loop, and r is
/// the loop's height above the points where that weight acts: the rise, plus the weighted droop.

#include <hooke/elements/beam.hpp>
#include <hooke/geometry/quaternion.hpp>
#include <hooke/mobile/air.hpp>
#include <hooke/mobile/detail/tree.hpp>
#include <hooke/mobile/shapes.hpp>

namespace hooke::mobile {

/// An arm has its own axes: the origin is on the rod's axis under the loop, x points to the right
/// hook, and z to the loop.
struct ArmPlan {
  double loop = 0;                    ///< m, from the left end
  double imbalance = 0;               ///< N m, by which the right side outweighs the left
  double rest_angle = 0;              ///< rad, with the right side down
  std::array<Cantilever, 2> sides{};  ///< Left and right, each from the loop to its hook
  std::array<std::size_t, 2> children{};
  double righting = 0;  ///< N m, W r: the moment that turns it back, over the sine of its tilt

  /// The point of the drooped rod that is a share of the way along a side; m, arm axes.
  [[nodiscard]] Vec3<> point(std::size_t side, double share = 1) const {
    const double x = share * sides.at(side).length;
    return {side == 0 ? -x : x, 0, -sides.at(side).droop(x)};
  }
};

/// A part at rest. The ceiling's hook is the origin of the world, and +Z is up.
struct PartPlan {
  std::optional<std::size_t> parent{};  ///< Empty for the top
  std::size_t side = 0;                 ///< 0 on the parent's left hook, 1 on its right
  double mass = 0;                      ///< kg, its own
  double weight = 0;                    ///< N, its own, less buoyancy
  double tension = 0;                   ///< N, in its cord
  Vec3<> eye{};       ///< m, own axes: where its cord is tied. A piece's origin is its centre.
  Vec3<> origin{};    ///< m, in the world
  Quat<> attitude{};  ///< From its own axes to the world's
  std::optional<ArmPlan> arm{};
};

/// A design, worked out.
struct Plan {
  Design design;
  Room room;
  std::vector<PartPlan> parts;     ///< In the design's order
  std::vector<std::size_t> order;  ///< From the top, each part before those below it
};

namespace detail {

/// Gives the piece the mass of its density, if it has one.
inline void plan_piece(Piece& piece, const Room& room, PartPlan& part) {
  if (Object& object = piece.object; validated(piece).density) {
    object.mass = 1;  // so that a fault in a size is named before the mass that it would give
    check_sizes(object);
    const double cavity = object.shape == Shape::sphere ? pi / 6 * std::pow(object.hole, 3) : 0;
    object.mass = *piece.density * (volume(object) - cavity);
  }
  check_sizes(piece.object);
  const double afloat = room.density() * volume(piece.object);
  if (piece.object.mass <= afloat) {
    throw BadInput("mass", text("mass is ", piece.object.mass, " kg, but must be above the ",
                                afloat, " kg of air that it displaces, or it floats"));
  }
  part.mass = piece.object.mass;
  part.tension = part.weight = (part.mass - afloat) * room.gravity;
  const Vec3<> half = extent(piece.object) / 2.0;
  part.eye = piece.hang == Hang::flat ? Vec3<>{0, half.y + piece.rise, 0}
                                      : Vec3<>{0, 0, half.z + piece.rise};
}

/// `loads` hang on the left and right hooks.
inline void plan_arm(const Arm& arm, const Room& room, const std::array<double, 2>& loads,
                     PartPlan& part) {
  const Stock stock = validated(arm).stock;
  check_sizes(stock);
  if (arm.loop && arm.imbalance)
    throw BadInput("loop", "loop and imbalance contradict each other: give only one");
  const double area = section_area(stock.diameter, stock.hole);
  const double line_load = (stock.density - room.density()) * area * room.gravity;
  const double rigidity = stock.young_modulus * area * section_gyration(stock.diameter, stock.hole);
  part.mass = stock.density * area * arm.length;
  part.weight = line_load * arm.length;
  part.tension = part.weight + loads[0] + loads[1];
  part.eye = {0, 0, arm.rise};

  const double balanced = arm.length * (loads[1] + part.weight / 2) / part.tension;
  require("loop", arm.loop.value_or(0), "m", {0, arm.length});
  require("imbalance", arm.imbalance.value_or(0), "N m",
          {(balanced - arm.length) * part.tension, balanced * part.tension});
  ArmPlan& plan = part.arm.emplace();
  plan.loop = arm.loop.value_or(balanced - arm.imbalance.value_or(0) / part.tension);
  plan.imbalance = arm.imbalance.value_or((balanced - plan.loop) * part.tension);
  plan.sides = {Cantilever{plan.loop, rigidity, loads[0], line_load},
                Cantilever{arm.length - plan.loop, rigidity, loads[1], line_load}};
  plan.righting = part.tension * arm.rise;
  for (const Cantilever& side : plan.sides)
    plan.righting +=
        side.tip_load * side.droop(side.length) + line_load * side.length * side.mean_droop();
  plan.rest_angle = atan2(plan.imbalance, plan.righting);
}

/// Hangs each part straight down from its hook: at its rest angle, or with every arm level.
inline void hang(const Plan& plan, bool level, std::vector<PartPlan>& parts) {
  std::vector<double> headings(parts.size());
  for (const std::size_t i : plan.order) {
    PartPlan& part = parts[i];
    Vec3<> hook;
    if (part.parent) {
      const PartPlan& above = parts[*part.parent];
      hook = above.origin + rotate(above.attitude, above.arm->point(part.side));
    }
    headings[i] = (part.parent ? headings[*part.parent] : 0) + plan.design[i].turn;
    const Piece* piece = std::get_if<Piece>(&plan.design[i].body);
    const Vec3<> lean{piece != nullptr && piece->hang == Hang::flat ? pi / 2 : 0,
                      part.arm && !level ? part.arm->rest_angle : 0, 0};
    part.attitude = rotation<double>({0, 0, headings[i]}) * rotation(lean);
    part.origin = hook - Vec3<>{0, 0, plan.design[i].cord_length} - rotate(part.attitude, part.eye);
  }
}

}  // namespace detail

/// rad, by which the arm at this place in the design tilts, at worst, when its loop is fixed
/// `error` (m) from where it belongs.
inline double tilt_from_error(const Plan& plan, std::size_t arm, double error) {
  const PartPlan& part = plan.parts.at(arm);
  if (!part.arm) throw BadInput("arm", plan.design[arm].name + " is a piece, and has no loop");
  const double imbalance = abs(part.arm->imbalance);
  return atan2(imbalance, part.arm->righting) -
         atan2(imbalance - part.tension * abs(error), part.arm->righting);
}

/// Balances each arm for the room's gravity and buoyancy. \throws BadInput, mostly as BadPart
inline Plan plan_of(Design design, const Room& room = {}) {
  const detail::Tree tree = detail::tree_of(design);
  Plan plan{std::move(design), validated(room), std::vector<PartPlan>(tree.order.size()),
            tree.order};
  for (auto at = tree.order.rbegin(); at != tree.order.rend(); ++at) {
    Part& given = plan.design[*at];
    const auto& [parent, side, children] = tree.branches[*at];
    PartPlan& part = plan.parts[*at] = {parent, side};
    try {
      static_cast<void>(validated(validated(given).cord));
      if (const Arm* arm = std::get_if<Arm>(&given.body)) {
        detail::plan_arm(*arm, room,
                         {plan.parts[children[0]].tension, plan.parts[children[1]].tension}, part);
        part.arm->children = children;
      } else {
        detail::plan_piece(std::get<Piece>(given.body), room, part);
      }
    } catch (const BadInput& error) {
      throw BadPart(*at, error.key(), given.name + ": " + error.what());
    }
  }
  detail::hang(plan, false, plan.parts);
  return plan;
}

}  // namespace hooke::mobile
