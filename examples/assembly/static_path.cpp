// hooke-assembly statics --vary

#include <hooke/assembly/statics.hpp>
#include <hooke/io/csv.hpp>
#include <iomanip>
#include <iostream>
#include <set>

#include "assembly/commands.hpp"
#include "assembly/outline.hpp"
#include "assembly/varied_file.hpp"
#include "common/destinations.hpp"
#include "common/steady_curves.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;

/// The columns at each point. A body's turn counts from the first point, with its whole turns.
std::vector<std::vector<double>> rows_of(const StaticPath& path, const Columns& columns) {
  const Assembly& rig = path.points[0].model.assembly();
  std::vector<std::vector<double>> rows;
  rows.reserve(path.points.size());
  for (const StaticPoint& point : path.points)
    rows.push_back(columns.read(point.model, point.state()));
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    const auto first = static_cast<std::size_t>(
        std::ranges::find(columns.list(), rig.bodies[i].name + ".turn.x", &Column::name) -
        columns.list().begin());
    hooke::Vec3<> turn;
    for (std::size_t k = 0; const StaticPoint& point : path.points) {
      const hooke::Vec3<> plain = turn_of(point.pose(Handle<Body>{i}).attitude,
                                          path.points[0].pose(Handle<Body>{i}).attitude);
      const hooke::Vec3<> axis = norm(plain) > 0 ? normalised(plain) : plain;
      turn = plain + 4 * hooke::pi * std::round(dot(turn - plain, axis) / (4 * hooke::pi)) * axis;
      std::ranges::copy(std::array{turn.x, turn.y, turn.z}, &rows[k++][first]);
    }
  }
  return rows;
}

/// The one that changes most in each unit, among the anchors' loads and those that tell of a run.
std::vector<std::size_t> liveliest(const Columns& columns,
                                   const std::vector<std::vector<double>>& rows,
                                   const Assembly& rig, const std::string& key, double length) {
  std::map<std::string_view, std::pair<double, std::size_t>> best;
  for (std::size_t k = 0; const Column& column : columns.list()) {
    const auto [low, high] = std::ranges::minmax(rows, {}, [k](const auto& row) { return row[k]; });
    // Of two anchors that bear the same, the one that moves is of more interest.
    const bool is_moved =
        key.starts_with("anchor." + column.name.substr(0, column.name.rfind('.') + 1));
    const double change = (high[k] - low[k]) * (is_moved ? 2 : 1);
    const bool is_load = k < 6 * rig.anchors.size();
    if ((is_load || (!column.meaning.empty() && column.unit != "N")) &&
        change > best[column.unit].first)
      best[column.unit] = {change, k};
    ++k;
  }
  if (best["N m"].first < 0.1 * length * best["N"].first) best.erase("N m");
  std::vector<std::size_t> chosen;
  for (const auto& [unit, least] :
       {std::pair("N", 0.0), {"N m", 0}, {"m", 1e-6 * length}, {"rad", 1e-6}, {"Pa", 0}}) {
    if (best[unit].first > least && chosen.size() < 4) chosen.push_back(best[unit].second);
  }
  return chosen;
}

common::Panel curve_of(const StaticPath& path, const std::vector<std::vector<double>>& rows,
                       std::size_t k, const Column& column, const std::string& x_label) {
  common::StabilityCurve curve;
  common::Panel panel{column.name, x_label, label_of(column.name, column.unit)};
  int branch = 1;
  for (std::size_t i = 0; const StaticPoint& point : path.points) {
    if (std::exchange(branch, point.branch) != point.branch) curve.lift_pen();
    curve.add({point.value, rows[i++][k]}, point.stable, point.critical != Critical::none);
    if (point.critical != Critical::none && panel.marks.size() < 4)
      panel.marks.push_back({point.value, point.critical == Critical::fold ? "fold" : "buckles"});
  }
  panel.series = curve.series();
  return panel;
}

/// Each change of stability, the first point at which a coil passes a limit, and any early end.
void warn_of_path(const StaticPath& path, const FileKey& key) {
  std::set<std::string> given;
  for (const StaticPoint& point : path.points) {
    const std::string where = "at " + key.name + " = " + common::shown(point.value, key.unit);
    if (point.critical == Critical::fold)
      common::warn({{"fold", where + " the path turns back, so a real rig snaps through there"}});
    if (point.critical == Critical::buckling)
      common::warn({{"buckling", where + " the stability changes, so a real rig buckles there"}});
    for (const auto& [code, message] :
         point.on_grid ? warnings_of(point) : std::vector<hooke::Warning>()) {
      if (given.insert(code).second) common::warn({{code, common::text(where, ", ", message)}});
    }
  }
  if (path.cut_short) common::warn({{"cut_short", *path.cut_short}});
}

}  // namespace

void static_path(const AssemblyFile& file, const common::Arguments& arguments) {
  for (const char* flag : {"json", "stiffness"}) {
    if (arguments.has(flag))
      throw hooke::BadInput(
          flag,
          common::text(flag, " is for one equilibrium, and a path is CSV; use --set for --vary"));
  }
  const VariedFile rigs = varied(file, arguments);
  const FileKey& key = rigs.keys[0];
  const hooke::Axis& axis = rigs.grid.axes()[0];
  if (rigs.keys.size() > 1)
    throw hooke::BadInput("vary", "a path varies one key; use sweep for more");
  if (key.is_whole || key.name.starts_with("run."))
    throw hooke::BadInput(
        "vary", key.name + " cannot change little by little at rest, so it has no path; use sweep");
  if (axis.count < 2 || axis.count > 10'000 || axis.from == axis.to)
    throw hooke::BadInput("vary", "a path needs two different ends, and a count from 2 to 10000");
  const Columns columns(file.assembly, anchors_first(file.assembly, [](const Column& column) {
                          return column.unit != "J";
                        }));
  std::vector<std::string_view> names;
  for (const Column& column : columns.list()) names.emplace_back(column.name);
  std::vector<std::size_t> panels = common::chosen_panels(arguments, names);
  common::Destinations out(arguments);
  common::Report cuts;
  warn_of_file(cuts, file, arguments);

  const StaticPath path = file.locating([&] {
    common::ProgressBar bar("following", "use a smaller count or fewer segments");
    return statics([&](double value) { return finely_cut(rigs.at(std::array{value}).assembly); },
                   {axis.from, axis.to, static_cast<int>(axis.count), common::progress_of(bar)});
  });
  const StaticPoint& first = path.points[0];
  add_cuts(cuts, first.model.assembly());
  cuts.write(std::cerr, false);
  warn_of_path(path, key);

  const std::vector<std::vector<double>> rows = rows_of(path, columns);
  out.result() << "# hooke-assembly statics, format 1\n";
  hooke::CsvWriter csv(out.result());
  csv << key.name << "stable";
  for (const std::string_view name : names) csv << name;
  (csv << "branch").end_row();
  for (std::size_t i = 0; const StaticPoint& point : path.points) {
    const std::vector<double>& row = rows[i++];
    if (!point.on_grid && point.critical == Critical::none) continue;
    // So that an even value reads as it would be typed.
    const double even =
        std::abs(point.value) < 1e-13 * std::abs(axis.to - axis.from) ? 0 : point.value;
    csv << hooke::parse_quantity(key.name, common::text(std::setprecision(14), even), "")
        << (point.stable ? 1.0 : 0.0);
    for (const double value : row) csv << value;
    (csv << point.branch).end_row();
  }
  if (out.wants_plot()) {
    const Outline before = outline_of(first.model, first.state());
    const StaticPoint& last = path.points.back();
    common::Figure figure{"The equilibria of " + file.name, "As " + key.name + " changes", {}, 2};
    if (panels.empty()) panels = liveliest(columns, rows, file.assembly, key.name, size_of(before));
    for (const std::size_t k : panels)
      figure.panels.push_back(
          curve_of(path, rows, k, columns.list()[k], label_of(key.name, key.unit)));
    figure.panels.push_back(panel_of("The rig", before, "at the first value",
                                     outline_of(last.model, last.state()), "at the last"));
    out.draw(figure);
  }
  out.commit();
}

}  // namespace rigs
