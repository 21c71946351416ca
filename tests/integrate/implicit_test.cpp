// The stiff method.

#include <hooke/assembly.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/measured_run.hpp"
#include "validation/mechanisms.hpp"

using namespace hooke;

namespace {

/// Equations of any size, so that one type serves them all.
using AnyEquations = std::function<void(const Vector<double>&, Vector<double>&, double)>;

}  // namespace

TEST_CASE("implicit: it follows the slow solution of a stiff decay, however stiff") {
  const double rate = GENERATE(1e3, 1e6, 1e9);
  const double accuracy = GENERATE(1e-3, 1e-8);
  // Prothero and Robinson's equation, whose solution is sin t + exp(−rate t).
  const AnyEquations equation = [=](const auto& y, auto& dy, double t) {
    dy[0] = -rate * (y[0] - std::sin(t)) + std::cos(t);
  };
  double error = 0;
  const RunResult run = simulate(
      equation, Vector<double>::Ones(1),
      {.duration = 20, .rate = 1, .integrator = Integrator::implicit, .accuracy = accuracy},
      [&](double t, const auto& y) {
        error = std::max(error, std::abs(y[0] - std::sin(t) - std::exp(-rate * t)));
      });
  CHECK(error < accuracy);
  CHECK(run.steps < 400);
  CHECK(run.warnings.empty());
}

TEST_CASE(
    "implicit: the default takes it for heat in a rod, at a cost in proportion to its cells") {
  const Index cells = GENERATE(50, 200);
  const double gap = 1.0 / static_cast<double>(cells + 1);
  Index calls = 0;
  const AnyEquations heat = [&](const auto& y, auto& dy, double /*t*/) {
    ++calls;
    for (Index i = 0; i < cells; ++i)
      dy[i] = ((i > 0 ? y[i - 1] : 0) - 2 * y[i] + (i + 1 < cells ? y[i + 1] : 0)) / square(gap);
  };
  Vector<double> start(cells);
  for (Index i = 0; i < cells; ++i) start[i] = std::sin(pi * gap * static_cast<double>(i + 1));
  const double decay = square(2 * std::sin(pi * gap / 2) / gap);
  const RunOptions options{.duration = 20, .rate = 5, .pace = Pace{.decay = 4 / square(gap)}};
  const RunResult run = simulate(heat, start, options, [&](double t, const auto& y) {
    CHECK_THAT(y[cells / 2], WithinAbs(start[cells / 2] * std::exp(-decay * t), 1e-4));
  });
  CHECK(run.integrator == Integrator::implicit);
  CHECK(calls < 4000 + 8 * cells);  // RK4 would need 30 times the square of the cells.
}

TEST_CASE("implicit: a mirror's suspension takes long steps, and keeps its path and its energy") {
  const assembly::Model model(validation::mirror_suspension(GENERATE(1e-4, 0.5)));
  const auto [run, error] = support::measured(
      model, model.start(), {.duration = 2, .rate = 5, .integrator = Integrator::implicit}, 1e-4);
  CAPTURE(error, run.path_error.value());
  CHECK(error < 1e-3);
  CHECK(error < 3 * run.path_error.value());
  CHECK(run.steps < 400);  // The wires ring a thousand times.
  CHECK(run.energy_error < 1e-5);
}

TEST_CASE("implicit: the default takes it for the mirror, and keeps the loads of a ringing wire") {
  assembly::Assembly rig = validation::mirror_suspension(1e-4);
  const double ring = GENERATE(0.0, 4e-5, 4.44e-5, 1e-3);  // m/s, of the last blade's tip
  rig.bodies[4].start.velocity.z = ring;
  const assembly::Model model(rig);
  const auto watched = [&](std::optional<double> step) {
    return watch_coils(model, model.start(), {.duration = 1000, .rate = 5, .step = step},
                       [](double t, const auto& /*y*/) { return t < 1; });
  };
  const double at_rest = model.tension(model.rest_guess(), {5});
  const assembly::WatchedRun run = watched({});
  CHECK((run.integrator == Integrator::implicit || ring > 0));
  CHECK_THAT(run.spring_loads[5].value - at_rest,
             WithinRel(watched(5e-5).spring_loads[5].value - at_rest, 0.02));
}

TEST_CASE("implicit: a mode that it passes over keeps its amplitude") {
  // A slow oscillator, and one that is 10,000 times as fast and moves the path by 1e-5.
  struct TwoModes {
    using State = Vector<double, 4>;
    static void derivative(const State& y, State& dy) { dy << y[2], y[3], -y[0], -1e8 * y[1]; }
    static void path(const State& y, Vector<double>& out) { out = y.head<2>(); }
  };
  TwoModes::State last(1, 1e-5, 0, 0);
  const RunResult run =
      simulate(TwoModes{}, last, {.duration = 100, .rate = 1, .integrator = Integrator::implicit},
               [&](double /*t*/, const auto& y) { last = y; });
  CHECK(run.steps < 200);
  CHECK_THAT(last[0], WithinAbs(std::cos(100.0), 1e-4));
  CHECK_THAT(std::hypot(last[1], 1e-4 * last[3]), WithinRel(1e-5, 1e-3));
}

TEST_CASE("implicit: it closes a linkage's loops, and its steps allocate nothing") {
  const assembly::Model model(validation::andrews_mechanism());
  const RunOptions options{
      .duration = 0.03, .rate = 1000, .integrator = Integrator::implicit, .accuracy = 1e-6};
  CHECK(support::measured(model, model.start(), options, 1e-5).error < 1e-6);

  const assembly::Model mirror(validation::mirror_suspension(1e-4));
  Simulation run(mirror, mirror.start(), {.duration = 5, .integrator = Integrator::implicit});
  REQUIRE(run.advance());
  const std::size_t before = support::allocations();
  while (run.advance()) {
  }
  CHECK(support::allocations() == before);
}

TEST_CASE("implicit: it is accurate on every system, with its yields and its damping") {
  for (int seed = 0; seed < 14; ++seed) {
    support::Random random(static_cast<std::uint64_t>(seed));
    const auto [run, error] =
        support::random_run(seed % 7, random, {.duration = 1, .integrator = Integrator::implicit});
    CAPTURE(seed, run.steps, run.path_error.value());
    CHECK(error < 1e-3);
  }
}
