#pragma once

#include <filesystem>

#include "phone/sweep/job.hpp"

namespace app {

/// The part of an earlier file that can be kept.
struct KeptRows {
  std::int64_t rows = 0;
  std::uintmax_t bytes = 0;  ///< With the head; 0 if even that is not whole
};

/// The job with the format and the comments that `file` has, if an earlier version wrote it.
SweepJob as_written_in(const std::filesystem::path& file, SweepJob job);

/// Hands over each finished row of `file`, leaving out a last line that has no end. Throws
/// hooke::BadInput if the file is anything but the beginning of this job's CSV.
KeptRows read_finished_rows(const SweepJob& job, const std::filesystem::path& file,
                            const std::function<void(const SweepResult&)>& take);

}  // namespace app
