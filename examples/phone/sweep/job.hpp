#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/heat_map.hpp"

namespace app {

/// What was measured at one point of the grid.
struct SweepResult {
  std::int64_t index = 0;
  std::string status{};
  std::array<double, 6> numbers{};  ///< η, the exchange time and the four shares, unless it failed
  bool nudged = false;
  std::string message{};  ///< Why it failed
  double transfer = 0;

  [[nodiscard]] bool failed() const {
    return status != "ok" && status != "cut_short" && status != "died";
  }
};

/// The points from `first` on that belong to one of `parts` processes.
struct SweepPart {
  std::int64_t first = 0;
  int part = 0;
  int parts = 1;
};

/// A valid sweep, with the physics behind functions.
struct SweepJob {
  /// Is called with each result in order. Returns false to stop.
  using Listener = std::function<bool(const SweepResult&)>;

  /// Of the CSV. Version 1, which is written only to finish such a file, has no `transfer` column.
  int format = 2;
  bool damped = false;
  std::string description;     ///< Of the rig and the start, for people
  std::string comments;        ///< The lines that identify it, after that of the format
  std::string first_comments;  ///< The same from version 0.1, which called every default `verlet`
  std::vector<std::string> keys;
  std::vector<common::GridAxis> axes;
  std::int64_t size = 0;
  std::function<std::vector<double>(std::int64_t index)> point;
  std::function<int(std::int64_t index, int parts)> owner;
  std::function<void(SweepPart, const Listener&)> run;
  std::function<std::string(std::int64_t runs)> forecast;  ///< Returns why so many runs are long.
};

}  // namespace app
