#pragma once

/// \file
/// What each cord and arm bears, against what it can.

#include <hooke/mobile/plan.hpp>
#include <span>

namespace hooke::mobile {

/// A safety factor is what can be borne over what is; below 1, something breaks.
struct Strength {
  double tension = 0;              ///< N, in the part's cord
  double cord_safety = 0;          ///< With its knot
  std::optional<double> stress{};  ///< Pa, in an arm, under its loop
  std::optional<double> arm_safety{};
};

/// For each part, under the weights alone, or with `tensions` in the cords: the worst of a run,
/// say.
inline std::vector<Strength> strength(const Plan& plan, std::span<const double> tensions = {}) {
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

/// What the builder should know. The codes are `cord_breaks`, `arm_breaks`, `droop` and `limp`.
inline std::vector<Warning> warnings(const Plan& plan, std::span<const double> tensions = {}) {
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
