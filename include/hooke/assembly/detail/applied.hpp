#pragma once

/// \file
/// A force and a torque that are applied to a body.

#include <hooke/assembly/detail/carrier.hpp>

namespace hooke::assembly::detail {

/// A steady force has a potential, as a weight does. A steady torque has none in space, so it is
/// part of the equilibrium, and yet its work in a run counts as supplied.
class AppliedLoad {
 public:
  Grip on;
  Wrench<> steady;

  AppliedLoad(const Grip& grip, const Force& given)
      : on(grip), given_(std::make_shared<const Force>(given)) {
    if (is_steady(given)) steady = {given.force.vector, given.torque.vector};
    // Seen from the tip of its axis, a rotor turns anticlockwise, and its heavy side begins along
    // x.
    const Vec3<> near = abs(given.axis.x) < 0.9 ? Vec3<>{1, 0, 0} : Vec3<>{0, 1, 0};
    first_side_ = normalised(near - dot(near, given.axis) * given.axis);
  }

  /// All but the steady force.
  [[nodiscard]] HOOKE_NOINLINE Wrench<> at(double time) const {
    const Force& f = *given_;
    const double angle = pi * (2 * f.frequency + f.ramp * time) * time;
    double strength = 1;
    if (f.frequency != 0 || f.ramp != 0) strength = sin(angle);
    if (!f.record.times.empty()) strength = value_at(f.record, time);
    Wrench<> load{strength * f.force(time) - steady.force, strength * f.torque(time)};
    if (f.unbalance == 0) return load;
    const Vec3<> side = cos(angle) * first_side_ + strength * cross(f.axis, first_side_);
    load.force +=
        2 * pi * f.unbalance *
        (2 * pi * square(f.frequency + f.ramp * time) * side - f.ramp * cross(f.axis, side));
    return load;
  }

 private:
  std::shared_ptr<const Force> given_;
  Vec3<> first_side_;
};

}  // namespace hooke::assembly::detail
