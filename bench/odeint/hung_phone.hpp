#pragma once

/// \file
/// The phone, a uniform box, with a share of the spring welded on at its eyebolt.

#include "odeint/body.hpp"

namespace hooke::bench::odeint {

class HungPhone {
 public:
  struct Share {
    double mass;              ///< kg
    double weighing_mass;     ///< kg
    double spin_inertia = 0;  ///< kg m², about phone y
  };

  HungPhone(const phone::Rig& rig, const Share& share)
      : shift_(rig.phone_length / 2 * share.mass / (rig.phone_mass + share.mass)),
        eye_(rig.phone_length / 2 - shift_),
        weight_(rig.gravity * (rig.phone_mass + share.weighing_mass)),
        weight_moment_(rig.gravity * (share.weighing_mass * eye_ - rig.phone_mass * shift_)),
        body_(rig.phone_mass + share.mass, inertia(rig, share)) {}

  void start(const Pose& own, const BodyOut& y) const {
    place({own.position + own.attitude * Vector3d(0, shift_, 0), own.attitude}, y);
  }

  /// At the phone's own centre of mass.
  [[nodiscard]] Pose pose(const BodyIn& y) const {
    return {y.position - y.attitude * Vector3d(0, shift_, 0), y.attitude};
  }

  /// `axes` is the attitude as a matrix.
  [[nodiscard]] Vector3d eyebolt(const BodyIn& y, const Matrix3d& axes) const {
    return y.position + eye_ * axes.col(1);
  }

  /// Under its weight, and a force and a couple at the eyebolt in world axes.
  void write_rates(const BodyIn& y, const Matrix3d& axes, const Vector3d& force,
                   const Vector3d& couple, const BodyOut& rate) const {
    const Vector3d moment = eye_ * force - Vector3d(0, 0, weight_moment_);
    const Vector3d torque = couple + axes.col(1).cross(moment);
    body_.write_rates(y, force - Vector3d(0, 0, weight_), axes.transpose() * torque, rate);
  }

  /// Kinetic, and of its weight.
  [[nodiscard]] double energy(const BodyIn& y) const {
    return body_.kinetic_energy(y) + weight_ * y.position.z() +
           weight_moment_ * (y.attitude * Vector3d::UnitY()).z();
  }

 private:
  [[nodiscard]] Vector3d inertia(const phone::Rig& rig, const Share& share) const {
    const Vector3d s = Vector3d(rig.phone_width, rig.phone_length, rig.phone_thickness).cwiseAbs2();
    const double offset = rig.phone_mass * shift_ * shift_ + share.mass * eye_ * eye_;
    return rig.phone_mass / 12 * Vector3d(s.y() + s.z(), s.x() + s.z(), s.x() + s.y()) +
           Vector3d(offset, share.spin_inertia, offset);
  }

  double shift_;  // along y, from the phone's own centre of mass to that of the whole
  double eye_;    // and from there to the eyebolt
  double weight_;
  double weight_moment_;
  Body body_;
};

}  // namespace hooke::bench::odeint
