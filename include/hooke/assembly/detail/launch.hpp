#pragma once

/// \file
/// The velocities of a start. Those that are given spread through the rig as a slow motion would,
/// so that no piece of a coil moves against its neighbour, however finely it is cut.

#include <hooke/assembly/detail/hands.hpp>

namespace hooke::assembly::detail {

/// A linkage is held through its `Hands` instead, unless `all` is.
HOOKE_COLD inline std::vector<bool> held_coordinates(const Mechanism& m, const Assembly& rig,
                                                     bool all, bool moving) {
  std::vector<bool> held(static_cast<std::size_t>(m.coordinates()));
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
    const Carrier& c = m.carriers[rig.anchors.size() + i];
    const auto [place, attitude] = Hold(c.link > 0 ? Start{} : rig.bodies[i].start, all, moving);
    for (Index k = 0; k < c.coordinates(); ++k) {
      const bool is_own = k < 3 ? place : attitude;
      held[static_cast<std::size_t>(c.coordinate + k)] =
          c.is_mounted() ? place || attitude : is_own;
    }
  }
  return held;
}

/// Writes the rates of a carrier's coordinates that are `wanted`, from its velocity and its spin.
HOOKE_COLD inline void write_rates(const Carrier& c, const Vector<double>& y,
                                   const Wrench<>& motion, const std::vector<bool>& wanted,
                                   Vector<double>& rates) {
  const Vector<double, 6> own = c.along_coordinates(c.frame(y), motion);
  for (Index k = 0; k < c.coordinates(); ++k) {
    if (wanted[static_cast<std::size_t>(c.coordinate + k)]) rates[c.coordinate + k] = own[k];
  }
}

inline Vec3<> across_hinge(const Carrier& c, const Vec3<>& v) {
  return c.kind == Carrier::Kind::hinge ? v - dot(v, c.axis) * c.axis : v;
}

/// From the pivot of a hinge or a ball to the body's origin.
inline Vec3<> arm_of(const Mechanism& m, std::size_t carrier, const Vector<double>& y) {
  const Carrier& c = m.carriers[carrier];
  return across_hinge(c, m.pose(y, m.origins[carrier]).position - c.frame(y).position);
}

/// The velocity and the spin, against its anchor, of a mounted body that the anchor has jerked.
HOOKE_COLD inline Wrench<> lag_of(const Carrier& c, const Vector<double>& y) {
  const Frame<double> f = c.frame(y);
  const Vec3<> jerk = c.mass * cross(f.base_velocity, rotate(f.attitude, c.centre));  // N m s
  if (!c.tumbles()) return {-f.base_velocity, jerk / c.inertia};
  const Vec3<>& moments = c.body.moments();
  const Vec3<> own = rotate(conjugate(f.attitude), jerk);
  return {{}, rotate(f.attitude, scaled({1 / moments.x, 1 / moments.y, 1 / moments.z}, own))};
}

/// The same for a linkage that is still against its anchors, as rates of the coordinates.
HOOKE_COLD inline void write_lag(const Linkage& linkage, const Vector<double>& y,
                                 Vector<double>& rates) {
  const Placed<double> work(linkage, y);
  work->add_loops(y, false,
                  [](const JointPose<double>& at, const Row<double>& row) { return at.rate(row); });
  work->tree.for_each_body([](const Carrier& c, Link<double>& link) {
    add_times(link.load, -1, link.momentum(c, link.velocity()));
  });
  work->tree.factor();
  work->tree.reduce();
  work->solver.solve(work->tree);
  work->tree.expand();
  work->tree.for_each_body([&](const Carrier& c, const Link<double>& link) {
    std::copy_n(work->tree.coordinates_of_change(c, link).data(), c.coordinates(),
                rates.data() + c.coordinate);
  });
}

/// Adds the rates of the linkage to those of the bodies that are alone, and then holds it.
HOOKE_COLD inline void launch_linkage(const Mechanism& m, const Assembly& rig, bool all,
                                      const Vector<double>& y, std::vector<bool>& held,
                                      Vector<double>& given) {
  const bool moves = std::ranges::any_of(rig.bodies, [](const Body& body) {
    return norm(body.start.velocity) + norm(body.start.spin) > 0;
  });
  if (moves) {
    auto [own, own_held] = all ? bare_linkage(m) : std::pair(m, held);
    const Vector<double> rates = Hands(own, rig, y, true).rates(Loose(own, own_held), y, given);
    for (Index i = m.linkage.first; i < given.size(); ++i) given[i] = rates[i];
  }
  std::fill(held.begin() + m.linkage.first, held.end(), true);
}

/// An anchor that is moving at t = 0 has just been jerked, and has given the rig no momentum yet.
/// Its speed is shared along its coils, and their loads recoil by the little that cancels the
/// momentum of that. `rates` has the lag of the mounted bodies.
HOOKE_COLD inline void share_jerk(const Mechanism& m, const Assembly& rig, const Vector<double>& y,
                                  const Linearisation& linear, std::vector<bool> held,
                                  Vector<double>& rates) {
  std::vector<bool> still(held.size(), true);  // All but the loads that may recoil
  for (std::size_t i = rig.anchors.size(); i < m.carriers.size(); ++i) {
    const std::size_t body = i - rig.anchors.size();
    if (body < rig.bodies.size() && rig.bodies[body].mass.mass == 0) continue;
    for (Index k = 0; k < m.carriers[i].coordinates(); ++k) {
      const auto at = static_cast<std::size_t>(m.carriers[i].coordinate + k);
      still[at] = held[at];
      held[at] = true;
    }
  }
  const Loose coils(m, held);
  const Loose loads(m, still);
  const SlowResponse response(linear, coils);
  Vector<Dual<>> passing = y.cast<Dual<>>();
  Tally::reached.write(passing, Dual<>::variable(0));
  const Vector<Dual<>> gradient = m.gradient(passing);
  Vector<double> force = times(-1, linear.stiffness * rates);
  for (Index i = 0; i < force.size(); ++i) force[i] -= gradient[i].slope[0];
  const Vector<double> shared = response.to_force(force);
  add_times(rates, 1, shared);
  const auto own_mass = BandCholesky::of(loads.part_of(linear.mass));
  if (loads.is_empty() || !own_mass) return;

  // Conjugate gradients, on the mass of the loads with the coils that follow them.
  const auto momentum = [&](const Vector<double>& v) {
    return loads.part_of(response.passed_on(linear.mass * v));
  };
  Vector<double> left = times(-1, momentum(shared));
  Vector<double> way = own_mass->solve(left);
  double size = inner(left, way);
  const double enough = 1e-20 * size;
  for (int i = 0; i < 50 && size > enough; ++i) {
    const Vector<double> recoil = response.following(loads.whole_of(way));
    const Vector<double> change = momentum(recoil);
    const double length = size / inner(way, change);
    add_times(rates, length, recoil);
    add_times(left, -length, change);
    Vector<double> next = own_mass->solve(left);
    const double before = std::exchange(size, inner(left, next));
    add_times(next, size / before, way);
    way.swap(next);
  }
}

/// Gives a state at rest its velocities. With `all`, every body has just those of its `start`.
HOOKE_COLD inline void launch(const Mechanism& m, const Assembly& rig, bool all,
                              Vector<double>& y) {
  std::vector<bool> held = held_coordinates(m, rig, all, true);
  const std::vector<bool> every(held.size(), true);
  Vector<double> given = Vector<double>::Zero(m.coordinates());
  Vector<double> lag = given;
  for (std::size_t i = rig.anchors.size(); const Body& body : rig.bodies) {
    const Carrier& c = m.carriers[i++];
    if (c.link > 0) continue;
    Wrench<> motion{body.start.velocity, body.start.spin};
    if (c.kind >= Carrier::Kind::hinge && norm(motion.force) > 0) {
      const Vec3<> arm = arm_of(m, i - 1, y);
      motion.torque += cross(arm, motion.force) / squared_norm(arm);
    }
    write_rates(c, y, motion, held, given);
    if (c.drive) write_rates(c, y, lag_of(c, y), every, lag);
  }
  if (!m.linkage.is_empty()) {
    m.launch(y, times(0, lag));
    write_lag(m.linkage, y, lag);
    launch_linkage(m, rig, all, y, held, given);
  }
  const bool is_jerked = !m.coils.empty() && std::ranges::any_of(m.carriers, [](const Carrier& c) {
    return c.drive && c.drive->at(0).rate != 0;
  });
  if (is_jerked || inner(given, given) > 0) {
    const Linearisation linear = Chart(m, y, Chart::Rows::none).linear();
    const Loose loose(m, held);
    if (inner(given, given) > 0) given = SlowResponse(linear, loose).following(given);
    if (is_jerked) share_jerk(m, rig, y, linear, held, lag);
  }
  add_times(given, 1, lag);
  m.launch(y, given);
}

}  // namespace hooke::assembly::detail
