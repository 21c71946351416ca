#pragma once

/// \file
/// MuJoCo, with the phone and the mobile built from its own joints and tendons.
/// The directory is not called mujoco, which would hide the library's own headers.

#include "peer.hpp"

namespace hooke::bench {

Peer mjc_peer();

}  // namespace hooke::bench
