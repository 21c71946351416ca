// The folded response of Duffing's oscillator, x″ + 0.1 x′ + x + 0.1 x³ = 0.5 cos ωt. Between its
// two folds there are three steady motions, and the middle one is unstable.

#include <cstdio>
#include <hooke/dynamics.hpp>
#include <hooke/models/from_potential.hpp>

int main() {
  const auto duffing = [](double omega) {
    const auto spring = [](const auto& q) { return pow(q[0], 2) / 2 + 0.1 * pow(q[0], 4) / 4; };
    const auto drive = [omega](double t) { return 0.5 * std::cos(omega * t); };
    return hooke::from_potential({1.0}, spring, drive, {.damping = {0.1}});
  };
  const auto period = [](double omega) { return 2 * hooke::pi / omega; };
  const hooke::Branch curve = hooke::follow_orbit(
      duffing, duffing(0.6).state_at({0}), {.from = 0.6, .to = 1.8, .period = period, .count = 13});

  for (const auto& [omega, orbit, bifurcation, on_grid] : curve.points) {
    const double peak = orbit.peak([](const auto& y) { return y[0]; });
    if (bifurcation == hooke::Bifurcation::fold) std::printf("a fold at ω = %.7f\n", omega);
    if (on_grid) std::printf("ω = %.1f: %.6f%s\n", omega, peak, orbit.stable ? "" : ", unstable");
  }
}
