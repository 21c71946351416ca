#pragma once

#include <hooke/core/parameter.hpp>
#include <vector>

namespace common {

/// What a key of a file holds: a number, or a list of them.
struct Quantity {
  std::string unit{};             ///< SI
  std::optional<double> value{};  ///< The file's, or else the default if there is one
  hooke::Range valid{-1e300, 1e300};
  bool is_whole = false;
  std::optional<std::vector<double>> list{};
};

}  // namespace common
