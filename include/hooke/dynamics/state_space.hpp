#pragma once

/// \file
/// A small linear model: x′ = A x + B u and y = C x + D u.
///
/// Beside the modes, its basis has the true motion at a few frequencies.

#include <hooke/dynamics/damped_modes.hpp>

namespace hooke {

/// Its inputs u and its outputs y are changes from rest, in SI.
struct StateSpace {
  Eigen::MatrixXd a{}, b{}, c{}, d{};
  std::vector<std::string> inputs{}, outputs{}, states{};
  double cut_off = 0;  ///< Hz, up to which it holds

  /// C (iω − A)⁻¹ B + D, at a frequency in Hz. \throws NoAnswer at a mode that nothing damps.
  HOOKE_LAZY
  [[nodiscard]] Eigen::MatrixXcd response(double frequency) const;
};

namespace detail {

/// The ways in and out of a `DampedSystem`. Each array is for u, u′ and u″, or for q and q′.
struct Ports {
  std::array<Eigen::MatrixXd, 3> loads;   ///< On the coordinates, a column for each input
  std::array<Eigen::MatrixXd, 3> direct;  ///< A row for each output
  /// The outputs for each unit of a shape, which has this ω² (1/s²).
  std::function<std::array<Vector<double>, 2>(const Vector<double>& shape, double omega_squared)>
      read;
  std::vector<std::string> inputs;
};

/// It keeps the modes below the cut-off, the static gain, and as few other shapes as will do. With
/// no cut-off, it keeps eight modes. \throws BadInput or NoAnswer
HOOKE_LAZY
StateSpace reduce(const DampedSystem& system, const Ports& ports, std::optional<double> cut_off);

}  // namespace detail
}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/state_space-inl.hpp>
#endif
