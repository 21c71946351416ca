#pragma once

/// \file
/// Error against time, for every method: the default rig for 10 s, at 60 samples a second.

#include <functional>
#include <iosfwd>
#include <string>

#include "scenario.hpp"

namespace hooke::bench {

struct Peer;

/// The phone's centre at each sample.
using Path = std::vector<Eigen::Vector3d>;

/// One method at one setting, already set up.
struct Attempt {
  std::string method;
  double setting = 0;              ///< Its step, tolerance or count of segments
  std::function<void(Path&)> run;  ///< Appends to a path that has room
};

/// Prints CSV: the model, the method, its setting, its CPU time (s) and its largest error (m).
void write_curves(std::ostream& out, const std::vector<Peer>& peers);

}  // namespace hooke::bench
