// hooke-joint: a slide or a hinge with a spring that may yield.

#include <hooke/models/sprung_joint.hpp>

#include "common/recorder.hpp"

namespace {

using namespace hooke;

constexpr RunOptions usual{.duration = 5, .rate = 500, .integrator = Integrator::automatic};
constexpr std::array<std::string_view, 2> kinds{"prismatic", "revolute"};

template <JointKind Kind>
void run_kind(const common::Arguments& arguments, const std::string& unit,
              const std::string& load) {
  const SprungJoint joint(common::read<JointRig<Kind>>(arguments));
  const auto start = joint.state_at(common::read<JointStart<Kind>>(arguments));

  const std::string position = "position (" + unit + ")";
  common::Recorder out(arguments,
                       {"position", "velocity", "rest", "force", "energy", "damping_work",
                        "plastic_work", "friction_work"},
                       "A sprung joint",
                       {{"The hysteresis loop", "position", position, "force", load},
                        {"The motion", "t", "time (s)", "position", position}});
  out.run(
      joint, start, common::read(arguments, usual),
      [&](const auto& y) {
        return std::vector{SprungJoint::position(y),
                           SprungJoint::velocity(y),
                           SprungJoint::rest(y),
                           joint.force(y),
                           joint.energy(y),
                           SprungJoint::damping_work(y),
                           SprungJoint::plastic_work(y),
                           SprungJoint::friction_work(y)};
      },
      "a lower stiffness or damping, a larger inertia or a shorter duration");

  common::Report summary;
  summary.add("period",
              std::isfinite(joint.period()) ? std::optional(joint.period()) : std::nullopt, "s",
              "without damping or yield");
  summary.add("critical_damping", joint.critical_damping(),
              find_parameter<JointRig<Kind>>("damping")->unit,
              "the least that stops it oscillating");
  summary.add("rest", out.last("rest"), unit, "the rest position at the end");
  summary.add("damping_work", out.last("damping_work"), "J", "lost in the damper");
  summary.add("plastic_work", out.last("plastic_work"), "J", "lost in yielding");
  summary.add("friction_work", out.last("friction_work"), "J", "lost to dry friction");
  out.finish(summary);
}

void run(const common::Arguments& arguments) {
  if (arguments.has("kind") && parse_choice("kind", arguments.text("kind"), kinds) == 1) {
    run_kind<JointKind::revolute>(arguments, "rad", "torque (N m)");
  } else {
    run_kind<JointKind::prismatic>(arguments, "m", "force (N)");
  }
}

}  // namespace

int main(int argc, char** argv) {
  const common::Flag kind{"kind", "prismatic|revolute", "a slide or a hinge [prismatic]", "Joint"};
  return common::run(
      {"hooke-joint",
       "A slide or a hinge with a spring that may yield, as CSV.\n"
       "For a hinge, the units are rad, rad/s, kg m^2, N m/rad and N m s/rad.",
       {{"", "", common::joined({common::recorder_flags(), {kind}}), run}},
       common::joined({common::flags_of<PrismaticRig>({{"inertia", "Joint"}}),
                       common::flags_of<PrismaticStart>({{"position", "Start"}}),
                       common::flags_of({{"duration", "Run"}}, usual)}),
       "Examples:\n"
       "  hooke-joint --yield-displacement 5cm --damping 1 --output run.csv --plot loop.svg\n"
       "  hooke-joint --kind revolute --inertia 2e-4 --stiffness 0.5 --damping 4e-3 \\\n"
       "      --yield-displacement 20deg --position 110deg --json    # a cardboard flap stays "
       "folded"},
      argc, argv);
}
