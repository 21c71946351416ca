#pragma once

/// \file
/// The check that every peer computes what hooke does.

#include <iosfwd>
#include <vector>

#include "job.hpp"

namespace hooke::bench {

/// Whether any entry must compute what hooke does.
[[nodiscard]] bool has_comparison(const Row& row);

/// Examines every job, fills in the energy errors, and logs how far each outcome is from hooke's.
[[nodiscard]] bool peers_agree(std::vector<Row>& rows, std::ostream& log);

}  // namespace hooke::bench
