#pragma once

// The rigid and the point phone models, as assemblies.

#include <hooke/assembly.hpp>

/// A third of the ideal spring moves with its lower end, but half of it weighs there.
inline hooke::assembly::Assembly ideal_phone(const hooke::MassProperties& load,
                                             const hooke::Vec3<>& eyebolt, double free_length,
                                             const hooke::assembly::Start& start) {
  using namespace hooke::assembly;
  static constexpr double gravity = 9.767, spring_mass = 0.0063;
  Assembly rig{.gravity = {0, 0, -gravity}};
  const auto hook = rig.add(Anchor{});
  const Attachment eye{rig.add(Body{.mass = load + hooke::point_mass(spring_mass / 3, eyebolt),
                                    .position = {0, 0, -0.4},
                                    .start = start}),
                       eyebolt};
  rig.add(Spring{
      .from = hook, .to = eye, .stiffness = 18.95, .free_length = free_length, .acts = Acts::pull});
  rig.add(Energy{.from = hook, .to = eye, .function = [](const auto& /*top*/, const auto& end) {
                   return spring_mass / 6 * gravity * end.position.z;
                 }});
  return rig;
}

inline hooke::assembly::Assembly rigid_phone(const hooke::assembly::Start& start) {
  return ideal_phone(hooke::solid_box(0.177, {0.0715, 0.00795, 0.1496}), {0, 0, 0.1496 / 2}, 0.19,
                     start);
}

inline hooke::assembly::Assembly point_phone(const hooke::assembly::Start& start) {
  return ideal_phone(hooke::point_mass(0.177), {}, 0.19 + 0.1496 / 2, start);
}
