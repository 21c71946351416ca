#pragma once

#include <hooke/io/settings.hpp>
#include <hooke/mobile/plan.hpp>

namespace hooke::mobile {
namespace detail {

struct Branch {
  std::optional<std::size_t> parent{};  ///< Empty for the top
  std::size_t side = 0;                 ///< 0 for the parent's left hook, 1 for its right
  std::array<std::size_t, 2> children{};
};

struct Tree {
  std::vector<Branch> branches;    ///< In the design's order
  std::vector<std::size_t> order;  ///< From the top, each part before those below it
};

/// Puts the part that a hook names on that hook.
inline void hook_up(const Design& design, const std::map<std::string_view, std::size_t>& places,
                    std::size_t arm, std::size_t side, std::vector<Branch>& branches) {
  const std::string& name =
      side == 0 ? std::get<Arm>(design[arm].body).left : std::get<Arm>(design[arm].body).right;
  const std::string_view key = side == 0 ? "left" : "right";
  const auto refuse = [&](const auto&... why) {
    return BadPart(arm, key, text("the ", key, " hook of ", design[arm].name, why...));
  };
  if (name.empty()) throw refuse(" is empty; name an arm or a piece to hang there");
  const auto found = places.find(name);
  if (found == places.end()) {
    std::vector<std::string_view> known;
    known.reserve(design.size());
    for (const Part& part : design) known.emplace_back(part.name);
    const std::string_view nearest = nearest_name(name, known);
    throw refuse(" is empty: there is no arm or piece '", name.substr(0, 60), "'",
                 nearest.empty() ? "" : text("; did you mean ", nearest, "?"));
  }
  Branch& child = branches[found->second];
  if (child.parent) {
    throw refuse(" holds ", name, ", which already hangs from ", design[*child.parent].name,
                 "; that makes a loop, and each part must hang from one hook");
  }
  child.parent = arm;
  child.side = side;
  branches[arm].children.at(side) = found->second;
}

/// \throws BadInput if there are no parts, or BadPart unless they make one tree.
inline Tree tree_of(const Design& design) {
  if (design.empty()) throw BadInput("piece", "a mobile needs at least one piece");
  if (design.size() > max_parts) {
    throw BadPart(
        max_parts, "piece",
        text("there are ", design.size(), " pieces and arms, past the limit of ", max_parts));
  }
  std::map<std::string_view, std::size_t> places;
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!places.emplace(design[i].name, i).second)
      throw BadPart(i, "name", text("two parts are named ", design[i].name));
  }
  Tree tree{std::vector<Branch>(design.size()), {}};
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!std::holds_alternative<Arm>(design[i].body)) continue;
    for (const std::size_t side : {0U, 1U}) hook_up(design, places, i, side, tree.branches);
  }

  std::vector<bool> reached(design.size());
  for (std::size_t i = 0; i < design.size(); ++i) {
    if (!tree.branches[i].parent) tree.order.push_back(i);
  }
  const std::size_t tops = tree.order.size();
  for (std::size_t next = 0; next < tree.order.size(); ++next) {
    const std::size_t i = tree.order[next];
    reached[i] = true;
    if (!std::holds_alternative<Arm>(design[i].body)) continue;
    for (const std::size_t child : tree.branches[i].children) tree.order.push_back(child);
  }
  if (tree.order.size() < design.size()) {
    // Whatever was not reached is in a loop or below one, so going up ends in it.
    std::size_t i = 0;
    while (reached[i]) ++i;
    for (std::size_t up = 0; up < design.size(); ++up) i = *tree.branches[i].parent;
    const std::size_t above = *tree.branches[i].parent;
    throw BadPart(above, tree.branches[i].side == 0 ? "left" : "right",
                  text("there is a loop: ", design[above].name, " holds ", design[i].name,
                       ", and so hangs from itself"));
  }
  if (tops > 1) {
    throw BadPart(tree.order[1], "name",
                  text("both ", design[tree.order[0]].name, " and ", design[tree.order[1]].name,
                       " are on no hook, but only one part can hang from the ceiling"));
  }
  return tree;
}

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

HOOKE_INLINE void hang(const Plan& plan, bool level, std::vector<PartPlan>& parts) {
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

HOOKE_INLINE double tilt_from_error(const Plan& plan, std::size_t arm, double error) {
  const PartPlan& part = plan.parts.at(arm);
  if (!part.arm) throw BadInput("arm", plan.design[arm].name + " is a piece, and has no loop");
  const double imbalance = abs(part.arm->imbalance);
  return atan2(imbalance, part.arm->righting) -
         atan2(imbalance - part.tension * abs(error), part.arm->righting);
}

HOOKE_INLINE Plan plan_of(Design design, const Room& room) {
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
