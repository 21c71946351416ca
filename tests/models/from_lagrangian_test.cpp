#include <hooke/analysis/gradient_check.hpp>
#include <hooke/models/from_lagrangian.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

using namespace hooke;

TEST_CASE("from_lagrangian: a double pendulum has its modes, and keeps its energy") {
  const auto model = from_lagrangian<2>(
      [](const auto& q, const auto& v) {
        return v[0] * v[0] + v[1] * v[1] / 2 + v[0] * v[1] * cos(q[0] - q[1]) + 2 * cos(q[0]) +
               cos(q[1]);
      },
      {.rest_guess = {0.3, -0.4}});
  CHECK(equilibrium(model).norm() < 1e-12);
  CHECK_THAT(modes(model)[0].omega_squared, WithinRel(2 - sqrt(2.0), 1e-12));
  CHECK_THAT(modes(model)[1].omega_squared, WithinRel(2 + sqrt(2.0), 1e-12));
  CHECK(check_gradient(model, model.state_at({1, 2})).error < 1e-15);
  const RunResult result =
      simulate(model, model.state_at({2, 1}), {.duration = 10}, [](double, const auto&) {});
  CHECK(result.audited);
  CHECK(result.energy_error < 1e-6);
}

TEST_CASE("from_lagrangian: a free particle in polar coordinates goes straight") {
  const auto model = from_lagrangian<2>(
      [](const auto& q, const auto& v) { return (square(v[0]) + square(q[0] * v[1])) / 2; });
  simulate(model, model.state_at({1, 0}, {0, 2}), {.duration = 3, .rate = 1},
           [](double t, const auto& y) {
             CHECK_THAT(y[0] * cos(y[1]), WithinAbs(1, 1e-7));
             CHECK_THAT(y[0] * sin(y[1]), WithinAbs(2 * t, 1e-7));
           });
  CHECK_THAT(support::refusal([&] { return pace(model, model.state_at({0, 0})); }),
             ContainsSubstring("no kinetic energy"));
}

TEST_CASE("from_lagrangian: time, dashpots and forces are in the motion and in the audit") {
  // This Lagrangian, Caldirola and Kanai's, gives x″ + x′ + x = 0. The force cancels the dashpot.
  const auto model = from_lagrangian<1>(
      [](const auto& q, const auto& v, const auto& t) {
        return exp(t) * (v[0] * v[0] - q[0] * q[0]) / 2;
      },
      [](const auto& /*q*/, const auto& v, const auto& /*t*/) { return 0.3 * v[0]; },
      {.damping = {0.3}});
  const RunResult result = simulate(
      model, model.state_at({1}, {-0.5}), {.duration = 4, .rate = 1}, [](double t, const auto& y) {
        CHECK_THAT(y[0], WithinAbs(exp(-t / 2) * cos(sqrt(0.75) * t), 1e-8));
      });
  CHECK(result.energy_error < 1e-8);
}

TEST_CASE("from_lagrangian: Coriolis forces act in a run, and modes refuses to ignore them") {
  const auto model = from_lagrangian<2>([](const auto& q, const auto& v) {
    return (square(v[0]) + square(v[1]) - 3 * (square(q[0]) + square(q[1]))) / 2 + q[0] * v[1] -
           q[1] * v[0];
  });
  CHECK_THROWS_WITH(modes(model), ContainsSubstring("Coriolis"));
  simulate(model, model.state_at({1, 0}, {0, 1}), {.duration = 5, .rate = 1},
           [](double t, const auto& y) { CHECK_THAT(y[1], WithinAbs(sin(t), 1e-8)); });
}
