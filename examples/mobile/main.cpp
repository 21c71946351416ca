// hooke-mobile: its commands and flags.

#include <hooke/mobile/model.hpp>

#include "common/recorder.hpp"
#include "mobile/commands.hpp"

namespace builder {
namespace {

std::vector<common::Flag> parameter_flags() {
  std::vector<common::Flag> flags = common::joined(
      {common::flags_of<hooke::mobile::Room>({{"air", "Room (these replace the file's [room])"}}),
       common::flags_of<hooke::mobile::Start>({{"push", "Start"}}),
       common::flags_of<hooke::RunOptions>({{"duration", "Run"}})});
  // A mobile has only one stepper.
  std::erase_if(flags, [](const common::Flag& flag) { return flag.key == "integrator"; });
  return flags;
}

common::Program program() {
  const common::Flag file{
      .key = "file", .value_name = "FILE", .help = "the mobile, as TOML", .positional = true};
  const common::Flag json{"json", "", "print one JSON object, in SI"};
  const common::Flag output{"output", "FILE", "write the sheet to a file, once it is whole"};
  const common::Flag plot{"plot", "FILE.svg", "draw the mobile to scale"};
  const std::vector<common::Flag> readouts{
      {"poses", "", "add the position and attitude of every piece and arm", "Readouts"},
      {"probe_x", "m", "where air_speed is read, from the ceiling's hook [0]", "Readouts"},
      {"probe_y", "m", "likewise [0]", "Readouts"},
      {"probe_z", "m", "likewise, upwards [the height of the top arm]", "Readouts"}};
  return {"hooke-mobile",
          "A hanging mobile: where to put each loop, whether it will hold, and how it moves.\n"
          "A bare number is SI or radians; a unit may follow, as in 20cm/s or 5deg.",
          {{"report",
            "The builder's sheet; a Start or Run flag adds the worst loads of a run",
            {file, json, output, plot},
            report_command},
           {"simulate", "A run, as CSV; with --json, its summary",
            common::joined({{file}, common::recorder_flags(), readouts}), simulate_command},
           {"catalogue",
            "The objects, stocks and cords that a file can name",
            {file, json},
            catalogue_command}},
          parameter_flags(),
          "Examples:\n"
          "  hooke-mobile catalogue\n"
          "  hooke-mobile report examples/mobile/cascade.toml --plot cascade.svg\n"
          "  hooke-mobile report examples/mobile/drawer.toml --push 50cm/s --duration 20\n"
          "  hooke-mobile simulate examples/mobile/cascade.toml --seed 7 --output run.csv --plot "
          "run.svg\n"
          "  hooke-mobile simulate examples/mobile/fifteen.toml --air vacuum --push 0.1 --json"};
}

}  // namespace
}  // namespace builder

int main(int argc, char** argv) { return common::run(builder::program(), argc, argv); }
