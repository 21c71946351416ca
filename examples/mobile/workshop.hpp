#pragma once

/// \file
/// The parts of the builder's sheet that are about the making: how exact each loop must be, what
/// can strike what, what to buy, and in which order to put it together.

#include "mobile/sheet.hpp"

namespace builder {

/// An arm's `tilt_per_mm` (rad), and the `steady_rise` (m) that would cure it if it is touchy.
Json sensitivity_json(const hooke::mobile::Plan& plan, std::size_t arm);

Json collisions_json(const hooke::mobile::Plan& plan);

/// The codes are `touchy` and `collision`.
std::vector<hooke::Warning> workshop_warnings(const hooke::mobile::Plan& plan);

/// The `stocks`, `cords` and `pieces` that the mobile takes, with like ones counted together.
Json shopping_json(const MobileFile& file, const hooke::mobile::Plan& plan);

/// The names of the arms, each after all that it holds.
Json assembly_json(const hooke::mobile::Plan& plan);

}  // namespace builder
