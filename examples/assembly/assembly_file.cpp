#include "assembly/assembly_file.hpp"

#include "assembly/coil_keys.hpp"
#include "common/text.hpp"
#include "common/toml_file.hpp"

namespace rigs {
namespace {

using namespace hooke::assembly;
using common::Section;
using common::text;
using hooke::Vec3;

void read_vector(Section& section, std::string_view key, std::string_view unit, Vec3<>& vector) {
  const auto values = section.numbers(key, unit);
  if (!values) return;
  if (values->size() != 3)
    section.refuse(key, text(key, " must be three numbers in brackets, as in [0, 0, 1]"));
  vector = {(*values)[0], (*values)[1], (*values)[2]};
}

Attachment read_attachment(Section& section, std::string_view key, std::string_view point,
                           const Assembly& rig) {
  Attachment at;
  read_vector(section, point, "m", at.point);
  const std::optional<std::string> name = section.text(key);
  if (!name && section.has(point))
    section.refuse(point, text(point, " is given, but ", key, " names no part"));
  if (!name) return at;
  at.anchor = rig.find<Anchor>(*name);
  if (!at.anchor) at.body = rig.find<Body>(*name);
  if (at) return at;
  std::vector<std::string_view> names;
  names.reserve(rig.anchors.size() + rig.bodies.size());
  for (const Anchor& anchor : rig.anchors) names.emplace_back(anchor.name);
  for (const Body& body : rig.bodies) names.emplace_back(body.name);
  section.refuse(
      key, text(key, " is '", name->substr(0, 60), "', but there is no anchor or body of that name",
                common::suggestion(*name, names)));
}

void read_part(Section& section, Anchor& anchor, const Assembly& /*rig*/) {
  static constexpr std::array<std::string_view, 2> motions{"along", "about"};
  anchor.turns = section.choice("moves", motions).value_or(0) == 1;
  const std::string_view unit = anchor.turns ? "rad" : "m";
  read_vector(section, "position", "m", anchor.position);
  read_vector(section, "axis", "", anchor.axis);
  hooke::Parameter<Anchor> amplitude = *hooke::find_parameter<Anchor>("amplitude");
  amplitude.unit = unit;
  if (anchor.turns) amplitude.suggested.high = hooke::pi;
  section.read(anchor, amplitude);
  section.read(anchor, *hooke::find_parameter<Anchor>("frequency"));
  anchor.table = section.numbers("table", unit).value_or(std::vector<double>());
}

/// About the centre, in the body's own axes. A cylinder's axis is z.
Vec3<> read_moments(Section& section, double mass) {
  static constexpr std::array<std::string_view, 3> shapes{"box", "cylinder", "sphere"};
  Vec3<> moments;
  read_vector(section, "moments", "kg m^2", moments);
  const std::optional<std::size_t> shape = section.choice("shape", shapes);
  if (!shape) return moments;
  if (section.has("moments")) section.refuse("moments", "give moments or a shape, but not both");
  const auto positive = [&](std::string_view key, double value) {
    if (!(value > 0))
      section.refuse(key, text("a ", shapes.at(*shape), " needs a ", key, " above 0"));
    return value;
  };
  if (*shape == 0) {
    Vec3<> size;
    read_vector(section, "size", "m", size);
    positive("size", std::min({size.x, size.y, size.z}));
    return Vec3<>::from(hooke::solid_box(mass, size).inertia.diagonal());
  }
  const double squared =
      mass * hooke::square(positive("diameter", section.needed("diameter", "m")));
  if (*shape == 2) return {squared / 10, squared / 10, squared / 10};
  const double across =
      squared / 16 + mass * hooke::square(positive("length", section.needed("length", "m"))) / 12;
  return {across, across, squared / 8};
}

void read_part(Section& section, Body& body, const Assembly& rig) {
  const double mass = section.number("mass", "kg").value_or(0);
  body.mass = hooke::MassProperties{mass, {}, read_moments(section, mass).eigen().asDiagonal()};
  read_vector(section, "position", "m", body.position);
  Vec3<> attitude;
  read_vector(section, "attitude", "rad", attitude);
  body.attitude = hooke::rotation(attitude);
  section.read(body);
  read_vector(section, "axis", "", body.axis);
  body.on = read_attachment(section, "on", "on_point", rig);
  read_vector(section, "offset", "m", body.start.offset);
  read_vector(section, "velocity", "m/s", body.start.velocity);
  read_vector(section, "turn", "rad", body.start.turn);
  read_vector(section, "spin", "rad/s", body.start.spin);
  body.start.holds = static_cast<Holds>(section.choice("holds", hooke::names::holds).value_or(0));
  if (body.mount != Mount::slider && body.mount != Mount::hinge)
    section.ignore("axis", "only a slider or a hinge has one");
}

void read_part(Section& section, CoilSpring& coil, const Assembly& rig) {
  coil.from = read_attachment(section, "from", "from_point", rig);
  coil.to = read_attachment(section, "to", "to_point", rig);
  const hooke::WireMaterial material = read_coil(section, coil.coil, coil.profile);
  section.read(coil);
  if (!coil.allowed_stress && coil.coil.wire_diameter > 0)
    coil.allowed_stress = material.allowed_stress(coil.coil.wire_diameter);
  Vec3<> direction;
  read_vector(section, "direction", "", direction);
  if (section.has("direction")) coil.direction = direction;
  section.refuse_other_keys();
  require_dimensions(section);
  if (coil.model == CoilModel::averaged || (!coil.model && coil.segments > 0))
    section.ignore("clocking", "an averaged coil is the same all round");
  if (!coil.from) section.ignore("from_end", "that end is free");
  if (!coil.to) section.ignore("to_end", "that end is free");
}

void read_part(Section& section, Spring& spring, const Assembly& rig) {
  spring.from = read_attachment(section, "from", "from_point", rig);
  spring.to = read_attachment(section, "to", "to_point", rig);
  section.read(spring);
}

template <class Part>
void read_parts(Section& top, std::string_view kind, AssemblyFile& file) {
  std::vector<Section> sections = top.sections(kind);
  if (sections.size() > Assembly::max_parts)
    sections.back().refuse(
        "", text("the assembly passes its limit of ", Assembly::max_parts, " parts"));
  for (Section& section : sections) {
    Part part{.name = section.name()};
    read_part(section, part, file.assembly);
    section.refuse_other_keys();
    for (const auto& [key, line] : section.lines())
      file.lines[text(kind, ".", part.name, ".", key)] = line;
    file.assembly.add(std::move(part));
  }
}

void read_gravity(Section& top, Vec3<>& gravity) {
  if (top.has_list("gravity")) {
    read_vector(top, "gravity", "m/s^2", gravity);
    return;
  }
  const double down = top.number("gravity", "m/s^2").value_or(-gravity.z);
  if (down < 0)
    top.refuse("gravity",
               "a single gravity acts along −Z, so it is not negative; or give three components");
  gravity = {0, 0, -down};
}

/// A list is split at its commas, so that its numbers may have units without quotes.
void apply_change(toml::table& root, const hooke::Setting& change) {
  const std::string& key = change.key;
  const std::size_t first = key.find('.');
  const std::size_t last = key.rfind('.');
  toml::table* table = &root;
  if (first != std::string::npos) {
    if (key.starts_with("run.")) root.emplace<toml::table>("run");
    table = root[key.substr(0, first)].as_table();
    if (table != nullptr && last > first)
      table = (*table)[key.substr(first + 1, last - first - 1)].as_table();
    if (table == nullptr)
      throw hooke::BadInput("set",
                            text("--set names ", key.substr(0, 100), ", but the file has no [",
                                 key.substr(0, std::min<std::size_t>(last, 100)), "]"));
  }
  const std::string name = key.substr(last + 1);
  table->erase(name);
  std::string value = change.value;
  std::erase(value, '"');
  if (!value.starts_with('[') || !value.ends_with(']')) {
    table->insert(name, value);
    return;
  }
  toml::array list;
  std::istringstream items(value.substr(1, value.size() - 2));
  for (std::string item; std::getline(items, item, ',');) list.push_back(item);
  table->insert(name, std::move(list));
}

}  // namespace

hooke::BadInput AssemblyFile::located(const hooke::BadInput& error) const {
  auto found = lines.find(error.key());
  if (found == lines.end()) found = lines.find(error.key().substr(0, error.key().rfind('.') + 1));
  if (found == lines.end()) return {error.key(), text(name, ": ", error.what())};
  return {error.key(), common::at_line(name, found->second, error.what())};
}

AssemblyFile parse_assembly(std::string_view content, const std::string& name,
                            const hooke::Settings& changes) {
  toml::table root = common::parse_toml(content, name, "file");
  for (const hooke::Setting& change : changes) apply_change(root, change);
  Section::Source source{name};
  Section top(root, source);
  top.require_version("assembly file");
  AssemblyFile file{name};
  file.assembly.max_wire_turns = 20;
  file.assembly.resolved_modes = 4;
  read_gravity(top, file.assembly.gravity);
  read_parts<Anchor>(top, "anchor", file);
  read_parts<Body>(top, "body", file);
  read_parts<CoilSpring>(top, "coil", file);
  read_parts<Spring>(top, "spring", file);
  if (std::optional<Section> run = top.section("run")) {
    run->read(file.run);
    run->refuse_other_keys();
  }
  top.refuse_other_keys();
  file.warnings = std::move(source.warnings);
  return file;
}

}  // namespace rigs
