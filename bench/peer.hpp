#pragma once

/// \file
/// The other libraries that hooke is measured against.

#include <memory>
#include <string>
#include <vector>

#include "job.hpp"

namespace hooke::bench {

struct Scenario;

struct Peer {
  /// Sets up one kind of work. It is null, or returns null, for work that the peer cannot do.
  using Maker = std::unique_ptr<Job> (*)(const Scenario&);

  std::string name;
  double tolerance = 0;  ///< m, how far its motion may be from hooke's
  Maker rk4_steps = nullptr;
};

/// Those that CMake found.
std::vector<Peer> peers();

}  // namespace hooke::bench
