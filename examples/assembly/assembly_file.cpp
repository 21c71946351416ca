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

/// What a part may refer to.
struct Context {
  const Assembly& rig;
  const RecordReader& records;
};

void read_vector(Section& section, std::string_view key, std::string_view unit, Vec3<>& vector) {
  const auto values = section.numbers(key, unit, std::array{vector.x, vector.y, vector.z});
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

Record read_record(Section& section, std::string_view unit, const Context& context) {
  const std::optional<std::string> file = section.text("file");
  const std::string column = section.text("column").value_or("");
  if (!file) {
    section.ignore("column", "there is no file");
    return {};
  }
  if (!context.records)
    section.refuse("file", "no other file can be read here; use hooke-assembly");
  try {
    return context.records(*file, column, unit);
  } catch (const hooke::BadInput& error) {
    section.refuse("file", error.what());
  }
}

void read_part(Section& section, Anchor& anchor, const Context& context) {
  static constexpr std::array<std::string_view, 2> motions{"along", "about"};
  anchor.turns = section.choice("moves", motions).value_or(0) == 1;
  const std::string_view unit = anchor.turns ? "rad" : "m";
  read_vector(section, "position", "m", anchor.position);
  read_vector(section, "axis", "", anchor.axis);
  section.read_in(anchor, "amplitude", unit);
  section.read(anchor, *hooke::find_parameter<Anchor>("frequency"));
  anchor.table = section.numbers("table", unit).value_or(std::vector<double>());
  const double travel = section.number("travel", unit).value_or(0);
  if (norm(anchor.axis) > 0)
    (anchor.turns ? anchor.turn : anchor.offset) = travel * normalised(anchor.axis);
  anchor.record = read_record(section, unit, context);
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

void read_part(Section& section, Body& body, const Context& context) {
  const double mass = section.number("mass", "kg").value_or(0);
  body.mass = hooke::MassProperties{mass, {}, read_moments(section, mass).eigen().asDiagonal()};
  read_vector(section, "position", "m", body.position);
  Vec3<> attitude;
  read_vector(section, "attitude", "rad", attitude);
  body.attitude = hooke::rotation(attitude);
  section.read(body);
  read_vector(section, "axis", "", body.axis);
  body.on = read_attachment(section, "on", "on_point", context.rig);
  read_vector(section, "offset", "m", body.start.offset);
  read_vector(section, "velocity", "m/s", body.start.velocity);
  read_vector(section, "turn", "rad", body.start.turn);
  read_vector(section, "spin", "rad/s", body.start.spin);
  body.start.holds = static_cast<Holds>(section.choice("holds", hooke::names::holds).value_or(0));
  if (body.mount != Mount::slider && body.mount != Mount::hinge)
    section.ignore("axis", "only a slider or a hinge has one");
}

void read_part(Section& section, CoilSpring& coil, const Context& context) {
  coil.from = read_attachment(section, "from", "from_point", context.rig);
  coil.to = read_attachment(section, "to", "to_point", context.rig);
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

void read_part(Section& section, Spring& spring, const Context& context) {
  spring.from = read_attachment(section, "from", "from_point", context.rig);
  spring.to = read_attachment(section, "to", "to_point", context.rig);
  section.read(spring);
}

void read_part(Section& section, Joint& joint, const Context& context) {
  if (!section.has("kind"))
    section.refuse("", "kind is missing; it is hinge, slider, ball, weld or rod");
  section.read(joint, *hooke::find_parameter<Joint>("kind"));
  const bool turns = joint.kind == Joint::hinge;
  const std::string_view unit = turns ? "rad" : "m";
  section.read_in(joint, "stiffness", turns ? "N m/rad" : "N/m");
  section.read_in(joint, "damping", turns ? "N m s/rad" : "N s/m");
  section.read_in(joint, "friction", turns ? "N m" : "N");
  section.read_in(joint, "rest_offset", unit);
  section.read_in(joint, "yield_displacement", unit);
  section.read_in(joint, "length", "m");
  joint.from = read_attachment(section, "from", "from_point", context.rig);
  joint.to = read_attachment(section, "to", "to_point", context.rig);
  if (const auto body = joint.to.body ? joint.to.body : joint.from.body)
    joint.at = context.rig[*body].position;
  read_vector(section, "at", "m", joint.at);
  read_vector(section, "axis", "", joint.axis);
  if (const auto limits = section.numbers("limits", unit)) {
    if (limits->size() != 2)
      section.refuse("limits", "limits must be two numbers in brackets: the least, and the most");
    joint.limits = {limits->front(), limits->back()};
  }
  section.refuse_other_keys();
  if ((turns || joint.kind == Joint::ball) && !section.has("at"))
    section.refuse("", "at is missing; it is where the joint turns, in the world as drawn");
  if (joint.kind == Joint::rod) section.ignore("at", "a rod goes from from_point to to_point");
  if (!turns && joint.kind != Joint::slider)
    section.ignore("axis", "only a slider or a hinge has one");
}

void read_part(Section& section, Force& force, const Context& context) {
  force.on = read_attachment(section, "on", "point", context.rig);
  read_vector(section, "force", "N", force.force.vector);
  read_vector(section, "torque", "N m", force.torque.vector);
  read_vector(section, "axis", "", force.axis);
  section.read(force);
  force.record = read_record(section, force.torque ? "N m" : "N", context);
  const bool is_given = section.has("force") || section.has("torque") || section.has("unbalance");
  if (section.has("file") && !is_given) {
    if (!(norm(force.axis) > 0))
      section.refuse("axis", "axis has zero length, so it has no direction");
    force.force = normalised(force.axis);
  } else if (!section.has("unbalance")) {
    section.ignore("axis", "only an unbalanced rotor, or a record with no force, has one");
  }
  // A force of 0 is valid, as at one end of a range.
  if (is_given && !force.force && !force.torque)
    force.force = [](double /*time*/) { return Vec3<>{}; };
}

/// They all have their names first, so that a body may be on one that comes later.
template <class Part>
void read_parts(Section& top, std::string_view kind, AssemblyFile& file,
                const RecordReader& records) {
  std::vector<Section> sections = top.sections(kind);
  if (sections.size() > Assembly::max_parts)
    sections.back().refuse(
        "", text("the assembly passes its limit of ", Assembly::max_parts, " parts"));
  for (const Section& section : sections) file.assembly.add(Part{.name = section.name()});
  for (std::size_t i = 0; Section & section : sections) {
    read_part(section, file.assembly[Handle<Part>{i++}], {file.assembly, records});
    section.refuse_other_keys();
    for (const auto& [key, line] : section.lines())
      file.lines[text(kind, ".", section.name(), ".", key)] = line;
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

AssemblyFile read_file(std::string_view content, const hooke::Settings& changes,
                       const RecordReader& records, Section::Source& source) {
  toml::table root = common::parse_toml(content, source.name, "file");
  for (const hooke::Setting& change : changes) apply_change(root, change);
  Section top(root, source);
  top.require_version("assembly file");
  AssemblyFile file{.name = source.name, .change = source.change};
  file.assembly.max_wire_turns = 20;
  file.assembly.resolved_modes = 4;
  read_gravity(top, file.assembly.gravity);
  file.assembly.start =
      static_cast<StartFrom>(top.choice("start", hooke::names::start_from).value_or(0));
  read_parts<Anchor>(top, "anchor", file, records);
  read_parts<Body>(top, "body", file, records);
  read_parts<CoilSpring>(top, "coil", file, records);
  read_parts<Spring>(top, "spring", file, records);
  read_parts<Joint>(top, "joint", file, records);
  read_parts<Force>(top, "force", file, records);
  if (std::optional<Section> run = top.section("run")) {
    run->read(file.run);
    run->refuse_other_keys();
  }
  top.refuse_other_keys();
  file.warnings = std::move(source.warnings);
  return file;
}

/// Reads the text again, with the records that were read the first time.
AssemblyFile read_again(const Origin& origin, const hooke::Settings& more,
                        Section::Source& source) {
  hooke::Settings changes = origin.changes;
  changes.insert(changes.end(), more.begin(), more.end());
  const auto kept = [&](const std::string& file, const std::string& column, std::string_view unit) {
    const auto found = origin.records.find({file, column, std::string(unit)});
    if (found != origin.records.end()) return found->second;
    throw hooke::BadInput("file", "a record cannot change here; use --set");
  };
  return read_file(origin.content, changes, kept, source);
}

}  // namespace

hooke::BadInput AssemblyFile::located(const hooke::BadInput& error) const {
  auto found = lines.find(error.key());
  if (found == lines.end()) found = lines.find(error.key().substr(0, error.key().rfind('.') + 1));
  if (found == lines.end()) return {error.key(), text(name, ": ", error.what())};
  return {error.key(), common::at_line(name, found->second, error.what(), change)};
}

AssemblyFile AssemblyFile::with(const hooke::Settings& changes) const {
  Section::Source source{.name = name, .change = ""};
  for (const auto& [key, value] : changes)
    source.change += text(source.change.empty() ? "" : " ", key, "=", value);
  AssemblyFile file = read_again(*origin, changes, source);
  // What the program has set since the first reading stands.
  file.assembly.max_wire_turns = assembly.max_wire_turns;
  file.assembly.resolved_modes = assembly.resolved_modes;
  file.run = run;
  for (const auto& [key, value] : changes) {
    if (key.starts_with("run.")) static_cast<void>(hooke::set(file.run, {key.substr(4), value}));
  }
  return file;
}

std::optional<common::Quantity> AssemblyFile::quantity(const std::string& key) const {
  Section::Source source{.name = name, .sought = key};
  // A file with no [run] has its keys all the same.
  const hooke::Settings of_run{{"run.duration", hooke::format_number(run.duration)}};
  read_again(*origin, of_run, source);
  return source.found;
}

AssemblyFile parse_assembly(std::string_view content, const std::string& name,
                            const hooke::Settings& changes, const RecordReader& records) {
  const auto origin = std::make_shared<Origin>(Origin{std::string(content), changes});
  const auto keeping = [&](const std::string& file, const std::string& column,
                           std::string_view unit) {
    return origin->records[{file, column, std::string(unit)}] = records(file, column, unit);
  };
  Section::Source source{name};
  AssemblyFile file = read_file(content, changes, records ? keeping : RecordReader(), source);
  file.origin = origin;
  return file;
}

}  // namespace rigs
