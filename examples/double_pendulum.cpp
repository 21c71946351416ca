// A model from its Lagrangian: a double pendulum, whose inertia depends on its angles.

#include <cstdio>
#include <hooke/models/from_lagrangian.hpp>

constexpr double m = 0.2, l = 0.5, g = 9.81;  // of each bob and rod: kg, m, m/s²

int main() {
  const auto model = hooke::from_lagrangian<2>([](const auto& q, const auto& v) {
    const auto upper = l * l * v[0] * v[0];  // the squared speed of each bob
    const auto lower = upper + l * l * (v[1] * v[1] + 2 * v[0] * v[1] * cos(q[0] - q[1]));
    return m * (upper + lower) / 2 + m * g * l * (2 * cos(q[0]) + cos(q[1]));
  });

  for (const hooke::Mode& mode : modes(model)) std::printf("a mode at %.4f Hz\n", mode.frequency());

  const auto start = model.state_at({hooke::degrees(90), hooke::degrees(90)});
  simulate(model, start, {.duration = 3, .rate = 2}, [&](double t, const auto& y) {
    const auto [first, second] = model.position(y);
    std::printf("%.1f s: %7.3f and %7.3f rad\n", t, first, second);
  });
}
