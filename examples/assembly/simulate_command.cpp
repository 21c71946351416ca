// hooke-assembly simulate

#include <hooke/assembly/columns.hpp>
#include <iomanip>

#include "assembly/commands.hpp"
#include "assembly/outline.hpp"
#include "assembly/waves.hpp"
#include "common/recorder.hpp"
#include "common/segment_error.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;

double swing_of(const common::Panel& panel) {
  const auto [low, high] = std::ranges::minmax(panel.series[0].points, {}, &common::Point::y);
  return high.y - low.y;
}

/// Keeps the first five curves that move by a thousandth of the most in their unit.
void keep_lively_panels(std::vector<common::Panel>& panels, const Assembly& rig) {
  std::map<std::string, double> most;
  for (const common::Panel& panel : panels)
    most[panel.y_label] = std::max({most[panel.y_label], swing_of(panel), 1e-6});
  std::erase_if(panels, [&](const common::Panel& panel) {
    return swing_of(panel) < 1e-3 * most[panel.y_label];
  });
  // A mechanism's joints say more than its bodies' centres do.
  const auto is_joint = [](const common::Panel& panel) {
    return panel.title.ends_with(".position");
  };
  if (std::ranges::any_of(panels, is_joint)) {
    std::erase_if(panels, [&](const common::Panel& panel) {
      return std::ranges::any_of(
          rig.bodies, [&](const Body& body) { return panel.title.starts_with(body.name + "."); });
    });
  }
  std::ranges::stable_partition(panels, is_joint);
  if (panels.size() > 5) panels.resize(5);
}

/// Which columns of the joints' loads have been undetermined at any sample.
class OpenLoads {
 public:
  void add(const std::vector<JointLoad>& loads) {
    seen_.resize(loads.size());
    for (std::size_t i = 0; i < loads.size(); ++i)
      std::ranges::transform(seen_[i], loads[i].is_undetermined, seen_[i].begin(),
                             std::logical_or());
  }

  void report(common::Report& summary, const Assembly& rig) const {
    constexpr std::array names{"fx", "fy", "fz", "mx", "my", "mz"};
    auto joints = nlohmann::ordered_json::object();
    std::map<std::string, std::string> by_columns;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      auto& open = joints[rig.joints[i].name]["undetermined"] = nlohmann::ordered_json::array();
      std::string columns;
      for (std::size_t k = 0; k < names.size(); ++k) {
        if (!seen_[i].at(k)) continue;
        open.push_back(names.at(k));
        columns += common::text(columns.empty() ? "" : ", ", names.at(k));
      }
      if (columns.empty()) continue;
      std::string& named = by_columns[columns];
      named += (named.empty() ? "" : ", ") + rig.joints[i].name;
    }
    summary.add_json("joints", joints);
    for (const auto& [columns, named] : by_columns) {
      summary.add_warnings(
          {{"undetermined_load", common::text("redundant joints leave ", columns, " of ", named,
                                              " undetermined; the motion is right, and those loads "
                                              "are shared as evenly as they can be")}});
    }
  }

 private:
  std::vector<std::array<bool, 6>> seen_;
};

/// The worst of each coil and spring, with where and when it fell.
void add_extremes(common::Report& summary, const Assembly& rig, const WatchedRun& run) {
  auto coils = nlohmann::ordered_json::object();
  for (std::size_t i = 0; i < run.coils.size(); ++i) {
    const CoilSpring& coil = rig.coils[i];
    const auto add = [&](const std::string& key, const Extreme& worst, const std::string& shown,
                         const char* remark) {
      coils[coil.name][key] = {{"value", worst.value}, {"turn", worst.turn}, {"time", worst.time}};
      summary.add_row(coil.name + "." + key, shown,
                      common::text(std::setprecision(4), "at turn ", worst.turn, " and ",
                                   worst.time, " s", remark));
    };
    const auto& [gap, stress, load, solid_at] = run.coils[i];
    add("least_gap", gap, common::text(std::setprecision(3), 1e3 * gap.value, " mm"),
        gap.value < 0 ? "; its turns touch" : "");
    add("peak_stress", stress, common::text(std::setprecision(4), stress.value / 1e6, " MPa"), "");
    add("peak_load", load, common::text(std::setprecision(4), load.value, " N"), "");
    if (gap.value < -0.1 * coil.coil.wire_diameter) {
      summary.add_warnings(
          {{"soft_contact",
            common::text(
                "the turns of ", coil.name,
                " overlap by more than a tenth of their wire; give it a higher "
                "contact_stiffness",
                coil.model == CoilModel::wire ? "" : " or, if it bends, set its model to wire")}});
    }
  }
  add_cuts(summary, rig, coils);
  auto springs = nlohmann::ordered_json::object();
  for (std::size_t i = 0; const Extreme& load : run.spring_loads) {
    const std::string& name = rig.springs[i++].name;
    springs[name]["peak_load"] = {{"value", load.value}, {"time", load.time}};
    summary.add_row(name + ".peak_load", common::text(std::setprecision(4), load.value, " N"),
                    common::text(std::setprecision(4), "at ", load.time, " s"));
  }
  summary.add_json("springs", springs);
}

Model recut(Assembly rig, double factor) {
  for (CoilSpring& coil : rig.coils)
    coil.segments = static_cast<int>(std::ceil(factor * coil.segments - 1e-9));
  return rig;
}

/// How many times the segments the cut has that estimates their error: half, if every coil can
/// spare them, or else as few as it can, or more.
double other_cut(const Assembly& rig) {
  double factor = 0.5;
  for (const CoilSpring& coil : rig.coils) {
    const double turns = hooke::CoilShape(coil.coil, coil.profile).turns();
    factor = std::max(factor, (coil.model == CoilModel::wire ? 3 * turns : 2) / coil.segments);
  }
  return factor < 0.85 ? factor : 1.5;
}

/// How far any body or coil is from where coils with no segments would take it, m.
std::optional<double> segment_error(const Assembly& chosen, const hooke::RunOptions& run) {
  const int most = std::ranges::max(chosen.coils, {}, &CoilSpring::segments).segments;
  return common::segment_error(most, [&](double factor, const common::PathSink& sink) {
    const Model cut = recut(chosen, factor);
    common::follow_path(cut, cut, cut.start(), run, sink);
  });
}

void add_segment_error(common::Report& summary, std::optional<double> error, double reach) {
  summary.add_segment_error(error);
  if (!(error > 0.02 * reach)) return;
  summary.add_warnings(
      {{"segment_error",
        common::text(std::setprecision(2), "cutting the coils puts the path off by about ", *error,
                     " m, in a motion of ", reach,
                     " m; use more segments or a shorter duration")}});
}

void add_segment_estimate(common::Report& summary, const common::SegmentEstimate& estimate,
                          const Model& model, const hooke::RunResult& run, bool clashed) {
  const Assembly& rig = model.assembly();
  const double factor = other_cut(rig);
  const bool all_wires = std::ranges::all_of(
      rig.coils, [](const CoilSpring& coil) { return coil.model == CoilModel::wire; });
  const auto other = [&](const hooke::RunOptions& options, const common::PathSink& sink) {
    const Model cut = recut(rig, factor);
    common::follow_path(cut, cut, cut.start(), options, sink);
  };
  // A clash magnifies the error at once, so the whole run is repeated, if that takes only seconds.
  const bool whole =
      clashed && static_cast<double>(run.steps) * static_cast<double>(model.size()) < 1e8;
  const double share = whole ? 1 : common::SegmentEstimate::share_of(run, model.size(), factor);
  const std::optional<double> error = estimate.finish(share, factor, all_wires ? 2 : 1, other);
  whole ? add_segment_error(summary, error, estimate.reach())
        : summary.add_segment_error(error, false);
}

/// A long coil is its wire too, if the run is short enough for that to take only seconds.
double affordable_turns(const AssemblyFile& file) {
  constexpr double most_arc_steps = 3e7;
  double arcs = 0;
  double step = HUGE_VAL;  // About the time that sound takes to cross an arc
  double turns = 0;
  for (const CoilSpring& part : file.assembly.coils) {
    if (part.segments > 0 || part.model) continue;
    const hooke::Coil coil = hooke::CoilShape(part.coil, part.profile).coil();
    arcs += 3 * coil.turns;
    step = std::min(
        step, coil.wire_length() / (3 * coil.turns) * sqrt(coil.density / coil.young_modulus));
    turns = std::max(turns, coil.turns);
  }
  return arcs * file.run.duration / step <= most_arc_steps ? turns : 0;
}

}  // namespace

void simulate_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  Model model = model_of(file);
  if (const double turns = affordable_turns(file); turns > file.assembly.max_wire_turns) {
    file.assembly.max_wire_turns = turns;
    model = model_of(file);
  }
  const Model::State start = file.locating([&] { return model.start(); });
  common::Report summary;
  summary.add_warnings(file.warnings);
  if (const auto why = model.why_no_rest(); why && file.assembly.start == StartFrom::rest)
    summary.add_warnings({{"no_rest", *why + ". The run starts from the drawing"}});

  std::vector<std::string> columns;
  std::vector<common::Sketch> sketches;
  const Columns reader(model.assembly());
  for (const auto& [name, unit, meaning] : reader.list()) {
    columns.push_back(name);
    if (arguments.has("panels") || (!meaning.empty() && sketches.size() < 100))
      sketches.push_back(
          {name, "t", "time (s)", name, label_of(meaning.empty() ? name : meaning, unit)});
  }
  common::Recorder out(arguments, columns, "A run of " + file.name, sketches);
  out.state_format("hooke-assembly run, format 1");
  Model::State last = start;
  file.run.pace = hooke::pace(model, start);
  common::SegmentEstimate estimate(file.run);
  hooke::Vector<double> path;
  OpenLoads open_loads;
  std::optional<Waves> waves;
  if (arguments.has("waves")) {
    waves.emplace(arguments, model, file.run);
  } else if (arguments.has("coil")) {
    summary.add_warnings({common::ignored("coil", "there is no --waves")});
  }
  out.explain(common::forecast("simulating", model, start, file.run,
                               "a shorter duration, fewer segments or softer springs"));
  const WatchedRun run = watch_coils(model, start, out.with_check(file.run),
                                     [&](double t, const Model::State& y, const Watched& watched) {
                                       if (waves) waves->add(t, y);
                                       model.path(y, path);
                                       estimate.add(t, path);
                                       open_loads.add(model.joint_loads(y));
                                       return out.add(t, file.run.duration,
                                                      reader.read(model, last = y, watched.turns));
                                     });

  if (!file.assembly.coils.empty()) {
    const bool clashed = Model::clashed(last) > 0 && Model::clashed(last) < 0.99 * run.time;
    arguments.has("check")
        ? add_segment_error(summary, segment_error(model.assembly(), file.run), estimate.reach())
        : add_segment_estimate(summary, estimate, model, run, clashed);
  }
  add_extremes(summary, model.assembly(), run);
  open_loads.report(summary, model.assembly());
  summary.add("dissipated", out.last("dissipated"), "J",
              "taken by dashpots, friction, impacts and yielding");
  summary.add("supplied", out.last("supplied"), "J", "the work of the anchors and the forces");
  if (!arguments.has("panels")) {
    out.arrange_plot([&](common::Figure& figure) {
      keep_lively_panels(figure.panels, model.assembly());
      figure.panels.insert(figure.panels.begin(),
                           panel_of("The rig", outline_of(model, start), "at the start",
                                    outline_of(model, last), "at the end"));
      if (!model.assembly().coils.empty() && figure.panels.size() > 5) figure.panels.pop_back();
      if (!model.assembly().coils.empty())
        figure.panels.insert(figure.panels.begin() + 1, stress_panel("At the end", model, last));
      figure.columns = 2;
    });
  }
  if (waves && run.outcome == hooke::Outcome::finished) waves->finish();
  out.finish(summary, run);
}

}  // namespace rigs
