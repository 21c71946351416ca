#pragma once

/// \file
/// Stability and chaos, each against the plain runs that would answer the same question.

#include <vector>

#include "job.hpp"

namespace hooke::bench::own {

void add_dynamics_rows(std::vector<Row>& rows);

}  // namespace hooke::bench::own
