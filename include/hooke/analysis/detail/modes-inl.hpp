#pragma once

#include <hooke/analysis/modes.hpp>
#include <hooke/solve/band_eigen.hpp>
#include <numeric>

namespace hooke {

HOOKE_INLINE std::vector<Mode> modes(const Linearisation& linear, ModeOptions options) {
  const Index n = linear.mass.size();
  std::vector<Index>& family = options.family;
  if (family.empty()) {
    family.resize(static_cast<std::size_t>(n));
    std::iota(family.begin(), family.end(), 0);
  }
  if (options.count < 1) throw BadInput("count", "count must be at least 1");
  if (family.front() < 0 || family.back() >= n ||
      std::ranges::adjacent_find(family, std::greater_equal()) != family.end()) {
    throw BadInput("family", detail::text("a family lists rising coordinates from 0 to ", n - 1));
  }
  const Eigenpairs pairs = lowest_eigenpairs(linear.stiffness.restricted(family),
                                             linear.mass.restricted(family), options.count);
  if (pairs.status != Status::converged) {
    throw NoAnswer(
        pairs.status == Status::no_convergence
            ? "no modes: the eigenvalues did not settle"
            : "no modes: the stiffness must be finite, and every coordinate needs inertia");
  }
  const double noise = detail::eigenvalue_noise(linear.stiffness, linear.mass);
  std::vector<Mode> found;
  for (Index k = 0; k < pairs.values.size(); ++k) {
    Mode mode{abs(pairs.values[k]) > noise ? pairs.values[k] : 0, Vector<double>::Zero(n)};
    Index row = 0;
    for (const Index coordinate : family) mode.shape[coordinate] = pairs.vectors(row++, k);
    found.push_back(std::move(mode));
  }
  return found;
}

HOOKE_INLINE double highest_frequency(const Linearisation& linear) {
  return sqrt(highest_eigenvalue(linear.stiffness, linear.mass)) / (2 * pi);
}

}  // namespace hooke
