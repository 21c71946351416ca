#pragma once

#include <hooke/dynamics/detail/part_matrix.hpp>
#include <hooke/dynamics/linear_response.hpp>

namespace hooke::detail {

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
inline Sizes sizes_under(const Flow& driven, const Flow& still, Vector<double> y,
                         double frequency) {
  Sizes sizes{2 * pi * frequency};
  sizes.include(y);
  if (driven.knows_sizes) return sizes;
  Vector<double> undriven = y;
  const double step = driven.step_from(y, 0.01 / frequency);
  Steps steps{0, step, 1};
  driven.trace(y, {0, step, 100}, 100, [&](const Vector<double>& moved) {
    still.advance(undriven, steps);
    steps.time = steps.end();
    sizes.include((moved - undriven) / faint_drive);
  });
  return sizes;
}

template <class Unused>
LinearResponse respond(const Flow& still, const DrivenFlow& driven, const Vector<double>& rest,
                       double frequency) {
  const double omega = 2 * pi * frequency;
  const TangentSpace space(still, rest, sizes_under(*driven.flow, still, rest, frequency));
  PartMatrix<Unused> matrix(still, space);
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
                           if (driven.flow->project) driven.flow->project(y, t);
                           return driven.read(y);
                         }),
          space.state(z.imag())};
}

}  // namespace hooke::detail
