#pragma once

#include <filesystem>

#include "common/sweep/job.hpp"

namespace common {

/// The part of an earlier file that can be kept.
struct KeptRows {
  std::int64_t rows = 0;
  std::uintmax_t bytes = 0;  ///< With the head; 0 if even that is not whole
};

/// Hands over each finished row of `file`, leaving out a last line that has no end. Throws
/// hooke::BadInput if the file is anything but the beginning of this job's CSV.
KeptRows read_finished_rows(const SweepJob& job, const std::filesystem::path& file,
                            const std::function<void(const SweepResult&)>& take);

}  // namespace common
