#pragma once

/// \file
/// One segment of the coil spring in plain Eigen: Love's helix, coil contact, shear and bending.

#include <algorithm>
#include <cmath>
#include <hooke/geometry/detail/series.hpp>
#include <numbers>

#include "odeint/body.hpp"

namespace hooke::bench::odeint {

/// A node as its segments see it, in world axes.
struct Frame {
  Vector3d position;
  Quaterniond attitude;
  Vector3d axis;  ///< The third, which points up the spring
};

/// Which of a segment's nodes passes no bending moment.
enum class Hinge : unsigned char { none, upper, lower };

class Segment {
 public:
  /// In world axes.
  struct Load {
    Vector3d force;  ///< On the lower node; the upper one feels its opposite.
    Vector3d upper_torque;
    Vector3d lower_torque;
  };

  Segment(const Coil& coil, const phone::Rig& rig) {
    const double n = rig.segments;
    const double wire = coil.wire_length() / n;
    const double radius = coil.coil_diameter / 2;
    const double sine = coil.free_length / coil.wire_length();
    const double cosine2 = 1 - sine * sine;
    per_wire_ = 1 / wire;
    bending_ = coil.bending_rigidity();
    torsion_ = coil.torsion_rigidity();
    winding_ = 2 * std::numbers::pi * coil.turns / coil.wire_length();
    kappa0_ = winding_ * std::sqrt(cosine2);
    tau0_ = winding_ * sine;
    hand_ = coil.hand == Hand::right ? 1 : -1;
    initial_tension_ = coil.initial_tension;
    solid_length_ = coil.solid_length() / n;
    k_contact_ = 50 * n * rig.spring_k;
    k_bend_ = 2 * bending_ * torsion_ / (wire * (bending_ + torsion_));
    k_shear_ = 2 / (wire * radius * radius * (cosine2 / bending_ + sine * sine / torsion_));
  }

  /// Between the upper node `a` and the lower node `b`.
  [[nodiscard]] Load load(const Frame& a, const Frame& b, Hinge hinge) const {
    const Vector3d chord = a.position - b.position;
    const Vector3d sum = a.axis + b.axis;
    const double per_sum = 1 / sum.norm();
    Vector3d tangent = per_sum * sum;
    if (hinge != Hinge::none) tangent = hinge == Hinge::upper ? b.axis : a.axis;
    const double length = chord.dot(tangent);
    const Vector3d shear = chord - length * tangent;
    const Quaterniond relative = b.attitude.conjugate() * a.attitude;
    const double twist =
        hand_ * 2 * angle_of(2 * per_sum * relative.z(), relative.w(), relative.z());

    const double s = length * per_wire_;
    const double c = std::sqrt(1 - s * s);
    const double w = winding_ + twist * per_wire_;
    const double bending_moment = bending_ * (w * c - kappa0_);
    const double torsion_moment = torsion_ * (w * s - tau0_);
    const double tension = w * (torsion_moment - bending_moment * s / c) + initial_tension_ -
                           k_contact_ * std::max(solid_length_ - length, 0.0);
    const double couple = hand_ * (bending_moment * c + torsion_moment * s);

    const Vector3d force = tension * tangent + k_shear_ * shear;
    const double per_shear = tension - k_shear_ * length;  // ∂U/∂t over the shear
    Vector3d torque = (-2 * couple * per_sum * per_sum) * sum;
    if (hinge == Hinge::none) {
      const Vector3d normal = a.axis.cross(b.axis);
      const double half_sine2 = 1 - sum.squaredNorm() / 4;
      const double angle_over_sine =
          half_sine2 < detail::arcsine_limit<double>
              ? 2 * per_sum * detail::arcsine_ratio(half_sine2)
              : std::atan2(normal.norm(), a.axis.dot(b.axis)) / normal.norm();
      torque += (k_bend_ * angle_over_sine) * normal - (per_shear * per_sum) * a.axis.cross(shear);
    } else if (hinge == Hinge::lower) {
      torque -= per_shear * a.axis.cross(shear);
    }
    return {force, torque, chord.cross(force) - torque};  // The moments on a segment balance.
  }

  [[nodiscard]] double energy(const Frame& a, const Frame& b, Hinge hinge) const {
    const Vector3d chord = a.position - b.position;
    Vector3d tangent = (a.axis + b.axis).normalized();
    if (hinge != Hinge::none) tangent = hinge == Hinge::upper ? b.axis : a.axis;
    const double length = chord.dot(tangent);
    const Quaterniond relative = b.attitude.conjugate() * a.attitude;
    const double s = length * per_wire_;
    const double w = winding_ + hand_ * 2 * std::atan2(relative.z(), relative.w()) * per_wire_;
    const double helix =
        bending_ * square(w * std::sqrt(1 - s * s) - kappa0_) + torsion_ * square(w * s - tau0_);
    const double bend =
        hinge == Hinge::none ? std::atan2(a.axis.cross(b.axis).norm(), a.axis.dot(b.axis)) : 0;
    return initial_tension_ * length +
           (helix / per_wire_ + k_contact_ * square(std::max(solid_length_ - length, 0.0)) +
            k_shear_ * (chord - length * tangent).squaredNorm() + k_bend_ * bend * bend) /
               2;
  }

 private:
  /// atan2(y, x), from its sine by hooke's own series where that reaches.
  static double angle_of(double sine, double x, double y) {
    const bool small = x > 0 && sine * sine < detail::arcsine_limit<double>;
    return small ? sine * detail::arcsine_ratio(sine * sine) : std::atan2(y, x);
  }

  double per_wire_, bending_, torsion_, winding_, kappa0_, tau0_, hand_;
  double initial_tension_, solid_length_, k_contact_, k_bend_, k_shear_;
};

}  // namespace hooke::bench::odeint
