#include <hooke/analysis/run.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

namespace {

struct AuditedOscillator : support::Oscillator<> {
  double energy(const State& y) const { return (square(omega * y[0]) + square(y[1])) / 2; }
};

constexpr auto ignore_samples = [](double /*time*/, const auto& /*state*/) {};

}  // namespace

TEST_CASE("the audit stops a run with its time, its cause and what to change") {
  // RK4 loses (hω)⁶/72 of the energy a step.
  Simulation run(Rk4(AuditedOscillator{{100}}), {1, 0},
                 {.duration = 1000, .rate = 10, .step = 1e-3});
  while (run.advance()) {
  }
  CHECK(run.result().outcome == Outcome::energy_drift);
  CHECK_THAT(run.time(), WithinRel(1e-3 * 1e-3 * 72 / 1e-6, 0.01));
  CHECK_THAT(run.result().message,
             ContainsSubstring("energy") && ContainsSubstring("shorter step"));
}

TEST_CASE("a step that may be shortened keeps the tolerance, and the samples keep their times") {
  const double tolerance = GENERATE(1e-3, 1e-7);
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  double worst = 0;
  int count = 0;
  const RunResult result =
      simulate(AuditedOscillator{{200}}, {1, 0},
               {.duration = 2,
                .rate = 7,
                .integrator = integrator,
                .tolerance = tolerance,
                .pace = Pace{.longest_step = 1e-3}},
               [&](double t, const Eigen::Vector2d& y) {
                 CHECK(t == count++ / 7.0);
                 worst = std::max(worst, abs(square(y[0]) + square(y[1] / 200) - 1));
               });
  CHECK(result.step < 1e-3);
  CHECK(result.energy_error <= tolerance);
  CHECK(worst <= result.energy_error * (1 + 1e-6));
  CHECK(worst > 0.01 * tolerance);
}

TEST_CASE("no step can save a model that leaks energy unannounced") {
  CHECK_THROWS_AS(simulate(Rk4(AuditedOscillator{{1, 0.1}}), {1, 0}, {}, ignore_samples), RunError);
}

TEST_CASE("a start with no energy does not trip the audit") {
  CHECK(simulate(Rk4(AuditedOscillator{}), {0, 0}, {}, ignore_samples).energy_error == 0);
}

TEST_CASE("a forced step is refused just where it turns unstable") {
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  const bool damped = GENERATE(false, true);
  const support::Oscillator<> model{damped ? 1.0 : 100.0, damped ? 100.0 : 0.0};
  const Pace pace{.at_rest = model.omega, .decay = model.friction};
  for (const double step : {0.0199, 0.0201, 0.0278, 0.0279, 0.0282, 0.0284}) {
    Eigen::Vector2d y(1, 1);
    AnyStepper(model, integrator).advance(y, step, 5000, 0);
    const RunOptions options{.rate = 1, .step = step, .integrator = integrator};
    if (y.norm() < 1e6) {
      CHECK(schedule(pace, options).step == step);
    } else {
      CHECK_THROWS_WITH(schedule(pace, options), ContainsSubstring("unstable above"));
    }
  }
}
