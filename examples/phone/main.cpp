// hooke-phone: its commands and flags.

#include "common/sweep/command.hpp"
#include "measure/reading.hpp"
#include "phone/commands.hpp"

namespace app {
namespace {

std::vector<common::Flag> parameter_flags() {
  const std::vector<common::Flag> sources{
      {"rig", "FILE", "a TOML file of these keys, with underscores", "Sources"},
      {"link", "URL", "a share link or its query string; the original simulator's too", "Sources"},
      {"preset", "bare|lab|case", "a rig to begin from [bare]", "Sources"},
      {"start", "bounce|bounce_nudge|swing|mixed|rocking|sideways", "a start to begin from",
       "Sources"}};
  return common::joined({sources, common::flags_of<phone::Setup>({{"model", "Model"}}),
                         common::flags_of<phone::Rig>({{"gravity", "Model"},
                                                       {"phone_mass", "Load"},
                                                       {"spring_k", "Line"},
                                                       {"segments", "Helix (elastic model)"},
                                                       {"calibration", "Wire (elastic model)"},
                                                       {"damping", "Damping"},
                                                       {"sensor_x", "Sensor"},
                                                       {"drive_amplitude", "Drive"}}),
                         common::flags_of<phone::Start>({{"stretch", "Start"}}),
                         common::flags_of({{"duration", "Run"}}, phone::Setup{}.run)});
}

std::vector<common::Flag> window_flags() {
  return {{"from", "s", "where the window begins [where the free oscillation does]"},
          {"to", "s", "where it ends"}};
}

common::Flag file_flag(bool repeats) {
  return {.key = "file",
          .value_name = "FILE",
          .help = "a recording: CSV, a zip or folder of them, .xls or .xlsx",
          .repeats = repeats,
          .positional = true};
}

std::vector<common::Flag> fit_flags() {
  return {
      file_flag(true),
      {"free", "KEY", "fit this key too; a value given for it is only a guess", "Options", true},
      {"fix", "KEY", "hold this key, as those are that you give a value", "Options", true},
      {"sigma", "KEY=VALUE", "fit this key, whose value is known this well", "Options", true},
      {"added_mass", "kg,kg,...", "for each file, the mass on top of extra_mass", "Options", true},
      {"all", "", "list the values that the data do not determine, too"},
      {"output", "FILE.toml", "write a rig file that simulate replays; of several, the first"}};
}

/// `inspect` takes the keys of the rig, as every command does, but has no use for them.
void inspect_without_rig(const common::Arguments& arguments) {
  for (const hooke::Setting& flag : arguments.parameters)
    common::warn({common::ignored(flag.key, "inspect uses no model; fit does")});
  inspect(arguments);
}

common::Program program() {
  const common::Flag json{"json", "", "print one JSON object"};
  const common::Flag output{"output", "FILE", "write the result to a file, once it is whole"};
  const common::Flag plot{"plot", "FILE.svg", "draw the result"};
  const common::Flag format{"format", "csv|phyphox",
                            "our columns, or what the app would export [csv]"};
  const common::Flag sensor{"sensor", "accelerometer|linear_acceleration|gyroscope",
                            "what the phyphox format holds"};
  const common::Flag knob{"knob", "KEY",
                          "what to turn: extra_mass, cord_length, nuts_per_side, spring_k or any "
                          "other number of the rig"};
  const common::Flag check{
      "check", "", "measure the path's error by a finer run, and the error from the segments"};
  const common::Flag panels{"panels", "NAME,...",
                            "draw only these: displacement, acceleration, accelerometer, "
                            "gyroscope, energy, footprint, tension"};
  const common::Flag from{"from", "VALUE", "the low end of the search [to suit the start]"};
  const common::Flag to{"to", "VALUE", "the high end"};
  const common::Flag threads = common::threads_flag();
  const common::Flag tie{"tie", "number",
                         "an exchange this close to the peak counts as equal [0.01]"};
  return {"hooke-phone",
          "A phone on a coil spring: its modes, its motion and its 2:1 resonance.\n"
          "A bare number is SI or radians; a unit may follow, as in 177g, 4cm or 2deg.",
          {{"modes", "Calibration, equilibrium and frequencies", {json, output}, modes},
           {"simulate",
            "A run, as CSV; with --json, its summary",
            {format, sensor, check, json, output, plot, panels},
            simulate},
           {"tune", "The knob's value for 2:1 at small amplitude", {knob, json, output}, tune},
           {"resonance",
            "The real resonance; --duration limits each run [90 s]",
            {knob, from, to, tie, threads, json, output, plot},
            resonance},
           {"frequencies",
            "Bounce and swing at the start's real amplitudes",
            {json, output},
            frequencies},
           {"sweep", "The exchange over a grid, as CSV; --duration limits each run [90 s]",
            common::joined({common::sweep_flags(), {output, plot}}), sweep},
           {"stability",
            "How fast a swing grows under the start's bounce, and where",
            {{"knob", "KEY",
              "the number of the rig whose unstable band is wanted [spring_k, or a given wire's "
              "turns]"},
             {"to", "m", "the largest stretch of the tongue [1.5 times the start's]"},
             {"count", "N", "at how many stretches to find its edges [50]"},
             json,
             output,
             plot},
            stability},
           {"response",
            "The steady motion under a shaken hook, as CSV",
            {{"knob", "drive_frequency|drive_amplitude", "what to vary [drive_frequency]"},
             {"from", "VALUE", "its low end [15% below the driven mode, or no amplitude]"},
             {"to", "VALUE", "its high end [15% above, or drive_amplitude]"},
             {"count", "N", "how many evenly spaced values [as the curves need, with their peaks]"},
             json,
             output,
             plot},
            response},
           {"section",
            "A Poincare section, as CSV, and the largest Lyapunov exponent [1000 s]",
            {{"settle", "s", "keep no point before this [with a drive, a fifth of the duration]"},
             json,
             output,
             plot},
            section},
           {"inspect", "What a recording holds: its window, frequency, decay and lines",
            common::joined(
                {{file_flag(false)}, window_flags(), {json, output, plot}, recording_flags()}),
            inspect_without_rig, common::Parameters::ignored},
           {"fit", "Fit the model to a recording, or one spring to several",
            common::joined({fit_flags(), window_flags(), {threads, json, plot}, recording_flags()}),
            fit},
           {"link", "The query string of a share link", {json, output}, link}},
          parameter_flags(),
          "Examples:\n"
          "  hooke-phone modes --phone-mass 204g --spring-k 21\n"
          "  hooke-phone simulate --start mixed --duration 30 --output run.csv --plot run.svg\n"
          "  hooke-phone tune --preset case --knob cord_length\n"
          "  hooke-phone resonance --knob extra_mass --spring-k 25 --stretch 5cm --plot scan.svg\n"
          "  hooke-phone sweep --vary spring_k=14:26:25 --vary stretch=1cm:6cm:11 --plot map.svg\n"
          "  hooke-phone stability --damping linear --plot tongue.svg\n"
          "  hooke-phone response --damping linear --drive-amplitude 0.05mm --plot response.svg\n"
          "  hooke-phone section --stretch 9cm --alpha 5deg --plot section.svg\n"
          "  hooke-phone inspect run.zip --plot window.svg\n"
          "  hooke-phone fit run.zip --phone-mass 183g --plot fit.svg --output rig.toml"};
}

}  // namespace
}  // namespace app

int main(int argc, char** argv) { return common::run_among_ranks(app::program(), argc, argv); }
