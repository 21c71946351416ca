// A driven model from one energy and one force: Duffing's oscillator,
// x″ + 0.1 x′ + x + 0.1 x³ = 0.5 cos ωt.

#include <cstdio>
#include <hooke/models/from_potential.hpp>

int main() {
  for (const double omega : {0.8, 1.0, 1.2, 1.4}) {
    const auto spring = [](const auto& q) { return pow(q[0], 2) / 2 + 0.1 * pow(q[0], 4) / 4; };
    const auto drive = [omega](double t) { return 0.5 * std::cos(omega * t); };
    const auto model = hooke::from_potential({1.0}, spring, drive, {.damping = {0.1}});

    double amplitude = 0;  // once the start has died away
    const hooke::RunResult run =
        simulate(model, model.state_at({0}), {.duration = 300}, [&](double t, const auto& y) {
          if (t > 280) amplitude = std::max(amplitude, model.position(y)[0]);
        });
    std::printf("ω = %.1f: amplitude %.3f, energy error %.0e\n", omega, amplitude,
                run.energy_error);
  }
}
