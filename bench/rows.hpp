#pragma once

/// \file
/// The work that is measured.

#include <vector>

#include "job.hpp"
#include "peer.hpp"

namespace hooke::bench {

/// Every row of the table, set up for hooke and for each peer that can do it.
std::vector<Row> make_rows(const std::vector<Peer>& peers);

}  // namespace hooke::bench
