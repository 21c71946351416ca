#pragma once

/// \file
/// The rows for shaped coils, clashes and the design report.

#include "job.hpp"

namespace hooke::bench::own {

void add_coil_rows(std::vector<Row>& rows);

}  // namespace hooke::bench::own
