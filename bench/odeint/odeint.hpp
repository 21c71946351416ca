#pragma once

/// \file
/// Boost.odeint's RK4 over plain Eigen right-hand sides that share no dynamics with hooke.

#include "peer.hpp"

namespace hooke::bench {

Peer odeint_peer();

}  // namespace hooke::bench
