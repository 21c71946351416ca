#pragma once

/// \file
/// Eigen's dense generalised eigensolver, as a peer for the modes.

#include <hooke/core/scalar.hpp>
#include <memory>
#include <vector>

#include "job.hpp"

namespace hooke::bench {

/// K x = ω² M x.
struct DenseProblem {
  Eigen::MatrixXd stiffness;
  Eigen::MatrixXd mass;
  std::vector<double> labelled;  ///< Hz, the frequencies that hooke names
};

/// `options` is `Eigen::ComputeEigenvectors` or `Eigen::EigenvaluesOnly`.
/// The outcome is the logarithm of the frequency nearest to each labelled one.
std::unique_ptr<Job> dense_modes(DenseProblem problem, int options);

}  // namespace hooke::bench
