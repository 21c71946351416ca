#pragma once

/// \file
/// Planar linkages, run to one error by each library's quickest method.

#include <functional>
#include <hooke/assembly/parts.hpp>

#include "job.hpp"

namespace hooke::bench {

struct Peer;

/// Its joints are hinges. The first `bodies.size()` of them each carry their `to` body on one that
/// has come before, and the rest close loops. It starts still, as drawn.
struct LinkageScenario {
  assembly::Assembly rig;
  double duration = 0;  ///< s
};

/// A method. Given a fineness from 0 to 1, it is set up, and then each call makes the run and gives
/// every body's centre at its end.
struct LinkageMethod {
  std::string name;
  std::function<std::function<std::vector<double>()>(double fineness)> at;
};

/// From 100 to 100,000.
inline int steps_at(double fineness) { return static_cast<int>(100 * std::pow(1e3, fineness)); }
/// From 1e-2 to 1e-11.
inline double tolerance_at(double fineness) { return 1e-2 * std::pow(1e-9, fineness); }

std::vector<Row> linkage_rows(const std::vector<Peer>& peers);

}  // namespace hooke::bench
