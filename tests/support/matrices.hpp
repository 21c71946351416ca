#pragma once

#include <Eigen/Eigenvalues>
#include <hooke/core/band_matrix.hpp>

#include "support/random.hpp"

namespace support {

/// Entries in (−1, 1), plus `diagonal`: positive definite if that is 2 `bandwidth` + 1.
inline hooke::BandMatrix random_band(Random& random, hooke::Index size, hooke::Index bandwidth,
                                     double diagonal = 0) {
  hooke::BandMatrix a(size, bandwidth);
  a.for_each_index(
      [&](auto i, auto j) { a(i, j) = random.between(-1, 1) + (i == j ? diagonal : 0); });
  return a;
}

/// The stiffness of unit springs in a row, with free ends: it has one zero mode.
inline hooke::BandMatrix free_chain(hooke::Index size) {
  hooke::BandMatrix k(size, 1);
  for (hooke::Index i = 1; i < size; ++i) {
    k(i - 1, i - 1) += 1;
    k(i, i) += 1;
    k(i, i - 1) = -1;
  }
  return k;
}

inline Eigen::VectorXd eigenvalues_by_eigen(const hooke::BandMatrix& k,
                                            const hooke::BandMatrix& m) {
  return Eigen::GeneralizedSelfAdjointEigenSolver<Eigen::MatrixXd>(k.dense(), m.dense(),
                                                                   Eigen::EigenvaluesOnly)
      .eigenvalues();
}

/// The larger error in K X = M X Λ and Xᵀ M X = 1.
template <class Pairs>
double residual(const Pairs& pairs, const hooke::BandMatrix& k, const hooke::BandMatrix& m) {
  const Eigen::MatrixXd& x = pairs.vectors;
  const Eigen::MatrixXd image = m * x;
  return std::max(
      (k * x - image * pairs.values.asDiagonal()).norm(),
      (x.transpose().lazyProduct(image) - Eigen::MatrixXd::Identity(x.cols(), x.cols())).norm());
}

}  // namespace support
