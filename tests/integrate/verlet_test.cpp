#include <hooke/integrate/any_stepper.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

TEST_CASE("Verlet is of order 2, damped or not") {
  const support::Oscillator<> model{.friction = GENERATE(0.0, 0.8)};
  const auto error = [&](Index steps) {
    Eigen::Vector2d y(1, 0);
    Verlet(model).advance(y, 2 / static_cast<double>(steps), steps);
    const double decay = model.friction / 2;
    const double omega = sqrt(1 - decay * decay);
    return abs(y[0] - exp(-2 * decay) * (cos(2 * omega) + decay / omega * sin(2 * omega)));
  };
  CHECK_THAT(std::log2(error(100) / error(200)), WithinAbs(2, 0.01));
}

TEST_CASE("at h omega = 1.5 RK4 drains 11% of the energy a step, and Verlet none") {
  Eigen::Vector2d y(1, 0);
  Rk4(support::Oscillator<>{}).advance(y, 1.5);
  CHECK_THAT(y.squaredNorm(), WithinAbs(0.886, 0.001));
  y = {1, 0};
  Verlet(support::Oscillator<>{}).advance(y, 1.5, 100000);
  CHECK_THAT(square(y[0]) + (1 - 1.5 * 1.5 / 4) * square(y[1]), WithinAbs(1, 1e-9));
}

TEST_CASE("a model without drift and kick is refused Verlet by name") {
  struct Decay {
    using State = Vector<double, 1>;
    static void derivative(const State& y, State& dy) { dy = -y; }
  };
  CHECK_THROWS_WITH(AnyStepper(Decay{}, Integrator::verlet), ContainsSubstring("drift and kick"));
}
