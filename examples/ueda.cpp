// Chaos in Ueda's oscillator, x″ + 0.05 x′ + x³ = 7.5 sin t: its exponents, and a section.

#include <cstdio>
#include <hooke/dynamics.hpp>
#include <hooke/models/from_potential.hpp>

int main() {
  const auto spring = [](const auto& q) { return q[0] * q[0] * q[0] * q[0] / 4; };
  const auto drive = [](double t) { return 7.5 * std::sin(t); };
  const auto model = hooke::from_potential({1.0}, spring, drive, {.damping = {0.05}});
  const auto start = model.state_at({2.5});

  const auto [exponents, regularity] =
      hooke::lyapunov(model, start, {.duration = 3000, .count = 2});
  for (const auto& [value, uncertainty] : exponents)
    std::printf("%.3f ± %.3f\n", value, uncertainty);
  if (regularity == hooke::Regularity::chaotic) std::printf("The motion is chaotic.\n");

  const hooke::SectionOptions strobe{.duration = 200, .settle = 100, .period = 2 * hooke::pi};
  for (const auto& [time, y] : hooke::poincare_section(model, start, strobe))
    std::printf("%.4f, %.4f\n", y[0], y[1]);
}
