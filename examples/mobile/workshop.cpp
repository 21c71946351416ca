#include "mobile/workshop.hpp"

#include <hooke/mobile/checks.hpp>
#include <ranges>

#include "common/text.hpp"
#include "mobile/table.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;

constexpr double loop_error = 1e-3;                 // m, as well as a loop is placed by hand
constexpr double touchy_tilt = hooke::degrees(10);  // from that error
constexpr double steady_tilt = hooke::degrees(5);
constexpr std::size_t most_collisions_listed = 1000;
constexpr std::size_t most_collisions_warned = 12;

/// The rise, in whole millimetres, that brings a touchy arm's tilt down to `steady_tilt`.
std::optional<double> steady_rise(const Plan& plan, std::size_t i) {
  if (tilt_from_error(plan, i, loop_error) <= touchy_tilt) return std::nullopt;
  const PartPlan& part = plan.parts[i];
  const double from_droop = part.arm->righting / part.tension - part.eye.z;
  // No error tilts an arm by more than the error over the loop's height, even one at a slant.
  return std::ceil(1e3 * (loop_error / steady_tilt - from_droop)) / 1e3;
}

std::string collision_message(const Plan& plan, const Collision& found) {
  const auto name = [&](std::size_t side) {
    return (found.cords.at(side) ? "the cord of " : "") + plan.design[found.parts.at(side)].name;
  };
  const std::string& arm = plan.design[found.arm].name;
  const std::string what =
      name(0) + " and " + name(1) + " can strike each other as the arms turn; ";
  if (found.parts[0] == found.arm) return what + "use a longer cord below " + arm;
  return common::text(
      what, "make ", arm, " at least ", std::ceil(1e3 * found.overlap), " mm longer",
      found.cords[0] || found.cords[1] ? "" : ", or hang them at different heights");
}

/// Like things, counted together in the order in which they first appear.
class Tally {
 public:
  /// `length` is that of a rod or a cord.
  void add(const Json& kind, std::optional<double> length = {}) {
    const auto [place, is_new] = places_.try_emplace(kind.dump(), rows_.size());
    if (is_new) rows_.push_back(kind);
    Json& row = rows_[place->second];
    row["count"] = row.value("count", 0) + 1;
    if (!length) return;
    row["total_length"] = row.value("total_length", 0.0) + *length;
    row["longest"] = std::max(row.value("longest", 0.0), *length);
  }

  [[nodiscard]] const Json& rows() const { return rows_; }

 private:
  std::map<std::string, std::size_t> places_;
  Json rows_ = Json::array();
};

}  // namespace

Json sensitivity_json(const Plan& plan, std::size_t arm) {
  const std::optional<double> rise = steady_rise(plan, arm);
  return {{"tilt_per_mm", tilt_from_error(plan, arm, loop_error)},
          {"steady_rise", rise ? Json(*rise) : Json()}};
}

Json collisions_json(const Plan& plan) {
  Json all = Json::array();
  for (const auto& [parts, cords, arm, overlap] : collisions(plan, most_collisions_listed)) {
    all.push_back({{"parts", Json::array({plan.design[parts[0]].name, plan.design[parts[1]].name})},
                   {"cords", cords},
                   {"arm", plan.design[arm].name},
                   {"overlap", overlap}});
  }
  return all;
}

std::vector<hooke::Warning> workshop_warnings(const Plan& plan) {
  std::vector<hooke::Warning> list;
  for (const Collision& found : collisions(plan, most_collisions_warned + 1)) {
    list.push_back(
        {"collision", list.size() < most_collisions_warned
                          ? collision_message(plan, found)
                          : "more parts can strike each other; report --json lists them"});
  }
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const std::optional<double> rise = plan.parts[i].arm ? steady_rise(plan, i) : std::nullopt;
    if (!rise) continue;
    list.push_back(
        {"touchy", common::text("1 mm of error in the loop of arm ", plan.design[i].name,
                                " tilts it by about ",
                                fixed(tilt_from_error(plan, i, loop_error) / hooke::degrees(1), 1),
                                "°; a rise of ", 1e3 * *rise, " mm would bring that under ",
                                steady_tilt / hooke::degrees(1), "°")});
  }
  return list;
}

Json shopping_json(const MobileFile& file, const Plan& plan) {
  Tally stocks, cords, pieces;
  for (std::size_t i = 0; i < plan.design.size(); ++i) {
    const Part& part = plan.design[i];
    const auto& entry = file.entries[i];
    cords.add({{"cord", entry.cord}, {"diameter", part.cord.diameter}}, part.cord_length);
    if (const Arm* arm = std::get_if<Arm>(&part.body)) {
      stocks.add(
          {{"stock", entry.material}, {"diameter", arm->stock.diameter}, {"hole", arm->stock.hole}},
          arm->length);
    } else {
      Json kind{{"object", entry.material.empty() ? Json() : Json(entry.material)}};
      kind.update(json_of(std::get<Piece>(part.body).object));
      pieces.add(kind);
    }
  }
  return {{"stocks", stocks.rows()}, {"cords", cords.rows()}, {"pieces", pieces.rows()}};
}

Json assembly_json(const Plan& plan) {
  Json names = Json::array();
  for (const std::size_t i : std::views::reverse(plan.order)) {
    if (plan.parts[i].arm) names.push_back(plan.design[i].name);
  }
  return names;
}

}  // namespace builder
