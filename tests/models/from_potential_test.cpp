#include <hooke/analysis/gradient_check.hpp>
#include <hooke/analysis/resonance.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/analysis/zero_crossings.hpp>
#include <hooke/models/from_potential.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

using namespace hooke;

namespace {

/// A bob of 0.2 kg on a spring of natural length 0.5 m, in the plane.
auto swinging_spring(double k) {
  return from_potential(
      {0.2, 0.2}, [k](const auto& q) { return k * pow(hypot(q[0], q[1]) - 0.5, 2) / 2 + 2 * q[1]; },
      {.rest_guess = {0.1, -1}});
}

constexpr auto unwatched = [](double /*time*/, const auto& /*y*/) {};

}  // namespace

TEST_CASE("from_potential: equilibrium, modes and forces come from the energy alone") {
  const auto model = swinging_spring(20);
  const auto rest = equilibrium(model);
  CHECK_THAT(rest[0], WithinAbs(0, 1e-12));
  CHECK_THAT(rest[1], WithinAbs(-0.6, 1e-12));
  CHECK_THAT(modes(model)[0].omega_squared, WithinRel(10 / 0.6, 1e-10));
  CHECK_THAT(modes(model)[1].omega_squared, WithinRel(100, 1e-10));

  auto dy = rest;
  model.derivative(model.state_at({0.6, -0.8}, {1, 2}), dy);
  CHECK(dy.isApprox(Vector<double, 5>(1, 2, -30, 30, 0), 1e-14));
  CHECK(check_gradient(model, model.state_at({0.6, -0.8})).error < 1e-15);
  CHECK(simulate(model, rest, {.duration = 1}, unwatched).energy_error == 0);
}

TEST_CASE("from_potential: a pendulum has its elliptic period under RK4 and Verlet") {
  const auto model = from_potential({1.0}, [](const auto& q) { return -9.81 * cos(q[0]); });
  ZeroCrossings crossings;
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  simulate(model, model.state_at({pi / 2}), {.duration = 8, .rate = 500, .integrator = integrator},
           [&](double time, const auto& y) { crossings.add(time, y[0]); });
  CHECK_THAT(modes(model)[0].frequency() / *crossings.frequency(), WithinRel(1.1803405990, 1e-6));
}

TEST_CASE("from_potential: the step suits a stiff model, and an unstable one is refused") {
  const auto model =
      from_potential({1e-3}, [](const auto& q) { return 1e5 * pow(q[0], 2) + 1e9 * pow(q[0], 4); });
  const RunResult result =
      simulate(model, model.state_at({0}, {500}), {.duration = 0.01}, unwatched);
  CHECK(result.energy_error < 1e-3);
  CHECK_THAT(support::refusal(
                 [&] { return simulate(model, model.state_at({0}), {.step = 1e-3}, unwatched); }),
             ContainsSubstring("rk4 is unstable above 0.0002 s"));
}

TEST_CASE("from_potential: a dashpot decays at its rate, and its work is audited") {
  const auto model =
      from_potential({2.0}, [](const auto& q) { return 25 * q[0] * q[0]; }, {.damping = {12}});
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  simulate(model, model.state_at({1}, {-3}), {.duration = 1, .integrator = integrator},
           [&](double time, const auto& y) {
             CHECK_THAT(y[0], WithinAbs(exp(-3 * time) * cos(4 * time), 1e-5));
             CHECK_THAT(model.energy(y) + model.dissipated(y), WithinRel(34, 1e-4));
           });
}

TEST_CASE("from_potential: an orbit has no equilibrium, and still runs") {
  const auto model =
      from_potential({1.0, 1.0}, [](const auto& q) { return -1 / hypot(q[0], q[1]); });
  CHECK_THROWS_AS(equilibrium(model), NoAnswer);
  auto last = model.state_at({1.5, 0}, {0, sqrt(1.0 / 3)});
  simulate(model, last, {.duration = 2 * pi, .step = 1e-3},
           [&](double, const auto& y) { last = y; });
  CHECK_THAT(std::hypot(last[0] - 1.5, last[1]), WithinAbs(0, 1e-9));
  CHECK_THAT(
      support::refusal([&] { return simulate(model, model.state_at({0, 0}), {}, unwatched); }),
      ContainsSubstring("not finite at the start"));
  CHECK_THAT(support::refusal(
                 [] { return from_potential({1.0, 0.0}, [](const auto& q) { return q[0]; }); }),
             ContainsSubstring("inertias[1] is 0"));
}

TEST_CASE("from_potential: a sweep and the search both find the swinging spring's 2:1") {
  struct Watch {
    double k;
    ExchangeMeter meter{1.6, 80};
    bool operator()(double /*time*/, const Vector<double, 5>& y) {
      const double length = 0.5 + 2 / k;
      const double swing = 0.2 * y[2] * y[2] + 2 / length * y[0] * y[0];
      return meter.add(swing / 2, (0.2 * y[3] * y[3] + k * square(y[1] + length)) / 2, 1);
    }
    [[nodiscard]] Exchange result() const { return meter.result(); }
  };
  const auto make = [](double k) {
    const auto model = swinging_spring(k);
    const auto start = model.state_at({0.002, -0.53 - 2 / k});
    return Run{model, start, {.rate = 50, .step = 0.005}, Watch{k}};
  };
  CHECK_THAT(find_resonance(make, {.from = 9, .to = 16}).peak.knob, WithinRel(12, 0.03));

  std::vector<double> etas;
  sweep(
      Grid({{"k", 8, 16, 3}}), [&](const auto& point) { return make(point[0]); }, {},
      [&](const auto& /*point*/, const auto& run) { etas.push_back(run.observer->result().eta); });
  CHECK(etas.at(1) > 0.9);
  CHECK(std::max(etas.at(0), etas.at(2)) < 0.1);
}

TEST_CASE("from_potential: the functions that an energy may use have the right two derivatives") {
  const auto check = [](const auto& f, double exact) {
    const auto at = [&](double x) { return f(Dual<>::variable(x)); };
    const auto twice = f(Dual<Dual<>>::variable(Dual<>::variable(0.3)));
    CHECK_THAT(at(0.3).value, WithinRel(exact, 1e-14));
    CHECK_THAT(at(0.3).slope[0], WithinRel((at(0.30001).value - at(0.29999).value) / 2e-5, 1e-8));
    CHECK_THAT(twice.slope[0].slope[0],
               WithinRel((at(0.30001).slope[0] - at(0.29999).slope[0]) / 2e-5, 1e-8));
  };
  check([](const auto& x) { return pow(x, 2.5); }, std::pow(0.3, 2.5));
  check([](const auto& x) { return hypot(x, 2); }, std::hypot(0.3, 2));
  check([](const auto& x) { return tan(x); }, std::tan(0.3));
  check([](const auto& x) { return atan(x); }, std::atan(0.3));
  check([](const auto& x) { return asin(x); }, std::asin(0.3));
  check([](const auto& x) { return acos(x); }, std::acos(0.3));
  check([](const auto& x) { return sinh(x); }, std::sinh(0.3));
  check([](const auto& x) { return cosh(x); }, std::cosh(0.3));
  check([](const auto& x) { return tanh(x); }, std::tanh(0.3));
}
