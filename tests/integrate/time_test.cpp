// Models that depend on the time, and the optional members of a model.

#include <hooke/analysis/gradient_check.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/integrate/visit_times.hpp>
#include <hooke/models/from_potential.hpp>
#include <hooke/models/spring_chain.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

using namespace hooke;

namespace {

/// x″ + x = cos ωt, from rest.
double forced_motion(double t, double omega = 2) {
  return (cos(t) - cos(omega * t)) / (omega * omega - 1);
}

constexpr auto unit_spring = [](const auto& q) { return q[0] * q[0] / 2; };

template <class Model>
RunResult follows_forced_motion(const Model& model, const StateOf<Model>& start,
                                Integrator integrator, double omega = 2) {
  return simulate(model, start, {.duration = 2 * pi, .rate = 2, .integrator = integrator},
                  [&](double t, const auto& y) {
                    const double share = integrator == Integrator::rk4 ? 1e-8 : 2e-5;
                    CHECK_THAT(y[0], WithinAbs(forced_motion(t, omega), share / square(omega)));
                  });
}

struct Forced {
  using State = Vector<double, 3>;
  static void derivative(const State& y, State& dy, double t) {
    dy = {y[1], cos(2 * t) - y[0], cos(2 * t) * y[1]};
  }
  static double energy(const State& y) { return (y[0] * y[0] + y[1] * y[1]) / 2; }
  static double supplied(const State& y) { return y[2]; }
};

}  // namespace

TEST_CASE("a driven run that returns to rest passes its audit") {
  const RunResult result = follows_forced_motion(Forced{}, {0, 0, 0}, Integrator::rk4);
  CHECK(result.audited);
  CHECK(result.energy_error < 1e-8);
}

TEST_CASE("a drive whose work is miscounted fails its audit") {
  struct Miscounted : Forced {
    static double supplied(const State& y) { return 1.01 * y[2]; }
  };
  CHECK_THROWS_AS(simulate(Miscounted{}, {0, 0, 0}, {}, [](double, const auto&) {}), RunError);
}

TEST_CASE("from_potential takes a drive as a force or in its energy, and audits its work") {
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  const double omega = GENERATE(2.0, 300.0);
  const auto pushed = from_potential({1.0}, unit_spring, [=](auto t) { return cos(omega * t); });
  const auto tilted = from_potential(
      {1.0}, [=](const auto& q, const auto& t) { return unit_spring(q) - q[0] * cos(omega * t); });
  for (const RunResult& result :
       {follows_forced_motion(pushed, pushed.state_at({0}), integrator, omega),
        follows_forced_motion(tilted, tilted.state_at({0}), integrator, omega)}) {
    CHECK(result.audited);
    CHECK(result.energy_error < 1e-4);
  }
}

TEST_CASE("a drive that rises gently from rest keeps the step that it was given") {
  const auto model = from_potential({1.0}, unit_spring, [](double t) { return t * t * t; });
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  double last = 0;
  simulate(model, model.state_at({0}),
           {.duration = 3, .rate = 100, .step = 0.01, .integrator = integrator},
           [&](double /*t*/, const auto& y) { last = y[0]; });
  CHECK_THAT(last, WithinRel(27 - 18 + 6 * sin(3.0), 1e-4));
}

TEST_CASE("an applied force may depend on the motion") {
  const auto falling = from_potential(
      {1.0}, [](const auto& q) { return q[0]; },
      [](const auto& /*q*/, const auto& v, double /*t*/) { return std::array{-v[0] * abs(v[0])}; });
  simulate(falling, falling.state_at({0}), {.duration = 3, .rate = 2},
           [](double t, const auto& y) { CHECK_THAT(y[1], WithinAbs(-std::tanh(t), 1e-8)); });
}

TEST_CASE("a callable is a system, and its run says that it was not audited") {
  const auto check = [](double t, const auto& y) {
    CHECK_THAT(y[0], WithinAbs(forced_motion(t), 1e-8));
  };
  const auto returns = [](double t, const Eigen::Vector2d& y) {
    return Eigen::Vector2d(y[1], cos(2 * t) - y[0]);
  };
  const auto writes = [](const auto& y, auto& dy, double t) { dy << y[1], cos(2 * t) - y[0]; };
  CHECK_FALSE(simulate(returns, Eigen::Vector2d(0, 0), {.duration = 9, .rate = 1}, check).audited);
  simulate(writes, Eigen::VectorXd::Zero(2), {.duration = 9, .rate = 1}, check);
  const std::array times{0.0, 0.3, 2.0};
  visit_times(Rk4(from_equations(returns, Eigen::Vector2d::Zero())), {0, 0}, times, 1e-3,
              [&](Index i, const auto& y) { check(times.at(static_cast<std::size_t>(i)), y); });
}

TEST_CASE("a function in lanes gives each run of a sweep its own constants and time") {
  const auto model_at = [](double omega) {
    return from_potential({1.0}, in_lanes(unit_spring),
                          in_lanes([](const auto& t, const auto& w) { return cos(w * t); }, omega));
  };
  static_assert(Gatherable<decltype(model_at(0))>);
  static_assert(!Gatherable<decltype(from_potential({1.0}, unit_spring))>);
  struct Last {
    double x = 0;
    void operator()(double /*t*/, const Vector<double, 4>& y) { x = y[0]; }
  };
  const auto make = [&](const std::vector<double>& point) {
    const auto model = model_at(point[0]);
    const auto start = model.state_at({0});
    return Run{model, start, {.duration = 5, .rate = 1}, Last{}};
  };
  int runs = 0;
  sweep(Grid({{"omega", 2, 9, 11}}), make, {}, [&](const auto& point, const auto& run) {
    ++runs;
    CHECK_THAT(run.observer->x, WithinAbs(forced_motion(5, point[0]), 1e-8));
  });
  CHECK(runs == 11);
}

TEST_CASE("damp acts under Verlet with no is_damped") {
  struct Sluggish {
    using State = Vector<double, 2>;
    static void derivative(const State& y, State& dy) { dy = {y[1], -y[1]}; }
    static void drift(State& y, double h) { y[0] += h * y[1]; }
    static void kick(State& /*y*/, double /*h*/) {}
    static void damp(const State& y, double h, State& out) { out[1] -= h * y[1]; }
  };
  Sluggish::State y(0, 1);
  Verlet(Sluggish{}).advance(y, 1e-3, 1000);
  CHECK_THAT(y[1], WithinRel(exp(-1.0), 1e-6));
}

TEST_CASE("a state of the wrong size is refused wherever it is taken") {
  const SpringChain chain;
  const SpringChain::State y = SpringChain::State::Zero(2);
  const auto refused = ContainsSubstring("[state] the state has 2 numbers");
  CHECK_THAT(support::refusal([&] { return simulate(chain, y, {}, [](double, const auto&) {}); }),
             refused);
  CHECK_THAT(support::refusal([&] { return pace(chain, y); }), refused);
  CHECK_THAT(support::refusal([&] { return linearise(chain, y); }), refused);
  CHECK_THAT(support::refusal([&] { return check_gradient(chain, y); }), refused);
}
