#pragma once

#include <filesystem>
#include <optional>

#include "common/sweep/job.hpp"
#include "common/sweep/team.hpp"

namespace common {

struct SweepFiles {
  std::filesystem::path output;  ///< Empty for standard output
  std::filesystem::path plot;    ///< Empty for none
  bool resume = false;
  std::optional<SweepLayout> layout{};  ///< Of a file to be resumed, if it is not the job's
};

/// The first bytes of the file that would be resumed; empty if there is none.
std::string resumed_beginning(const SweepFiles& files, std::size_t bytes);

/// Writes the CSV, the plot and the summary. Throws hooke::NoAnswer, after writing them, if every
/// point failed.
void run_sweep(const SweepJob& job, const SweepFiles& files, SweepTeam& team, SweepView& view);

}  // namespace common
