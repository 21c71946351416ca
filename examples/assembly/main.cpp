// hooke-assembly: its commands and flags.

#include <hooke/io/utf8.hpp>

#include "assembly/commands.hpp"
#include "assembly/record_file.hpp"
#include "common/recorder.hpp"
#include "common/sweep/command.hpp"
#include "common/text.hpp"
#include "common/text_file.hpp"

namespace rigs {

AssemblyFile file_of(const common::Arguments& arguments) {
  if (!arguments.has("file"))
    throw hooke::BadInput("file",
                          "name the assembly's file, such as examples/assembly/wilberforce.toml");
  hooke::Settings changes;
  for (const auto& [flag, value] : arguments.own) {
    if (flag != "set") continue;
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos || equals == 0)
      throw hooke::BadInput(
          "set", "set is '" + value.substr(0, 60) + "', but must be like body.bob.mass=150g");
    changes.push_back({value.substr(0, equals), value.substr(equals + 1)});
  }
  const std::string path = arguments.text("file");
  std::vector<hooke::Warning> of_records;
  AssemblyFile file = parse_assembly(common::read_text_file(path, "file", 4), hooke::to_utf8(path),
                                     changes, records_beside(path, of_records));
  file.warnings.insert(file.warnings.end(), of_records.begin(), of_records.end());
  file.run = common::read(arguments, file.run);
  return file;
}

void add_cuts(common::Report& report, const hooke::assembly::Assembly& rig,
              nlohmann::ordered_json coils) {
  for (const hooke::assembly::CoilSpring& coil : rig.coils) {
    const bool is_wire = coil.model == hooke::assembly::CoilModel::wire;
    const char* model = is_wire ? "wire" : "averaged";
    coils[coil.name]["model"] = model;
    coils[coil.name]["segments"] = coil.segments;
    report.add_row(coil.name + ".model", model,
                   common::text("in ", coil.segments, is_wire ? " arcs" : " segments"));
  }
  report.add_json("coils", coils);
}

std::vector<std::string> anchors_first(
    const hooke::assembly::Assembly& rig,
    const std::function<bool(const hooke::assembly::Column&)>& wanted) {
  const hooke::assembly::Columns all(rig);
  const std::span<const hooke::assembly::Column> list = all.list();
  const std::size_t of_anchors = 6 * rig.anchors.size();  // A run has them last.
  std::vector<std::string> names;
  for (const auto& column : list.last(of_anchors)) names.push_back(column.name);
  for (const auto& column : list.first(list.size() - of_anchors)) {
    if (wanted(column)) names.push_back(column.name);
  }
  return names;
}

void warn_of_file(common::Report& report, const AssemblyFile& file,
                  const common::Arguments& arguments) {
  report.add_warnings(file.warnings);
  for (const hooke::Setting& flag : arguments.parameters)
    report.add_warnings({common::ignored(flag.key, "this command makes no run")});
}

namespace {

common::Program program() {
  const common::Flag file{
      .key = "file", .value_name = "FILE", .help = "the assembly, as TOML", .positional = true};
  const common::Flag set{.key = "set",
                         .value_name = "KEY=VALUE",
                         .help = "replace a value of the file, as in body.bob.mass=150g",
                         .repeats = true};
  return {
      "hooke-assembly",
      "Any rig of anchors, bodies, joints, coils and springs: its rest, its modes and its motion.\n"
      "A bare number is SI or radians; a unit may follow, as in 150g or 5deg.",
      {{"statics",
        "The loads at rest, the stiffness at a part, or the equilibria as a key changes",
        {file,
         set,
         {"stiffness", "PART", "add the 6 × 6 stiffness at this anchor or body"},
         {.key = "vary",
          .value_name = "KEY=FROM:TO:COUNT",
          .help = "follow the equilibrium, as CSV, as in anchor.top.travel=0:-1cm:21",
          .repeats = true},
         {"json", "", "print one JSON object, in SI"},
         {"output", "FILE", "write the result to a file, once it is whole"},
         {"plot", "FILE.svg", "draw the rig at rest, or the path"},
         {"panels", "COLUMN,...", "the columns of the path to draw [those that change most]"}},
        statics_command,
        common::Parameters::ignored},
       {"linearise",
        "A small linear model between inputs and outputs, as JSON",
        {file,
         set,
         {.key = "from",
          .value_name = "NAME",
          .help = "an input: an anchor's travel, or a force",
          .repeats = true},
         {.key = "to",
          .value_name = "COLUMN",
          .help = "an output: a column of a run, as in bob.z",
          .repeats = true},
         {"cut_off", "Hz", "up to which the model holds [just above the eighth mode]"},
         {"matrices", "", "add the whole mass, damping and stiffness matrices"},
         {"json", "", "it prints JSON in any case"},
         {"output", "FILE", "write the result to a file, once it is whole"},
         {"plot", "FILE.svg", "draw the gains and the phases"}},
        linearise_command,
        common::Parameters::ignored},
       {"modes",
        "The equilibrium and the lowest modes, undamped and damped",
        {file,
         set,
         {"count", "N", "how many modes [6]"},
         {"json", "", "print one JSON object, in SI"},
         {"output", "FILE", "write the result to a file, once it is whole"},
         {"plot", "FILE.svg", "draw the rig to scale, and the shapes of up to 11 modes"}},
        modes_command,
        common::Parameters::ignored},
       {"response",
        "The steady motion over a range of the drives' frequency, as CSV",
        {file,
         set,
         {"from", "Hz", "the lowest frequency [a fifth of the anchor's]"},
         {"to", "Hz", "the highest [twice the anchor's]"},
         {"count", "N", "how many even frequencies [as the curve and its peaks need]"},
         {"linear", "", "use the small oscillations, which is far quicker"},
         {"output", "FILE", "write the result to a file, once it is whole"},
         {"plot", "FILE.svg", "draw the amplitudes and the phases"}},
        response_command,
        common::Parameters::ignored},
       {"simulate", "A run, as CSV; with --json, its summary",
        common::joined({{file, set},
                        common::recorder_flags(),
                        {{"waves", "FILE.svg", "draw the gap along a coil, over time"},
                         {"coil", "NAME", "the coil of --waves [the first]"}}}),
        simulate_command},
       {"sweep",
        "A run at each point of a grid, with the least and the most of its columns, as CSV",
        common::joined(
            {{file, set},
             common::sweep_flags(),
             {{"after", "s", "count only the samples from this time on [0]"},
              {"output", "FILE", "write the CSV to a file, once it is whole"},
              {"plot", "FILE.svg", "draw curves over one key, or a map over two or three"},
              {"panels", "COLUMN,...",
               "the columns to draw, or the one to map [those that move most]"}}}),
        sweep_command},
       {"fit", "The values of some keys that make a run match measurements",
        common::joined({{file, set}, fit_flags()}), fit_command}},
      common::flags_of({{"duration", "Run (these replace the file's [run])"}}, AssemblyFile{}.run),
      "Examples:\n"
      "  hooke-assembly modes examples/assembly/wilberforce.toml --plot modes.svg\n"
      "  hooke-assembly simulate examples/assembly/wilberforce.toml --output run.csv --plot "
      "run.svg\n"
      "  hooke-assembly simulate examples/assembly/plate.toml --set anchor.floor.frequency=4Hz "
      "--json"};
}

}  // namespace
}  // namespace rigs

int main(int argc, char** argv) { return common::run_among_ranks(rigs::program(), argc, argv); }
