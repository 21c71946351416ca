#include "mobile/mobile_file.hpp"

#include "common/section.hpp"
#include "common/text.hpp"
#include "common/toml_file.hpp"

namespace builder {
namespace {

using namespace hooke::mobile;
using common::at_line;
using common::Section;
using common::suggestion;
using common::text;

/// What a part has unless it says otherwise.
struct Defaults {
  Part part{};
  std::optional<std::string> cord{}, stock{}, object{};
};

/// Sets the members of an object, a stock or a cord.
template <class Material>
void read_material(Section& section, Material& material) {
  section.read(material);
  const std::optional<std::string> colour = section.text("colour");
  if (!colour) return;
  if (colour->size() != 7 || !colour->starts_with('#') ||
      colour->find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
    section.refuse("colour", text("colour is '", colour->substr(0, 60),
                                  "', but must be # and six hex digits, as in \"#c8402f\""));
  }
  material.colour = *colour;
}

template <class Shelf>
std::vector<std::string_view> names_on(const Shelf& shelf) {
  std::vector<std::string_view> names;
  names.reserve(shelf.size());
  for (const auto& entry : shelf) names.emplace_back(entry.first);
  return names;
}

/// The value of `key`, which must name a `kind` on the shelf.
template <class Shelf>
std::optional<std::string> choice(Section& section, std::string_view key, std::string_view kind,
                                  const Shelf& shelf) {
  std::optional<std::string> name = section.text(key);
  if (!name || shelf.contains(*name)) return name;
  section.refuse(key, text("there is no ", kind, " '", name->substr(0, 60), "'",
                           suggestion(*name, names_on(shelf),
                                      "; the catalogue command lists those that there are")));
}

/// Edits or adds an entry for each `[kind.NAME]`. A new one that is like no other needs `needed`.
template <class Shelf>
void read_shelf(Section& top, std::string_view kind, Shelf& shelf,
                std::initializer_list<std::string_view> needed) {
  for (Section& section : top.sections(kind)) {
    const auto base = shelf.find(choice(section, "like", kind, shelf).value_or(section.name()));
    auto material = base == shelf.end() ? typename Shelf::mapped_type{} : base->second;
    read_material(section, material);
    section.refuse_other_keys();
    for (const std::string_view key : needed) {
      if (base != shelf.end() || section.has(key)) continue;
      section.refuse(key, text("a new ", kind, " needs ", key, ", or like = \"NAME\"",
                               suggestion(section.name(), names_on(shelf))));
    }
    if constexpr (requires { check_sizes(material); })
      section.check([&] { check_sizes(material); });
    shelf.insert_or_assign(section.name(), material);
  }
}

Defaults read_defaults(std::optional<Section> section, const Catalogue& catalogue) {
  if (!section) return {};
  Defaults defaults{.cord = choice(*section, "cord", "cord", catalogue.cords),
                    .stock = choice(*section, "stock", "stock", catalogue.stocks),
                    .object = choice(*section, "object", "object", catalogue.objects)};
  section->read(defaults.part, *hooke::find_parameter<Part>("cord_length"));
  section->refuse_other_keys();
  return defaults;
}

/// Reads the arms and pieces.
class PartReader {
 public:
  PartReader(MobileFile& file, Defaults defaults) : file_(&file), defaults_(std::move(defaults)) {}

  void add(Section& section, bool is_arm) {
    const Catalogue& catalogue = file_->catalogue;
    Part part = defaults_.part;
    part.name = section.name();
    section.read(part);
    std::optional<std::string> cord = choice(section, "cord", "cord", catalogue.cords);
    if (!cord) cord = defaults_.cord;
    const std::string material = is_arm ? read_arm(section, part.body.emplace<Arm>())
                                        : read_piece(section, part.body.emplace<Piece>());
    if (!cord) section.refuse("cord", "cord is missing; name one here or under [defaults]");
    part.cord = catalogue.cords.at(*cord);
    file_->design.push_back(std::move(part));
    file_->entries.push_back({material, *cord, section.lines()});
  }

 private:
  /// Returns the name of its stock.
  std::string read_arm(Section& section, Arm& arm) const {
    std::optional<std::string> stock = choice(section, "stock", "stock", file_->catalogue.stocks);
    if (!stock) stock = defaults_.stock;
    section.read(arm);
    arm.left = section.text("left").value_or("");
    arm.right = section.text("right").value_or("");
    section.refuse_other_keys();
    if (!stock) section.refuse("stock", "stock is missing; name one here or under [defaults]");
    if (!section.has("length")) section.refuse("length", "length is missing");
    arm.stock = file_->catalogue.stocks.at(*stock);
    return *stock;
  }

  /// Returns the name of its object, if it has one.
  std::string read_piece(Section& section, Piece& piece) const {
    const auto& objects = file_->catalogue.objects;
    std::optional<std::string> object = choice(section, "object", "object", objects);
    // A piece with a shape of its own must not pick up the default's mass unnoticed.
    if (!object && !section.has("shape")) object = defaults_.object;
    if (object) piece.object = objects.at(*object);
    read_material(section, piece.object);
    section.read(piece);
    section.refuse_other_keys();
    if (piece.density && section.has("mass"))
      section.refuse("density", "mass and density contradict each other: give only one");
    if (!object && !(section.has("shape") && (section.has("mass") || piece.density)))
      section.refuse("object",
                     "name an object, or give a shape with its sizes and its mass or density");
    return object.value_or("");
  }

  MobileFile* file_;
  Defaults defaults_;
};

/// The `[arm.NAME]` and `[piece.NAME]` in the file's order, each with whether it is an arm.
std::vector<std::pair<Section, bool>> part_sections(Section& top) {
  std::vector<std::pair<Section, bool>> parts;
  for (Section& section : top.sections("arm")) parts.emplace_back(std::move(section), true);
  for (Section& section : top.sections("piece")) parts.emplace_back(std::move(section), false);
  std::ranges::sort(parts, std::less<>(), [](const auto& part) { return part.first.position(); });
  if (parts.size() > max_parts) {
    parts[max_parts].first.refuse("", text("the file passes the limit of ", max_parts,
                                           " pieces and arms; it has ", parts.size()));
  }
  return parts;
}

}  // namespace

MobileFile read_mobile(std::string_view text, const std::string& name) {
  const toml::table document = common::parse_toml(text, name, "file");
  Section::Source source{name};
  Section top(document, source);
  top.require_version("mobile file");
  for (const std::string key : {"cord", "cord_length", "stock", "object"}) {
    if (document[key].is_value()) top.refuse(key, "put " + key + " under the heading [defaults]");
  }
  MobileFile file{name, top.text("title").value_or(name)};
  std::vector<std::pair<Section, bool>> parts = part_sections(top);

  Catalogue& catalogue = file.catalogue = typical_catalogue();
  read_shelf(top, "object", catalogue.objects, {"shape", "mass"});
  read_shelf(top, "stock", catalogue.stocks,
             {"diameter", "density", "young_modulus", "allowed_stress"});
  read_shelf(top, "cord", catalogue.cords, {"strength"});
  if (std::optional<Section> room = top.section("room")) {
    room->read(file.room);
    room->refuse_other_keys();
  }
  const std::optional<Section> defaults = top.section("defaults");
  top.refuse_other_keys();

  PartReader reader(file, read_defaults(defaults, catalogue));
  for (auto& [section, is_arm] : parts) reader.add(section, is_arm);
  file.warnings = std::move(source.warnings);
  return file;
}

Plan plan_of(const MobileFile& file) {
  if (file.design.empty()) {
    throw hooke::BadInput(
        "piece", at_line(file.name, 1, "there is nothing to hang; add at least one [piece.NAME]"));
  }
  try {
    return plan_of(file.design, file.room);
  } catch (const BadPart& error) {
    const auto& lines = file.entries.at(error.part()).lines;
    const std::size_t line = lines.at(lines.contains(error.key()) ? error.key() : "");
    throw hooke::BadInput(error.key(), at_line(file.name, line, error.what()));
  }
}

}  // namespace builder
