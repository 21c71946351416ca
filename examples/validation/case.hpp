#pragma once

/// \file
/// What a validation case returns, and how it is judged.

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

namespace validation {

/// How far a value may be from the expected one, either way.
struct Tolerance {
  double amount = 0;
  bool in_percent = false;  ///< Of the expected value; otherwise in its unit
};

constexpr Tolerance within(double amount) { return {amount, false}; }
constexpr Tolerance percent(double amount) { return {amount, true}; }

struct Row {
  std::string quantity;  ///< With its unit
  double expected = 0;
  double computed = 0;
  Tolerance allowed;

  /// Computed less expected, in the terms of the tolerance.
  [[nodiscard]] double error() const {
    return (computed - expected) * (allowed.in_percent ? 100 / std::abs(expected) : 1);
  }
  /// A NaN fails.
  [[nodiscard]] bool passes() const { return std::abs(error()) <= allowed.amount; }
};

struct Case {
  std::string title;
  std::string setup;   ///< The inputs, and what is measured
  std::string source;  ///< Where the expected values come from
  std::vector<Row> rows{};

  [[nodiscard]] bool passes() const {
    return !rows.empty() && std::ranges::all_of(rows, &Row::passes);
  }
};

}  // namespace validation
