#pragma once

/// \file
/// The states at which a motion begins: the start, and the moment after an end is let go.

#include <hooke/assembly/detail/drawing.hpp>
#include <hooke/assembly/detail/stiffness.hpp>

namespace hooke::assembly::detail {

/// An anchor that is moving at t = 0 has just been jerked into motion, and its bodies lag behind.
HOOKE_COLD inline void start_body(const Mechanism& m, const Grip& origin, const Start& start,
                                  Vector<double>& y) {
  const Carrier& c = m.carriers[origin.carrier];
  const Frame<double> rest = c.frame(y);
  const Pose<> pose = rest.at(origin);
  if (!c.is_mounted()) {
    c.place(y, origin,
            {pose.position + start.offset, rotation(start.turn) * pose.attitude, start.velocity,
             start.spin});
    return;
  }
  if (c.kind == Carrier::Kind::slider) {
    y[c.first] += dot(c.axis, start.offset);
    y[c.first + 1] = dot(c.axis, start.velocity - rest.base_velocity);
    return;
  }
  const bool hinged = c.kind == Carrier::Kind::hinge;
  const auto across = [&](const Vec3<>& v) { return hinged ? v - dot(v, c.axis) * c.axis : v; };
  const Vec3<> arm = across(pose.position - rest.position);
  Quat<> swing;
  if (norm(start.offset) + norm(start.velocity) > 0) {
    const Vec3<> aim = arm + across(start.offset);
    if (!(norm(arm) > 0) || !(norm(aim) > 0))
      throw BadInput("offset",
                     "it turns about that very point, so give its start as a turn and a spin");
    swing = hinged ? rotation(atan2(dot(c.axis, cross(arm, aim)), dot(arm, aim)) * c.axis)
                   : turn_between(normalised(arm), normalised(aim));
  }
  const Quat<> turn = rotation(start.turn) * swing;
  const Quat<> attitude = turn * rest.attitude;
  Vec3<> spin = start.spin;
  if (norm(start.velocity) > 0)
    spin += cross(rotate(turn, arm), start.velocity) / squared_norm(arm);
  const Vec3<> jerk = c.mass * cross(rest.base_velocity, rotate(attitude, c.centre));  // N m s
  if (hinged) {
    y[c.first] += dot(c.axis, start.turn) +
                  2 * atan2(dot(c.axis, Vec3<>{swing.x, swing.y, swing.z}), swing.w);
    y[c.first + 1] = dot(c.axis, spin + jerk / c.inertia);
    return;
  }
  const Vec3<>& moments = c.body.moments();
  Vec3<> own =
      rotate(conjugate(attitude), spin) +
      scaled({1 / moments.x, 1 / moments.y, 1 / moments.z}, rotate(conjugate(attitude), jerk));
  if (c.kind == Carrier::Kind::bob) own.z = 0;
  c.place(y, {}, {{}, attitude, {}, rotate(attitude, own)});
}

/// The nodes keep their places along the line between the ends, as it turns and stretches. They
/// share out the ends' velocities in the same way, and the ends' twists as the joints make them. A
/// coil with a free end moves as one with the other end. A wire then settles between its ends.
HOOKE_COLD inline void start_coil(const Mechanism& m, const CoilLink& coil, const CoilSpring& part,
                                  const Vector<double>& rest, bool at_rest, Vector<double>& y) {
  const std::vector<Node<>> nodes = m.nodes(rest, coil);
  const int n = coil.links();
  const auto node = [&](int i) -> const Node<>& { return nodes[static_cast<std::size_t>(i)]; };
  if (!part.from || !part.to) {
    const Node<>& was = part.from ? nodes.front() : nodes.back();
    const Pose<> held = m.pose(y, part.from ? coil.from : coil.to);
    const Quat<> turn = held.attitude * conjugate(was.attitude);
    const auto carried = [&](const Node<>& from) {
      const Vec3<> arm = rotate(turn, from.position - was.position);
      const bool on_body = (part.from ? part.from : part.to).body.has_value();
      return Pose<>{held.position + arm, turn * from.attitude,
                    on_body ? held.velocity + cross(held.angular_velocity, arm) : Vec3<>{},
                    on_body && coil.wire ? held.angular_velocity : Vec3<>{}};
    };
    for (int i = 1; i < n; ++i) coil.place(y, i, carried(node(i)));
    const Grip& free = part.from ? coil.to : coil.from;
    m.carriers[free.carrier].place(y, free, carried(part.from ? nodes.back() : nodes.front()));
    return;
  }
  const Pose<> a = m.pose(y, coil.from);
  const Pose<> b = m.pose(y, coil.to);
  const Vec3<> line = nodes.back().position - nodes.front().position;
  const Vec3<> along = normalised(line);
  const double length = drawn_length(a.position, b.position);
  const Quat<> turn = turn_between(along, (b.position - a.position) / length);
  const auto twist_of = [&](const Pose<>& now, const Node<>& was) {
    const Quat<> q = now.attitude * conjugate(was.attitude);
    return 2 * atan2(dot(along, Vec3<>{q.x, q.y, q.z}), q.w);
  };
  double from_twist = part.from_end == End::swivel ? 0 : twist_of(a, nodes.front());
  const double to_twist = part.to_end == End::swivel ? from_twist : twist_of(b, nodes.back());
  if (part.from_end == End::swivel) from_twist = to_twist;
  // An anchor that is jerked into motion starts a wave, and does not carry the coil with it.
  const Vec3<> from_velocity = part.from.body ? a.velocity : Vec3<>{};
  const Vec3<> to_velocity = part.to.body ? b.velocity : Vec3<>{};
  const Vec3<> from_spin =
      part.from.body && part.from_end == End::clamped ? a.angular_velocity : Vec3<>{};
  const Vec3<> to_spin =
      part.to.body && part.to_end == End::clamped ? b.angular_velocity : Vec3<>{};
  for (int i = 1; i < n; ++i) {
    const Vec3<> offset = node(i).position - nodes.front().position;
    const double share = dot(offset, line) / squared_norm(line);
    const double twist = from_twist + (to_twist - from_twist) * i / n;
    coil.place(y, i,
               {a.position + rotate(turn, offset + (share * (length - norm(line))) * along),
                turn * rotation(twist * along) * node(i).attitude,
                from_velocity + share * (to_velocity - from_velocity),
                from_spin + share * (to_spin - from_spin)});
  }
  if (coil.wire) settle(m, coil, at_rest ? m.gravity : Vec3<>{}, y);
}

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
