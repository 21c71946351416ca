// The module of the phone on a spring. src/phone/types.ts gives the shapes of its replies.

#include <memory>
#include <variant>

#include "phone/edit.hpp"
#include "phone/jobs.hpp"
#include "phone/live.hpp"
#include "recording/request.hpp"
#include "table.hpp"

namespace web {
namespace {

template <class... Models>
using OneOf = std::variant<std::unique_ptr<Live<Models>>...>;

/// The last good run.
struct Current {
  phone::Setup setup;
  OneOf<phone::ElasticModel, phone::RigidModel, phone::PointModel, phone::LightModel> live;
} current;

template <class Use>
Json with_experiment(const phone::Setup& setup, const Use& use) {
  if (setup.model == phone::ModelKind::point)
    return use(phone::Experiment<phone::PointModel>(setup.rig));
  if (setup.model == phone::ModelKind::light)
    return use(phone::Experiment<phone::LightModel>(setup.rig));
  if (setup.model == phone::ModelKind::rigid)
    return use(phone::Experiment<phone::RigidModel>(setup.rig));
  return use(phone::Experiment<phone::ElasticModel>(setup.rig));
}

hooke::Settings still_drive() {
  hooke::Settings drive = hooke::settings_of(phone::Rig{});
  std::erase_if(drive, [](const hooke::Setting& one) { return !one.key.starts_with("drive_"); });
  return drive;
}

/// Why each key that has no effect has none.
hooke::Settings idle_keys(const phone::Setup& setup) {
  hooke::Settings idle;
  const auto add = [&](const auto& rows) {
    for (const auto& row : rows) {
      if (std::string why = phone::why_unused(setup.model, setup.rig, row.key); !why.empty())
        idle.push_back({std::string(row.key), std::move(why)});
    }
  };
  add(hooke::parameters<phone::Rig>);
  add(hooke::parameters<phone::Start>);
  return idle;
}

/// Leaves the current run alone if it throws.
Json begin(const phone::Setup& setup) {
  return with_experiment(setup, [&]<class Model>(phone::Experiment<Model> lab) {
    auto live = std::make_unique<Live<Model>>(std::move(lab), setup);
    const Json facts = live->begin();
    current = {setup, std::move(live)};
    return Json::object(
        {{"settings", phone::to_settings(setup)}, {"facts", facts}, {"idle", idle_keys(setup)}});
  });
}

template <class Model>
Json answer_from(Live<Model>& live, const Request& request) {
  const phone::Experiment<Model>& lab = live.lab();
  if (request.command == "tick") return live.tick(request);
  if (request.command == "tune") return phone::tune(lab, knob_of(request)).value;
  if (request.command == "poses") {
    live.poses();
    return {};
  }
  if (request.command == "place") {  // Gives the start at a point, and puts its pose.
    const hooke::Settings start =
        start_at({request.number("x"), request.number("y"), request.number("z")}, lab.rest_depth(),
                 request.text("form") == "cartesian");
    phone::Start placed = edited(current.setup, start).start;
    placed.spring_start = phone::SpringStart::straight;
    put_pose(lab, lab.state_at(placed), {});
    return start;
  }
  throw request.unknown();
}

}  // namespace

Json answer(const Request& request) {
  const std::string_view command = request.command;
  if (command == "tables") {
    return Json::object({{"rig", table<phone::Rig>()},
                         {"start", table<phone::Start>()},
                         {"run", table<hooke::RunOptions>()},
                         {"columns", array_of(columns)},
                         {"drive", still_drive()},
                         {"nutGap", phone::nut_gap},
                         {"nutHeight", phone::nut_height}});
  }
  const auto linked = [&] { return phone::setup_from({phone::parse_link(request.body)}); };
  if (command == "open") return begin(linked());
  if (command == "change") return begin(edited(current.setup, request.settings));
  if (command == "link") return phone::to_link(edited(current.setup, request.settings));
  if (command == "fit.tables") return fit_tables();
  if (command == "fit.check") return FitRequest(request).settings();
  if (command == "search" || command == "export") {
    const phone::Setup setup = linked();
    return with_experiment(setup, [&](const auto& lab) {
      return command == "export" ? export_csv(lab, setup)
                                 : search(lab, setup.start, knob_of(request));
    });
  }
  return std::visit(
      [&](const auto& live) {
        if (!live) throw hooke::NoAnswer("no run has been opened");
        return answer_from(*live, request);
      },
      current.live);
}

}  // namespace web
