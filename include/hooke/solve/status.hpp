#pragma once

/// \file
/// How a solver ended.

namespace hooke {

/// How a solver ended.
enum class Status : unsigned char {
  converged,       ///< The answer meets the tolerance.
  no_bracket,      ///< The function has the same sign at both ends.
  no_convergence,  ///< The iterations ran out, or stopped making progress.
  not_definite,    ///< A matrix that must be positive definite is not.
  not_finite,      ///< The function or a matrix gave a NaN or an infinity.
};

}  // namespace hooke
