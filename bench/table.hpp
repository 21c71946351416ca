#pragma once

/// \file
/// The summary, in Markdown.

#include <iosfwd>
#include <vector>

#include "job.hpp"
#include "timing.hpp"

namespace hooke::bench {

/// A line for each comparison that was timed, with both times, both energy errors and the ratio.
void write_table(std::ostream& out, const std::vector<Row>& rows, const Times& times);

}  // namespace hooke::bench
