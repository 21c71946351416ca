#include <hooke/io/utf8.hpp>
#include <hooke/mobile/model.hpp>

#include "common/recorder.hpp"
#include "common/text_file.hpp"
#include "mobile/commands.hpp"
#include "mobile/drawing.hpp"
#include "mobile/sheet_text.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;

constexpr std::size_t max_file_mebibytes = 8;

using Observer = std::function<bool(double, const Mobile::State&)>;

/// A run that the flags describe.
class Run {
 public:
  Run(const Plan& plan, const common::Arguments& arguments)
      : mobile_(plan.design, plan.room),
        options_(common::read<hooke::RunOptions>(arguments)),
        state_(mobile_.state_at(common::read<Start>(arguments))) {
    if (arguments.has("check")) options_.check = hooke::PathCheck::measure;
  }

  [[nodiscard]] const Mobile& mobile() const { return mobile_; }
  [[nodiscard]] double duration() const { return options_.duration; }

  /// Announces the run if it will be long, and returns the cause for a progress bar.
  [[nodiscard]] std::string forecast() const {
    return common::forecast("simulating", mobile_, state_, options_,
                            "fewer parts or a shorter duration");
  }

  hooke::RunResult watch(const Observer& observer) {
    const Mobile::State start = state_;
    return simulate(mobile_, start, options_, [&](double time, const Mobile::State& y) {
      time_ = time;
      state_ = y;
      return observer(time, y);
    });
  }

  /// A warning if the run ended with more error than its tolerance.
  [[nodiscard]] std::vector<hooke::Warning> audit(const hooke::RunResult& result) const {
    if (result.energy_error <= options_.tolerance) return {};
    return {{"tolerance", common::text("the tolerance of ", options_.tolerance,
                                       " cannot be met: the energy is off by ", result.energy_error,
                                       " of the motion's, which is too faint for the cords' solver "
                                       "to resolve; use a larger push or a larger tolerance")}};
  }

  /// The worst so far.
  [[nodiscard]] Trial trial() const {
    return {time_, mobile_.peak_tensions(state_), Mobile::snaps(state_)};
  }

 private:
  Mobile mobile_;
  hooke::RunOptions options_;
  Mobile::State state_;
  double time_ = 0;
};

/// Whether a report's flags ask for a run, as any does that is not a key of the room.
bool wants_run(const common::Arguments& arguments) {
  return std::ranges::any_of(arguments.parameters, [](const hooke::Setting& setting) {
    return hooke::find_parameter<Room>(setting.key) == nullptr;
  });
}

std::optional<Trial> trial_of(const Plan& plan, const common::Arguments& arguments) {
  if (!wants_run(arguments)) return std::nullopt;
  Run run(plan, arguments);
  common::ProgressBar bar("simulating", run.forecast());
  run.watch([&](double time, const Mobile::State& /*y*/) {
    if (time > 0) bar.update(time / run.duration());
    return true;
  });
  return run.trial();
}

/// The columns of the CSV, after `t`.
class Readouts {
 public:
  Readouts(const Mobile& mobile, const common::Arguments& arguments)
      : mobile_(&mobile), posed_(arguments.has("poses") ? mobile.plan().parts.size() : 0) {
    const auto coordinate = [&](std::string_view key, double usual) {
      const double value = arguments.quantity(key, "m").value_or(usual);
      if (std::abs(value) <= 1e5) return value;
      throw hooke::BadInput(key, common::text(key, " is ", arguments.text(key),
                                              ", but must be from -100000 to 100000 m"));
    };
    const Plan& plan = mobile.plan();
    probe_ = {coordinate("probe_x", 0), coordinate("probe_y", 0),
              coordinate("probe_z", plan.parts[plan.order.front()].origin.z)};
  }

  [[nodiscard]] std::vector<std::string> columns() const {
    std::vector<std::string> all{"kinetic",   "energy",    "dissipated",  "supplied",
                                 "air_speed", "turn_rate", "fastest_tip", "ceiling_load"};
    for (std::size_t i = 0; i < posed_; ++i) {
      for (const char* suffix : {".x", ".y", ".z", ".qw", ".qx", ".qy", ".qz"})
        all.push_back(mobile_->plan().design[i].name + suffix);
    }
    return all;
  }

  [[nodiscard]] std::vector<double> row(const Mobile::State& y) const {
    std::vector<double> all{mobile_->kinetic_energy(y),
                            mobile_->energy(y),
                            Mobile::dissipated(y),
                            Mobile::supplied(y),
                            norm(mobile_->air_velocity(y, probe_)),
                            mobile_->turn_rate(y),
                            mobile_->fastest_tip(y),
                            mobile_->tension(y, mobile_->plan().order.front())};
    for (std::size_t i = 0; i < posed_; ++i) {
      const auto [r, q] = mobile_->pose(y, i);
      all.insert(all.end(), {r.x, r.y, r.z, q.w, q.x, q.y, q.z});
    }
    return all;
  }

 private:
  const Mobile* mobile_;
  std::size_t posed_;  ///< How many parts have columns
  hooke::Vec3<> probe_;
};

/// Adds the least safety factor of the sheet's cords or arms in the run, and whose it is.
void add_weakest(common::Report& summary, const std::string& kind, const Json& rows) {
  const auto safety = [](const Json& row) { return row.at("worst_safety").get<double>(); };
  const auto weakest = std::ranges::min_element(rows, {}, safety);
  if (weakest == rows.end()) {
    summary.add_json(kind + "_safety", nullptr);
    summary.add_json("weakest_" + kind, nullptr);
    return;
  }
  summary.add(kind + "_safety", safety(*weakest), "", "the least in the run; below 1, it breaks");
  summary.add_json("weakest_" + kind, weakest->at("name"), weakest->at("name"),
                   "the part with that factor");
}

/// Why a key of the room changes nothing in that room; empty if it is in use.
std::string_view why_unused(const Room& room, std::string_view key) {
  const bool of_draught =
      key == "seed" || key == "draught" || key == "intensity" || key == "eddy_size";
  if (of_draught && room.air != Air::room) return "only air = room has a draught";
  if ((key == "air_density" || key == "viscosity") && room.air == Air::vacuum)
    return "air is vacuum";
  if ((key == "seed" || key == "eddy_size") && room.draught * room.intensity == 0)
    return "there are no gusts unless both draught and intensity are above 0";
  return key == "intensity" && room.draught == 0 ? "draught is 0" : "";
}

/// Adds a warning for each of the room's flags that has no effect.
void warn_of_unused(const common::Arguments& arguments, bool runs, MobileFile& file) {
  for (const auto& [key, value] : arguments.parameters) {
    std::string_view why = why_unused(file.room, key);
    if (why.empty() && !runs && key != "air" && key != "air_density" && key != "gravity")
      why = "it acts only in a run; add --duration";
    if (!why.empty()) file.warnings.push_back(common::ignored(key, why));
  }
}

}  // namespace

MobileFile load(const common::Arguments& arguments) {
  if (!arguments.has("file"))
    throw hooke::BadInput("file", "name a mobile file, such as examples/mobile/cascade.toml");
  const std::string path = arguments.text("file");
  // The name may become the title, which JSON and SVG need as UTF-8.
  MobileFile file =
      read_mobile(common::read_text_file(path, "mobile", max_file_mebibytes), hooke::to_utf8(path));
  file.room = common::read(arguments, file.room);
  return file;
}

void report_command(const common::Arguments& arguments) {
  MobileFile file = load(arguments);
  warn_of_unused(arguments, wants_run(arguments), file);
  const Plan plan = plan_of(file);
  common::Destinations out(arguments);
  const std::optional<Trial> trial = trial_of(plan, arguments);
  const Json sheet = sheet_of(file, plan, trial);
  if (arguments.has("json")) {
    out.result() << sheet.dump(2) << '\n';
  } else {
    write_sheet(out.result(), sheet);
  }
  if (out.wants_plot()) write_drawing(out.plot(), plan, file.title, sheet.at("warnings").size());
  out.commit();
  common::warn(warnings_of(file, plan, trial));
}

void simulate_command(const common::Arguments& arguments) {
  MobileFile file = load(arguments);
  warn_of_unused(arguments, true, file);
  const Plan plan = plan_of(file);
  common::Report summary;
  // Before the run, which they may explain if it fails.
  const std::vector<hooke::Warning> at_rest = warnings_of(file, plan, std::nullopt);
  summary.add_warnings(at_rest);

  Run run(plan, arguments);
  const Readouts readouts(run.mobile(), arguments);
  common::Recorder out(arguments, readouts.columns(), file.title,
                       {{"Energy above rest", "t", "time (s)", "energy", "energy (J)"},
                        {"Air at the probe", "t", "time (s)", "air_speed", "speed (m/s)"},
                        {"Turning of the top arm", "t", "time (s)", "turn_rate", "rate (rad/s)"},
                        {"Fastest tip", "t", "time (s)", "fastest_tip", "speed (m/s)"}});
  out.explain(run.forecast());
  const hooke::RunResult result = run.watch([&](double time, const Mobile::State& y) {
    return out.add(time, run.duration(), readouts.row(y));
  });

  const Trial trial = run.trial();
  const std::vector<hooke::Warning> all = warnings_of(file, plan, trial);
  summary.add_warnings({all.begin() + std::ssize(at_rest), all.end()});
  summary.add_warnings(run.audit(result));
  const Json sheet = sheet_of(file, plan, trial);
  summary.add("energy", out.last("energy"), "J", "above rest, at the end");
  summary.add("ceiling_load", sheet.at("run").at("ceiling_load").get<double>(), "N",
              "at its worst");
  add_weakest(summary, "cord", sheet.at("cords"));
  add_weakest(summary, "arm", sheet.at("arms"));
  summary.add_json("snaps", trial.snaps, std::to_string(trial.snaps), "of a slack cord");
  summary.add_json("cords", sheet.at("cords"));
  summary.add_json("arms", sheet.at("arms"));
  summary.add_integrator("rattle");
  out.finish(summary, result);
}

}  // namespace builder
