#pragma once

/// \file
/// The moment at which an end of a coil is let go.

#include <hooke/assembly/detail/mechanism.hpp>

namespace hooke::assembly::detail {

/// Carries a state over to the next mechanism. Whatever that does to the energy, as when the end's
/// share of the coil leaves an anchor, counts as supplied.
HOOKE_COLD inline void hand_over(const Mechanism& before, const Mechanism& after,
                                 const Assembly& rig, Vector<double>& y) {
  const auto balance = [&](const Mechanism& m) {
    return m.kinetic_energy(y) + m.potential(y) - m.supplied(y);
  };
  const double owed = balance(before);
  const std::size_t parts = rig.anchors.size() + rig.bodies.size();
  for (std::size_t i = 0; i < before.coils.size(); ++i) {
    const CoilLink& coil = before.coils[i];
    for (const bool first : {true, false}) {
      const Grip& held = first ? coil.from : coil.to;
      const Grip& freed = first ? after.coils[i].from : after.coils[i].to;
      if (held.carrier >= parts || freed.carrier < parts) continue;
      Pose<> pose = before.pose(y, held);
      if ((first ? rig.coils[i].from_end : rig.coils[i].to_end) != End::clamped) {
        // The end lines up with its neighbour, and keeps the segment's twist.
        const int n = coil.links();
        const Node<> end = CoilLink::node_at(pose);
        const Node<> next = coil.node(y, first ? 1 : n - 1);
        double twist = 0;
        if (coil.spring) {
          twist = first ? coil.spring->strain(1, end, next).twist
                        : -coil.spring->strain(n, next, end).twist;
        }
        pose.attitude =
            next.attitude *
            rotation<double>({0, 0, rig.coils[i].coil.hand == Hand::right ? twist : -twist});
        pose.angular_velocity = next.angular_velocity;
      }
      after.carriers[freed.carrier].place(y, freed, pose);
    }
  }
  for (std::size_t i = rig.anchors.size(); i < parts; ++i)
    after.carriers[i].place(y, after.origins[i], before.pose(y, before.origins[i]));
  Tally::supplied.add(y, balance(after) - owed);
  Tally::stage.add(y, 1);
}

}  // namespace hooke::assembly::detail
