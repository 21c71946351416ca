#pragma once

/// \file
/// The statics of a mobile: where each loop goes, how each arm droops and tilts, and what it bears.
///
/// An arm with an imbalance ΔM rests at atan(ΔM/(W r)). W is all that hangs from its loop, and r is
/// the loop's height above the points where that weight acts: the rise, plus the weighted droop.

#include <hooke/geometry/quaternion.hpp>
#include <hooke/mobile/design.hpp>

namespace hooke::mobile {

/// An Euler–Bernoulli beam that is clamped at one end, under a load P at its tip and w along its
/// length. Its tip droops by P L³/3EI + w L⁴/8EI.
struct Cantilever {
  double length = 0;     ///< L, m
  double rigidity = 0;   ///< EI, N m²
  double tip_load = 0;   ///< P, N
  double line_load = 0;  ///< w, N/m

  /// m, at a distance from the root.
  [[nodiscard]] double droop(double x) const {
    return x * x *
           (4 * tip_load * (3 * length - x) +
            line_load * (6 * length * length - 4 * length * x + x * x)) /
           (24 * rigidity);
  }

  [[nodiscard]] double slope(double x) const {
    return x *
           (3 * tip_load * (2 * length - x) +
            line_load * (3 * length * length - 3 * length * x + x * x)) /
           (6 * rigidity);
  }

  /// m, over the whole length.
  [[nodiscard]] double mean_droop() const {
    return length * length * length * (tip_load / 8 + line_load * length / 20) / rigidity;
  }

  /// The largest bending moment, N m.
  [[nodiscard]] double root_moment() const { return (tip_load + line_load * length / 2) * length; }
};

/// An arm has its own axes: the origin is on the rod's axis under the loop, x points to the right
/// hook, and z to the loop.
struct ArmPlan {
  double loop = 0;                    ///< m, from the left end
  double imbalance = 0;               ///< N m, by which the right side outweighs the left
  double rest_angle = 0;              ///< rad, with the right side down
  std::array<Cantilever, 2> sides{};  ///< Left and right, each from the loop to its hook
  std::array<std::size_t, 2> children{};
  double righting = 0;  ///< N m, W r: the moment that turns it back, over the sine of its tilt

  /// The point of the drooped rod that is a share of the way along a side; m, arm axes.
  [[nodiscard]] Vec3<> point(std::size_t side, double share = 1) const {
    const double x = share * sides.at(side).length;
    return {side == 0 ? -x : x, 0, -sides.at(side).droop(x)};
  }
};

/// A part at rest. The ceiling's hook is the origin of the world, and +Z is up.
struct PartPlan {
  std::optional<std::size_t> parent{};  ///< Empty for the top
  std::size_t side = 0;                 ///< 0 on the parent's left hook, 1 on its right
  double mass = 0;                      ///< kg, its own
  double weight = 0;                    ///< N, its own, less buoyancy
  double tension = 0;                   ///< N, in its cord
  Vec3<> eye{};       ///< m, own axes: where its cord is tied. A piece's origin is its centre.
  Vec3<> origin{};    ///< m, in the world
  Quat<> attitude{};  ///< From its own axes to the world's
  std::optional<ArmPlan> arm{};
};

/// A design, worked out.
struct Plan {
  Design design;
  Room room;
  std::vector<PartPlan> parts;     ///< In the design's order
  std::vector<std::size_t> order;  ///< From the top, each part before those below it
};

/// rad, by which the arm at this place in the design tilts, at worst, when its loop is fixed
/// `error` (m) from where it belongs.
double tilt_from_error(const Plan& plan, std::size_t arm, double error);

/// Balances each arm for the room's gravity and buoyancy. \throws BadInput, mostly as BadPart
Plan plan_of(Design design, const Room& room = {});

namespace detail {
/// Hangs each part straight down from its hook: at its rest angle, or with every arm level.
void hang(const Plan& plan, bool level, std::vector<PartPlan>& parts);
}  // namespace detail

}  // namespace hooke::mobile

#ifndef HOOKE_COMPILED
#include <hooke/mobile/detail/plan-inl.hpp>
#endif
