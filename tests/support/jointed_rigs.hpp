#pragma once

#include <hooke/assembly.hpp>

#include "support/random.hpp"

namespace support {

/// A lever on a shaken floor, with a coil under it and a box on a second coil. By the seed, the
/// coils are wires or averages, and the lever has an arm on a hinge, on one that sticks, or in a
/// loop with a second anchor. The first force is on the box, and the first joint is the lever's.
inline hooke::assembly::Assembly jointed_rig(std::uint64_t seed) {
  using namespace hooke::assembly;
  Random random(seed);
  Assembly rig;
  const auto floor = rig.add(
      Anchor{.axis = hooke::Vec3<>{0, 0, 1} + random.vec3(0.7), .amplitude = 1e-4, .frequency = 3});
  const auto wall = rig.add(Anchor{.position = {0.35, 0, 0.2}});
  const auto body = [&](const hooke::Vec3<>& size, const hooke::Vec3<>& at) {
    const double mass = random.between(0.1, 0.3);
    return rig.add(Body{.mass = hooke::solid_box(mass, size),
                        .position = at,
                        .damping = mass * random.between(1, 4),
                        .spin_damping = mass * random.between(1e-3, 4e-3)});
  };
  const auto lever = body({0.2, 0.03, 0.02}, {0.1, 0, 0.06});
  const auto box = body({0.05, 0.06, 0.07}, {0.1, 0.05, -0.04});
  const auto arm = body({0.02, 0.02, 0.1}, {0.2, 0, 0.01});
  const auto coil = [&](const Attachment& from, const Attachment& to, double wire) {
    CoilSpring made{.from = from,
                    .to = to,
                    .coil = {wire * random.between(0.9, 1.1), random.between(3, 5), 0.03, 0.06},
                    .segments = 4,
                    .damping = random.between(0, 2),
                    .damping_ratio = random.between(0.002, 0.02)};
    if (random.chance(0.5)) std::tie(made.model, made.segments) = std::pair(CoilModel::wire, 16);
    rig.add(made);
  };
  coil({floor, {0.15, 0, 0}}, {lever, {0.05, 0, 0}}, 2.5e-3);
  coil({lever, {0, 0.05, 0}}, {box, {0, 0, 0.035}}, 1.6e-3);
  const hooke::Vec3<> pin = hooke::Vec3<>{0, 1, 0} + random.vec3(0.2);
  rig.add(Joint{.from = floor, .to = lever, .at = {0, 0, 0.06}, .axis = pin, .damping = 0.01});
  rig.add(Joint{.from = lever,
                .to = arm,
                .at = {0.2, 0, 0.06},
                .axis = hooke::Vec3<>{0, 1, 0} + random.vec3(0.2),
                .stiffness = random.between(0.1, 1),
                .damping = 1e-3,
                .friction = seed % 3 == 1 ? 0.05 : 0});
  if (seed % 3 == 2) rig.add(Joint{.kind = Joint::rod, .from = wall, .to = {arm, {0, 0, -0.04}}});
  rig.add(Spring{.from = wall, .to = box, .stiffness = random.between(5, 50), .damping = 0.2});
  rig.add(Force{.on = {box, random.vec3(0.02)}, .force = random.vec3(0.3)});
  return rig;
}

}  // namespace support
