#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "common/heat_map.hpp"

namespace common {

/// What was measured at one point of the grid.
struct SweepResult {
  std::int64_t index = 0;
  std::string status{};
  std::vector<double> numbers{};  ///< All finite; none if it failed
  bool nudged = false;            ///< Its start was changed.
  std::string message{};          ///< Why it failed

  [[nodiscard]] bool failed() const { return numbers.empty(); }
};

/// The points from `first` on that belong to one of `parts` processes.
struct SweepPart {
  std::int64_t first = 0;
  int part = 0;
  int parts = 1;
};

/// How a sweep's CSV is written.
struct SweepLayout {
  int format = 1;
  std::string comments{};              ///< The lines that identify it, after that of the format
  std::vector<std::string> columns{};  ///< Of a result's first numbers, or of all
  std::size_t after_status = 0;        ///< How many of those follow the status
};

/// A way in which a point can end with an answer.
struct SweepStatus {
  std::string name;
  std::string remark{};  ///< For the summary
};

/// A valid sweep, with the physics behind functions.
struct SweepJob {
  /// Is called with each result in order. Returns false to stop.
  using Listener = std::function<bool(const SweepResult&)>;

  std::string program;
  SweepLayout layout;
  std::vector<SweepStatus> statuses;
  std::vector<GridAxis> axes;
  std::int64_t size = 0;
  std::function<std::vector<double>(std::int64_t index)> point;
  std::function<int(std::int64_t index, int parts)> owner;
  std::function<void(SweepPart, const Listener&)> run;
  std::function<std::string(std::int64_t runs)> forecast;  ///< Returns why so many runs are long.

  /// A point, as "KEY=VALUE KEY=VALUE".
  [[nodiscard]] std::string named(std::int64_t index) const;
};

/// What a program makes of the results, besides the CSV.
class SweepView {
 public:
  SweepView() = default;
  SweepView(const SweepView&) = delete;
  SweepView& operator=(const SweepView&) = delete;
  virtual ~SweepView() = default;

  /// Takes each result in order, with those that a resumed file had.
  virtual void add(const SweepResult& result) = 0;
  virtual void draw(std::ostream& svg) const = 0;
  /// Adds lines to the summary. The first `kept` rows came from an earlier run.
  virtual void remark(std::ostream& out, std::int64_t kept) const = 0;
};

}  // namespace common
