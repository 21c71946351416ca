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
/// In a period. A table's higher harmonics must not pass for its first.
inline constexpr int drive_samples = 32;

/// The first harmonic of `value(time)`, which a drive of this strength gives, scaled to the full
/// one.
template <class Value>
Vector<Complex> first_harmonic(double frequency, double strength, const Value& value) {
  Vector<Complex> sum;
  for (int i = 0; i < drive_samples; ++i) {
    const Complex weight =
        Complex(0, 2 / (drive_samples * strength)) * std::polar(1.0, -2 * pi * i / drive_samples);
    const Vector<double> now = value(i / (drive_samples * frequency));
    if (i == 0) sum.setZero(now.size());
    for (Index k = 0; k < now.size(); ++k) sum[k] += weight * now[k];
  }
  return sum;
}

/// From the quantities at each time, under a drive of this strength.
template <class ValuesAt>
LinearResponse read_response(double frequency, double strength, Vector<double> start,
                             const Vector<double>& at_rest, const ValuesAt& values_at) {
  Vector<double> least = at_rest;
  LinearResponse found{frequency, {}, std::move(start)};
  found.amplitudes = first_harmonic(frequency, strength, [&](double time) {
    Vector<double> now = values_at(time);
    least = least.cwiseMin(now);
    return now;
  });
  found.falls = ((at_rest - least) / strength).cwiseMax(found.amplitudes.cwiseAbs());
  return found;
}

/// A second solution grows by the frequency over its distance to the nearest mode that is excited.
/// \throws NoAnswer
inline void require_bounded(double frequency, double second, double first) {
  if (second <= 2e5 * first) return;
  throw NoAnswer(text("at ", frequency,
                      " Hz the drive meets a mode that nothing damps, so the motion grows "
                      "without limit; add damping, or change the frequency"));
}

HOOKE_LAZY
LinearResponse respond(const Flow& still, const DrivenFlow& driven, const Vector<double>& rest,
                       double frequency);

}  // namespace detail

/// The response about `rest`, which should be a stable equilibrium. `driven(strength)` makes the
/// model with its drive, of this frequency (Hz), scaled by a factor from 0 to 1. `read(model,
/// state)` gives the quantities, as a number or an Eigen vector.
/// The time is linear in the segments of a spring. \throws BadInput, or NoAnswer
/// at a mode that nothing damps.
template <std::invocable<double> Driven, class Read>
LinearResponse linear_response(const Driven& driven, const Vector<double>& rest, double frequency,
                               const Read& read) {
  detail::require("frequency", frequency, "Hz", detail::positive_range);
  const auto small = [&](double strength) {
    if constexpr (requires { driven(strength).for_small_motions(); }) {
      return driven(strength).for_small_motions();
    } else {
      return driven(strength);
    }
  };
  const auto model = small(detail::faint_drive);
  const auto quantities = [&](const Vector<double>& y) -> Vector<double> {
    if constexpr (std::floating_point<std::decay_t<decltype(read(model, y))>>) {
      return Vector<double>::Constant(1, read(model, y));
    } else {
      return read(model, y);
    }
  };
  return detail::respond(*detail::flow_of(small(0), rest),
                         {detail::flow_of(model, rest), quantities}, rest, frequency);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/linear_response-inl.hpp>
#endif
