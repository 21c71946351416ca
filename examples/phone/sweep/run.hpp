#pragma once

#include <filesystem>

#include "phone/sweep/job.hpp"
#include "phone/sweep/team.hpp"

namespace app {

struct SweepFiles {
  std::filesystem::path output;  ///< Empty for standard output
  std::filesystem::path plot;    ///< Empty for none
  bool resume = false;
};

/// Writes the CSV, the plot and the summary. Throws hooke::NoAnswer, after writing them, if every
/// point failed.
void run_sweep(const SweepJob& job, const SweepFiles& files, SweepTeam& team);

}  // namespace app
