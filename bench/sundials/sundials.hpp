#pragma once

/// \file
/// SUNDIALS' CVODE and ARKODE, with a banded solver, on the stiff rig's equations written by hand.

#include "../peer.hpp"

namespace hooke::bench {

Peer sundials_peer();

}  // namespace hooke::bench
