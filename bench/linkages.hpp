#pragma once

/// \file
/// Planar linkages, run to one error by each library's quickest method.

#include <hooke/assembly/parts.hpp>

#include "race.hpp"

namespace hooke::bench {

struct Peer;

/// Its joints are hinges. The first `bodies.size()` of them each carry their `to` body on one that
/// has come before, and the rest close loops. It starts still, as drawn. A trial gives every body's
/// centre at its end.
struct LinkageScenario {
  assembly::Assembly rig;
  double duration = 0;  ///< s
};

std::vector<Row> linkage_rows(const std::vector<Peer>& peers);

}  // namespace hooke::bench
