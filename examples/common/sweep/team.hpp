#pragma once

#include "common/ranks.hpp"
#include "common/sweep/job.hpp"

namespace common {

/// Rank 0's side of a sweep that the ranks share. Alone, it just runs the job.
class SweepTeam {
 public:
  explicit SweepTeam(const Ranks& ranks);
  SweepTeam(const SweepTeam&) = delete;
  SweepTeam& operator=(const SweepTeam&) = delete;

  /// Stops the other ranks and waits for them, so that none is left hanging after a failure.
  ~SweepTeam();

  /// Throws unless every rank has read this same job.
  void agree(const SweepJob& job);

  /// Hands over the results from `first` on, in order. Throws another rank's error as its own.
  void run(const SweepJob& job, std::int64_t first,
           const std::function<void(const SweepResult&)>& take);

 private:
  std::string receive(int rank);

  int size_;
  std::vector<bool> ended_;  ///< Whether each rank has sent its last message
};

/// The side of every other rank. It sends its results, or its error, to rank 0.
void serve_sweep(const Ranks& ranks, const std::function<SweepJob()>& read_job);

}  // namespace common
