#pragma once

/// \file
/// A row in which each library reaches one error by its quickest method and setting.

#include <cmath>
#include <functional>
#include <hooke/assembly/model.hpp>

#include "job.hpp"

namespace hooke::bench {

/// Makes a run, and gives the numbers by which it is judged.
using Trial = std::function<std::vector<double>()>;

/// hooke's run, which gives every body's centre at each sample after the start.
Trial centres_of(const assembly::Model& model, RunOptions options);

/// A method, which is set up for a fineness from 0 to 1.
struct TunableMethod {
  std::string name;
  std::function<Trial(double fineness)> at;
};

/// From 100 to 100,000.
inline int steps_at(double fineness) { return static_cast<int>(100 * std::pow(1e3, fineness)); }
/// From 1e-2 to 1e-11.
inline double tolerance_at(double fineness) { return 1e-2 * std::pow(1e-9, fineness); }

struct Goal {
  std::vector<double> truth;
  double allowed = 0;  ///< The error in each of those numbers
};

/// Begins the row with hooke's entry. \throws std::bad_optional_access if none meets the goal.
Row race(std::string name, const std::vector<TunableMethod>& own, const Goal& goal);

/// Adds a library, if one of its methods meets the goal.
void enter(Row& row, const std::string& library, const std::vector<TunableMethod>& methods,
           const Goal& goal);

}  // namespace hooke::bench
