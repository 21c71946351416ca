#pragma once

/// \file
/// The summary, in Markdown.

#include <iosfwd>
#include <vector>

#include "job.hpp"
#include "peer.hpp"
#include "timing.hpp"

namespace hooke::bench {

/// A line for each row that was timed: hooke's time, then each peer's and its ratio to hooke's.
void write_table(std::ostream& out, const std::vector<Row>& rows, const std::vector<Peer>& peers,
                 const Times& times);

}  // namespace hooke::bench
