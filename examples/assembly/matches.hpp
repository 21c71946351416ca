#pragma once

#include <hooke/assembly/fit.hpp>

#include "common/program.hpp"

namespace rigs {

/// The measurements that a fit's flags name.
struct Measurements {
  std::vector<hooke::assembly::Match> matches;  ///< Their times count from `start`.
  std::vector<std::string> headings;            ///< One for each match
  std::vector<std::string> units;               ///< Likewise
  double start = 0;                             ///< s, by the data's clock
  std::vector<hooke::Warning> warnings;         ///< What the reader skipped or assumed
};

/// Reads each `--match` from the data, between `--from` and `--to`. Throws hooke::BadInput.
Measurements read_measurements(const common::Arguments& arguments,
                               const hooke::assembly::Assembly& rig);

}  // namespace rigs
