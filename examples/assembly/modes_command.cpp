// hooke-assembly modes

#include <hooke/assembly/linear.hpp>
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

/// They have rows of their own only if anything damps them.
void add_damped(common::Report& report, const Model& model, hooke::Index count) {
  constexpr hooke::Index most = 40;  // Of a large rig. The cost goes as the cube of the count.
  if (count > most && model.coordinates() > 200) {
    count = most;
    report.add_note(text("The damped modes are the lowest ", most, "."));
  }
  std::vector<hooke::DampedMode> found;
  try {
    found = damped_modes(model, count);
  } catch (const hooke::NoAnswer& error) {
    report.add_warnings({{"no_damped_modes", error.what()}});  // The undamped ones still stand.
    return;
  }
  std::string stuck;
  for (const Joint& joint : model.assembly().joints) {
    if (joint.friction > 0) stuck += text(stuck.empty() ? "" : ", ", joint.name);
  }
  const auto is_damped = [](const hooke::DampedMode& mode) { return mode.damping_ratio > 1e-9; };
  const bool has_rows = !stuck.empty() || std::ranges::any_of(found, is_damped);
  std::vector<double> frequencies, ratios, overdamped;
  for (const hooke::DampedMode& mode : found) {
    const double ratio = is_damped(mode) ? mode.damping_ratio : 0;
    if (!frequencies.empty() && mode.frequency() < frequencies.back()) {
      overdamped.push_back(ratio);
    } else {
      frequencies.push_back(mode.frequency());
      ratios.push_back(ratio);
    }
    if (!has_rows) continue;
    std::string words = text("damping ratio ", std::setprecision(4), ratio);
    if (mode.damping_ratio > 1)
      words += text(std::setprecision(4), "; it creeps back, by 1/e in ",
                    -1 / mode.eigenvalue.real(), " s");
    report.add_row(text("damped ", ratios.size() + overdamped.size()),
                   common::shown(mode.frequency(), "Hz"),
                   mode.eigenvalue == 0.0 ? "nothing holds it" : words);
  }
  report.add_json("damped_frequencies", frequencies);
  report.add_json("damping_ratios", ratios);
  report.add_json("overdamped_ratios", overdamped);
  report.add_note(has_rows ? "The first list leaves out the damping. The anchors are held still."
                           : "Nothing damps these modes. The anchors are held still.");
  if (!stuck.empty())
    report.add_note("In the damped modes, which are small motions, friction holds " + stuck +
                    " still.");
}

}  // namespace

void modes_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  const double count = arguments.quantity("count", "").value_or(6);
  if (count < 1 || count > 200 || count != std::floor(count))
    throw hooke::BadInput("count",
                          text("count is ", count, ", but must be a whole number from 1 to 200"));
  file.assembly = finely_cut(std::move(file.assembly));
  file.assembly.resolved_modes = std::max(file.assembly.resolved_modes, static_cast<int>(count));
  common::Destinations out(arguments);
  common::Report report;
  warn_of_file(report, file, arguments);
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
  add_rest(report, model);
  report.add_json("frequencies", frequencies);
  report.add_json("parts", shares);
  add_damped(report, model, static_cast<hooke::Index>(count));
  add_cuts(report, model.assembly());
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot()) out.draw(figure);
  out.commit();
}

}  // namespace rigs
