#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/sweep/job.hpp"

namespace common {

/// The comments and the header.
std::string sweep_head(const SweepJob& job);

/// A row, without its line end.
std::string sweep_line(const SweepJob& job, const SweepResult& result);

/// Reads the row of a point. Empty unless `sweep_line` could have written exactly this.
std::optional<SweepResult> parse_sweep_line(const SweepJob& job, std::int64_t index,
                                            std::string_view line);

}  // namespace common
