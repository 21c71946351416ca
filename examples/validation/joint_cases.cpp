// A slide and a hinge, each with a spring that can yield.

#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/models/sprung_joint.hpp>

#include "validation/cases.hpp"

namespace validation {
namespace {

using namespace hooke;

struct StruckJoint {
  double set = 0;
  double period = 0;
  double balance = 0;  ///< Energy and all the work lost, over the start's energy
};

/// Strikes a joint at its rest position, and follows it for 3 s.
template <JointKind Kind>
StruckJoint struck_joint(const JointRig<Kind>& rig, double velocity) {
  const SprungJoint joint(rig);
  const SprungJoint::State start = joint.state_at(JointStart<Kind>{.velocity = velocity});
  SprungJoint::State last = start;
  ZeroCrossings crossings;
  simulate(joint, start, {.duration = 3, .rate = 1e4}, [&](double t, const SprungJoint::State& y) {
    crossings.add(t, SprungJoint::velocity(y));
    last = y;
  });
  return {SprungJoint::rest(last), 1 / crossings.frequency().value(),
          (joint.energy(last) + SprungJoint::dissipated(last)) / joint.energy(start)};
}

}  // namespace

Case sprung_joint() {
  PrismaticRig slide_rig{.inertia = 2, .stiffness = 200, .yield_displacement = 0.05};
  const StruckJoint slide = struck_joint(slide_rig, 1.5);
  const StruckJoint hinge =
      struck_joint(RevoluteRig{.inertia = 0.01, .stiffness = 4, .yield_displacement = 0.2}, 10);
  slide_rig.damping = 4;
  const StruckJoint damped = struck_joint(slide_rig, 1.5);
  return {"The sprung joint",
          "A joint is struck at its rest position with speed v. Undamped, it takes a permanent set "
          "of (m v² − k y²)/(2 k y), and then swings with a period of 2π √(m/k). The slide has "
          "m = 2 kg, k = 200 N/m, y = 0.05 m and v = 1.5 m/s. The hinge has 0.01 kg m², 4 N m/rad, "
          "0.2 rad and 10 rad/s. With a damper of c = 4 N s/m, the slide's set is "
          "(m/c)(u − w ln(1 + u/w)), where w = k y/c and u is its speed when it first reaches y, "
          "and its period is 2π/√(k/m − c²/4m²). The step is 0.1 ms.",
          "closed form.",
          {{"Slide: permanent set, m", 0.2, slide.set, within(1e-7)},
           {"Slide: period, s", 0.62831853, slide.period, within(1e-8)},
           {"Hinge: permanent set, rad", 0.525, hinge.set, within(1e-6)},
           {"Hinge: period, s", 0.31415927, hinge.period, within(1e-8)},
           {"Damped slide: permanent set, m", 0.12831105, damped.set, within(1e-7)},
           {"Damped slide: period, s", 0.63148388, damped.period, within(1e-8)},
           {"Damped slide: energy, damping work and plastic work, over the start's energy", 1,
            damped.balance, within(1e-6)}}};
}

}  // namespace validation
