#pragma once

/// \file
/// Symmetric matrices whose entries vanish far from the diagonal, as a chain's stiffness does.

#include <algorithm>
#include <hooke/core/error.hpp>
#include <hooke/core/state.hpp>
#include <span>

namespace hooke {

/// A symmetric matrix with A(i, j) = 0 for |i − j| > bandwidth. It stores the lower band.
class BandMatrix {
 public:
  /// The zero matrix.
  BandMatrix(Index size, Index bandwidth)
      : rows_(Eigen::MatrixXd::Zero(std::clamp<Index>(size - 1, 0, bandwidth) + 1, size)) {}

  /// From the lower triangle of a dense matrix, so that a small model can return one.
  template <class Derived>
  BandMatrix(const Eigen::MatrixBase<Derived>& dense) : BandMatrix(dense.rows(), dense.rows()) {
    if (dense.cols() != dense.rows()) throw BadInput("matrix", "a symmetric matrix must be square");
    for_each_index([&](Index i, Index j) { (*this)(i, j) = dense(i, j); });
  }

  [[nodiscard]] Index size() const { return rows_.cols(); }
  [[nodiscard]] Index bandwidth() const { return rows_.rows() - 1; }

  /// The first column of row `i` that is inside the band.
  [[nodiscard]] Index first_in_row(Index i) const { return std::max<Index>(0, i - bandwidth()); }

  /// An entry of the lower band: `first_in_row(i)` ≤ j ≤ i.
  double& operator()(Index i, Index j) { return rows_(bandwidth() + j - i, i); }
  double operator()(Index i, Index j) const { return rows_(bandwidth() + j - i, i); }

  /// Calls `visit(i, j)` for each entry of the lower band, row by row.
  template <class Visit>
  void for_each_index(const Visit& visit) const {
    for (Index i = 0; i < size(); ++i) {
      for (Index j = first_in_row(i); j <= i; ++j) visit(i, j);
    }
  }

  /// a A + b B.
  friend BandMatrix combination(double a, const BandMatrix& first, double b,
                                const BandMatrix& second) {
    BandMatrix sum(first.size(), std::max(first.bandwidth(), second.bandwidth()));
    first.for_each_index([&](Index i, Index j) { sum(i, j) = a * first(i, j); });
    second.for_each_index([&](Index i, Index j) { sum(i, j) += b * second(i, j); });
    return sum;
  }

  /// A X.
  Eigen::MatrixXd operator*(const Eigen::MatrixXd& x) const {
    Eigen::MatrixXd product = Eigen::MatrixXd::Zero(size(), x.cols());
    for (Index k = 0; k < x.cols(); ++k) {
      for_each_index([&](Index i, Index j) {
        product(i, k) += (*this)(i, j) * x(j, k);
        if (j != i) product(j, k) += (*this)(i, j) * x(i, k);
      });
    }
    return product;
  }

  /// The rows and columns that `kept` lists in rising order, in the narrowest band that holds them.
  [[nodiscard]] BandMatrix restricted(std::span<const Index> kept) const {
    const auto count = static_cast<Index>(kept.size());
    const auto whole = [&](Index i) { return kept[static_cast<std::size_t>(i)]; };
    Index width = 0;
    for (Index i = 0; i < count; ++i) {
      for (Index j = i; j >= 0 && whole(j) >= first_in_row(whole(i)); --j) {
        if ((*this)(whole(i), whole(j)) != 0) width = std::max(width, i - j);
      }
    }
    BandMatrix part(count, width);
    part.for_each_index([&](Index i, Index j) {
      if (whole(j) >= first_in_row(whole(i))) part(i, j) = (*this)(whole(i), whole(j));
    });
    return part;
  }

  [[nodiscard]] Eigen::MatrixXd dense() const {
    return *this * Eigen::MatrixXd::Identity(size(), size());
  }

  [[nodiscard]] bool is_finite() const { return rows_.allFinite(); }

 private:
  Eigen::MatrixXd rows_;  // Column i holds row i, and ends with its diagonal entry.
};

}  // namespace hooke
