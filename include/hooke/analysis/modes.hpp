#pragma once

/// \file
/// Small oscillations about an equilibrium: K x = ω² M x.

#include <hooke/analysis/equilibrium.hpp>
#include <hooke/solve/detail/band_eigen.hpp>
#include <limits>
#include <numeric>
#include <vector>

namespace hooke {

/// One small oscillation about rest.
struct Mode {
  /// ω², 1/s². Exactly 0 for a move that costs no energy; negative if the model buckles.
  double omega_squared = 0;
  Vector<double> shape{};  ///< Along the model's coordinates, with xᵀ M x = 1

  /// Hz. \throws NoAnswer if the mode grows instead of oscillating.
  [[nodiscard]] double frequency() const {
    if (omega_squared < 0) {
      throw NoAnswer(detail::text("the equilibrium is unstable: it buckles at a rate of ",
                                  sqrt(-omega_squared), " a second; lessen the load"));
    }
    return sqrt(omega_squared) / (2 * pi);
  }
};

/// Which modes to find.
struct ModeOptions {
  Index count = std::numeric_limits<int>::max();  ///< How many of the lowest; by default, all
  /// Coordinates, in rising order, that symmetry cuts off from the rest; by default, all.
  std::vector<Index> family{};
};

/// The lowest modes, in rising order. For a few modes of a banded model the cost is linear in its
/// size; for all of them it is cubic. \throws NoAnswer
HOOKE_LAZY
std::vector<Mode> modes(const Linearisation& linear, ModeOptions options = {}) {
  const Index n = linear.mass.size();
  if (n == 0) throw NoAnswer("no modes: nothing is free to move");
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
  const Eigenpairs pairs = detail::lowest_eigenpairs(linear.stiffness.restricted(family),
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

/// The modes of a model about its equilibrium.
template <Conservative Model>
std::vector<Mode> modes(const Model& model, const ModeOptions& options = {}) {
  const StateOf<Model> rest = equilibrium(model);
  if constexpr (requires { model.is_gyroscopic(rest); }) {
    if (model.is_gyroscopic(rest)) {
      throw NoAnswer(
          "no normal modes: terms linear in the velocities, such as Coriolis's, couple the small "
          "oscillations; simulate the model, and take the spectrum of its motion");
    }
  }
  std::vector<Mode> found = modes(linearise(model, rest), options);
  if constexpr (requires { model.instability(found[0].shape); }) {
    if (!found.empty() && found[0].omega_squared < 0)
      throw NoAnswer(model.instability(found[0].shape));
  }
  return found;
}

/// The highest frequency, Hz.
inline double highest_frequency(const Linearisation& linear) {
  return sqrt(detail::highest_eigenvalue(linear.stiffness, linear.mass)) / (2 * pi);
}

/// \cond
template <class Model>
  requires(!Conservative<Model>)
std::vector<Mode> modes(const Model& /*model*/, const ModeOptions& /*options*/ = {}) {
  static_assert(detail::name_missing<Model, detail::Need::conservative>());
  return {};
}
/// \endcond

}  // namespace hooke

#ifdef HOOKE_COMPILED
extern template std::vector<hooke::Mode> hooke::modes<>(const Linearisation&, ModeOptions);
#endif
