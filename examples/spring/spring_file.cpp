// A spring from a TOML file, from flags, or from both.

#include <hooke/io/utf8.hpp>

#include "assembly/coil_keys.hpp"
#include "common/text.hpp"
#include "common/toml_file.hpp"
#include "spring/commands.hpp"

namespace springs {
namespace {

void require_sizes(const hooke::SpringDesign& design) {
  for (const std::string key : {"wire_diameter", "coil_diameter", "turns", "free_length"}) {
    if (hooke::find_parameter<hooke::Coil>(key)->value.get(design.coil) != 0) continue;
    if (key != "wire_diameter" && !design.profile.empty()) continue;
    std::string flag = key;
    std::ranges::replace(flag, '_', '-');
    throw hooke::BadInput(
        key, common::text(key, " is missing; give --", flag, ", or a file that has it"));
  }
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
  common::Section::Source source{name};
  common::Section top(table, source);
  top.require_version("spring file");
  hooke::WireMaterial material = rigs::read_coil(top, design.coil, design.profile);
  top.read(design);
  top.refuse_other_keys();
  warnings = std::move(source.warnings);
  lines = top.lines();
  for (const hooke::Setting& flag : arguments.parameters) lines.erase(flag.key);

  design = common::read(arguments, design);
  design.coil = common::read(arguments, design.coil);
  require_sizes(design);
  material.young_modulus = design.coil.young_modulus;
  material.shear_modulus = design.coil.shear_modulus;
  material.density = design.coil.density;
  design.material = material;
}

}  // namespace springs
