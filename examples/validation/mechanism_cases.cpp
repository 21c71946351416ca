// Bodies on joints: loops, springs that yield, and dry friction.

#include <hooke/models/from_lagrangian.hpp>
#include <hooke/models/from_potential.hpp>
#include <hooke/models/sprung_joint.hpp>

#include "validation/cases.hpp"
#include "validation/mechanisms.hpp"

namespace validation {
namespace {

namespace parts = hooke::assembly;

template <class Model, class State>
State state_after(const Model& model, const State& start, hooke::RunOptions options) {
  State last = start;
  options.rate = 1 / options.duration;
  hooke::simulate(model, start, options, [&](double /*t*/, const State& y) { last = y; });
  return last;
}

/// 1 kg on a slider with this spring.
parts::Model on_slider(parts::Joint joint, const parts::Start& start) {
  parts::Assembly rig{.gravity = {}};
  joint.kind = parts::Joint::slider;
  joint.from = rig.add(parts::Anchor{});
  joint.to = rig.add(parts::Body{.mass = 1, .start = start});
  rig.add(joint);
  return {rig};
}

}  // namespace

Case closed_loops() {
  Case result{
      "Closed loops",
      "Andrews' squeezing mechanism has seven bodies on ten parallel pins, so its constraints are "
      "redundant. It runs for 0.03 s at an accuracy of 1e-9. The double four-bar has five rods of "
      "1 kg and 1 m on three pivots. It starts upright at 1 m/s, and passes through its flat "
      "position, where it gains two freedoms. It runs for 10 s with default settings.",
      "Andrews' angles are those of the Test Set for IVP Solvers, at second hand. The double "
      "four-bar stays a parallelogram, so 3θ″ = 3.5 g sin θ, which is integrated here by itself."};
  const parts::Model andrews(andrews_mechanism());
  const auto end = state_after(andrews, andrews.start(), {.duration = 0.03, .accuracy = 1e-9});
  const std::array names{"crank",      "link",      "jaw",       "upper arm",
                         "upper link", "lower arm", "lower link"};
  for (std::size_t i = 0; i < names.size(); ++i) {
    result.rows.push_back({std::string("Andrews: turn of the ") + names.at(i) + ", rad",
                           andrews_turns.at(i), andrews.turn(end, {i}).z, within(1e-6)});
  }

  const auto angle =
      hooke::from_potential({3.0}, [](const auto& q) { return 3.5 * 9.81 * cos(q[0]); });
  const double turn = angle.position(
      state_after(angle, angle.state_at({0}, {1}), {.duration = 10, .step = 2e-4}))[0];
  const parts::Model bars(double_four_bar());
  const auto tip = bars.pose(state_after(bars, bars.start(), {.duration = 10}),
                             {parts::Handle<parts::Body>{0}, {0, 0, 0.5}})
                       .position;
  result.rows.push_back({"Double four-bar: distance of a crank's tip from that, m", 0,
                         std::hypot(tip.x - sin(turn), tip.z - cos(turn)), within(1e-4)});
  return result;
}

Case arm_on_arm() {
  static constexpr double g = 9.80665, upper = 0.0066667 + 0.5 * 0.04 + 0.4 * 0.16,
                          fore = 0.0053333 + 0.4 * 0.04;
  parts::Assembly rig;
  const auto arm = [&](double mass, double moment, double depth, const parts::Attachment& on,
                       double turn) {
    return rig.add(parts::Body{
        .mass = hooke::MassProperties{mass, {}, Eigen::Vector3d(moment, moment, 1e-5).asDiagonal()},
        .position = {0, 0, -depth},
        .mount = parts::Mount::hinge,
        .axis = {0, 1, 0},
        .on = on,
        .start = {.turn = {0, turn, 0}}});
  };
  const auto first = arm(0.5, 0.0066667, 0.2, rig.add(parts::Anchor{}), 1.5);
  const auto second = arm(0.4, 0.0053333, 0.6, {first, {0, 0, -0.2}}, -0.8);
  const parts::Model model(rig);
  const std::vector<hooke::Mode> modes = hooke::modes(model);
  const auto by_energy = hooke::from_lagrangian<2>([](const auto& q, const auto& v) {
    return (upper * v[0] * v[0] + fore * v[1] * v[1]) / 2 +
           0.4 * 0.4 * 0.2 * v[0] * v[1] * cos(q[0] - q[1]) +
           g * ((0.5 * 0.2 + 0.4 * 0.4) * cos(q[0]) + 0.4 * 0.2 * cos(q[1]));
  });
  const hooke::RunOptions run{.duration = 2, .step = 2e-4};
  const auto angles =
      by_energy.position(state_after(by_energy, by_energy.state_at({1.5, -0.8}), run));
  const auto end = state_after(model, model.start(), run);
  return {
      "An arm on an arm",
      "Two rods of 0.4 m hang end to end on hinges, and weigh 0.5 and 0.4 kg. For the swing they "
      "are let go at 1.5 and −0.8 rad, and run for 2 s.",
      "the modes are derived. The swing is that of the same pendulum by `from_lagrangian`.",
      {{"First mode, Hz", 0.68247, modes[0].frequency(), within(1e-5)},
       {"Second mode, Hz", 1.73996, modes[1].frequency(), within(1e-5)},
       {"Turn of the upper arm less that one's, rad", 0, model.turn(end, first).y - angles[0],
        within(1e-9)},
       {"The same for the forearm, rad", 0, model.turn(end, second).y - angles[1], within(1e-9)}}};
}

Case yield_and_friction() {
  const hooke::SprungJoint yielding(hooke::PrismaticRig{.damping = 1, .yield_displacement = 0.05});
  const parts::Model yields = on_slider(
      {.stiffness = 100, .damping = 1, .yield_displacement = 0.05}, {.velocity = {0, 0, 1}});
  const hooke::SprungJoint sticking(hooke::PrismaticRig{.friction = 0.7});
  const parts::Model sticks =
      on_slider({.stiffness = 100, .friction = 0.7}, {.offset = {0, 0, 0.1}});
  const auto alone = [&](double time) {
    return hooke::SprungJoint::position(
        state_after(sticking, sticking.state_at(hooke::PrismaticStart{0.1}), {.duration = time}));
  };
  const auto assembled = [](const parts::Model& model, double time) {
    return model.position(state_after(model, model.start(), {.duration = time}), {0});
  };
  return {
      "Yield and dry friction in a joint",
      "1 kg slides on 100 N/m. With a damper of 1 N s/m and a yield at 5 cm, it is struck at 1 "
      "m/s. Against 0.7 N of friction it is let go from 0.1 m, loses 14 mm each half swing, and "
      "sticks after 0.7π s.",
      "closed form, and `SprungJoint` for the yield.",
      {{"Yield: an assembly's position after 2 s less `SprungJoint`'s, m", 0,
        assembled(yields, 2) -
            hooke::SprungJoint::position(
                state_after(yielding, yielding.state_at(hooke::PrismaticStart{}), {.duration = 2})),
        within(1e-5)},
       {"Friction: `SprungJoint` after one swing, m", 0.072, alone(0.2 * hooke::pi), within(1e-7)},
       {"Friction: an assembly after one swing, m", 0.072, assembled(sticks, 0.2 * hooke::pi),
        within(1e-7)},
       {"Friction: `SprungJoint` after 5 s, m", -0.002, alone(5), within(1e-7)},
       {"Friction: an assembly after 5 s, m", -0.002, assembled(sticks, 5), within(1e-7)}}};
}

}  // namespace validation
