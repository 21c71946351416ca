#pragma once

/// \file
/// The rows for shaped coils, clashes and the design report.

#include <functional>

#include "job.hpp"

namespace hooke::bench::own {

/// `add_yardstick` adds the peers' 60 s of the default phone to a row.
void add_coil_rows(std::vector<Row>& rows, const std::function<void(Row&)>& add_yardstick);

}  // namespace hooke::bench::own
