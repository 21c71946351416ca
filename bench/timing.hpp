#pragma once

/// \file
/// Timing with Google Benchmark.

#include <map>
#include <string>
#include <vector>

#include "job.hpp"

namespace hooke::bench {

/// Seconds on its row's clock for a unit of work in the fastest repetition, by the benchmark's
/// name.
using Times = std::map<std::string, double>;

/// Runs the benchmarks that the flags select. If verbose, prints Google Benchmark's own report.
Times time_rows(const std::vector<Row>& rows, bool verbose);

/// Whether that report is for people, and so may be followed by other text.
bool report_is_plain_text();

}  // namespace hooke::bench
