#pragma once

/// \file
/// Periodic orbits followed through a parameter, by pseudo-arclength continuation: each is guessed
/// on the line through the last two, and corrected at right angles to it. So a branch can turn
/// back at a fold.

#include <hooke/dynamics/periodic_orbit.hpp>

namespace hooke {

/// How a branch gains or loses its stability.
enum class Bifurcation : unsigned char {
  none,
  fold,             ///< A multiplier passes 1, and the branch turns back.
  branch_point,     ///< A multiplier passes 1, and the branch goes on.
  period_doubling,  ///< A multiplier passes −1.
  torus,            ///< A complex pair leaves the unit circle, and the motion begins to beat.
};

/// One orbit of a branch.
struct BranchPoint {
  double parameter = 0;
  Orbit orbit{};
  Bifurcation bifurcation =
      Bifurcation::none;  ///< Unless it is `none`, the stability changes here.
  bool on_grid = false;   ///< The parameter is one of the `count` asked for.
};

/// Where one of the options' `heights` peaks along a branch.
struct BranchPeak {
  std::size_t point = 0;
  Index height = 0;
};

/// Orbits in their order along a curve.
struct Branch {
  std::vector<BranchPoint> points{};
  std::optional<std::string> cut_short{};  ///< Why it could not be followed to its end
  std::vector<BranchPeak> peaks{};
};

/// How to follow a branch.
struct BranchOptions {
  double from = 0;  ///< The parameter at the guess
  double to = 0;    ///< The branch ends where it leaves this range, at either end.
  /// s, for a value of the parameter. Of a free orbit, it is only the guess at `from`.
  std::function<double(double parameter)> period{};
  bool free = false;  ///< There is no drive, so the period is to be found too.
  /// This many evenly spaced values in the range get a point, whenever the branch passes them.
  /// No step is longer than their spacing, or than 4% of the range.
  int count = 2;
  std::optional<double> step{};  ///< s, in time. By default the library chooses.
  Progress progress{};
  /// Sizes of an orbit, all in one unit. A point is placed wherever one of them peaks.
  std::function<Vector<double>(const Orbit&)> heights{};
};

namespace detail {

/// From the multiplier that has left the unit circle. It cannot tell a fold from a branch point.
inline Bifurcation bifurcation_of(Complex multiplier) {
  if (abs(multiplier.imag()) > 1e-3) return Bifurcation::torus;
  return multiplier.real() < 0 ? Bifurcation::period_doubling : Bifurcation::branch_point;
}

using FlowFamily = std::function<std::shared_ptr<Flow>(double parameter)>;

HOOKE_LAZY
Branch follow_from(FlowFamily flow_at, const Vector<double>& guess, const BranchOptions& options);

HOOKE_LAZY
Branch follow_doubled(FlowFamily flow_at, const BranchPoint& doubling,
                      const BranchOptions& options);

template <class ModelAt>
FlowFamily flows_of(const ModelAt& model_at, Vector<double> example) {
  return [&model_at, y = std::move(example)](double p) { return flow_of(model_at(p), y); };
}

}  // namespace detail

/// Follows the orbit near `guess` through the models `model_at(parameter)`, and finds where its
/// stability changes. A change that is undone within one step is not seen.
/// \throws BadInput, Cancelled, or NoAnswer if there is no first orbit.
template <std::invocable<double> ModelAt>
Branch follow_orbit(const ModelAt& model_at, const Vector<double>& guess,
                    const BranchOptions& options) {
  return detail::follow_from(detail::flows_of(model_at, guess), guess, options);
}

/// Follows the orbits of twice the period that are born at a period doubling, until they rejoin
/// those of one period or leave the range. The arguments are those that gave the point.
/// \throws BadInput or Cancelled
template <std::invocable<double> ModelAt>
Branch follow_doubled_orbit(const ModelAt& model_at, const BranchPoint& doubling,
                            const BranchOptions& options) {
  if (doubling.bifurcation != Bifurcation::period_doubling)
    throw BadInput("doubling", "a doubled orbit begins at a point that is a period_doubling");
  return detail::follow_doubled(detail::flows_of(model_at, doubling.orbit.states.at(0)), doubling,
                                options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/continuation-inl.hpp>
#endif
