#pragma once

// Ordinary rigs of one coil, from a seed, and how far two models of one differ.

#include <hooke/assembly.hpp>

#include "support/random.hpp"

namespace support {

/// It has 3 to 150 turns, shaped or not, with every kind of end. It is between two anchors, or
/// carries a body, or hangs free. Nothing buckles, and no turns touch.
inline hooke::assembly::Assembly ordinary_rig(unsigned seed) {
  using namespace hooke::assembly;
  Random random(seed);
  const auto between = [&](double low, double high) { return random.between(low, high); };
  const auto below = [&](int count) { return static_cast<int>(random.between(0, count)); };
  const double turns = 3 * std::pow(50, between(0, 1));
  const double wire = between(0.5e-3, 6e-3);
  const double diameter = wire * 5 * std::pow(6, between(0, 1));
  const double pitch = between(1.5 * wire, 0.5 * diameter);
  CoilSpring part{.coil = {.wire_diameter = wire}};
  part.coil.hand = static_cast<hooke::Hand>(below(2));
  part.clocking = between(0, 6);
  const double taper = between(0.6, 0.9);
  switch (below(6)) {
    case 0:
      part.profile = {{0, pitch, diameter}, {turns, pitch, taper * diameter}};
      break;
    case 1:
      part.profile = {{0, pitch, taper * diameter},
                      {turns / 2, pitch, diameter},
                      {turns, pitch, taper * diameter}};
      break;
    case 2:
      part.profile = {{0, pitch, diameter},
                      {turns / 3, pitch, diameter},
                      {turns / 3, pitch / taper, diameter},
                      {turns, pitch / taper, diameter}};
      break;
    default:
      part.coil.turns = turns;
      part.coil.coil_diameter = diameter;
      part.coil.free_length = turns * pitch;
  }
  const hooke::Coil like = hooke::CoilShape(part.coil, part.profile).coil();
  const double rate = hooke::LoveHelix<>(like).free_stiffness(like.free_length);
  part.from_end = static_cast<End>(below(4) % 3);
  part.to_end = static_cast<End>(below(4) % 3);
  const bool clamped = part.from_end == End::clamped && part.to_end == End::clamped;
  const double share = between(0.1, 0.4);
  const bool pressed = like.free_length < (clamped ? 4 : 2) * like.coil_diameter;
  const double stretch = share * turns * (pressed ? wire - pitch : pitch);

  Assembly rig;
  part.from = rig.add(Anchor{});
  const auto kind = below(6);
  // The load is the body's weight, or else the coil's own is a small part of it.
  rig.gravity.z = -std::min(9.81, 0.2 * rate * std::abs(stretch) / like.mass());
  const double mass = rate * std::abs(stretch) / -rig.gravity.z;
  const hooke::Vec3<> end{0, 0, -like.free_length};
  if (kind < 2) {
    part.to = rig.add(Anchor{.position = {0, 0, end.z - stretch}});
  } else if (kind == 2) {
    part.to =
        rig.add(Body{.mass = mass, .position = stretch < 0 ? -end : end, .mount = Mount::slider});
  } else if (kind < 5) {
    const double side = std::cbrt(mass / 3000);
    const Body box{.mass = hooke::solid_box(mass, {side, 1.3 * side, 0.7 * side}),
                   .position = {0, 0, end.z - side / 2}};
    part.to = {rig.add(box), {0, 0, side / 2}};
  }
  rig.add(part);
  return rig;
}

/// The largest errors against a finer model, each as a share.
struct CoilErrors {
  double modes = 0;
  double loads = 0;  ///< Of the force on the first end, and its torque over the coil's radius
  double stress = 0;

  CoilErrors(const hooke::assembly::Model& model, const hooke::assembly::Model& fine,
             hooke::Index count = 8) {
    const auto found = hooke::modes(model, {.count = count});
    const auto exact = hooke::modes(fine, {.count = count});
    for (std::size_t i = 0; i < exact.size(); ++i) {
      // A swivel lets a rig turn for nothing.
      const double scale = std::max(exact[i].frequency(), 1e-3 * exact[3].frequency());
      modes = std::max(modes, std::abs(found.at(i).frequency() - exact[i].frequency()) / scale);
    }
    const auto load = [](const auto& of) { return of.end_loads(of.rest_guess(), {0}).from; };
    const auto peak = [](const auto& of) {
      return std::ranges::max(of.sections(of.rest_guess(), {0}), {},
                              &hooke::assembly::CoilSection::stress)
          .stress;
    };
    const hooke::assembly::CoilSpring& part = fine.assembly().coils[0];
    const double radius = hooke::CoilShape(part.coil, part.profile).coil().coil_diameter / 2;
    loads = std::max(norm(load(model).force - load(fine).force),
                     norm(load(model).torque - load(fine).torque) / radius) /
            norm(load(fine).force);
    stress = std::abs(peak(model) / peak(fine) - 1);
  }
};

}  // namespace support
