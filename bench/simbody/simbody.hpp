#pragma once

/// \file
/// Simbody, on the linkages.

#include "peer.hpp"

namespace hooke::bench {

Peer simbody_peer();

}  // namespace hooke::bench
