// hooke-assembly simulate

#include <iomanip>

#include "assembly/commands.hpp"
#include "assembly/outline.hpp"
#include "assembly/waves.hpp"
#include "common/recorder.hpp"
#include "common/segment_error.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using hooke::Vec3;

/// Calls `take(part, column, value, label)` for each column after `t`. Those with a label are
/// drawn.
template <class Take>
void read_columns(const Model& model, const Model::State& y, const std::vector<Vec3<>>& turns,
                  const Take& take) {
  const Assembly& rig = model.assembly();
  const auto take_vector = [&](const std::string& part, const std::string& prefix, const Vec3<>& v,
                               const char* label) {
    for (int i = 0; i < 3; ++i) take(part, prefix + static_cast<char>('x' + i), v[i], label);
  };
  take("", "energy", model.energy(y), nullptr);
  take("", "dissipated", Model::dissipated(y), nullptr);
  take("", "supplied", model.supplied(y), nullptr);
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    const Body& body = rig.bodies[i];
    const Pose<> pose = model.pose(y, Handle<Body>{i});
    take_vector(body.name, ".", pose.position, "position (m)");
    for (int k = 0; k < 4; ++k)
      take(body.name, std::string(".q") + "wxyz"[k], pose.attitude[k], nullptr);
    take_vector(body.name, ".turn.", turns[i],
                body.mass.inertia.isZero(0) ? nullptr : "turn (rad)");
  }
  const std::vector<EndLoads<>> all_loads = model.end_loads(y);
  for (std::size_t i = 0; i < rig.coils.size(); ++i) {
    const CoilSpring& coil = rig.coils[i];
    const std::vector<hooke::Node<>> nodes = model.nodes(y, {i});
    const std::vector<CoilSection> sections = model.sections(y, {i});
    const EndLoads<>& loads = all_loads[i];
    take_vector(coil.name, ".from.", nodes.front().position,
                !coil.from || coil.release ? "position (m)" : nullptr);
    take_vector(coil.name, ".to.", nodes.back().position,
                !coil.to || coil.to_release ? "position (m)" : nullptr);
    take_vector(coil.name, ".from.f", loads.from.force, nullptr);
    take_vector(coil.name, ".to.f", loads.to.force, nullptr);
    take(coil.name, ".length", model.length(y, Handle<CoilSpring>{i}), nullptr);
    take(coil.name, ".gap", std::ranges::min(sections, {}, &CoilSection::gap).gap, "least gap (m)");
    take(coil.name, ".stress", std::ranges::max(sections, {}, &CoilSection::stress).stress,
         "peak stress (Pa)");
  }
  for (std::size_t i = 0; i < rig.springs.size(); ++i) {
    take(rig.springs[i].name, ".length", model.length(y, Handle<Spring>{i}), nullptr);
    take(rig.springs[i].name, ".tension", model.tension(y, {i}), "tension (N)");
  }
  for (std::size_t i = 0; i < rig.anchors.size(); ++i) {
    if (rig.anchors[i].frequency > 0)
      take_vector(rig.anchors[i].name, ".", model.pose(y, Handle<Anchor>{i}).position,
                  "position (m)");
  }
}

double swing_of(const common::Panel& panel) {
  const auto [low, high] = std::ranges::minmax(panel.series[0].points, {}, &common::Point::y);
  return high.y - low.y;
}

/// Keeps the first five curves that move by a thousandth of the most in their unit.
void keep_lively_panels(std::vector<common::Panel>& panels) {
  std::map<std::string, double> most;
  for (const common::Panel& panel : panels)
    most[panel.y_label] = std::max({most[panel.y_label], swing_of(panel), 1e-6});
  std::erase_if(panels, [&](const common::Panel& panel) {
    return swing_of(panel) < 1e-3 * most[panel.y_label];
  });
  if (panels.size() > 5) panels.resize(5);
}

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

/// How far any body or coil is from where coils with no segments would take it, m.
std::optional<double> segment_error(const Assembly& chosen, const hooke::RunOptions& run) {
  const int most = std::ranges::max(chosen.coils, {}, &CoilSpring::segments).segments;
  return common::segment_error(most, [&](double factor, const common::PathSink& sink) {
    Assembly rig = chosen;
    for (CoilSpring& coil : rig.coils) coil.segments = static_cast<int>(factor * coil.segments);
    const Model cut(std::move(rig));
    common::follow_path(cut, cut, cut.start(), run, sink);
  });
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
  if (const auto why = model.why_no_rest())
    summary.add_warnings({{"no_rest", *why + ". The run starts from the drawing"}});

  std::vector<std::string> columns;
  std::vector<common::Sketch> sketches;
  read_columns(
      model, start, std::vector<Vec3<>>(model.assembly().bodies.size()),
      [&](const std::string& part, const std::string& column, double /*value*/, const char* label) {
        columns.push_back(part + column);
        if (arguments.has("panels") || (label != nullptr && sketches.size() < 100))
          sketches.push_back({columns.back(), "t", "time (s)", columns.back(),
                              label != nullptr ? label : "SI units"});
      });
  common::Recorder out(arguments, columns, "A run of " + file.name, sketches);
  out.state_format("hooke-assembly run, format 1");
  Model::State last = start;
  std::optional<Waves> waves;
  if (arguments.has("waves")) {
    waves.emplace(arguments, model, file.run);
  } else if (arguments.has("coil")) {
    summary.add_warnings({common::ignored("coil", "there is no --waves")});
  }
  out.explain(common::forecast("simulating", model, start, file.run,
                               "a shorter duration, fewer segments or softer springs"));
  const WatchedRun run =
      watch_coils(model, start, out.with_check(file.run),
                  [&](double t, const Model::State& y, const Watched& watched) {
                    if (waves) waves->add(t, y);
                    std::vector<double> row;
                    read_columns(model, last = y, watched.turns,
                                 [&](const auto& /*part*/, const auto& /*column*/, double value,
                                     const char* /*label*/) { row.push_back(value); });
                    return out.add(t, file.run.duration, std::move(row));
                  });

  if (arguments.has("check") && !file.assembly.coils.empty())
    summary.add_segment_error(segment_error(model.assembly(), file.run));
  add_extremes(summary, model.assembly(), run);
  summary.add("dissipated", out.last("dissipated"), "J", "taken by dashpots, clashes and yielding");
  summary.add("supplied", out.last("supplied"), "J", "the work of the anchors");
  if (!arguments.has("panels")) {
    out.arrange_plot([&](common::Figure& figure) {
      keep_lively_panels(figure.panels);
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
