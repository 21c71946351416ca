// hooke-spring: its commands and flags, and the modes of the wire.

#include "common/destinations.hpp"
#include "common/report.hpp"
#include "common/text.hpp"
#include "spring/commands.hpp"

namespace springs {
namespace {

int count_of(const common::Arguments& arguments) {
  const double count = arguments.quantity("count", "").value_or(6);
  if (count == std::floor(count) && std::abs(count) < 1e9) return static_cast<int>(count);
  throw hooke::BadInput("count",
                        common::text("count is ", count, ", but must be a small whole number"));
}

void modes_command(const common::Arguments& arguments) {
  const SpringFile file(arguments);
  const int count = count_of(arguments);
  common::Destinations out(arguments);
  common::Report table;
  table.add_warnings(file.warnings);
  constexpr std::array<std::string_view, 7> shape_keys{
      "ends",           "inactive_turns", "total_turns", "outer_diameter",
      "inner_diameter", "length",         "load"};
  bool loaded = false;  // The length in a file is for its report.
  for (const hooke::Setting& flag : arguments.parameters) {
    loaded = loaded || flag.key == "length" || flag.key == "load";
    if (std::ranges::count(shape_keys, flag.key) == 0 &&
        hooke::find_parameter<hooke::SpringDesign>(flag.key) != nullptr)
      table.add_warnings({common::ignored(flag.key, "the modes are those of the clamped wire")});
  }
  const std::vector<double> frequencies = file.with_design([&](const hooke::SpringDesign& design) {
    if (!loaded) return hooke::wire_frequencies(active_shape(design), count);
    const double length = design_report(design).model.length.value_or(0);
    table.add_json("length", length, file.units.length(length), "overall");
    return hooke::wire_frequencies(active_shape(design), count, length - end_length(design));
  });
  table.add_json("frequencies", frequencies);
  for (std::size_t i = 0; i < frequencies.size(); ++i)
    table.add_row(common::text("mode ", i + 1), hertz(frequencies[i]), "");
  table.add_note(
      loaded
          ? "The wire of the active turns is clamped to parallel seats, and touches itself where\n"
            "its turns meet."
          : "The wire of the active turns is a curved rod, clamped at both ends. It has no load,\n"
            "and its turns do not touch.");
  table.write(out.result(), arguments.has("json"));
  out.commit();
}

/// A coil's sizes have no defaults, and its moduli have the material's.
std::vector<common::Flag> coil_flags() {
  std::vector<common::Flag> flags = common::flags_of<hooke::Coil>(
      {{"wire_diameter", "Coil"}},
      {.wire_diameter = 1, .turns = 1, .coil_diameter = 1, .free_length = 1});
  for (common::Flag& flag : flags) {
    if (flag.key != "initial_tension" && flag.key != "hand") flag.help.erase(flag.help.rfind(" ["));
    if (flag.key == "free_length") flag.help = "length with no load: overall, or inside the hooks";
  }
  std::string names;
  for (const hooke::WireMaterial& material : hooke::wire_materials)
    names.append(names.empty() ? "" : ", ").append(material.name);
  flags.push_back({"material", "NAME", names + " [steel]", "Coil"});
  return flags;
}

common::Program program() {
  const std::vector<common::Flag> shared{
      {.key = "file",
       .value_name = "FILE",
       .help = "the spring, as TOML; flags replace its values",
       .positional = true},
      {"json", "", "print one JSON object, in SI"},
      {"output", "FILE", "write the result to a file, once it is whole"}};
  return {
      "hooke-spring",
      "One coil spring, uniform or shaped: the checks of its design, and the modes of its wire.\n"
      "A bare number is SI; a unit may follow, as in 2mm, 0.08in or 11.5Mpsi.",
      {{"report", "Rate, load against length, stress, surge, buckling, hooks and fatigue",
        common::joined({shared,
                        {{"plot", "FILE.svg", "draw the load and the stress against length"},
                         {"units", "metric|inch",
                          "of the table and the plot; by default, as the wire was given"}}}),
        report_command},
       {"modes", "The lowest frequencies of the clamped wire, free or at a --length or a --load",
        common::joined({shared, {{"count", "N", "how many modes, up to 40 [6]"}}}), modes_command}},
      common::joined({coil_flags(), common::flags_of<hooke::SpringDesign>(
                                        {{"ends", "Ends and sizes"}, {"seating", "Use"}})}),
      "Examples:\n"
      "  hooke-spring report --wire-diameter 2mm --coil-diameter 20mm --turns 8 --free-length "
      "60mm\n"
      "  hooke-spring report examples/spring/conical.toml --working-length 25mm --plot load.svg\n"
      "  hooke-spring report examples/spring/extension.toml --working-load 5lbf --units metric\n"
      "  hooke-spring modes examples/spring/progressive.toml --count 10"};
}

}  // namespace
}  // namespace springs

int main(int argc, char** argv) { return common::run(springs::program(), argc, argv); }
