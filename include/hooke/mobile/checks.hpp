#pragma once

/// \file
/// Whether a mobile can be built: what each cord and arm bears, and which parts can collide.
///
/// Each part turns freely about its own cord and keeps its height at rest. So, seen from any hook
/// above it, each of its points sweeps a level annulus. Two parts can meet where their annuli
/// overlap at the same height. Swinging is left out.

#include <hooke/mobile/plan.hpp>
#include <span>

namespace hooke::mobile {

/// A safety factor is what can be borne over what is; below 1, something breaks.
struct Strength {
  double tension = 0;              ///< N, in the part's cord
  double cord_safety = 0;          ///< With its knot
  std::optional<double> stress{};  ///< Pa, in an arm, under its loop
  std::optional<double> arm_safety{};
};

/// For each part, under the weights alone, or with `tensions` in the cords: the worst of a run,
/// say.
std::vector<Strength> strength(const Plan& plan, std::span<const double> tensions = {});

/// What the builder should know. The codes are `cord_breaks`, `arm_breaks`, `droop` and `limp`.
std::vector<Warning> warnings(const Plan& plan, std::span<const double> tensions = {});

/// Two parts that can strike each other, by their places in the design.
struct Collision {
  std::array<std::size_t, 2> parts{};
  std::array<bool, 2> cords{};  ///< Whether it is only that part's cord that is struck
  /// The lowest arm that holds both. It is the first of `parts` if its own rod is struck.
  std::size_t arm = 0;
  double overlap = 0;  ///< m, by which that arm's hooks would have to be farther apart
};

/// How far a piece reaches from its cord as it turns, m.
double swept_radius(const Piece& piece);

/// The pairs of parts that can strike each other, from the bottom up, and at most `limit` of them.
/// Curved outlines are taken in layers, which may overstate a radius by a tenth.
std::vector<Collision> collisions(const Plan& plan, std::size_t limit = 1000);

}  // namespace hooke::mobile

#ifndef HOOKE_COMPILED
#include <hooke/mobile/detail/checks-inl.hpp>
#endif
