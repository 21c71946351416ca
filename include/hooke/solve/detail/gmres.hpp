#pragma once

/// \file
/// GMRES: the x with the least residual of A x = b, among the polynomials in A of b.

#include <hooke/solve/newton.hpp>
#include <vector>

namespace hooke::detail {

/// `product(v)` gives A v for a unit vector. It stops once the residual is no longer than
/// `allowed`, and is empty if `most` products leave more than half of b.
template <class Product>
std::optional<Vector<double>> gmres(const Product& product, const Vector<double>& b, double allowed,
                                    std::size_t most) {
  const double whole = sqrt(inner(b, b));
  std::vector<Vector<double>> basis;
  std::vector<std::vector<double>> columns;  // of the Hessenberg matrix, once it is triangular
  std::vector<std::array<double, 2>> turns;  // the plane rotations that make it so
  std::vector<double> right{whole};
  Vector<double> next = b;
  for (double size = whole; abs(right.back()) > allowed && basis.size() < most;) {
    next = product(basis.emplace_back(times(1 / size, next)));
    std::vector<double>& column = columns.emplace_back();
    for (const Vector<double>& old : basis)
      add_times(next, -column.emplace_back(inner(old, next)), old);
    size = sqrt(inner(next, next));
    for (std::size_t i = 0; i < turns.size(); ++i) {
      const auto [c, s] = turns[i];
      std::tie(column[i], column[i + 1]) =
          std::pair(c * column[i] + s * column[i + 1], c * column[i + 1] - s * column[i]);
    }
    const double pivot = std::hypot(column.back(), size);
    const auto [c, s] = turns.emplace_back(std::array{column.back() / pivot, size / pivot});
    column.back() = pivot;
    const double left = right.back();
    right.back() = c * left;
    right.push_back(-s * left);
  }
  if (!(abs(right.back()) <= std::max(allowed, whole / 2))) return std::nullopt;
  Vector<double> x = times(0, b);
  for (std::size_t j = basis.size(); j-- > 0;) {
    const double weight = right[j] / columns[j][j];
    for (std::size_t i = 0; i < j; ++i) right[i] -= weight * columns[j][i];
    add_times(x, weight, basis[j]);
  }
  return x;
}

}  // namespace hooke::detail
