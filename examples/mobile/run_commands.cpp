#include <hooke/io/detail/text_encoding.hpp>
#include <hooke/mobile/solver.hpp>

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
        state_(mobile_.state_at(common::read<Start>(arguments))) {}

  [[nodiscard]] const Mobile& mobile() const { return mobile_; }
  [[nodiscard]] double duration() const { return options_.duration; }

  hooke::RunResult watch(const Observer& observer) {
    const Mobile::State start = state_;
    return simulate(mobile_, start, options_, [&](double time, const Mobile::State& y) {
      time_ = time;
      state_ = y;
      return observer(time, y);
    });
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

/// The run that a report's flags ask for, if any is more than a key of the room.
std::optional<Trial> trial_of(const Plan& plan, const common::Arguments& arguments) {
  const auto of_room = [](const hooke::Setting& setting) {
    return hooke::find_parameter<Room>(setting.key) != nullptr;
  };
  if (std::ranges::all_of(arguments.parameters, of_room)) return std::nullopt;
  Run run(plan, arguments);
  common::ProgressBar bar("simulating");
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
      hooke::detail::require(key, value, "m", {-1e5, 1e5});
      return value;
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

}  // namespace

MobileFile load(const common::Arguments& arguments) {
  if (!arguments.has("file"))
    throw hooke::BadInput("file", "name a mobile file, such as examples/mobile/cascade.toml");
  const std::string path = arguments.text("file");
  common::protect_input(arguments, path);
  // The name may become the title, which JSON and SVG need as UTF-8.
  MobileFile file = read_mobile(common::read_text_file(path, "mobile", max_file_mebibytes),
                                hooke::detail::decoded(path));
  file.room = common::read(arguments, file.room);
  return file;
}

void report_command(const common::Arguments& arguments) {
  const MobileFile file = load(arguments);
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
  const MobileFile file = load(arguments);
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
  const hooke::RunResult result = run.watch([&](double time, const Mobile::State& y) {
    return out.add(time, run.duration(), readouts.row(y));
  });

  const Trial trial = run.trial();
  const std::vector<hooke::Warning> all = warnings_of(file, plan, trial);
  summary.add_warnings({all.begin() + std::ssize(at_rest), all.end()});
  const Json sheet = sheet_of(file, plan, trial);
  summary.add("energy", out.last("energy"), "J", "above rest, at the end");
  summary.add("ceiling_load", sheet.at("run").at("ceiling_load").get<double>(), "N",
              "at its worst");
  add_weakest(summary, "cord", sheet.at("cords"));
  add_weakest(summary, "arm", sheet.at("arms"));
  summary.add_json("snaps", trial.snaps, std::to_string(trial.snaps), "of a slack cord");
  summary.add_json("cords", sheet.at("cords"));
  summary.add_json("arms", sheet.at("arms"));
  out.finish(summary, result);
}

}  // namespace builder
