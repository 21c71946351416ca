#pragma once

/// \file
/// Symmetric matrices whose entries vanish far from the diagonal, as a chain's stiffness does.

#include <algorithm>
#include <hooke/core/error.hpp>
#include <hooke/core/state.hpp>
#include <span>

namespace hooke {

/// A symmetric matrix with A(i, j) = 0 for |i − j| > bandwidth. It stores the lower band. The band
/// may vary from row to row (skyline storage), so that a few long rows cost only their own length.
class BandMatrix {
 public:
  /// The zero matrix.
  BandMatrix(Index size, Index bandwidth)
      : BandMatrix(skyline(size, [&](Index i) { return std::max<Index>(0, i - bandwidth); })) {}

  /// The zero matrix whose row i begins at the column `first(i)`, from 0 to i.
  template <class First>
  HOOKE_NOINLINE static BandMatrix skyline(Index size, const First& first) {
    BandMatrix matrix;
    matrix.ends_.resize(size + 1);
    matrix.ends_[0] = 0;
    for (Index i = 0; i < size; ++i) {
      const Index width = i - first(i);
      matrix.bandwidth_ = std::max(matrix.bandwidth_, width);
      matrix.ends_[i + 1] = matrix.ends_[i] + width + 1;
    }
    matrix.values_.resize(matrix.ends_[size]);
    std::fill_n(matrix.values_.data(), matrix.values_.size(), 0.0);
    return matrix;
  }

  /// From the lower triangle of a dense matrix, so that a small model can return one.
  template <class Derived>
  BandMatrix(const Eigen::MatrixBase<Derived>& dense) : BandMatrix(dense.rows(), dense.rows()) {
    if (dense.cols() != dense.rows()) throw BadInput("matrix", "a symmetric matrix must be square");
    for_each_index([&](Index i, Index j) { (*this)(i, j) = dense(i, j); });
  }

  [[nodiscard]] Index size() const { return ends_.size() - 1; }
  [[nodiscard]] Index bandwidth() const { return bandwidth_; }

  /// The first column of row `i` that is inside the band.
  [[nodiscard]] Index first_in_row(Index i) const { return i + 1 - (ends_[i + 1] - ends_[i]); }

  /// An entry of the lower band: `first_in_row(i)` ≤ j ≤ i.
  double& operator()(Index i, Index j) { return values_[ends_[i + 1] - 1 + j - i]; }
  double operator()(Index i, Index j) const { return values_[ends_[i + 1] - 1 + j - i]; }

  /// Calls `visit(i, j)` for each entry of the lower band, row by row.
  template <class Visit>
  void for_each_index(const Visit& visit) const {
    for (Index i = 0; i < size(); ++i) {
      for (Index j = first_in_row(i); j <= i; ++j) visit(i, j);
    }
  }

  /// a A + b B.
  HOOKE_NOINLINE friend BandMatrix combination(double a, const BandMatrix& first, double b,
                                               const BandMatrix& second) {
    BandMatrix sum = skyline(first.size(), [&](Index i) {
      return std::min(first.first_in_row(i), second.first_in_row(i));
    });
    first.for_each_index([&](Index i, Index j) { sum(i, j) = a * first(i, j); });
    second.for_each_index([&](Index i, Index j) { sum(i, j) += b * second(i, j); });
    return sum;
  }

  /// A X, for a vector or a matrix.
  template <class Derived>
  HOOKE_NOINLINE auto operator*(const Eigen::MatrixBase<Derived>& given) const {
    using Columns = Eigen::Matrix<double, Eigen::Dynamic, Derived::ColsAtCompileTime>;
    const Columns& x = given.derived();
    Columns product(size(), x.cols());
    for (Index k = 0; k < x.cols(); ++k)
      multiply(x.data() + k * size(), product.data() + k * size());
    return product;
  }

  /// \cond
  /// The same for one column of any scalar.
  template <class S>
  HOOKE_FLATTEN void multiply(const S* x, S* product) const {
    for (Index i = 0; i < size(); ++i) {
      const S own = x[i];
      S sum = (*this)(i, i) * own;
      for (Index j = first_in_row(i); j < i; ++j) {
        sum += (*this)(i, j) * x[j];
        product[j] += (*this)(i, j) * own;
      }
      product[i] = sum;
    }
  }
  /// \endcond

  /// The rows and columns that `kept` lists in rising order, in the narrowest band that holds them.
  [[nodiscard]] BandMatrix restricted(std::span<const Index> kept) const {
    const auto count = static_cast<Index>(kept.size());
    const auto whole = [&](Index i) { return kept[static_cast<std::size_t>(i)]; };
    BandMatrix part = skyline(count, [&](Index i) {
      Index first = i;
      for (Index j = i; j >= 0 && whole(j) >= first_in_row(whole(i)); --j) {
        if ((*this)(whole(i), whole(j)) != 0) first = j;
      }
      return first;
    });
    part.for_each_index([&](Index i, Index j) { part(i, j) = (*this)(whole(i), whole(j)); });
    return part;
  }

  template <class Matrix = Eigen::MatrixXd>
  [[nodiscard]] Matrix dense() const {
    Matrix whole = Matrix::Zero(size(), size());
    for_each_index([&](Index i, Index j) { whole(i, j) = whole(j, i) = (*this)(i, j); });
    return whole;
  }

  [[nodiscard]] bool is_finite() const { return detail::all_finite(values_); }

 private:
  BandMatrix() = default;

  Vector<double> values_;  // Row after row, each ending with its diagonal entry
  Vector<Index> ends_;     // Row i is from ends_[i] up to ends_[i + 1].
  Index bandwidth_ = 0;
};

}  // namespace hooke
