#pragma once

/// \file
/// Finds numbers of an assembly from measurements of its run.

#include <hooke/analysis/fit.hpp>
#include <hooke/assembly/columns.hpp>
#include <hooke/assembly/key.hpp>

namespace hooke::assembly {

/// Measurements of one column of a run.
struct Match {
  std::string column;
  std::vector<double> times{};   ///< s since the start, rising
  std::vector<double> values{};  ///< SI
  int derivative = 0;  ///< 1 if they are of the column's rate, and 2 if of the rate of that
  /// They count from a zero of their own. It is fitted too, as `COLUMN.zero`, after the unknowns.
  /// If that name is taken, `_` and the number of the match follow it.
  bool has_own_zero = false;
};

/// How an assembly's `fit` makes its runs.
struct MatchOptions {
  std::optional<double> step{};  ///< s, the longest of RK4. By default the library chooses.
  int threads = 0;               ///< 0 for one a core. The result is the same for any number.
  Progress progress{};
};

/// What an assembly's `fit` found. It has a channel for each match, and may warn of `path_error`.
struct AssemblyFit : Fit {
  Assembly rig;           ///< With the fitted values, and each coil cut as it was at the guesses
  Observations observed;  ///< At the times of all the matches together

  /// The estimate of a key, by its name. \throws BadInput
  [[nodiscard]] const Estimate& operator[](std::string_view key) const;
};

/// Fits the values that `variants` takes, by `hooke::fit`. Each run begins at the assembly's start.
/// An unknown whose `sigma` is 0 gets a wide one. It is a factor of e for a number that is above 0
/// and cannot be below; and otherwise a few times the change that would move the run by as much as
/// the measurements vary. \throws BadInput, NoAnswer or Cancelled
AssemblyFit fit(const Variants& variants, std::vector<Unknown> unknowns,
                const std::vector<Match>& matches, const MatchOptions& options = {});

/// The same for some keys of an assembly, whose values there are the guesses.
AssemblyFit fit(const Assembly& rig, const std::vector<Key>& keys,
                const std::vector<Match>& matches, const MatchOptions& options = {});

}  // namespace hooke::assembly

#ifndef HOOKE_COMPILED
#include <hooke/assembly/detail/fit-inl.hpp>
#endif
