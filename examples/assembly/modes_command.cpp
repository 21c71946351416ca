// hooke-assembly modes

#include <iomanip>

#include "assembly/commands.hpp"
#include "assembly/outline.hpp"
#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using common::text;
using hooke::Vec3;

Model::State moved_along(const Model& model, const Model::State& rest, const hooke::Mode& mode,
                         double share) {
  return model.displaced(rest,
                         hooke::Vector<double>(amplitude_of(model, mode, share) * mode.shape));
}

/// "along z" or "about x": the largest one or two shares of a body's own motion in a mode.
std::string motion_of(const Model& model, Handle<Body> handle, const Model::State& rest,
                      const Model::State& moved) {
  const Body& body = model.assembly()[handle];
  const Pose<> before = model.pose(rest, handle);
  const Pose<> after = model.pose(moved, handle);
  const Vec3<> turn = turn_of(after.attitude, before.attitude);
  std::vector<std::pair<double, std::string>> energies;
  for (int i = 0; i < 3; ++i) {
    const Vec3<> axis = rotate(conjugate(before.attitude), Vec3<>::from(Eigen::Vector3d::Unit(i)));
    const char name = static_cast<char>('x' + i);
    energies.emplace_back(body.mass.mass * hooke::square((after.position - before.position)[i]),
                          text(" along ", name));
    energies.emplace_back(body.mass.moment_about({}, axis) * hooke::square(turn[i]),
                          text(" about ", name));
  }
  std::ranges::sort(energies, std::greater());
  if (energies[0].first == 0) return "";
  return energies[0].second +
         (energies[1].first > energies[0].first / 3 ? " and" + energies[1].second : "");
}

void add_rest(common::Report& report, const Model& model, const Model::State& rest) {
  nlohmann::ordered_json centres = nlohmann::ordered_json::object();
  const double grain = 1e-9 * size_of(outline_of(model, rest));
  for (std::size_t i = 0; i < model.assembly().bodies.size(); ++i) {
    const Vec3<> at = model.pose(rest, Handle<Body>{i}).position;
    const std::string& name = model.assembly().bodies[i].name;
    const auto shown = [&](double x) { return std::abs(x) < grain ? 0 : x; };
    centres[name] = {at.x, at.y, at.z};
    report.add_note(
        text(name, " rests at (", shown(at.x), ", ", shown(at.y), ", ", shown(at.z), ") m."));
  }
  report.add_json("rest", centres);
  for (std::size_t i = 0; i < model.assembly().coils.size(); ++i) {
    const CoilSpring& coil = model.assembly().coils[i];
    report.add_note(
        text(coil.name, " is ", model.length(rest, Handle<CoilSpring>{i}), " m long at rest."));
    // A wire has no moment at which it buckles, so the modes of a bowed one are real.
    const std::vector<hooke::Node<>> nodes = model.nodes(rest, {i});
    const Vec3<> line = nodes.back().position - nodes.front().position;
    double bow = 0;
    for (const hooke::Node<>& node : nodes)
      bow = std::max(bow, norm(cross(node.position - nodes.front().position, normalised(line))));
    const hooke::Coil like = hooke::CoilShape(coil.coil, coil.profile).coil();
    if (coil.model == CoilModel::wire && bow > like.coil_diameter / 10 &&
        dot(model.end_loads(rest, {i}).to.force, line) > 0) {
      report.add_warnings(
          {{"bowed",
            text(coil.name, " is pressed, and has bowed by ", bow,
                 " m, so it is near buckling or past it; guide it, or make it shorter or wider")}});
    }
  }
  const Vec3<>& g = model.assembly().gravity;
  report.add_note(text("Gravity is (", g.x + 0.0, ", ", g.y + 0.0, ", ", g.z + 0.0,
                       ") m/s². The modes are undamped, with the anchors held still."));
}

}  // namespace

void modes_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  const double count = arguments.quantity("count", "").value_or(6);
  if (count < 1 || count > 200 || count != std::floor(count))
    throw hooke::BadInput("count",
                          text("count is ", count, ", but must be a whole number from 1 to 200"));
  file.assembly.resolved_modes = std::max(Assembly().resolved_modes, static_cast<int>(count));
  file.assembly.max_wire_turns = Assembly().max_wire_turns;
  common::Destinations out(arguments);
  common::Report report;
  report.add_warnings(file.warnings);
  for (const hooke::Setting& flag : arguments.parameters)
    report.add_warnings({common::ignored(flag.key, "modes makes no run")});
  const Model model = model_of(file);
  const std::vector<hooke::Mode> found =
      hooke::modes(model, {.count = static_cast<hooke::Index>(count)});
  const Model::State& rest = model.rest_guess();
  const Outline still = outline_of(model, rest);
  common::Figure figure{.title = "The rig at rest, and its modes",
                        .subtitle = file.name,
                        .panels = {stress_panel("At rest", model, rest)},
                        .columns = found.size() < 4 ? 2 : 3};

  nlohmann::ordered_json frequencies = nlohmann::ordered_json::array();
  nlohmann::ordered_json shares = nlohmann::ordered_json::array();
  for (const hooke::Mode& mode : found) {
    const Model::State nudged = moved_along(model, rest, mode, 1e-5);
    nlohmann::ordered_json parts = nlohmann::ordered_json::object();
    std::string words;
    for (const auto& [name, share] : model.parts_in(mode)) {
      if (share < 0.005 && !parts.empty()) break;
      parts[name] = share;
      const auto body = model.assembly().find<Body>(name);
      if (parts.size() <= 4)
        words +=
            text(words.empty() ? "" : ", ", name, body ? motion_of(model, *body, rest, nudged) : "",
                 " ", std::round(100 * share), "%");
    }
    if (parts.size() > 4) words += text(" and ", parts.size() - 4, " more");
    frequencies.push_back(mode.frequency());
    shares.push_back(parts);
    report.add_row(text("mode ", shares.size()), common::shown(mode.frequency(), "Hz"), words);
    if (!out.wants_plot() || shares.size() > 11) continue;
    figure.panels.push_back(panel_of(
        text("Mode ", shares.size(), ": ", std::setprecision(4), mode.frequency(), " Hz"), still,
        "at rest", outline_of(model, moved_along(model, rest, mode, 0.1)), "moved"));
  }
  add_cuts(report, model.assembly());
  add_rest(report, model, rest);
  report.add_json("frequencies", frequencies);
  report.add_json("parts", shares);
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot()) out.draw(figure);
  out.commit();
}

}  // namespace rigs
