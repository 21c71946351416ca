// hooke-assembly statics

#include <hooke/assembly/statics.hpp>
#include <iomanip>

#include "assembly/commands.hpp"
#include "assembly/outline.hpp"
#include "common/destinations.hpp"
#include "common/section.hpp"
#include "common/text.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using common::text;
using hooke::Vec3;
using Json = nlohmann::ordered_json;

/// Writes loads, and leaves out of the table what is only the rounding of the largest.
class LoadRows {
 public:
  LoadRows(common::Report& report, const Statics& rest)
      : report_(&report), length_(size_of(outline_of(rest.model, rest.state()))) {
    for (std::size_t i = 0; i < rest.model.assembly().springs.size(); ++i)
      largest_ = std::max(largest_, std::abs(rest.tension({i})));
    for (const hooke::Wrench<>& load : rest.model.anchor_loads(rest.state()))
      largest_ = std::max(largest_, norm(load.force) + norm(load.torque) / length_);
  }

  [[nodiscard]] double largest() const { return largest_; }

  Json add(const std::string& name, const hooke::Wrench<>& load, const std::string& where) const {
    report_->add_row(name + ".force", shown(load.force, 1) + " N", where);
    report_->add_row(name + ".torque", shown(load.torque, length_) + " N m", "");
    return {{"force", {load.force.x, load.force.y, load.force.z}},
            {"torque", {load.torque.x, load.torque.y, load.torque.z}}};
  }

 private:
  [[nodiscard]] std::string shown(const Vec3<>& v, double arm) const {
    const auto clean = [&](double x) { return std::abs(x) < 1e-8 * largest_ * arm ? 0 : x + 0.0; };
    return text(std::setprecision(5), "(", clean(v.x), ", ", clean(v.y), ", ", clean(v.z), ")");
  }

  common::Report* report_;
  double length_;       // m
  double largest_ = 0;  // N
};

void add_loads(common::Report& report, const Statics& rest, const LoadRows& rows) {
  const Model& model = rest.model;
  const Assembly& rig = model.assembly();
  Json anchors = Json::object(), joints = anchors, springs = anchors, coils = anchors;
  for (std::size_t i = 0; const hooke::Wrench<>& load : model.anchor_loads(rest.state())) {
    const std::string& name = rig.anchors[i++].name;
    anchors[name] = rows.add(name, load, "from the rig, about its origin");
  }
  for (std::size_t i = 0; const JointLoad& load : model.joint_loads(rest.state())) {
    const Joint& joint = rig.joints[i];
    const bool is_open = std::ranges::any_of(load.is_undetermined, std::identity());
    joints[joint.name] = rows.add(
        joint.name, load,
        is_open ? "on its second part, shared evenly with redundant joints" : "on its second part");
    if (joint.kind == Joint::hinge || joint.kind == Joint::slider) {
      const double position = model.position(rest.state(), {i});
      joints[joint.name]["position"] = position;
      report.add_row(joint.name + ".position",
                     common::shown(position, joint.kind == Joint::hinge ? "rad" : "m"),
                     "from the drawing");
    }
    ++i;
  }
  for (std::size_t i = 0; i < rig.springs.size(); ++i) {
    const double length = model.length(rest.state(), Handle<Spring>{i});
    springs[rig.springs[i].name] = {{"tension", rest.tension({i})}, {"length", length}};
    report.add_row(rig.springs[i].name + ".tension", common::shown(rest.tension({i}), "N"),
                   "at a length of " + common::shown(length, "m"));
  }
  for (std::size_t i = 0; const EndLoads<>& loads : model.end_loads(rest.state())) {
    const CoilSpring& coil = rig.coils[i];
    const std::vector<CoilSection> sections = model.sections(rest.state(), {i});
    const double stress = std::ranges::max(sections, {}, &CoilSection::stress).stress;
    const double gap = std::ranges::min(sections, {}, &CoilSection::gap).gap;
    coils[coil.name] = {
        {"from", rows.add(coil.name + ".from", loads.from, "on the part at that end")},
        {"to", rows.add(coil.name + ".to", loads.to, "likewise")},
        {"length", model.length(rest.state(), Handle<CoilSpring>{i++})},
        {"gap", gap},
        {"stress", stress}};
    report.add_row(
        coil.name + ".stress", text(std::setprecision(4), stress / 1e6, " MPa"),
        text(std::setprecision(3), "the most in its wire; its least gap is ", 1e3 * gap, " mm"));
  }
  report.add_json("loads", anchors);
  report.add_json("joints", joints);
  report.add_json("springs", springs);
  add_cuts(report, rig, coils);
}

/// An entry that is infinite is null in JSON. `arm` gives a turn the unit of a shift, and
/// the table leaves out what is only rounding beside the `largest`, or beside its own.
void add_matrix(common::Report& report, const std::string& key, const Matrix6& matrix,
                const std::string& heading, const char* unbounded, double arm, double largest = 0) {
  const auto scaled = [&](hooke::Index i, hooke::Index j) {
    return matrix(i, j) * (i < 3 ? 1 : arm) * (j < 3 ? 1 : arm);
  };
  for (hooke::Index i = 0; i < 6; ++i)
    largest = std::max(largest, std::isfinite(matrix(i, i)) ? std::abs(scaled(i, i)) : 0);
  constexpr std::array axes{"x", "y", "z", "turn.x", "turn.y", "turn.z"};
  Json rows = Json::array();
  std::ostringstream table;
  table.imbue(std::locale::classic());
  table << "\n" << heading << "\n" << std::setw(6) << "";
  for (const char* axis : axes) table << std::setw(13) << axis;
  for (hooke::Index i = 0; const char* axis : axes) {
    Json& row = rows.emplace_back(Json::array());
    table << "\n" << std::setw(6) << axis << std::setprecision(5);
    for (hooke::Index j = 0; j < 6; ++j) {
      const double value = matrix(i, j);
      const bool is_rounding = std::abs(scaled(i, j)) < 1e-9 * largest;
      row.push_back(std::isfinite(value) ? Json(value) : Json());
      table << std::setw(13)
            << (std::isfinite(value) ? text(std::setprecision(5), is_rounding ? 0 : value + 0.0)
                                     : unbounded);
    }
    ++i;
  }
  report.add_json(key, rows);
  report.add_note(table.str());
}

Attachment part_named(const Assembly& rig, const std::string& name) {
  if (const auto anchor = rig.find<Anchor>(name)) return *anchor;
  if (const auto body = rig.find<Body>(name)) return *body;
  std::vector<std::string_view> names;
  names.reserve(rig.anchors.size() + rig.bodies.size());
  for (const Anchor& anchor : rig.anchors) names.emplace_back(anchor.name);
  for (const Body& body : rig.bodies) names.emplace_back(body.name);
  throw hooke::BadInput("stiffness", text("stiffness is '", name.substr(0, 60),
                                          "', but there is no anchor or body of that name",
                                          common::suggestion(name, names)));
}

}  // namespace

void add_rest(common::Report& report, const Model& model) {
  const Model::State& rest = model.rest_guess();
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
  report.add_note(text("Gravity is (", g.x + 0.0, ", ", g.y + 0.0, ", ", g.z + 0.0, ") m/s²."));
}

void statics_command(const common::Arguments& arguments) {
  AssemblyFile file = file_of(arguments);
  if (arguments.has("vary")) {
    static_path(file, arguments);
    return;
  }
  if (arguments.has("panels")) throw hooke::BadInput("panels", "panels is for a path; add --vary");
  common::Destinations out(arguments);
  common::Report report;
  warn_of_file(report, file, arguments);
  std::optional<Attachment> part;
  if (arguments.has("stiffness")) part = part_named(file.assembly, arguments.text("stiffness"));
  file.assembly = finely_cut(std::move(file.assembly));
  const Statics rest = statics(model_of(file));
  add_rest(report, rest.model);
  const LoadRows rows(report, rest);
  add_loads(report, rest, rows);
  report.add_json("stable", rest.stable);
  report.add_warnings(warnings_of(rest));
  if (!rest.stable) {
    report.add_warnings(
        {{"unstable",
          rest.model.instability(
              hooke::modes(hooke::linearise(rest.model, rest.state()), {.count = 1})[0].shape)}});
  }
  report.add_note("Each drive is held where it starts, and friction carries no load.");
  if (part) {
    const std::string name = arguments.text("stiffness");
    const double length = size_of(outline_of(rest.model, rest.state()));
    add_matrix(report, "stiffness", stiffness(rest.model, *part),
               "The stiffness at " + name + ", in N and N m for each m and rad:", "rigid",
               1 / length, rows.largest() / length);
    if (part->body) {
      add_matrix(report, "compliance", compliance(rest.model, *part),
                 "Its compliance, in m and rad for each N and N m:", "free", length);
    }
  }
  report.write(out.result(), arguments.has("json"));
  if (out.wants_plot())
    out.draw({"The rig at rest",
              file.name,
              {stress_panel("Under its loads", rest.model, rest.state())}});
  out.commit();
}

}  // namespace rigs
