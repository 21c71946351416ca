#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/simulate.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

TEST_CASE("samples run from zero to exactly the duration") {
  std::vector<double> times;
  const RunResult result =
      simulate(Rk4(support::Oscillator<>{}), {1, 0}, {.duration = 1.1, .rate = 4, .step = 0.01},
               [&](double t, const Eigen::Vector2d& y) {
                 times.push_back(t);
                 CHECK_THAT(y[0], WithinAbs(cos(t), 1e-9));
               });
  CHECK(times == std::vector<double>{0, 0.25, 0.5, 0.75, 1, 1.1});
  CHECK(result.outcome == Outcome::finished);
  CHECK(result.steps == 110);
}

TEST_CASE("an observer can stop the run") {
  const RunResult result =
      simulate(Rk4(support::Oscillator<>{}), {1, 0}, {.rate = 10, .step = 1e-3},
               [](double /*t*/, const Eigen::Vector2d& y) { return y[0] > 0; });
  CHECK(result.outcome == Outcome::stopped);
  CHECK(result.time == 1.6);
}

TEST_CASE("a run that blows up ends with its time, and shows no NaN") {
  struct BlowUp {  // y = 1/(1 − t)
    using State = Vector<double, 1>;
    static void derivative(const State& y, State& dy) { dy[0] = y[0] * y[0]; }
  };
  Simulation run(Rk4(BlowUp{}), BlowUp::State(1), {.duration = 2, .rate = 3, .step = 1e-3});
  while (run.advance()) {
  }
  CHECK(run.result().outcome == Outcome::not_finite);
  CHECK_THAT(run.time(), WithinAbs(1, 0.005));
  CHECK(run.state().allFinite());
  CHECK_THROWS_AS(simulate(Rk4(BlowUp{}), BlowUp::State(1), {}, [](double, const auto&) {}),
                  RunError);
}

TEST_CASE("leaving the domain is reported to the step") {
  struct Fenced : support::Oscillator<> {
    static std::optional<std::string> outside_domain(const State& y) {
      return y[0] < 0 ? std::optional<std::string>("it crosses the fence") : std::nullopt;
    }
  };
  Simulation run(Rk4(Fenced{}), {1, 0}, {.rate = 1, .step = 1e-3});
  while (run.advance()) {
  }
  CHECK(run.result().outcome == Outcome::left_domain);
  CHECK_THAT(run.time(), WithinAbs(pi / 2, 1e-3));
  CHECK_THAT(run.result().message, ContainsSubstring("at t = 1.57 s it crosses the fence"));
}

TEST_CASE("options that make no sense are refused") {
  const auto options =
      GENERATE(RunOptions{.duration = -1}, RunOptions{.rate = 0}, RunOptions{.step = std::nan("")});
  CHECK_THROWS_AS(Simulation(Rk4(support::Oscillator<>{}), {1, 0}, options), BadInput);
}
