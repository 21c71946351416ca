#include <hooke/models/from_potential.hpp>
#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

TEST_CASE("gauss: one step is of order 16") {
  const auto error = [](double h) {
    using State = Vector<double, 2>;
    detail::Collocation<support::Oscillator<>, true> solver({});
    detail::StepPolynomial<State> curve(State::Zero());
    State y(1, 0);
    solver.guess(y, {0, -1}, h);
    for (int i = 0; i < 200; ++i) solver.sweep(y, 0, h, {1, 1});
    solver.finish(State(y), 0, h, curve, y);
    return (y - State(cos(h), -sin(h))).norm();
  };
  CHECK_THAT(std::log(error(4) / error(3)) / std::log(4.0 / 3), WithinAbs(17, 0.5));
}

TEST_CASE("gauss: it meets its accuracy at every sample, in steps that ignore their rate") {
  const double accuracy = GENERATE(1e-3, 1e-7, 1e-12);
  const double omega = GENERATE(1e-9, 7.0, 1e9);
  const auto steps_at = [&](double rate) {
    const RunResult result = simulate(support::Oscillator<>{omega}, {1, 0},
                                      {.duration = 100 / omega,
                                       .rate = rate * omega,
                                       .integrator = Integrator::gauss,
                                       .accuracy = accuracy},
                                      [&](double t, const auto& y) {
                                        if (abs(y[0] - cos(omega * t)) > accuracy)
                                          FAIL("off by " << y[0] - cos(omega * t));
                                      });
    CHECK(result.path_error <= accuracy);
    return result.steps;
  };
  CHECK(steps_at(0.1) == steps_at(30));
  CHECK(steps_at(1) < 200);
}

TEST_CASE("gauss: its stages give the same in lanes as one by one, and allocate nothing") {
  Gauss<support::Oscillator<>, true> together({3, 0.2});
  Gauss<support::Oscillator<>, false> apart({3, 0.2});
  Eigen::Vector2d a(1, 0), b(1, 0);
  const std::size_t before = support::allocations();
  together.advance(a, 0.3, 20);
  apart.advance(b, 0.3, 20);
  CHECK(support::allocations() == before);
  CHECK(a.isApprox(b, 1e-12));
}

TEST_CASE("gauss: an eccentric orbit closes, and a drive is followed") {
  const auto kepler =
      from_potential({1.0, 1.0}, in_lanes([](const auto& q) { return -1 / hypot(q[0], q[1]); }));
  auto y = kepler.state_at({1.9, 0}, {0, sqrt(0.1 / 1.9)});
  const RunResult result =
      simulate(kepler, y, {.duration = 6 * pi, .integrator = Integrator::gauss, .accuracy = 1e-9},
               [&](double /*t*/, const auto& now) { y = now; });
  CHECK(std::hypot(y[0] - 1.9, y[1]) < 1e-9);
  CHECK(result.warnings.empty());

  const auto forced = [](double t, const Eigen::Vector2d& z) {
    return Eigen::Vector2d(z[1], cos(2 * t) - z[0]);
  };
  simulate(forced, Eigen::Vector2d(0, 0),
           {.duration = 20, .rate = 1, .integrator = Integrator::gauss},
           [](double t, const auto& z) {
             CHECK_THAT(z[0], WithinAbs((cos(t) - cos(2 * t)) / 3, 1e-8));
           });
}

TEST_CASE("gauss: rest, and a motion that has not reached every mass, take few steps") {
  const RunOptions options{.duration = 5, .integrator = Integrator::gauss};
  const auto hung = from_potential(
      {0.3}, [](const auto& q) { return 7 * q[0] * q[0] + 2.9 * q[0] + 0.1 * sin(q[0]); });
  CHECK(simulate(hung, equilibrium(hung), options, [](double, const auto&) {}).steps < 100);
  const SpringChain chain({.masses = 60});
  const RunResult plucked =
      simulate(chain, chain.state_at({.pluck = 1}), options, [](double, const auto&) {});
  CHECK(plucked.steps < 400);
  CHECK(plucked.energy_error < 1e-8);
}

// A mass in a gap of 2 between two stops. A rebound takes π/10.
static const auto rattle =
    from_potential({1.0}, [](const auto& q) { return 50 * square(positive_part(abs(q[0]) - 1)); });

TEST_CASE("gauss: a stop, a yield and a slack string keep their accuracy") {
  const RunOptions options{.duration = 3, .integrator = Integrator::gauss, .accuracy = 1e-7};
  auto y = rattle.state_at({0}, {1});
  RunOptions periods = options;
  periods.duration = 5 * (4 + pi / 5);
  simulate(rattle, y, periods, [&](double /*t*/, const auto& now) { y = now; });
  CHECK_THAT(y[0], WithinAbs(0, 1e-7));

  const SprungJoint joint(PrismaticRig{.inertia = 2, .stiffness = 200, .yield_displacement = 0.05});
  double set = 0;
  simulate(joint, joint.state_at(PrismaticStart{.velocity = 1.5}), options,
           [&](double /*t*/, const auto& z) { set = SprungJoint::rest(z); });
  CHECK_THAT(set, WithinAbs(0.2, 2e-8));

  const SphericalPendulum string({.line = SphericalRig::Line::string});
  const auto start = string.state_at({.angle = degrees(100), .speed = 1});
  auto exact = start;
  Rk4(string).advance(exact, 2e-5, 150'000);
  simulate(string, start, options, [&](double t, const auto& z) {
    if (t == 3)
      CHECK(norm(SphericalPendulum::position(z) - SphericalPendulum::position(exact)) < 1e-7);
  });
}

TEST_CASE("gauss: a mass that has only ever coasted rebounds from a stop, at any speed") {
  const double accuracy = GENERATE(1e-7, 1e-10);
  const double speed = GENERATE(0.13, 0.7, 1.0, 2.9, 7.1);
  CAPTURE(accuracy, speed);
  auto y = rattle.state_at({0}, {speed});
  simulate(rattle, y,
           {.duration = 2 / speed + pi / 10, .integrator = Integrator::gauss, .accuracy = accuracy},
           [&](double /*t*/, const auto& now) { y = now; });
  CHECK_THAT(y[0], WithinAbs(0, accuracy));
  CHECK_THAT(y[1], WithinAbs(-speed, accuracy * speed));
}

TEST_CASE("gauss: a mass that is thrown follows its parabola") {
  const double accuracy = GENERATE(1e-5, 1e-7, 1e-9);
  const double speed = GENERATE(0.0, 0.4, 1.0, 1.7);
  const double angle = degrees(GENERATE(125.0, 150.0, 170.0));
  CAPTURE(accuracy, speed, angle);
  const SphericalPendulum string({.line = SphericalRig::Line::string});
  auto y = string.state_at({.angle = angle, .speed = speed});
  const double t = 0.2;
  const Vec3<> expected =
      SphericalPendulum::position(y) + Vec3<>{0, speed * t, -string.rig().gravity * t * t / 2};
  simulate(string, y, {.duration = t, .integrator = Integrator::gauss, .accuracy = accuracy},
           [&](double /*t*/, const auto& now) { y = now; });
  CHECK(norm(SphericalPendulum::position(y) - expected) < 1e-13);
}

TEST_CASE("gauss: a blow-up and a fence end the run at their times") {
  struct Runaway {
    using State = Vector<double, 1>;
    double fence;
    static void derivative(const State& y, State& dy) { dy[0] = y[0] * y[0]; }
    [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
      return y[0] > fence ? std::optional<std::string>("it passes the fence") : std::nullopt;
    }
  };
  const double fence = GENERATE(4.0, HUGE_VAL);
  Simulation run(Gauss(Runaway{fence}), Runaway::State(1),
                 {.duration = 2, .pace = Pace{.at_rest = 10}});
  while (run.advance()) {
  }
  CHECK(run.result().outcome == (fence == 4 ? Outcome::left_domain : Outcome::not_finite));
  CHECK_THAT(run.time(), WithinAbs(1 - 1 / fence, 1e-6));
  CHECK(run.state().allFinite());
}
