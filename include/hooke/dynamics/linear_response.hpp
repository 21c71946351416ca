#pragma once

/// \file
/// The frequency response of small oscillations, with their damping: (iω − A) z = b, where A is
/// the Jacobian of the rates at rest, and b is the first harmonic of what the drive adds to them.

#include <hooke/dynamics/detail/part_matrix.hpp>

namespace hooke {

/// The steady motion at one frequency, in proportion to the drive.
struct LinearResponse {
  double frequency = 0;  ///< Hz
  /// Each quantity moves by A sin(2π frequency t + φ), which is given as A exp(iφ).
  Vector<std::complex<double>> amplitudes{};
  Vector<double> start{};  ///< Its state at t = 0, as a guess for `periodic_orbit`
};

namespace detail {

/// A model under its drive, and what is read from its states.
struct DrivenFlow {
  std::shared_ptr<Flow> flow;
  std::function<Vector<double>(const Vector<double>&)> read;
};

/// The drive is scaled down by this, so that what it does is linear.
inline constexpr double faint_drive = 1e-5;

/// The first harmonic of `value(time, exp(iωt))`, for a drive of full strength.
template <class Value>
Vector<Complex> first_harmonic(double frequency, const Value& value) {
  constexpr int samples = 32;
  Vector<Complex> sum;
  for (int i = 0; i < samples; ++i) {
    const Complex turn = std::polar(1.0, 2 * pi * i / samples);
    const Vector<double> now = value(i / (samples * frequency), turn);
    if (i == 0) sum.setZero(now.size());
    sum += Complex(0, 2 / (samples * faint_drive)) * std::conj(turn) * now.cast<Complex>();
  }
  return sum;
}

/// Without the model's own sizes, each number's is what the drive or the rest makes of it.
inline Sizes sizes_under(Flow& driven, Flow& still, Vector<double> y, double frequency) {
  Sizes sizes{2 * pi * frequency};
  sizes.include(y);
  if (driven.knows_sizes) return sizes;
  Vector<double> undriven = y;
  const double step = driven.step_from(y, 0.01 / frequency);
  for (int i = 0; i < 100; ++i) {
    driven.advance_checked(y, {i * step, step, 1});
    still.advance(undriven, {i * step, step, 1});
    sizes.include((y - undriven) / faint_drive);
  }
  return sizes;
}

inline LinearResponse respond(Flow& still, const DrivenFlow& driven, const Vector<double>& rest,
                              double frequency) {
  const double omega = 2 * pi * frequency;
  const TangentSpace space(still, rest, sizes_under(*driven.flow, still, rest, frequency));
  PartMatrix matrix(still, space);
  matrix.factor({0, omega});
  const Vector<double> unrest = still.rates(rest, 0);
  if (space.slopes(unrest).norm() > 1e-4 * omega &&
      !(matrix.solve(space.slopes(unrest).cast<Complex>()).norm() < 1e-4)) {
    throw BadInput("rest", "the state is not at rest without the drive; use equilibrium(model)");
  }
  const Vector<Complex> z = matrix.solve(first_harmonic(frequency, [&](double t, Complex /*turn*/) {
    return space.slopes(driven.flow->rates(rest, t) - unrest);
  }));
  // A second solution grows by the inverse of the distance to the nearest mode that is excited.
  if (!(omega * matrix.solve(z).norm() <= 2e5 * z.norm())) {
    throw NoAnswer(text("at ", frequency,
                        " Hz the drive meets a mode that nothing damps, so the motion grows "
                        "without limit; add damping, or change the frequency"));
  }
  return {frequency,
          first_harmonic(frequency,
                         [&](double t, Complex turn) {
                           Vector<double> y = space.state(faint_drive * (turn * z).imag());
                           driven.flow->set_clock(y, t);
                           return driven.read(y);
                         }),
          space.state(z.imag())};
}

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
