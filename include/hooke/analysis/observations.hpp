#pragma once

/// \file
/// What a fit is given: the unknowns, and the observations.

#include <hooke/core/parameter.hpp>
#include <hooke/core/state.hpp>
#include <vector>

namespace hooke {

/// A number to be found, with what is known of it beforehand.
struct Unknown {
  std::string key;
  double guess = 0;
  double sigma = 1;       ///< Of the guess. Make it wide if you know little.
  bool relative = false;  ///< The number is positive, and `sigma` is that of its logarithm.
  Range valid{-1e300, 1e300};
  bool measured = false;  ///< The guess is a measurement, so its sigma is never loosened.
};

/// Measurements over time.
struct Observations {
  std::vector<double> times;  ///< s, rising
  Eigen::MatrixXd values;     ///< A row for each time and a column for each channel; NaN for none
};

}  // namespace hooke
