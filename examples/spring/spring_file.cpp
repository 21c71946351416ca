// A spring from a TOML file, from flags, or from both.

#include <hooke/io/utf8.hpp>

#include "assembly/coil_keys.hpp"
#include "common/text.hpp"
#include "common/toml_file.hpp"
#include "spring/commands.hpp"

namespace springs {
namespace {

void require_sizes(const hooke::SpringDesign& design) {
  const auto require = [](const char* key, bool given, const char* flags) {
    if (!given)
      throw hooke::BadInput(
          key, common::text(key, " is missing; give ", flags, ", or a file that has it"));
  };
  const hooke::Coil& coil = design.coil;
  require("wire_diameter", coil.wire_diameter != 0, "--wire-diameter");
  if (!design.profile.empty()) return;
  require("coil_diameter",
          coil.coil_diameter != 0 || design.outer_diameter || design.inner_diameter,
          "--coil-diameter, --outer-diameter or --inner-diameter");
  require("turns", coil.turns != 0 || design.total_turns, "--turns or --total-turns");
  require("free_length", coil.free_length != 0, "--free-length");
}

/// A flag also replaces the file's other ways to say the same thing.
void drop_replaced(toml::table& table, const hooke::Settings& flags) {
  const std::vector<std::vector<std::string_view>> rivals{
      {"coil_diameter", "outer_diameter", "inner_diameter"},
      {"turns", "total_turns"},
      {"length", "load"},
      {"working_length", "working_load"}};
  for (const auto& keys : rivals) {
    const auto is_flag = [&](std::string_view key) {
      return hooke::find_setting(flags, key) != nullptr;
    };
    if (std::ranges::none_of(keys, is_flag)) continue;
    for (const std::string_view key : keys) {
      if (!is_flag(key)) table.erase(key);
    }
  }
}

/// Those that the flag or the file names, or else those of the wire's diameter.
Units units_of(const common::Arguments& arguments, const toml::table& table,
               common::Section& file) {
  std::optional<std::size_t> choice = file.choice("units", unit_names);
  if (arguments.has("units"))
    choice = hooke::parse_choice("units", arguments.text("units"), unit_names);
  const std::string* flag = hooke::find_setting(arguments.parameters, "wire_diameter");
  const std::string wire = flag != nullptr ? *flag : table["wire_diameter"].value_or(std::string());
  const bool in_inches = choice ? *choice == 1 : wire.find("in") != std::string::npos;
  return in_inches ? inch_units : metric_units;
}

}  // namespace

SpringFile::SpringFile(const common::Arguments& arguments) {
  toml::table table;
  if (arguments.has("file")) {
    name = hooke::to_utf8(arguments.text("file"));
    table = common::read_toml_file(arguments.text("file"), "file", 4);
  }
  // The material comes first, so that a modulus of the file or a flag replaces the material's.
  if (const std::string* material = hooke::find_setting(arguments.parameters, "material"))
    table.insert_or_assign("material", std::string(hooke::wire_material(*material).name));
  drop_replaced(table, arguments.parameters);
  common::Section::Source source{name};
  common::Section top(table, source);
  top.require_version("spring file");
  hooke::WireMaterial material = rigs::read_coil(top, design.coil, design.profile);
  top.read(design);
  units = units_of(arguments, table, top);
  top.refuse_other_keys();
  warnings = std::move(source.warnings);
  lines = top.lines();
  for (const hooke::Setting& flag : arguments.parameters) lines.erase(flag.key);

  design = common::read(arguments, design);
  design.coil = common::read(arguments, design.coil);
  common::question_material(design.coil, [&](const char* key, const std::string& question) {
    if (hooke::find_setting(arguments.parameters, key) != nullptr)
      warnings.push_back({"odd_material", question});
  });
  require_sizes(design);
  material.young_modulus = design.coil.young_modulus;
  material.shear_modulus = design.coil.shear_modulus;
  material.density = design.coil.density;
  design.material = material;
}

}  // namespace springs
