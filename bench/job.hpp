#pragma once

/// \file
/// What the harness checks and times. It knows no physics.

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace hooke::bench {

/// What a job computed.
struct Findings {
  std::vector<double> outcome{};         ///< The numbers on which all libraries must agree
  std::optional<double> energy_error{};  ///< The largest, as a share of the start's energy
};

/// One library's way of doing some work, already set up.
class Job {
 public:
  virtual ~Job() = default;

  /// Does the work, always from the same start.
  virtual void run() = 0;

  /// Does the same work, and takes the time to look at it.
  [[nodiscard]] virtual Findings examine() = 0;
};

struct Entry {
  std::string library;
  std::unique_ptr<Job> job;
  int units = 1;  ///< How many steps, runs or the like the job does. Times are for one.
  /// How far each number of its outcome may be from hooke's; empty if it does other work.
  std::optional<double> tolerance{};
  std::optional<double> energy_error{};  ///< Known once the job has been examined
};

enum class Clock : unsigned char { cpu, wall };

/// Some work done by hooke, and what it is measured against.
struct Row {
  std::string name;
  std::vector<Entry> entries{};  ///< hooke's, then the others
  Clock clock = Clock::cpu;

  /// The name of an entry's benchmark.
  [[nodiscard]] std::string name_of(const Entry& entry) const { return name + "/" + entry.library; }
};

}  // namespace hooke::bench
