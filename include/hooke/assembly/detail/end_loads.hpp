#pragma once

/// \file
/// What the coils do to the parts at their ends. The half segment that is welded to each holder
/// belongs to the coil, so its weight and its inertia count too.

#include <hooke/assembly/detail/build.hpp>

namespace hooke::assembly::detail {

/// Adds the weight and the inertia of an end's share to the coil's load there. `felt` is gravity
/// less the end's acceleration, and `turning` is its angular acceleration.
inline Wrench<> with_inertia(Wrench<> load, const Pose<>& pose, const MassProperties& share,
                             End end, Vec3<> felt, const Vec3<>& turning) {
  const Vec3<> arm = share.centre - pose.position;
  felt -= cross(turning, arm) + cross(pose.angular_velocity, cross(pose.angular_velocity, arm));
  const Vec3<> weight = share.mass * felt;
  load = {load.force + weight, load.torque + cross(arm, weight)};
  if (end == End::swivel) return load;
  load.torque -= share.momentum_at(turning) +
                 cross(pose.angular_velocity, share.momentum_at(pose.angular_velocity));
  return load;
}

class EndLoadReader {
 public:
  /// The arguments must outlive it.
  EndLoadReader(const Mechanism& m, const Assembly& rig, const Vector<double>& y)
      : m_(&m), rig_(&rig), y_(&y), rates_(Vector<double>::Zero(y.size())), moving_(y.size()) {
    m.euler(y, rates_, 1.0, rates_, time_of(y));
    for (Index i = 0; i < y.size(); ++i) moving_[i] = {y[i], {rates_[i]}};
  }

  EndLoads<> of(std::size_t index, const DrawnCoil& drawn) {
    const CoilLink& coil = m_->coils[index];
    const Pose<> from = m_->pose(*y_, coil.from);
    const Pose<> to = m_->pose(*y_, coil.to);
    const Node<> a = CoilLink::node_at(from);
    const Node<> b = CoilLink::node_at(to);
    SpringResponse<double> response = coil.visit([&](const auto& chain) {
      return chain.template kick<Forces::all>(*y_, a, b, {}, 0, rates_);
    });
    coil.add_viscous(*y_, a, b, 0.0, rates_, response);
    coil.add_solid<Forces::all>(*y_, from, to, response);
    const CoilSpring& part = rig_->coils[index];
    return {
        with_share(response.on_top, coil.from, from, end_share(part, drawn, true, from),
                   part.from_end),
        with_share(response.on_end, coil.to, to, end_share(part, drawn, false, to), part.to_end)};
  }

  /// A load about a grip, with the weight and the inertia of a mass that is fixed there.
  [[nodiscard]] Wrench<> with_share(const Wrench<>& load, const Grip& grip, const Pose<>& pose,
                                    const MassProperties& share, End end) const {
    if (grip.carrier >= rig_->anchors.size() + rig_->bodies.size()) return {};
    const auto slope = [](const Vec3<Dual<>>& v) {
      return Vec3<>{v.x.slope[0], v.y.slope[0], v.z.slope[0]};
    };
    const Carrier& holder = m_->carriers[grip.carrier];
    const Pose<Dual<>> changing = m_->pose(moving_, grip);
    // A drive's own acceleration is not among the rates of the state.
    Vec3<> acceleration = slope(changing.velocity) + holder.frame(*y_).base_acceleration;
    Vec3<> turning = slope(changing.angular_velocity);
    if (holder.kind == Carrier::Kind::turning_anchor && holder.drive) {
      turning = holder.drive->at(time_of(*y_)).acceleration * holder.drive_axis;
      acceleration = cross(turning, pose.position - holder.origin) +
                     cross(pose.angular_velocity, pose.velocity);
    }
    return with_inertia(load, pose, share, end, m_->gravity - acceleration, turning);
  }

 private:
  const Mechanism* m_;
  const Assembly* rig_;
  const Vector<double>* y_;
  Vector<double> rates_;
  Vector<Dual<>> moving_;
};

}  // namespace hooke::assembly::detail
