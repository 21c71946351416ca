#pragma once

// The hanging mobile, for src/mobile/tab.ts.

#include <cstring>
#include <hooke/mobile/solver.hpp>

#include "builder.hpp"
#include "live.hpp"

namespace web {

/// A `Part` of src/mobile/parts.ts.
inline Json part_json(const hooke::mobile::Plan& plan, std::size_t i) {
  using namespace hooke::mobile;
  const Part& given = plan.design[i];
  const PartPlan& part = plan.parts[i];
  Json members{
      {"name", given.name},
      {"parent", part.parent},
      {"hook", part.parent ? plan.parts[*part.parent].arm->point(part.side) : hooke::Vec3<>{}},
      {"eye", part.eye},
      {"cordLength", given.cord_length},
      {"cordColour", given.cord.colour}};
  const auto add_look = [&](const auto& material) {
    members["colour"] = material.colour;
    members["finish"] = names::finish.at(static_cast<std::size_t>(material.finish));
    members["hole"] = material.hole;
  };
  if (const auto* piece = std::get_if<Piece>(&given.body)) {
    add_look(piece->object);
    members["shape"] = names::shape.at(static_cast<std::size_t>(piece->object.shape));
    members["extent"] = extent(piece->object);
  } else {
    const Stock& stock = std::get<Arm>(given.body).stock;
    std::vector<hooke::Vec3<>> rod;
    for (int j = -8; j <= 8; ++j) rod.push_back(part.arm->point(j < 0 ? 0 : 1, std::abs(j) / 8.0));
    add_look(stock);
    members["diameter"] = stock.diameter;
    members["rod"] = array_of(rod);
  }
  return members;
}

class LiveMobile : public LiveRun<hooke::mobile::Solver> {
 public:
  LiveMobile(builder::MobileFile file, const Model& mobile, const State& start)
      : LiveRun(hooke::mobile::Solver(mobile), start,
                schedule(mobile, start, {.duration = live_duration, .rate = 120}),
                {.row = put_row, .more = put_poses, .interval = 0.02}),
        file_(std::move(file)) {}

  /// Returns the time of the blow, from which the ticks now count.
  Json push(const Request& request) {
    const auto vector = [&](const std::string& key) {
      return hooke::Vec3<>{request.number(key + "x"), request.number(key + "y"),
                           request.number(key + "z")};
    };
    const auto part = static_cast<std::size_t>(request.number("part"));
    continue_from(run().model().pushed(run().state(), part, vector("v"), vector("at")));
    return time();
  }

  [[nodiscard]] Json sheet() const {
    const Model& mobile = run().model();
    return sheet_text(file_, mobile.plan(), time(), mobile.peak_tensions(run().state()),
                      Model::snaps(run().state()));
  }

  [[nodiscard]] Json catalogue() const { return catalogue_text(file_); }

  /// Puts the air's velocity at each of the points that the body holds, as doubles.
  [[nodiscard]] Json air(const Request& request) const {
    std::array<double, 3> at{};
    for (auto rest = request.body; rest.size() >= sizeof at; rest.remove_prefix(sizeof at)) {
      std::memcpy(at.data(), rest.data(), sizeof at);
      put(run().model().air_velocity(run().state(), {at[0], at[1], at[2]}));
    }
    return {};
  }

 private:
  static void put_row(const Model& mobile, const State& y) {
    const std::size_t top = mobile.plan().order.front();
    put(mobile.kinetic_energy(y), mobile.energy(y),
        norm(mobile.air_velocity(y, mobile.plan().parts[top].origin)), mobile.turn_rate(y),
        mobile.fastest_tip(y), mobile.tension(y, top));
  }

  static void put_poses(const Model& mobile, const State& y) {
    for (std::size_t i = 0; i < mobile.plan().parts.size(); ++i) {
      const auto [position, attitude] = mobile.pose(y, i);
      put(position, attitude);
    }
  }

  builder::MobileFile file_;
};

/// The body is the mobile's file, and the settings replace its room.
inline Json start_mobile(const Request& request) {
  using namespace hooke::mobile;
  constexpr std::size_t most_parts = 500;
  builder::MobileFile file = builder::read_mobile(request.body, request.text("file"));
  if (file.design.size() > most_parts) {
    throw hooke::BadInput(
        "", common::text("this mobile has ", file.design.size(), " parts, but the page draws ",
                         most_parts, " at most; hooke-mobile takes more"));
  }
  const hooke::Settings written = hooke::settings_of(file.room);
  file.room = read(request, file.room);
  const Plan plan = builder::plan_of(file);
  const Mobile mobile(plan.design, plan.room);
  const auto start = read<Start>(request);
  playing = std::make_unique<LiveMobile>(file, mobile, mobile.state_at(start));
  const Json parts = array_of(std::views::iota(std::size_t{0}, plan.parts.size()),
                              [&](std::size_t i) { return part_json(plan, i); });
  return started({{"title", file.title},
                  {"parts", parts},
                  {"room", written},
                  {"warnings", array_of(warnings_at_rest(file, plan))}},
                 plan.room, start);
}

}  // namespace web
