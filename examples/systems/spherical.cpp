// hooke-spherical: a bob that swings in any direction.

#include <hooke/models/spherical_period.hpp>

#include "common/recorder.hpp"

namespace {

using namespace hooke;

void run(const common::Arguments& arguments) {
  const SphericalPendulum pendulum(common::read<SphericalRig>(arguments));
  const auto release = common::read<SphericalStart>(arguments);
  const auto start = pendulum.state_at(release);
  const SphericalRig::Mode mode = pendulum.rig().mode;

  common::Report summary;
  for (const std::string_view key : {"latitude", "rotation_rate"}) {
    if (mode != SphericalRig::Mode::foucault && find_setting(arguments.parameters, key) != nullptr)
      summary.add_warnings({common::ignored(key, "only mode = foucault turns with the Earth")});
  }

  common::Recorder out(arguments, {"x", "y", "z", "energy", "Lz", "tension", "slack", "dissipated"},
                       "A spherical pendulum",
                       {{"From above", "x", "x, east (m)", "y", "y, north (m)", true},
                        {"From the south", "x", "x, east (m)", "z", "z, up (m)", true}});
  out.run(pendulum, start, common::read<RunOptions>(arguments), [&](const auto& y) {
    const Vec3<> r = SphericalPendulum::position(y);
    return std::vector{r.x,
                       r.y,
                       r.z,
                       pendulum.energy(y),
                       pendulum.angular_momentum(y),
                       pendulum.tension(y),
                       SphericalPendulum::is_slack(y) ? 1.0 : 0.0,
                       SphericalPendulum::dissipated(y)};
  });

  std::string meaning =
      mode == SphericalRig::Mode::conical ? "of one circle" : "of one whole swing";
  if (mode == SphericalRig::Mode::foucault) meaning += ", were the Earth still";
  summary.add("period", period(pendulum, release), "s", meaning);
  summary.add("energy", out.last("energy"), "J", "at the end");
  summary.add("Lz", out.last("Lz"), "kg m^2/s", "about the vertical, at the end");
  summary.add("dissipated", out.last("dissipated"), "J", "lost as the string snapped taut");
  out.finish(summary);
}

}  // namespace

int main(int argc, char** argv) {
  return common::run(
      {"hooke-spherical",
       "A bob on a rod or a string that swings in any direction, as CSV.",
       {{"", "", common::recorder_flags(), run}},
       common::joined({common::flags_of<SphericalRig>({{"length", "Pendulum"}}),
                       common::flags_of<SphericalStart>({{"angle", "Start"}}),
                       common::flags_of<RunOptions>({{"duration", "Run"}},
                                                    {.integrator = Integrator::automatic})}),
       "Examples:\n"
       "  hooke-spherical --angle 60deg --speed 1 --output run.csv --plot rosette.svg\n"
       "  hooke-spherical --line string --angle 100deg --speed 1 --json\n"
       "  hooke-spherical --mode foucault --length 67 --angle 2deg --duration 3600 --rate 1"},
      argc, argv);
}
