#pragma once

/// \file
/// A periodic orbit by shooting, with its Floquet multipliers.

#include <hooke/dynamics/detail/shooting.hpp>

namespace hooke {

/// Which orbit to look for.
struct OrbitOptions {
  double period = 0;  ///< s: the drive's or a multiple of it, or a guess at a free orbit's
  bool free = false;  ///< There is no drive, so the period is to be found too.
  std::optional<double> step{};  ///< s. By default the library chooses, and checks its choice.
};

/// The orbit near `guess`, which is a state at t = 0. It may be unstable. A free orbit of a model
/// that keeps its energy has that of the guess. \throws BadInput, or NoAnswer if none is found.
template <System Model>
Orbit periodic_orbit(const Model& model, const StateOf<Model>& guess, const OrbitOptions& options) {
  const std::shared_ptr<detail::Flow> flow = detail::flow_of(model, guess);
  detail::Shooter shooter({[&](double /*parameter*/) { return std::shared_ptr(flow); },
                           [&](double /*parameter*/) { return options.period; }, options.free,
                           options.step});
  return shooter.solve({guess, options.period}).orbit;
}

}  // namespace hooke
