// The generic layer assumes no unit of mass, length or time.

#include <hooke/models/from_potential.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

using namespace hooke;

namespace {

constexpr auto no_observer = [](double /*time*/, const auto& /*y*/) {};

/// A bob on a hardening spring under gravity, in units of a mass, a length and a time.
auto hardening_bob(double mass, double length, double time, double guess) {
  const double unit = mass * square(length / time);
  return from_potential(
      {mass, 2 * mass},
      [=](const auto& q) {
        const auto stretch = hypot(q[0], q[1]) / length - 1;
        return unit * (pow(stretch, 2) * 5 + pow(stretch, 4) + 2 * q[1] / length);
      },
      {.rest_guess = {guess * length, -1.7 * length}, .damping = {0.1 * mass / time, 0}});
}

}  // namespace

TEST_CASE("equilibrium, modes, the step and a run rescale with the units") {
  support::Random random(7);
  for (int draw = 0; draw < 100; ++draw) {
    const double mass = std::pow(10, random.between(-12, 12));
    const double length = std::pow(10, random.between(-12, 12));
    const double time = std::pow(10, random.between(-12, 12));
    const double guess = random.between(-0.5, 0.5);
    const auto integrator = random.chance(0.5) ? Integrator::rk4 : Integrator::verlet;
    CAPTURE(mass, length, time, guess);
    const auto plain = hardening_bob(1, 1, 1, guess);
    const auto scaled = hardening_bob(mass, length, time, guess);
    CHECK_THAT(equilibrium(scaled)[0] / length, WithinAbs(0, 1e-12));
    CHECK_THAT(equilibrium(scaled)[1] / length, WithinRel(equilibrium(plain)[1], 1e-12));
    for (const std::size_t i : {0U, 1U})
      CHECK_THAT(modes(scaled)[i].frequency() * time,
                 WithinRel(modes(plain)[i].frequency(), 1e-10));

    const auto run = [&](const auto& model, double l, double t) {
      auto y = model.state_at({0.3 * l, -1.4 * l}, {0.2 * l / t, 0});
      const RunResult result =
          simulate(model, y, {.duration = 2 * t, .rate = 3 / t, .integrator = integrator},
                   [&](double /*time*/, const auto& now) { y = now; });
      CHECK(result.audited);
      return std::pair(result.step / t, y[0] / l);
    };
    const auto [step, x] = run(plain, 1, 1);
    const auto [scaled_step, scaled_x] = run(scaled, length, time);
    CHECK_THAT(scaled_step, WithinRel(step, 1e-9));
    CHECK_THAT(scaled_x, WithinAbs(x, 1e-10));
  }
}

TEST_CASE("a Lennard-Jones pair in SI rests and rings where it should") {
  static constexpr double sigma = 3.4e-10, depth = 1.65e-21, mass = 3.3e-26;
  const auto pair = from_potential(
      {mass},
      [](const auto& q) { return 4 * depth * (pow(sigma / q[0], 12) - pow(sigma / q[0], 6)); },
      {.rest_guess = {GENERATE(0.3, 1.0, 1.2, 2.0) * sigma}});
  const double rest = std::pow(2, 1.0 / 6) * sigma;
  const double frequency = sqrt(72 * depth / mass) / rest / (2 * pi);
  CHECK_THAT(equilibrium(pair)[0], WithinRel(rest, 1e-13));
  CHECK_THAT(modes(pair)[0].frequency(), WithinRel(frequency, 1e-11));
  double last = 0;
  simulate(pair, pair.state_at({rest + 1e-5 * sigma}), {.duration = 0.5 / frequency, .rate = 1e13},
           [&](double /*time*/, const auto& y) { last = y[0]; });
  CHECK_THAT(last - rest, WithinRel(-1e-5 * sigma, 1e-3));
}

TEST_CASE("a singular well is no equilibrium, and a fall into it fails the audit") {
  const auto well =
      from_potential({1.0}, [](const auto& q) { return -1 / abs(q[0]); }, {.rest_guess = {1}});
  CHECK_THROWS_AS(equilibrium(well), NoAnswer);
  CHECK_THROWS_AS(simulate(well, well.state_at({1}), {.duration = 2}, no_observer), RunError);
}

TEST_CASE("a fall from the potential's zero is audited against its kinetic energy") {
  const auto stone = from_potential({2.0}, [](const auto& q) { return 2 * 9.81 * q[0]; });
  CHECK(simulate(stone, stone.state_at({0}), {.duration = 1}, no_observer).audited);
}

TEST_CASE("a slow model takes long steps") {
  const auto slow = from_potential({1.0}, [](const auto& q) { return 0.5e-12 * q[0] * q[0]; });
  double last = 0;
  const RunResult result = simulate(slow, slow.state_at({1}), {.duration = 1e7, .rate = 1e-7},
                                    [&](double /*time*/, const auto& y) { last = y[0]; });
  CHECK(result.steps < 1100);
  CHECK_THAT(last, WithinAbs(cos(10.0), 1e-8));
}

TEST_CASE("a minimum with no curvature is found, and its motion has a time scale") {
  const double scale = GENERATE(1e-9, 1.0, 1e9);
  const auto quartic = from_potential(
      {1.0}, [=](const auto& q) { return square(scale) * pow(q[0], 4) / 4; }, {.rest_guess = {1}});
  CHECK_THAT(equilibrium(quartic)[0], WithinAbs(0, 1e-10));
  const double period = 7.4162987092054875 / scale;  // 4 K(1/2), at an amplitude of 1
  const auto through_zero =
      from_potential({1.0}, [=](const auto& q) { return square(scale) * pow(q[0], 4) / 4; });
  double last = 0;
  simulate(through_zero, through_zero.state_at({0}, {scale / std::numbers::sqrt2}),
           {.duration = 1.25 * period, .rate = 1 / period},
           [&](double /*time*/, const auto& y) { last = y[0]; });
  CHECK_THAT(last, WithinAbs(1, 1e-7));
}

TEST_CASE("newton minimises a plain function, in any units") {
  const double unit = GENERATE(1e-15, 1.0, 1e15);
  const auto valley = [=](const auto& x) {
    return square(1 - x[0] / unit) + 100 * square(x[1] * unit - square(x[0] / unit));
  };
  const auto found = newton(valley, Eigen::Vector2d(-1.2 * unit, 1 / unit));
  CHECK(found.status == Status::converged);
  CHECK_THAT(found.point[0], WithinRel(unit, 1e-10));
  CHECK_THAT(found.point[1], WithinRel(1 / unit, 1e-10));
  const auto cosine = newton([=](const auto& x) { return 1 + cos(x / unit); }, 2.5 * unit);
  CHECK(cosine.status == Status::converged);
  CHECK_THAT(cosine.point, WithinRel(pi * unit, 1e-12));
  CHECK(newton([=](const auto& x) { return exp(-x / unit); }, 0.0).status != Status::converged);
}

TEST_CASE("a run that is too long for its motion does not blame a step that was never given") {
  const auto fast = from_potential({1.0}, [](const auto& q) { return 1e40 * q[0] * q[0]; });
  CHECK_THAT(support::refusal([&] { return simulate(fast, fast.state_at({1}), {}, no_observer); }),
             ContainsSubstring("[duration]"));
}
