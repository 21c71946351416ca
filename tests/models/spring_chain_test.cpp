#include <hooke/analysis/gradient_check.hpp>
#include <hooke/models/spring_chain.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

using namespace hooke;

TEST_CASE("chain: the modes of its energy are those of the closed form") {
  const SpringChain chain({.masses = GENERATE(1, 2, 17), .mass = 0.3, .k = 45});
  const std::vector<Mode> found = modes(chain);
  REQUIRE(std::ssize(found) == chain.rig().masses);
  int number = 0;
  for (const Mode& mode : found) {
    CHECK_THAT(mode.frequency(), WithinRel(chain.frequency(++number), 1e-11));
    const SpringChain::State y = chain.state_at({.mode = number});
    CHECK_THAT(abs(mode.shape.normalized().dot(chain.position(y).normalized())),
               WithinAbs(1, 1e-9));
  }
  CHECK(check_gradient(chain, chain.state_at({.pluck = 1})).error < 1e-14);
}

TEST_CASE("chain: Euler's energy fills its bounds and stays inside them for a million steps") {
  const auto [mode, h] = GENERATE(std::pair(1, 1e-3), std::pair(3, 0.02), std::pair(5, 0.1));
  const SpringChain chain({.masses = 5});
  SymplecticEuler stepper(chain);
  SpringChain::State y = chain.state_at({.mode = mode});
  const double at_start = chain.energy(y);
  double low = 0, high = 0;
  for (int i = 0; i < 1'000'000; ++i) {
    stepper.advance(y, h);
    const double error = chain.energy(y) / at_start - 1;
    low = std::min(low, error);
    high = std::max(high, error);
  }
  const double a = h * pi * chain.frequency(mode);
  CHECK(low >= -a / (1 + a) - 1e-11);
  CHECK(high <= a / (1 - a) + 1e-11);
  CHECK_THAT(high - low, WithinRel(2 * a / (1 - a * a), 1e-4));
}

TEST_CASE("chain: a damped mode follows its closed form, at each integrator's order") {
  const auto [integrator, order] =
      GENERATE(std::pair(Integrator::euler, 1), std::pair(Integrator::verlet, 2),
               std::pair(Integrator::rk4, 4));
  const SpringChain chain({.masses = 11, .damping = 0.8});
  const double omega = sqrt(square(2 * pi * chain.frequency(4)) - 0.16);
  const SpringChain::State start = chain.state_at({.amplitude = 0.2, .mode = 4});
  const double share = exp(-0.4) * (cos(omega) + 0.4 / omega * sin(omega));
  const auto error = [&, method = integrator](Index steps) {
    SpringChain::State y = start;
    AnyStepper(chain, method).advance(y, 1 / static_cast<double>(steps), steps, 0);
    return (chain.position(y) - share * chain.position(start)).norm();
  };
  CHECK_THAT(std::log2(error(400) / error(800)), WithinAbs(order, 0.05));
}

TEST_CASE(
    "chain: a stable step of Euler's is never mistaken for drift, and an unstable one is refused") {
  support::Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    const SpringChain chain({.masses = 1 + trial % 7,
                             .k = random.between(5, 500),
                             .damping = trial % 3 == 0 ? 0 : exp(random.between(-3, 4))});
    const double b = chain.rig().damping;
    const double limit = 4 / (b + std::hypot(b, 4 * pi * chain.frequency(chain.rig().masses)));
    const auto run = [&](double h) {
      return simulate(
          chain, chain.state_at({.pluck = 1}),
          {.duration = 300 * h, .rate = 1 / h, .step = h, .integrator = Integrator::euler},
          [](double, const auto&) {});
    };
    CAPTURE(trial);
    CHECK(run(limit * random.between(0.01, 0.99)).outcome == Outcome::finished);
    CHECK_THAT(support::refusal([&] { return run(1.01 * limit); }),
               ContainsSubstring(detail::text("euler is unstable above ", limit, " s")));
  }
}

TEST_CASE("chain: with the step left to the library, energy and damping work add up") {
  const SpringChain chain({.masses = 9, .k = GENERATE(60.0, 6e4), .damping = GENERATE(0.0, 2.0)});
  const SpringChain::State start = chain.state_at({.pluck = 3});
  CHECK_THAT(chain.energy(start), WithinRel(chain.rig().k, 1e-15));
  simulate(chain, start, {.duration = 0.2, .integrator = Integrator::euler},
           [&](double, const auto& y) {
             CHECK_THAT(chain.energy(y) + SpringChain::dissipated(y),
                        WithinRel(chain.energy(start), 1e-3));
           });
}

TEST_CASE("chain: the one-pass step is a kick and a drift, for any number of masses") {
  const SpringChain chain({.masses = GENERATE(range(1, 20))});
  SpringChain::State apart = chain.state_at({.mode = chain.rig().masses});
  SpringChain::State together = apart;
  for (int i = 0; i < 3; ++i) {
    chain.kick(apart, 0.01);
    chain.drift(apart, 0.01);
    chain.kick_and_drift(together, 0.01);
  }
  CHECK(together.isApprox(apart, 1e-14));
}

TEST_CASE("chain: stepping does not allocate") {
  const SpringChain chain({.masses = 100, .damping = 1});
  AnyStepper stepper(chain, GENERATE(Integrator::euler, Integrator::verlet, Integrator::rk4));
  SpringChain::State y = chain.state_at({});
  const auto before = support::allocations();
  stepper.advance(y, 1e-3, 10, 0);
  CHECK(support::allocations() == before);
}

TEST_CASE("chain: a start that it does not have is refused") {
  const auto refused = [](const ChainStart& start) {
    return support::refusal([&] { return SpringChain().state_at(start); });
  };
  CHECK(refused({.mode = 4}) == "[mode] mode is 4, but must be a whole number from 1 to 3");
  CHECK(refused({.pluck = 4}) == "[pluck] pluck is 4, but must be a whole number from 1 to 3");
  CHECK_THAT(refused({.mode = 1, .pluck = 1}), ContainsSubstring("contradict"));
}
