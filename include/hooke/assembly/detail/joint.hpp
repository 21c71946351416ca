#pragma once

/// \file
/// A joint's own geometry and forces.

#include <hooke/assembly/detail/rows.hpp>
#include <hooke/elements/plastic_spring.hpp>

namespace hooke::assembly::detail {

/// The z axis of each grip is the joint's axis, and its carrier is a member of the linkage.
struct JointLink {
  std::string name;
  Joint::Kind kind = Joint::hinge;
  Grip from, to;
  std::size_t child = 0;  ///< The member that has its coordinates; 0 if it closes a loop
  PlasticSpring<> spring{};
  double damping = 0, rest_offset = 0, friction = 0;
  std::array<double, 2> limits{-HUGE_VAL, HUGE_VAL};
  double length = 0;  ///< m, of a rod
  double play = 0;    ///< m or rad. Within this of a limit, it is on it.

  /// \name Its numbers in a state, of which it has only those that it needs
  /// \{
  Entry own{};    ///< Its position, and then its rate. In a loop, the position of the last step.
  Entry held{};   ///< In a loop, a bit for each direction that was not redundant at the last step
  Entry set{};    ///< By which its spring has yielded
  Entry slip{};   ///< The sign of its rate at the last step; 0 if friction or a limit held it
  Entry broke{};  ///< The rate that it has gained since, against those
  Entry last_rate{};  ///< At the last step
  /// \}

  [[nodiscard]] bool closes_loop() const { return child == 0; }
  [[nodiscard]] bool is_limited() const { return limits[0] > -HUGE_VAL || limits[1] < HUGE_VAL; }
  /// Whether it can come to a dead stop.
  [[nodiscard]] bool catches() const { return friction > 0 || is_limited(); }
  [[nodiscard]] bool acts() const { return spring.stiffness + damping + friction > 0; }

  /// The one direction of a slider or a hinge.
  [[nodiscard]] int freedom() const { return kind == Joint::slider ? 2 : 5; }
  /// A bit for each direction that it forbids.
  [[nodiscard]] unsigned forbidden() const {
    return std::array{0b011111U, 0b111011U, 0b000111U, 0b111111U, 0b000001U}.at(kind);
  }

  /// 1 on its upper limit or past it, −1 likewise for the lower, and otherwise 0.
  [[nodiscard]] int side(double position) const {
    return (position >= limits[1] - play ? 1 : 0) - (position <= limits[0] + play ? 1 : 0);
  }
  template <class S>
  [[nodiscard]] double sliding(const Vector<S>& y) const {
    return catches() ? std::round(value_of(slip(y))) : 0;
  }

  template <class S>
  [[nodiscard]] S extension(const Vector<S>& y, const S& position) const {
    return position - rest_offset - (spring.yield_displacement > 0 ? set(y) : S(0));
  }
  /// As for a line, the work past the yield counts within a step.
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y, const S& position) const {
    const S e = extension(y, position);
    return spring.energy(e) + spring.plastic_work(spring.slip(e));
  }
};

/// A joint in one state.
template <class S>
class JointPose {
 public:
  /// The joint and the frames must outlive it.
  JointPose(const JointLink& joint, const Frame<S>& from, const Frame<S>& to)
      : joint_(&joint), from_(&from), to_(&to), a_(from.at(joint.from)), b_(to.at(joint.to)) {}

  [[nodiscard]] const Vec3<S>& point() const { return b_.position; }

  /// Of a slider or a hinge.
  [[nodiscard]] S position(const Vector<S>& y) const {
    if (!joint_->closes_loop()) return joint_->own(y);
    if (joint_->kind == Joint::slider) return gap(2);
    const Quat<S> turn = conjugate(a_.attitude) * b_.attitude;
    const S angle = 2 * atan2(turn.z, turn.w);
    return angle + 4 * pi * std::round(value_of(joint_->own(y) - angle) / (4 * pi));
  }

  /// m or rad, by which it is open in a direction that it forbids.
  [[nodiscard]] S gap(int direction) const {
    const Vec3<S> line = b_.position - a_.position;
    if (joint_->kind == Joint::rod) return norm(line) - joint_->length;
    if (direction < 3) return dot(axis(direction), line);
    if (joint_->kind == Joint::hinge)
      return dot(axis(direction), cross(a_.attitude.z_axis(), b_.attitude.z_axis()));
    const Quat<S> turn = conjugate(a_.attitude) * b_.attitude;
    return 2 * turn.w * turn[direction - 2];
  }

  [[nodiscard]] Row<S> row(int direction) const {
    const Wrench<S> unit =
        direction < 3 ? Wrench<S>{axis(direction)} : Wrench<S>{{}, axis(direction)};
    return {.direction = direction,
            .from = joint_->from.carrier,
            .to = joint_->to.carrier,
            .on_from = from_->moved({-unit.force, -unit.torque}, b_.position),
            .on_to = to_->moved(unit, b_.position)};
  }

  [[nodiscard]] S rate(const Row<S>& row) const {
    return power_of(row.on_from, {from_->velocity, from_->angular_velocity}) +
           power_of(row.on_to, {to_->velocity, to_->angular_velocity});
  }

  /// How fast a row's rate changes while neither part is accelerated.
  [[nodiscard]] S sweep(const Row<S>& row) const {
    const Vec3<S>& under = from_->angular_velocity;
    if (row.direction >= 3) return dot(cross(under, row.on_to.torque), to_->angular_velocity);
    const Vec3<S>& along = row.on_to.force;
    const Vec3<S> line = b_.position - a_.position;
    const Vec3<S> parting = b_.velocity - a_.velocity;
    const Vec3<S> inwards = cross(to_->angular_velocity, b_.velocity - to_->velocity) -
                            cross(under, a_.velocity - from_->velocity);
    if (joint_->kind == Joint::rod)
      return dot(along, inwards) + squared_norm(cross(along, parting)) / norm(line);
    return dot(along, inwards + cross(under, cross(under, line) - S(2) * parting));
  }

 private:
  [[nodiscard]] Vec3<S> axis(int direction) const {
    if (joint_->kind == Joint::rod) return normalised(b_.position - a_.position);
    if (direction % 3 == 2) return a_.attitude.z_axis();
    return direction % 3 == 0 ? a_.attitude.x_axis() : a_.attitude.y_axis();
  }

  const JointLink* joint_;
  const Frame<S>*from_, *to_;
  Pose<S> a_, b_;
};

}  // namespace hooke::assembly::detail
