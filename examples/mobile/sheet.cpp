#include "mobile/sheet.hpp"

#include <set>

#include "common/text.hpp"
#include "mobile/elevation.hpp"
#include "mobile/workshop.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;

constexpr std::array not_covered{
    "Collisions with the walls, or between parts that swing: only their turning is checked.",
    "The ceiling fixing, and the strength and weight of the hooks and loops.",
    "Knots that slip, cords that chafe on a loop, fatigue and creep.",
    "Your own materials: catalogue values are typical, and natural stock varies widely. Weigh "
    "each piece, and try each balance before you fix its loop.",
};

Json cord_json(const MobileFile& file, const Plan& plan, std::size_t i) {
  const PartPlan& part = plan.parts[i];
  const Part& given = plan.design[i];
  return {{"name", given.name},
          {"cord", file.entries[i].cord},
          {"length", given.cord_length},
          {"from", part.parent ? Json(plan.design[*part.parent].name) : Json()},
          {"hook", part.parent ? Json(part.side == 0 ? "left" : "right") : Json()},
          {"turn", given.turn}};
}

Json arm_json(const MobileFile& file, const Plan& plan, std::size_t i) {
  const Arm& given = std::get<Arm>(plan.design[i].body);
  const ArmPlan& arm = *plan.parts[i].arm;
  Json row{{"name", plan.design[i].name},
           {"stock", file.entries[i].material},
           {"length", given.length},
           {"mass", plan.parts[i].mass},
           {"left", given.left},
           {"right", given.right},
           {"loop", arm.loop},
           {"rise", given.rise},
           {"droop_left", -arm.point(0).z},
           {"droop_right", -arm.point(1).z},
           {"imbalance", arm.imbalance},
           {"rest_angle", arm.rest_angle},
           {"diameter", given.stock.diameter},
           {"hole", given.stock.hole}};
  row.update(sensitivity_json(plan, i));
  return row;
}

Json piece_json(const MobileFile& file, const Plan& plan, std::size_t i) {
  const auto& given = std::get<Piece>(plan.design[i].body);
  const std::string& object = file.entries[i].material;
  Json piece{{"name", plan.design[i].name}, {"object", object.empty() ? Json() : Json(object)}};
  piece.update(json_of(given.object));
  piece.update(json_of(given));
  return piece;
}

/// A load and its safety factor, at rest and, if there was a run, at its worst.
template <class Value>
void add_load(Json& row, const std::string& key, Value Strength::* load, Value Strength::* safety,
              const Strength& at_rest, const Strength* worst) {
  const auto number = [](const Strength* strength, Value Strength::* member) {
    return strength == nullptr ? Json() : Json(*std::optional<double>(strength->*member));
  };
  row[key] = number(&at_rest, load);
  row["safety"] = number(&at_rest, safety);
  row["worst_" + key] = number(worst, load);
  row["worst_safety"] = number(worst, safety);
}

}  // namespace

std::vector<hooke::Warning> warnings_of(const MobileFile& file, const Plan& plan,
                                        const std::optional<Trial>& trial) {
  std::vector<hooke::Warning> all = file.warnings;
  std::set<std::string> said;
  const auto add = [&](const std::vector<hooke::Warning>& more) {
    for (const hooke::Warning& warning : more) {
      if (said.insert(warning.message).second) all.push_back(warning);
    }
  };
  add(warnings(plan));
  add(workshop_warnings(plan));
  if (!trial) return all;
  add(warnings(plan, trial->tensions));
  if (trial->snaps > 0) {
    all.push_back(
        {"snap", common::text("a slack cord snapped taut in this run (snaps: ", trial->snaps,
                              "); the worst loads allow for that, by each cord's elongation "
                              "and the bending of the arms")});
  }
  return all;
}

Json sheet_of(const MobileFile& file, const Plan& plan, const std::optional<Trial>& trial) {
  const std::vector<Strength> at_rest = strength(plan);
  const std::vector<Strength> in_run = trial ? strength(plan, trial->tensions) : at_rest;
  Json arms = Json::array(), pieces = Json::array(), cords = Json::array();
  double mass = 0;
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const Strength* worst = trial ? &in_run[i] : nullptr;
    mass += plan.parts[i].mass;
    add_load(cords.emplace_back(cord_json(file, plan, i)), "tension", &Strength::tension,
             &Strength::cord_safety, at_rest[i], worst);
    if (plan.parts[i].arm) {
      add_load(arms.emplace_back(arm_json(file, plan, i)), "stress", &Strength::stress,
               &Strength::arm_safety, at_rest[i], worst);
    } else {
      pieces.push_back(piece_json(file, plan, i));
    }
  }
  Json warned = Json::array();
  for (const auto& [code, message] : warnings_of(file, plan, trial))
    warned.push_back({{"code", code}, {"message", message}});

  const Elevation view = elevation_of(plan);
  const std::size_t top = plan.order.front();
  return {{"title", file.title},
          {"room", json_of(plan.room)},
          {"width", view.right - view.left},
          {"height", view.height},
          {"sweep", view.sweep},
          {"mass", mass},
          {"ceiling_load", at_rest[top].tension},
          {"run", trial ? Json{{"duration", trial->duration},
                               {"snaps", trial->snaps},
                               {"ceiling_load", in_run[top].tension}}
                        : Json()},
          {"arms", std::move(arms)},
          {"pieces", std::move(pieces)},
          {"cords", std::move(cords)},
          {"warnings", std::move(warned)},
          {"not_covered", not_covered},
          {"collisions", collisions_json(plan)},
          {"buy", shopping_json(file, plan)},
          {"assembly", assembly_json(plan)}};
}

}  // namespace builder
