#pragma once

/// \file
/// The frequency response of small oscillations, with their damping: (iω − A) z = b, where A is
/// the Jacobian of the rates at rest, and b is the first harmonic of what the drive adds to them.

#include <hooke/dynamics/detail/flow.hpp>

namespace hooke {

/// The steady motion at one frequency, in proportion to the drive.
struct LinearResponse {
  double frequency = 0;  ///< Hz
  /// Each quantity moves by A sin(2π frequency t + φ), which is given as A exp(iφ).
  Vector<std::complex<double>> amplitudes{};
  Vector<double> start{};  ///< Its state at t = 0, as a guess for `periodic_orbit`
  /// How far each quantity falls below its value at rest. It is more than the amplitude if the
  /// quantity has a kink there, as a gap has that any bending narrows.
  Vector<double> falls{};
};

namespace detail {

/// A model under its drive, and what is read from its states.
struct DrivenFlow {
  std::shared_ptr<Flow> flow;
  std::function<Vector<double>(const Vector<double>&)> read;
};

/// The drive is scaled down by this, so that what it does is linear.
inline constexpr double faint_drive = 1e-5;

HOOKE_LAZY
LinearResponse respond(const Flow& still, const DrivenFlow& driven, const Vector<double>& rest,
                       double frequency);

}  // namespace detail

/// The response about `rest`, which should be a stable equilibrium. `driven(strength)` makes the
/// model with its drive, of this frequency (Hz), scaled by a factor from 0 to 1. `read(model,
/// state)` gives the quantities, as a number or an Eigen vector. The time is linear in the
/// segments of a spring. \throws BadInput, or NoAnswer at a mode that nothing damps.
template <std::invocable<double> Driven, class Read>
LinearResponse linear_response(const Driven& driven, const Vector<double>& rest, double frequency,
                               const Read& read) {
  detail::require("frequency", frequency, "Hz", detail::positive_range);
  const auto model = driven(detail::faint_drive);
  const auto quantities = [&](const Vector<double>& y) -> Vector<double> {
    if constexpr (std::floating_point<std::decay_t<decltype(read(model, y))>>) {
      return Vector<double>::Constant(1, read(model, y));
    } else {
      return read(model, y);
    }
  };
  return detail::respond(*detail::flow_of(driven(0.0), rest),
                         {detail::flow_of(model, rest), quantities}, rest, frequency);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/linear_response-inl.hpp>
#endif
