#pragma once

/// \file
/// A stiff rig: hooke with nothing set, against each peer's quickest way to the same accuracy.

#include <hooke/assembly/parts.hpp>

#include "race.hpp"

namespace hooke::bench {

struct Peer;

/// Particles in a row below an anchor at the origin, each on a spring from the one before. A trial
/// gives every particle's place at each sample after the start.
struct StiffScenario {
  assembly::Assembly rig;
  std::vector<Vec3<>> places{}, velocities{};  ///< m and m/s, at the start
  double duration = 0;                         ///< s
  double rate = 0;                             ///< Samples a second
};

/// There are none without a peer.
std::vector<Row> stiff_rows(const std::vector<Peer>& peers);

}  // namespace hooke::bench
