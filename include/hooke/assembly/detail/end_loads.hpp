#pragma once

/// \file
/// What a coil does to its holders. The half segment that is welded to each belongs to the coil, so
/// its weight and its inertia count too.

#include <hooke/assembly/detail/build.hpp>

namespace hooke::assembly::detail {

inline EndLoads<> end_loads(const Mechanism& m, const Assembly& rig, const DrawnCoil& drawn,
                            std::size_t index, const Vector<double>& y) {
  const CoilLink& coil = m.coils[index];
  Vector<double> rates = Vector<double>::Zero(y.size());
  m.euler(y, rates, 1.0, rates, time_of(y));
  Vector<Dual<>> moving(y.size());
  for (Index i = 0; i < y.size(); ++i) moving[i] = {y[i], {rates[i]}};
  const auto slope = [](const Vec3<Dual<>>& v) {
    return Vec3<>{v.x.slope[0], v.y.slope[0], v.z.slope[0]};
  };

  const auto with_share = [&](Wrench<> load, const Grip& grip, const CoilPiece& piece,
                              End end) -> Wrench<> {
    if (grip.carrier >= rig.anchors.size() + rig.bodies.size()) return {};
    const Carrier& holder = m.carriers[grip.carrier];
    const Pose<> pose = m.pose(y, grip);
    const Pose<Dual<>> changing = m.pose(moving, grip);
    const MassProperties share = end_share(piece, pose, end);
    // A drive's own acceleration is not among the rates of the state.
    Vec3<> acceleration = slope(changing.velocity) + holder.frame(y).base_acceleration;
    Vec3<> turning = slope(changing.angular_velocity);
    if (holder.kind == Carrier::Kind::turning_anchor && holder.drive) {
      turning = holder.drive->at(time_of(y)).acceleration * holder.drive_axis;
      acceleration = cross(turning, pose.position - holder.origin) +
                     cross(pose.angular_velocity, pose.velocity);
    }
    load.force += share.mass * (m.gravity - acceleration);
    if (end == End::swivel) return load;
    load.torque -=
        Vec3<>::from(share.inertia * turning.eigen()) +
        cross(pose.angular_velocity, Vec3<>::from(share.inertia * pose.angular_velocity.eigen()));
    return load;
  };

  const Ends<double> at = m.ends(coil, y, y);
  const SpringResponse<double> response = coil.spring.kick<Forces::all>(
      y, CoilLink::node_at(at.from), CoilLink::node_at(at.to), {}, 0, rates);
  return {with_share(response.on_top, coil.from, drawn.pieces.front(), rig.coils[index].from_end),
          with_share(response.on_end, coil.to, drawn.pieces.back(), rig.coils[index].to_end)};
}

}  // namespace hooke::assembly::detail
