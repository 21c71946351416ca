#pragma once

/// \file
/// The way of a coil's end through one step of its host: Hermite's cubic in the position, and in
/// the quaternion, which is then normalised.

#include <hooke/assembly/detail/carrier.hpp>

namespace hooke::assembly::detail {

class EndPath {
 public:
  EndPath() : EndPath({}, {}, 1) {}

  /// The attitudes must be on the same side: their dot product is positive.
  EndPath(const Pose<>& first, const Pose<>& last, double duration)
      : place_(first.position, last.position, first.velocity, last.velocity, duration),
        turn_(first.attitude, last.attitude, world_rate(first.attitude, first.angular_velocity),
              world_rate(last.attitude, last.angular_velocity), duration) {}

  [[nodiscard]] Pose<> at(double time) const {
    const Quat<> q = turn_.at(time);
    const Quat<> spin = (2 / dot(q, q)) * (turn_.rate(time) * conjugate(q));
    return {place_.at(time), normalised(q), place_.rate(time), {spin.x, spin.y, spin.z}};
  }

 private:
  template <class T>
  struct Cubic {
    T a, b, c, d;

    Cubic(const T& first, const T& last, const T& first_rate, const T& last_rate, double h)
        : a(first), b(first_rate) {
      const T mean = (1 / h) * (last + -1.0 * first);
      c = (1 / h) * (3.0 * mean + -2.0 * first_rate + -1.0 * last_rate);
      d = (1 / (h * h)) * (first_rate + last_rate + -2.0 * mean);
    }
    [[nodiscard]] T at(double t) const { return a + t * (b + t * (c + t * d)); }
    [[nodiscard]] T rate(double t) const { return b + (2 * t) * (c + (1.5 * t) * d); }
  };

  Cubic<Vec3<>> place_;
  Cubic<Quat<>> turn_;
};

/// Where a state keeps what it knows of an end.
struct EndViews {
  BodyViews now;  ///< With the angular velocity in the coil's frame, as all here is
  View<Vec3> mean_velocity{now.end()};  ///< Over the last step
  View<Vec3> mean_spin{mean_velocity.end()};
  View<Vec3> force{mean_spin.end()};
  View<Vec3> torque{force.end()};

  [[nodiscard]] Pose<> pose(const Vector<double>& y) const {
    return {now.position(y), now.attitude(y), now.velocity(y), now.angular_velocity(y)};
  }
  void write(Vector<double>& y, const Pose<>& pose) const {
    now.position.write(y, pose.position);
    now.attitude.write(y, pose.attitude);
    now.velocity.write(y, pose.velocity);
    now.angular_velocity.write(y, pose.angular_velocity);
  }
};

}  // namespace hooke::assembly::detail
