#pragma once

// The elastic phone model, as an assembly: a box on a coil that is hinged at both ends.

#include <hooke/assembly.hpp>
#include <hooke/models/helical_spring.hpp>
#include <hooke/phone/calibration.hpp>

/// The phone is the assembly's first body.
inline hooke::assembly::Assembly elastic_phone(const hooke::assembly::Start& start) {
  using namespace hooke::assembly;
  constexpr double gravity = 9.767, mass = 0.177;
  constexpr hooke::Vec3<> size{0.0715, 0.00795, 0.1496};
  const hooke::Coil coil = hooke::phone::coil_of({});  // the wire of the default rig

  // A load unwinds the coil a little. The hook is turned by as much, so the phone faces as drawn.
  const hooke::HelicalSpring<> hung(coil, {.gravity_vector = {0, 0, -gravity}});
  const double yaw = hung.hang((mass + coil.mass() / 24) * gravity).yaw;

  Assembly rig{.gravity = {0, 0, -gravity}};
  const auto phone = rig.add(
      Body{.mass = hooke::solid_box(mass, size), .position = {0, 0, -0.35}, .start = start});
  rig.add(CoilSpring{.from = rig.add(Anchor{}),
                     .to = {phone, {0, 0, size.z / 2}},
                     .coil = coil,
                     .segments = 12,
                     .from_end = End::hinged,
                     .to_end = End::hinged,
                     .twist = -yaw});
  return rig;
}
