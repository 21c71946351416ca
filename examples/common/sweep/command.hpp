#pragma once

// What every program's `sweep` command does alike.

#include <iostream>

#include "common/destinations.hpp"
#include "common/sweep/run.hpp"
#include "common/vary.hpp"

namespace common {

inline std::vector<Flag> sweep_flags() {
  return {{"vary", "KEY=FROM:TO:COUNT", "an axis of the grid; give one to three", "Options", true},
          threads_flag(),
          {"resume", "", "keep the finished rows of an interrupted --output"}};
}

/// A rank has one unless it is given more.
inline int sweep_threads(const Arguments& arguments) {
  return launch() && !arguments.has("threads") ? 1 : read_threads(arguments);
}

inline SweepFiles sweep_files(const Arguments& arguments) {
  return {arguments.text("output"), plot_path(arguments), arguments.has("resume")};
}

/// A job with all that follows from its grid.
inline SweepJob job_over(const hooke::Grid& grid, const std::vector<std::string>& units) {
  SweepJob job;
  job.size = grid.size();
  for (const auto& [key, from, to, count] : grid.axes())
    job.axes.push_back({key, units[job.axes.size()], from, to, count});
  job.point = [grid](std::int64_t index) { return grid.point(index); };
  job.owner = [](std::int64_t index, int parts) { return hooke::Share{0, 0, parts}.owner(index); };
  return job;
}

/// The words that state a grid among a sweep's comments.
inline std::string grid_words(const hooke::Grid& grid) {
  std::string words;
  for (const auto& [key, from, to, count] : grid.axes())
    words +=
        text(" ", key, "=", hooke::format_number(from), ":", hooke::format_number(to), ":", count);
  return words;
}

/// The status of a run that failed; or else null.
inline const char* failure_of(const hooke::RunResult& result) {
  switch (result.outcome) {
    case hooke::Outcome::refused:
      return "refused";
    case hooke::Outcome::left_domain:
      return "left_domain";
    case hooke::Outcome::energy_drift:
      return "energy_drift";
    case hooke::Outcome::not_finite:
      return "not_finite";
    default:
      return nullptr;
  }
}

/// As `run`. In a sweep that ranks share, rank 0 speaks and sets the exit code for all.
inline int run_among_ranks(const Program& program, int argc, const char* const* argv) {
  const bool silent =
      argc > 1 && std::string_view(argv[1]) == "sweep" && launch().value_or(Launch{}).rank > 0;
  if (silent) {
    std::cout.setstate(std::ios::failbit);
    std::cerr.setstate(std::ios::failbit);
  }
  const int code = run(program, argc, argv);
  return silent ? 0 : code;
}

}  // namespace common
