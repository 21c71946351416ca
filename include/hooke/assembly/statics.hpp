#pragma once

/// \file
/// An assembly at rest: its loads, its stiffness at a part, and the path of its equilibria as
/// anything changes. Every drive is held where it is at t = 0, and friction has no part in them.
///
/// Each point of a path is extrapolated from the last four and corrected by Newton's method. At a
/// fold the path takes pseudo-arclength steps, and may go twice the range before the first value.
/// The coils are cut as the harder end of the range needs.

#include <hooke/assembly/key.hpp>
#include <hooke/assembly/model.hpp>

namespace hooke::assembly {

/// One equilibrium.
struct Statics {
  Model model;         ///< With its drives held still, and with this as its rest
  bool stable = true;  ///< No small move lowers the energy.

  /// For the model's other readers.
  [[nodiscard]] const Model::State& state() const { return model.rest_guess(); }

  [[nodiscard]] Pose<> pose(const Attachment& at) const { return model.pose(state(), at); }
  [[nodiscard]] Wrench<> load(Handle<Anchor> anchor) const { return model.load(state(), anchor); }
  [[nodiscard]] JointLoad load(Handle<Joint> joint) const { return model.load(state(), joint); }
  [[nodiscard]] EndLoads<> load(Handle<CoilSpring> coil) const {
    return model.end_loads(state(), coil);
  }
  [[nodiscard]] double tension(Handle<Spring> spring) const {
    return model.tension(state(), spring);
  }
};

/// The model's own equilibrium. \throws NoAnswer if it has none.
HOOKE_INLINE Statics statics(const Model& model);

/// Of each coil that is `overstressed` or `solid` there.
HOOKE_INLINE std::vector<Warning> warnings_of(const Statics& rest);

/// How a path gains or loses its stability.
enum class Critical : unsigned char {
  none,
  fold,      ///< It turns back, and a real rig snaps through.
  buckling,  ///< It goes on, and a real rig leaves it.
};

/// One equilibrium of a path.
struct StaticPoint : Statics {
  double value = 0;  ///< Of the parameter
  /// The path from the first value is 1. Where that has no stable point, a later branch shows where
  /// the rig goes instead.
  int branch = 1;
  Critical critical = Critical::none;
  bool on_grid = true;  ///< The value is one of the even ones; the others lie where the path bends.
};

/// Equilibria in their order along each branch.
struct StaticPath {
  std::vector<StaticPoint> points{};
  std::optional<std::string> cut_short{};  ///< Why some values have no stable equilibrium
};

/// The values of a path's parameter.
struct StaticOptions {
  double from = 0;
  double to = 0;
  int count = 51;  ///< Even values, which get a point each time that the path passes them
  Progress progress{};
};

/// Follows the equilibrium of `rig_at(value)` from the first value to the last. Between two folds
/// the path may go back past the first. The rigs must have the same parts.
/// \throws BadInput, Cancelled, or NoAnswer if there is no first equilibrium.
HOOKE_INLINE StaticPath statics(const std::function<Assembly(double)>& rig_at,
                                const StaticOptions& options);

/// The same as one number of a rig changes, such as `{bob, "mass"}`.
inline StaticPath statics(const Assembly& rig, const Key& key, const StaticOptions& options) {
  return statics([rig_at = variants_of(rig, {key})](double value) { return rig_at({&value, 1}); },
                 options);
}

/// Shifts along x, y and z, and then turns about them, in world axes.
using Matrix6 = Eigen::Matrix<double, 6, 6>;

/// The load that holds a point of an anchor or a body, for each small move of it from rest, while
/// the rest of the rig follows. A move that joints forbid has infinity on the diagonal.
/// \throws BadInput, or NoAnswer if the rig has no rest, or is unstable even with that part held.
HOOKE_INLINE Matrix6 stiffness(const Model& model, const Attachment& at);

/// The small move of a point of a body for each load on it. It is the inverse of the stiffness, and
/// is 0 where joints hold. A load that nothing resists has infinity on the diagonal.
HOOKE_INLINE Matrix6 compliance(const Model& model, const Attachment& at);

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/part_stiffness-inl.hpp>
#include <hooke/assembly/detail/statics-inl.hpp>
#endif
