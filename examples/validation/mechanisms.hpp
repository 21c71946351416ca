#pragma once

/// \file
/// Linkages that the validation, the tests and the benchmarks share.

#include <hooke/assembly.hpp>

namespace validation {

/// Andrews' squeezing mechanism: seven bodies on ten parallel pins, a spring and a steady torque.
/// The bodies are the crank, its link, the jaw, and the arm and the link above and then below.
inline hooke::assembly::Assembly andrews_mechanism() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {}, .start = StartFrom::drawn};
  const auto frame = rig.add(Anchor{});
  const auto add = [&](double mass, double moment, double x, double y) {
    hooke::MassProperties body{mass};
    for (int i = 0; i < 3; ++i) body.inertia(i, i) = moment;
    return rig.add(Body{.mass = body, .position = {x, y, 0}});
  };
  const auto crank = add(0.04325, 2.194e-6, 9.18248598030761e-4, -5.67407456290548e-5);
  const auto link = add(0.00365, 4.41e-7, -0.00449143335993307, 2.7753625579429e-4);
  const auto jaw = add(0.02373, 5.255e-6, -0.0187421866703155, 0.0204851067890739);
  const auto upper_arm = add(0.0705, 1.169e-5, -0.0532368281557041, 0.0166318479666163);
  const auto upper_link = add(0.00706, 5.667e-7, -0.0302229398301589, 0.0120711823566639);
  const auto lower_arm = add(0.05498, 1.912e-5, -0.0592624028017917, -0.0106006983327128);
  const auto lower_link = add(0.00706, 5.667e-7, -0.0285432685367836, -0.0107222547072523);
  const auto pin = [&](const Attachment& from, const Attachment& to, const hooke::Vec3<>& at) {
    rig.add(Joint{.from = from, .to = to, .at = at});
  };
  const hooke::Vec3<> knee{-0.0209600223463543, 0.00129516919370669, 0};
  const hooke::Vec3<> shoulder{-0.06934, -0.00227, 0};
  pin(frame, crank, {});
  pin(crank, link, {0.00698667411545145, -4.31723064568895e-4, 0});
  pin(frame, jaw, {-0.03635, 0.03273, 0});
  pin(frame, upper_arm, shoulder);
  pin(frame, lower_arm, shoulder);
  pin(upper_arm, upper_link, {-0.03399720388584, 0.0164619716749977, 0});
  pin(lower_arm, lower_link, {-0.0316331345074089, -0.0156188686683045, 0});
  for (const auto body : {jaw, upper_link, lower_link}) pin(link, body, knee);
  rig.add(Spring{.from = {frame, {0.014, 0.072, 0}},
                 .to = {jaw, {0.00826979278150083, 0.00487268174120132, 0}},
                 .stiffness = 4530,
                 .free_length = 0.07785});
  rig.add(Force{.on = crank, .torque = {0, 0, 0.033}});
  return rig;
}

/// rad, by which each of those bodies has turned after 0.03 s.
inline constexpr std::array andrews_turns{15.872485086, 0.116114026,  -0.414457579, 0.037044986,
                                          -0.720353520, -0.182466704, 0.574931803};

/// Five rods of 1 kg and 1 m, which make two upright squares on three pivots. The three cranks come
/// first, and the top moves at 1 m/s.
inline hooke::assembly::Assembly double_four_bar() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {0, 0, -9.81}, .start = StartFrom::drawn};
  const auto ground = rig.add(Anchor{});
  const auto pin = [&](const Attachment& from, const Attachment& to, double x, double z) {
    rig.add(Joint{.from = from, .to = to, .at = {x, 0, z}, .axis = {0, 1, 0}});
  };
  for (const double x : {0, 1, 2})
    pin(ground, rig.add(Body{.mass = hooke::solid_box(1, {0, 0, 1}), .position = {x, 0, 0.5}}), x,
        0);
  for (const std::size_t i : {0U, 1U}) {
    const auto x = static_cast<double>(i);
    const auto top =
        rig.add(Body{.mass = hooke::solid_box(1, {1, 0, 0}), .position = {x + 0.5, 0, 1}});
    pin(Handle<Body>{i}, top, x, 1);
    pin(top, Handle<Body>{i + 1}, x + 1, 1);
  }
  rig.bodies.back().start.velocity = {1, 0, 0};
  return rig;
}

/// Equal links, 1 m and 1 kg in all, hinged end to end about y. It is let go straight, at an angle.
inline hooke::assembly::Assembly hinged_chain(int links, double angle) {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {0, 0, -9.81}, .start = StartFrom::drawn};
  const auto top = rig.add(Anchor{});
  const hooke::Quat<> tilt = hooke::rotation<double>({0, angle, 0});
  const double length = 1.0 / links;
  for (int i = 0; i < links; ++i) {
    const auto link =
        rig.add(Body{.mass = hooke::solid_box(length, {length / 10, length / 10, length}),
                     .position = -(i + 0.5) * length * tilt.z_axis(),
                     .attitude = tilt});
    rig.add(Joint{.from = i == 0 ? Attachment(top) : Handle<Body>{link.index - 1},
                  .to = link,
                  .at = -i * length * tilt.z_axis(),
                  .axis = {0, 1, 0}});
  }
  return rig;
}

/// Three pendulums in series, as carry a detector's mirror. Each is a soft blade, its light tip and
/// a stiff wire, so it swings at about 1 Hz and rings at 500. The mirror is pushed at `speed`, m/s.
inline hooke::assembly::Assembly mirror_suspension(double speed) {
  using namespace hooke::assembly;
  Assembly rig;
  Attachment above = rig.add(Anchor{});
  double height = 0;
  const auto hang = [&](double mass, double stiffness, double length, double drop) {
    const Attachment body = rig.add(Body{.mass = mass, .position = {0, 0, height -= drop}});
    rig.add(Spring{.from = above, .to = body, .stiffness = stiffness, .free_length = length});
    above = body;
  };
  for (const auto& [blade, mass, wire] :
       {std::array{8e3, 20.0, 0.45}, {6e3, 40.0, 0.35}, {4e3, 40.0, 0.6}}) {
    hang(0.1, blade, 0.01, 0.1);
    hang(mass, 1e6, wire, wire);
  }
  rig.bodies.back().start.velocity = {speed, 0, 1e-5};
  return rig;
}

}  // namespace validation
