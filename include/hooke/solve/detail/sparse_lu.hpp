#pragma once

/// \file
/// A = L U for a sparse matrix whose diagonal entries can be its pivots. They are taken in
/// Markowitz's order, the one that adds the fewest entries first. So the factors of a band, a chain
/// or a tree cost time in proportion to its size, however its rows are numbered.

#include <algorithm>
#include <hooke/core/detail/compiler.hpp>
#include <utility>
#include <vector>

namespace hooke::detail {

/// For each row of a matrix, the columns in which it has entries.
using Sparsity = std::vector<std::vector<std::size_t>>;

/// `S` is 0 when it is value-initialised, and has `*`, `-=` and `inverse`.
template <class S>
class SparseLu {
 public:
  /// Finds the order of elimination, and makes room for the factors.
  HOOKE_COLD HOOKE_NOINLINE void analyse(Sparsity rows) {
    const std::size_t n = rows.size();
    Sparsity columns(n), lower(n);
    order_ = first_ = middle_ = std::vector<std::size_t>(n + 1);
    columns_.clear();
    for (std::size_t i = 0; i < n; ++i) {
      order_[i] = i;
      std::erase(rows[i], i);
      for (const std::size_t j : rows[i]) columns[j].push_back(i);
    }
    const auto fill = [&](std::size_t k) {
      return rows[order_[k]].size() * columns[order_[k]].size();
    };
    std::vector<std::size_t> last_seen_in(n, n);
    for (std::size_t k = 0; k < n; ++k) {
      for (std::size_t other = k + 1; other < n && fill(k) > 0; ++other) {
        if (fill(other) < fill(k)) std::swap(order_[k], order_[other]);
      }
      const std::size_t pivot = order_[k];
      for (const std::size_t j : rows[pivot]) std::erase(columns[j], pivot);
      for (const std::size_t i : columns[pivot]) {
        std::erase(rows[i], pivot);
        lower[i].push_back(pivot);
        for (const std::size_t j : rows[i]) last_seen_in[j] = i;
        for (const std::size_t j : rows[pivot]) {
          if (j == i || last_seen_in[j] == i) continue;
          rows[i].push_back(j);
          columns[j].push_back(i);
        }
      }
      for (const std::size_t j : lower[pivot]) columns_.push_back(j);
      middle_[k] = columns_.size();
      for (const std::size_t j : rows[pivot]) columns_.push_back(j);
      first_[k + 1] = columns_.size();
    }
    place_ = order_;
    for (std::size_t k = 0; k < n; ++k) place_[order_[k]] = k;
    values_ = std::vector<S>(columns_.size());
    inverse_pivots_ = std::vector<S>(n);
    row_ = std::vector<S>(n);
  }

  /// `write(i, row)` puts the entries of A's row i into an array of zeros.
  template <class Write>
  void factor(const Write& write) {
    work_ = 0;
    for (std::size_t k = 0; k < row_.size(); ++k) {
      write(order_[k], row_.data());
      for (std::size_t at = first_[k]; at < middle_[k]; ++at) {
        const std::size_t above = place_[columns_[at]];
        const S multiple = row_[columns_[at]] = row_[columns_[at]] * inverse_pivots_[above];
        for (std::size_t u = middle_[above]; u < first_[above + 1]; ++u)
          row_[columns_[u]] -= multiple * values_[u];
        work_ += first_[above + 1] - middle_[above];
      }
      for (std::size_t at = first_[k]; at < first_[k + 1]; ++at)
        values_[at] = std::exchange(row_[columns_[at]], S{});
      inverse_pivots_[k] = inverse(std::exchange(row_[order_[k]], S{}));
    }
  }

  /// x becomes A⁻¹ x.
  HOOKE_NOINLINE void solve(S* x) const {
    const auto less_products = [&](S sum, std::size_t from, std::size_t to) {
      for (std::size_t at = from; at < to; ++at) sum -= values_[at] * x[columns_[at]];
      return sum;
    };
    for (std::size_t k = 0; k < row_.size(); ++k)
      x[order_[k]] = less_products(x[order_[k]], first_[k], middle_[k]);
    for (std::size_t k = row_.size(); k-- > 0;)
      x[order_[k]] = less_products(x[order_[k]], middle_[k], first_[k + 1]) * inverse_pivots_[k];
  }

  /// The multiplications of a solve, and of the last factorisation.
  [[nodiscard]] std::size_t entries() const { return columns_.size() + row_.size(); }
  [[nodiscard]] std::size_t work() const { return work_ + entries(); }

 private:
  std::vector<std::size_t> order_, place_;  // the row of each pivot, and the pivot of each row
  // The entries of pivot k's row: those of L from first_[k], and those of U from middle_[k].
  std::vector<std::size_t> first_, middle_, columns_;
  std::vector<S> values_, inverse_pivots_, row_;
  std::size_t work_ = 0;
};

}  // namespace hooke::detail
