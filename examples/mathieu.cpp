// The tongues of Mathieu's equation, y″ + (a − 2q cos 2t) y = 0. Rest is an orbit with the
// drive's period, and a tongue is where that orbit is unstable.

#include <cstdio>
#include <hooke/dynamics.hpp>
#include <hooke/models/from_potential.hpp>

int main() {
  for (const double q : {0.5, 1.0, 1.5, 2.0}) {
    const auto mathieu = [q](double a) {
      return hooke::from_potential({1.0}, [a, q](const auto& y, const auto& t) {
        return (a - 2 * q * cos(2 * t)) * y[0] * y[0] / 2;
      });
    };
    const hooke::Branch rest = hooke::follow_orbit(
        mathieu, mathieu(0).state_at({0}),
        {.from = -2, .to = 6, .period = [](double /*a*/) { return hooke::pi; }, .count = 100});

    std::printf("q = %.1f: the stability changes at a =", q);
    for (const hooke::BranchPoint& point : rest.points) {
      if (point.bifurcation != hooke::Bifurcation::none) std::printf(" %.7f", point.parameter);
    }
    std::printf("\n");
  }
}
