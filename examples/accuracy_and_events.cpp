// Asks for an accuracy, and stops at an event: the period of a pendulum that swings to 170°.

#include <cstdio>
#include <hooke/models/from_potential.hpp>

int main() {
  const auto pendulum =
      hooke::from_potential({1.0}, [](const auto& q) { return -9.81 * cos(q[0]); });

  const hooke::Event at_bottom{[](double /*t*/, const auto& y) { return y[0]; },
                               [](double /*t*/, const auto& /*y*/) { return false; }};
  const hooke::RunOptions options{.integrator = hooke::Integrator::gauss, .accuracy = 1e-12};
  const hooke::RunResult run = simulate(
      pendulum, pendulum.state_at({hooke::degrees(170)}), options,
      [](double /*t*/, const auto& /*y*/) {}, at_bottom);

  std::printf("the period is %.10f s, from %d steps\n", 4 * run.time, static_cast<int>(run.steps));
}
