#pragma once

/// \file
/// The quadratic eigenproblem is solved among a few shapes, to which each mode's residual adds
/// until none is left (the nonlinear Arnoldi method).

#include <hooke/dynamics/detail/ritz_basis.hpp>

namespace hooke {

namespace detail {

/// A mode of the projected problem, whose shape is in terms of the basis.
struct RitzMode : DampedMode {
  double omega_squared = 0;  ///< Of its shape
};

/// The lowest, by `omega_squared`. The state is each mode's rate, and ω times its amplitude.
template <class Basis>
std::vector<RitzMode> projected_modes(const Basis& basis, Index count) {
  const Index n = basis.size();
  const Eigenpairs modal = basis.modal();
  const Eigen::MatrixXd damping = basis.damping_of(modal);
  const Index free = std::ranges::count(modal.values, 0.0);
  Eigen::MatrixXd a = Eigen::MatrixXd::Zero(2 * n - free, 2 * n - free);
  a.topLeftCorner(n, n) = -damping;
  for (Index k = free; k < n; ++k)
    a(k, n + k - free) = -(a(n + k - free, k) = sqrt(modal.values[k]));
  const auto in_basis = [&](const Vector<Complex>& x) -> Vector<Complex> {
    return modal.vectors.template cast<Complex>().lazyProduct(x);
  };

  std::vector<RitzMode> found;
  found.reserve(static_cast<std::size_t>(n));
  for (Index k = 0; k < free; ++k) found.push_back({{0, 0, in_basis(Vector<Complex>::Unit(n, k))}});
  const auto [values, vectors] = eigenvectors_of(a);
  for (Index k = 0; k < values.size(); ++k) {
    Vector<Complex> x = vectors.col(k).head(n);
    if (values[k].imag() < 0 || x.norm() == 0) continue;
    x *= std::polar(1 / x.norm(), -std::arg(x.cwiseProduct(x).sum()) / 2);
    const double omega_squared = x.cwiseAbs2().dot(modal.values);
    const double drag =
        std::max(x.dot(damping.template cast<Complex>().lazyProduct(x)).real(), 0.0);
    // Each real root solves λ² + drag λ + ω² = 0 for its own shape, as the slower or the faster.
    const bool is_faster = values[k].imag() == 0 && 2 * values[k].real() + drag < 0;
    if (is_faster || (free > 0 && omega_squared <= 1e-12 * modal.values[std::min(free, n - 1)]))
      continue;
    found.push_back({{values[k], drag / (2 * sqrt(omega_squared)), in_basis(x)}, omega_squared});
  }
  std::ranges::sort(found, {}, &RitzMode::omega_squared);
  found.resize(std::min(found.size(), static_cast<std::size_t>(count)));
  return found;
}

}  // namespace detail

template <class Unused>
std::vector<DampedMode> damped_modes(const DampedSystem& system, Index count) {
  // Of an eigenvalue. Overdamped modes crowd together, and may come only to the second.
  constexpr double tolerance = 1e-9;
  constexpr double least_accuracy = 1e-4;
  constexpr Index spare_modes = 4;
  detail::require("count", static_cast<double>(count), "", {1, 1000});
  const Index n = system.mass.size();
  if (system.damping.size() != n || system.stiffness.size() != n)
    throw BadInput("damping", "the mass, damping and stiffness matrices must be of one size");
  const std::vector<Mode> undamped =
      modes(Linearisation{system.stiffness, system.mass}, {.count = count + spare_modes});
  static_cast<void>(undamped[0].frequency());  // It refuses a rest that is unstable.
  std::vector<DampedMode> all;
  bool is_damped = false;
  for (Index i = 0; i < n; ++i) is_damped = is_damped || system.damping(i, i) != 0;
  if (!is_damped) {
    for (const Mode& mode : std::span(undamped).first(static_cast<std::size_t>(std::min(count, n))))
      all.push_back({{0, 2 * pi * mode.frequency()}, 0, mode.shape});
    return all;
  }
  const double top =
      2 * pi * undamped[static_cast<std::size_t>(std::min(count, n) - 1)].frequency();
  const double rate =
      top > 0 ? top : 1e-6 * sqrt(detail::eigenvalue_scale(system.stiffness, system.mass));
  double shift = square(rate);
  const auto near = detail::shifted_cholesky(combination(1, system.stiffness, rate, system.damping),
                                             system.mass, shift);
  if (!near) throw NoAnswer("no damped modes: the damping must be finite");
  detail::RitzBasis basis(system, undamped);

  std::vector<detail::RitzMode> found;
  for (int pass = 0;; ++pass) {
    const bool is_last = pass == 30 || basis.size() > 3 * count + 80;
    found = detail::projected_modes(basis, count);
    double missed = 0;
    for (const detail::RitzMode& mode : found) {
      if (mode.omega_squared == 0) continue;
      missed += basis.correct(mode.eigenvalue, mode.shape, *near,
                              (is_last ? least_accuracy : tolerance) * mode.omega_squared);
    }
    if (missed == 0) break;
    if (is_last) throw NoAnswer("no damped modes: the eigenvalues did not settle; ask for fewer");
  }
  const auto rings = [](const DampedMode& mode) { return mode.frequency() > 0; };
  std::ranges::sort(std::ranges::find_if(found, rings), found.end(), {}, [&](const auto& mode) {
    return std::tuple(!rings(mode), mode.frequency(), mode.omega_squared);
  });
  all.reserve(found.size());
  for (const detail::RitzMode& mode : found)
    all.push_back({mode.eigenvalue, mode.damping_ratio, basis.whole(mode.shape)});
  return all;
}

}  // namespace hooke
