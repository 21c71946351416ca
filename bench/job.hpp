#pragma once

/// \file
/// What the harness checks and times. It knows no physics.

#include <memory>
#include <string>
#include <vector>

namespace hooke::bench {

/// One library's way of doing some work, already set up.
class Job {
 public:
  virtual ~Job() = default;

  /// Does `count` units of the work, such as steps, always from the same start.
  virtual void run(int count) = 0;

  /// The numbers after a run on which all libraries must agree.
  [[nodiscard]] virtual std::vector<double> outcome() const = 0;
};

struct Entry {
  std::string library;
  std::unique_ptr<Job> job;
  double tolerance = 0;  ///< How far each number of its outcome may be from hooke's
};

/// The same work, done by several libraries.
struct Row {
  std::string name;
  int count = 1;                 ///< Units in a run. The run that is checked is the one timed.
  std::vector<Entry> entries{};  ///< hooke's, then the peers'

  /// The name of an entry's benchmark.
  [[nodiscard]] std::string name_of(const Entry& entry) const { return name + "/" + entry.library; }
};

}  // namespace hooke::bench
