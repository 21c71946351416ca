#pragma once

/// \file
/// The check that every peer computes what hooke does.

#include <iosfwd>
#include <vector>

#include "job.hpp"

namespace hooke::bench {

/// Runs every job once, and logs how far each peer's outcome is from hooke's.
[[nodiscard]] bool peers_agree(const std::vector<Row>& rows, std::ostream& log);

}  // namespace hooke::bench
