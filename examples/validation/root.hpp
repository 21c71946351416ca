#pragma once

/// \file
/// A root for a row of a table.

#include <functional>
#include <hooke/solve/bisection.hpp>
#include <limits>

namespace validation {

/// Where `f` changes sign, to 1e-12. If it does not, NaN, which fails its row.
inline double root(const std::function<double(double)>& f, double low, double high) {
  const hooke::Root found = hooke::bisect(f, low, high, 1e-12);
  return found.status == hooke::Status::converged ? found.x
                                                  : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace validation
