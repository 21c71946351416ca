#pragma once

/// \file
/// The rows of assemblies.

#include "job.hpp"

namespace hooke::bench::own {

/// The phone from parts against `ElasticModel`, and how the cost grows with coils and segments.
std::vector<Row> assembly_rows();

}  // namespace hooke::bench::own
