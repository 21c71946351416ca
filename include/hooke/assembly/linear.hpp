#pragma once

/// \file
/// An assembly's small oscillations with their damping: its matrices, its damped modes, and a small
/// model between inputs and outputs. In so small a motion, a joint with dry friction is stuck.

#include <hooke/assembly/model.hpp>
#include <hooke/dynamics/state_space.hpp>

namespace hooke::assembly {

/// M, C and K at rest, with the anchors held still.
struct Matrices : DampedSystem {
  /// Such as `plate.x`, `plate.turn.z`, `arm.position` or `main.node3.y`. A free body's or a
  /// node's are those of its centre of mass, in world axes.
  std::vector<std::string> coordinates;
};

/// \throws NoAnswer if there is no equilibrium.
HOOKE_INLINE Matrices matrices(const Model& model);

/// The lowest. Their shapes are along the model's coordinates, as a `Mode`'s is.
/// \throws BadInput or NoAnswer
HOOKE_INLINE std::vector<DampedMode> damped_modes(const Model& model, Index count = 6);

/// An anchor's travel along or about its axis, in m or rad; or a force along its direction, in N.
/// One that is only a torque is in N m.
struct Input {
  std::optional<Handle<Anchor>> anchor{};
  std::optional<Handle<Force>> force{};

  Input(Handle<Anchor> part) : anchor(part) {}
  Input(Handle<Force> part) : force(part) {}
};

/// Anything that can be read from a state. It must use the model that it is passed.
struct Output {
  std::string name;
  std::function<double(const Model&, const Model::State&)> read;
};

/// What a linear model joins.
struct LinearOptions {
  std::vector<Input> from{};
  std::vector<Output> to{};
  std::optional<double> cut_off{};  ///< Hz; by default, just above the eighth mode
};

/// It keeps the modes below the cut-off and the static gain, and has the rig's response to 0.5% up
/// to there. \throws BadInput or NoAnswer
HOOKE_INLINE StateSpace state_space(const Model& model, const LinearOptions& options);

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/linear-inl.hpp>
#endif
