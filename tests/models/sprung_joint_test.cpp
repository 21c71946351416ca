#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/io/settings.hpp>
#include <hooke/models/sprung_joint.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

using namespace hooke;

namespace {

using JointState = SprungJoint::State;

JointState joint_after(const SprungJoint& joint, const JointState& start,
                       const RunOptions& options) {
  JointState last = start;
  simulate(joint, start, options, [&](double /*time*/, const JointState& y) { last = y; });
  return last;
}

/// The energy after bare steps of semi-implicit Euler, over the start's.
double joint_euler_growth(const PrismaticRig& rig, double step, Index count = 1500) {
  const SprungJoint joint(rig);
  const JointState start = joint.state_at(PrismaticStart{.position = 1});
  JointState y = start;
  SymplecticEuler(joint).advance(y, step, count);
  return joint.energy(y) / joint.energy(start);
}

template <class Owner>
double joint_value(std::string_view key, std::string_view typed) {
  return parse_quantity(key, typed, find_parameter<Owner>(key)->unit);
}

}  // namespace

TEST_CASE("a joint swings about its rest offset with the period that it states", "[joint]") {
  const SprungJoint joint(RevoluteRig{.inertia = 0.5, .stiffness = 32, .rest_offset = 0.3});
  CHECK_THAT(joint.period(), WithinRel(pi / 4, 1e-15));
  ZeroCrossings crossings;
  simulate(
      joint, joint.state_at(RevoluteStart{}), {.duration = 5, .rate = 1000},
      [&](double t, const JointState& y) { crossings.add(t, SprungJoint::position(y) - 0.3); });
  CHECK_THAT(crossings.frequency().value() * joint.period(), WithinRel(1.0, 1e-9));
}

TEST_CASE("critical damping is the least that keeps a joint from overshooting", "[joint]") {
  PrismaticRig rig{.inertia = 2, .stiffness = 50};
  const double critical = SprungJoint(rig).critical_damping();
  CHECK(critical == 20);
  const double share = GENERATE(0.99, 1.0, 1.01);
  rig.damping = share * critical;
  const SprungJoint joint(rig);
  bool overshot = false;
  simulate(joint, joint.state_at(PrismaticStart{.position = 1}), {.duration = 10},
           [&](double t, const JointState& y) {
             const double x = SprungJoint::position(y);
             overshot = overshot || x < 0;
             if (share == 1 && t == 1) CHECK_THAT(x, WithinRel(6 * exp(-5.0), 1e-9));
           });
  CHECK(overshot == (share < 1));
}

TEST_CASE("a joint's force is its spring's and its damper's", "[joint]") {
  const SprungJoint joint(PrismaticRig{.stiffness = 8, .damping = 3, .rest_offset = 0.25});
  CHECK(joint.force(joint.state_at(PrismaticStart{.position = 1, .velocity = 2})) == -12);
}

TEST_CASE("Euler is stable just below a joint's largest stiffness, and not above", "[joint]") {
  constexpr double step = 0.01;
  PrismaticRig rig{.inertia = 2, .damping = GENERATE(0.0, 40.0, 300.0)};
  const double largest = SprungJoint(rig).largest_stable_stiffness(step);
  const auto forced_run = [&] {
    const SprungJoint joint(rig);
    return joint_after(joint, joint.state_at(PrismaticStart{}),
                       {.duration = 1, .rate = 100, .step = step, .integrator = Integrator::euler});
  };
  rig.stiffness = 0.99 * largest;
  CHECK(joint_euler_growth(rig, step) < 200);  // undamped, the bound is 1/(1 − hω/2)
  CHECK(support::refusal(forced_run) == "accepted");
  rig.stiffness = 1.01 * largest;
  CHECK(joint_euler_growth(rig, step) > 1e6);
  CHECK_THAT(support::refusal(forced_run), ContainsSubstring("[step]"));
}

TEST_CASE("k = m/h² reaches the rest position in one Euler step, but is no safe limit", "[joint]") {
  constexpr double step = 0.125;
  PrismaticRig rig{.inertia = 2, .stiffness = 2 / square(step)};
  const SprungJoint joint(rig);
  JointState y = joint.state_at(PrismaticStart{.position = 1});
  SymplecticEuler(joint).advance(y, step);
  CHECK(SprungJoint::position(y) == 0);
  rig.damping = joint.critical_damping();
  CHECK(SprungJoint(rig).largest_stable_stiffness(step) == 0);
  CHECK(joint_euler_growth(rig, step, 100) > 1e30);
}

TEST_CASE("a joint's permanent set is accurate wherever in a step it turns back", "[joint]") {
  // It starts on the point of yielding, so the turn is the only event. Taking the farthest end of a
  // step for it would miss by up to y (hω)²/8, which is 3e-5.
  const SprungJoint joint(PrismaticRig{.inertia = 1, .stiffness = 100, .yield_displacement = 0.1});
  for (int i = 0; i < 40; ++i) {
    const double side = i % 2 == 0 ? 1 : -1;
    const double speed = 0.005 + 0.00685 * i;
    JointState y = joint.state_at(PrismaticStart{side * 0.1, side * speed});
    Rk4(joint).advance(y, 0.005, 40);
    CHECK_THAT(SprungJoint::rest(y), WithinAbs(side * square(speed) / 20, 1e-8));
  }
}

TEST_CASE("a struck joint takes the set (m v² − k y²)/(2 k y), and keeps it", "[joint]") {
  const double omega = GENERATE(3.0, 100.0, 2e4);
  const double speed = GENERATE(0.9, 1.5, -4.0);
  const SprungJoint joint(
      PrismaticRig{.stiffness = square(omega), .yield_displacement = 1 / omega});
  const JointState y = joint_after(joint, joint.state_at(PrismaticStart{.velocity = speed}),
                                   {.duration = 100 / omega});
  const double set = std::copysign(positive_part(square(speed) - 1) / (2 * omega), speed);
  CHECK_THAT(SprungJoint::rest(y), WithinRel(set, 2e-5));
  CHECK_THAT(SprungJoint::plastic_work(y), WithinRel(omega * abs(set), 2e-5));
}

TEST_CASE("a joint's energy, damping work and plastic work add up", "[joint]") {
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::euler);
  support::Random random(7);
  for (int trial = 0; trial < 100; ++trial) {
    const double inertia = exp(random.between(-8, 4));
    const double omega = exp(random.between(-1, 6));
    const RevoluteRig rig{
        .inertia = inertia,
        .stiffness = inertia * square(omega),
        .damping = random.chance(0.3) ? 0 : inertia * omega * random.between(0, 3),
        .rest_offset = random.between(-1, 1),
        .yield_displacement = random.chance(0.2) ? 0 : random.between(0.01, 1)};
    const SprungJoint joint(rig);
    const JointState start =
        joint.state_at(RevoluteStart{random.between(-2, 2), omega * random.between(-2, 2)});
    const double pace = omega + rig.damping / inertia;
    const RunOptions options{
        .duration = 10 / omega, .rate = omega, .step = 1e-3 / pace, .integrator = integrator};
    const double allowed = integrator == Integrator::euler ? 2e-3 : 1e-6;
    CAPTURE(integrator, trial);
    double worst = 0;
    bool lawful = true;
    JointState before = start;
    simulate(joint, start, options, [&](double /*time*/, const JointState& y) {
      const double sum =
          joint.energy(y) + SprungJoint::damping_work(y) + SprungJoint::plastic_work(y);
      worst = std::max(worst, abs(sum / joint.energy(start) - 1));
      const double extension = abs(SprungJoint::position(y) - SprungJoint::rest(y));
      lawful = lawful && SprungJoint::dissipated(y) >= SprungJoint::dissipated(before) &&
               (rig.yield_displacement == 0 ? SprungJoint::rest(y) == rig.rest_offset
                                            : extension <= rig.yield_displacement + 1e-13);
      before = y;
    });
    CHECK(worst < allowed);
    CHECK(lawful);
    CHECK_NOTHROW(joint_after(joint, start, {.duration = 10 / omega, .integrator = integrator}));
  }
}

TEST_CASE("a cardboard flap stays folded, but springs back from a slight bend", "[joint]") {
  const SprungJoint flap(RevoluteRig{
      .inertia = 2e-4, .stiffness = 0.5, .damping = 4e-3, .yield_displacement = degrees(20)});
  const auto settled = [&](double angle) {
    const JointState start = flap.state_at(RevoluteStart{.position = degrees(angle)});
    return SprungJoint::position(joint_after(flap, start, {.duration = 3})) / degrees(1);
  };
  CHECK_THAT(settled(110), WithinAbs(90, 1e-10));
  CHECK_THAT(settled(15), WithinAbs(0, 1e-10));
}

TEST_CASE("a rest offset beyond the yield displacement slips before the start", "[joint]") {
  const SprungJoint joint(PrismaticRig{.rest_offset = 2, .yield_displacement = 0.25});
  const auto [position, rest] = GENERATE(std::pair{0.0, 0.25}, std::pair{0.375, 0.25},
                                         std::pair{2.0, 1.75}, std::pair{-1.0, -0.75});
  const JointState start = joint.state_at(PrismaticStart{position, 0});
  CHECK(SprungJoint::position(start) == position);
  CHECK(SprungJoint::rest(start) == rest);
  CHECK(SprungJoint::dissipated(start) == 0);
  CHECK_THAT(SprungJoint::rest(joint_after(joint, start, {.duration = 2})), WithinAbs(rest, 1e-9));
}

TEST_CASE("a joint without stiffness coasts for m v/c", "[joint]") {
  const SprungJoint joint(PrismaticRig{
      .inertia = 2, .stiffness = 0, .damping = 8, .yield_displacement = GENERATE(0.0, 0.1)});
  const JointState y = joint_after(joint, joint.state_at(PrismaticStart{}), {.duration = 10});
  CHECK_THAT(SprungJoint::position(y), WithinRel(0.25, 1e-12));
  CHECK(SprungJoint::plastic_work(y) == 0);
  CHECK(std::isinf(joint.period()));
}

TEST_CASE("a joint passes the audit with little or no energy, and comes to a full stop",
          "[joint]") {
  const SprungJoint joint(PrismaticRig{.damping = 20, .rest_offset = 500});
  const JointState start = joint.state_at(PrismaticStart{500, GENERATE(0.0, 1e-99, 1e-12, 1.0)});
  const JointState y = joint_after(joint, start, {.duration = 30});
  CHECK(SprungJoint::position(y) == 500);
  CHECK(SprungJoint::velocity(y) == 0);
}

TEST_CASE("dry friction takes 2f/k each half swing, and then holds the joint", "[joint]") {
  const SprungJoint joint(PrismaticRig{.friction = 0.7});
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss);
  const JointState y = joint_after(joint, joint.state_at(PrismaticStart{0.1}),
                                   {.duration = 3, .integrator = integrator});
  CHECK(SprungJoint::velocity(y) == 0);
  CHECK_THAT(SprungJoint::position(y), WithinAbs(-0.002, 1e-5));
  CHECK_THAT(SprungJoint::friction_work(y), WithinRel(50 * (0.01 - 4e-6), 1e-4));
}

TEST_CASE("a joint's units follow its kind", "[joint]") {
  CHECK(joint_value<RevoluteStart>("position", "30deg") == degrees(30));
  CHECK(joint_value<RevoluteRig>("inertia", "2000 g cm^2") == 2e-4);
  CHECK(joint_value<RevoluteRig>("stiffness", "500 mN m/rad") == 0.5);
  CHECK(joint_value<RevoluteRig>("damping", "4 mN m s/rad") == 4e-3);
  CHECK(joint_value<PrismaticRig>("damping", "3 kg/s") == 3);
  CHECK(joint_value<PrismaticRig>("stiffness", "2 N/mm") == 2000);
  CHECK_THROWS_AS(joint_value<PrismaticStart>("position", "30deg"), BadInput);
  CHECK_THROWS_AS(joint_value<RevoluteRig>("yield_displacement", "3 cm"), BadInput);
}

TEST_CASE("a joint refuses what has no meaning", "[joint]") {
  const auto refused = [](const RevoluteRig& rig) {
    return support::refusal([&] { return SprungJoint(rig); });
  };
  CHECK_THAT(refused({.inertia = 0}), ContainsSubstring("[inertia] inertia is 0 kg m^2"));
  CHECK_THAT(refused({.stiffness = -1}), ContainsSubstring("[stiffness]"));
  CHECK_THAT(refused({.damping = -1}), ContainsSubstring("[damping]"));
  CHECK_THAT(refused({.rest_offset = std::nan("")}), ContainsSubstring("[rest_offset]"));
  CHECK_THAT(refused({.yield_displacement = -1}), ContainsSubstring("[yield_displacement]"));
  const SprungJoint joint(RevoluteRig{});
  CHECK_THAT(support::refusal([&] { return joint.state_at(RevoluteStart{.velocity = 1e7}); }),
             ContainsSubstring("[velocity]"));
  CHECK_THAT(support::refusal([&] { return joint.state_at(PrismaticStart{}); }),
             ContainsSubstring("[kind]"));
  CHECK_THAT(support::refusal([&] { return joint.largest_stable_stiffness(0); }),
             ContainsSubstring("[step]"));
}
