#include <hooke/analysis/gradient_check.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "support/phone.hpp"
#include "support/random.hpp"

using namespace hooke;
using namespace hooke::phone;

TEMPLATE_TEST_CASE("the phone's gradient is that of its energy", "", PointModel, RigidModel,
                   ElasticModel) {
  support::Random random(11);
  for (int draw = 0; draw < 60; ++draw) {
    const Rig rig{.case_mass = 0.04,
                  .nuts_per_side = 2,
                  .cord_length = random.chance(0.3) ? 0.1 : 0,
                  .segments = 2 + draw % 12,
                  .hand = random.chance(0.5) ? Hand::left : Hand::right,
                  .initial_tension = random.chance(0.3) ? 0.4 : 0,
                  .top_twist = random.chance(0.3) ? Twist::free : Twist::locked,
                  .eye_twist = random.chance(0.3) ? Twist::free : Twist::locked};
    const TestType model(rig);
    const bool rough = random.chance(0.5);  // bent, twisted, and with coils pressed together
    const auto y =
        model.displaced(model.rest_guess(),
                        random.move(model.coordinates(), rough ? 0.015 : 1e-3, rough ? 0.6 : 0.02));
    CAPTURE(draw);
    REQUIRE(check_gradient(model, y).error < 1e-10);
  }
}

TEST_CASE(
    "the vectorised step feels the same forces as the plain gradient, for any segment count") {
  support::Random random(5);
  for (int segments = 2; segments <= 19; ++segments) {
    const ElasticModel model({.cord_length = segments % 3 == 0 ? 0.1 : 0, .segments = segments});
    const auto y = model.displaced(model.rest_guess(), random.move(model.coordinates(), 2e-3, 0.2));
    // From rest, a short step moves the state by −½ h² M⁻¹ ∇U.
    const double h = 1e-6;
    const Vector<double> move =
        -h * h / 2 *
        hooke::detail::BandCholesky::of(model.mass_matrix(y))->solve(model.gradient(y));
    const Vector<double> expected = model.displaced(y, move);
    Vector<double> stepped = y;
    Rk4(model).advance(stepped, h);
    for (int i = 1; i <= model.spring().moving_nodes(); ++i) {
      const Node<> before = model.spring().node(y, i);
      const Node<> want = model.spring().node(expected, i);
      const Node<> got = model.spring().node(stepped, i);
      CAPTURE(segments, i);
      REQUIRE(norm(got.position - want.position) < 1e-4 * norm(want.position - before.position));
      REQUIRE(norm(got.axis - want.axis) < 1e-4 * norm(want.axis - before.axis));
    }
  }
}

TEMPLATE_TEST_CASE("the default run keeps its energy for a minute", "", PointModel, RigidModel,
                   ElasticModel) {
  CHECK(support::energy_error(support::samples(Experiment<TestType>({}), {}, {.duration = 60})) <
        1e-6);
}

TEMPLATE_TEST_CASE("what damping takes is what the energy loses", "", PointModel, RigidModel,
                   ElasticModel) {
  const Rig rig{.damping = GENERATE(Damping::linear, Damping::quadratic, Damping::both)};
  const auto run = support::samples(Experiment<TestType>(rig), support::lively, {.duration = 3});
  CHECK(run.back().dissipated > 0.02 * run[0].energy);
  CHECK(support::energy_error(run) < 1e-5);
}

TEMPLATE_TEST_CASE("RK4 is of order 4 on the phone", "", PointModel, RigidModel, ElasticModel) {
  const Experiment<TestType> lab({.segments = 3});
  const auto after = [&](Index steps) {
    auto y = lab.state_at(support::lively);
    Rk4(lab.model()).advance(y, 0.05 / static_cast<double>(steps), steps);
    return y;
  };
  const Index n = std::same_as<TestType, ElasticModel> ? 2400 : 20;
  CHECK_THAT(std::log2((after(n) - after(2 * n)).norm() / (after(2 * n) - after(4 * n)).norm()),
             WithinAbs(4, 0.1));
}

TEMPLATE_TEST_CASE("stepping does not allocate", "", PointModel, RigidModel, ElasticModel) {
  const Experiment<TestType> lab({.cord_length = GENERATE(0.0, 0.1), .damping = Damping::both});
  Simulation run(lab, support::lively,
                 {.integrator = GENERATE(Integrator::rk4, Integrator::verlet)});
  Sampler sampler(lab);
  const std::size_t before = support::allocations();
  while (run.time() < 0.5 && run.advance()) sampler(run.time(), run.state());
  const std::size_t after = support::allocations();
  CHECK(after == before);
  CHECK(run.time() == 0.5);
}

TEST_CASE("the allocation counter sees Eigen") {
  // Every test that stepping does not allocate rests on this one.
  const Vector<double> state = ElasticModel({}).rest_guess();
  const std::size_t before = support::allocations();
  const Vector<double> copy = 2 * state;
  CHECK(support::allocations() == before + 1);
  CHECK(copy[2] == 2 * state[2]);
}

TEST_CASE("the elastic frequencies converge as 1/N^2") {
  const auto frequencies = [](int segments) {
    const Modes m = Experiment(Rig{.segments = segments}).modes();
    return Eigen::Array<double, 5, 1>(m.f_bounce, m.f_swing, *m.f_rock, *m.f_twist, *m.f_surge);
  };
  const Eigen::Array<double, 5, 1> gain =
      (frequencies(8) - frequencies(16)) / (frequencies(16) - frequencies(32));
  for (const double factor : gain) CHECK_THAT(factor, WithinAbs(4, 0.1));
}

TEST_CASE("a left-handed spring gives the mirror image") {
  Start mirrored = support::lively;
  mirrored.beta *= -1;
  mirrored.spin *= -1;
  const Sample right = support::samples(Experiment(Rig{}), support::lively, {.duration = 2}).back();
  const Sample left =
      support::samples(Experiment(Rig{.hand = Hand::left}), mirrored, {.duration = 2}).back();
  CHECK(norm(right.position - scaled(left.position, {1, -1, 1})) < 1e-10);
  CHECK_THAT(right.yaw, WithinAbs(-left.yaw, 1e-9));
  CHECK_THAT(right.twist, WithinAbs(left.twist, 1e-9));
}

TEMPLATE_TEST_CASE("a bad rig is refused by name", "", PointModel, RigidModel, ElasticModel) {
  CHECK_THROWS_WITH(TestType({.phone_mass = -1}), ContainsSubstring("phone_mass is -1 kg"));
  CHECK_THROWS_WITH(TestType({.spring_k = std::nan("")}), ContainsSubstring("spring_k"));
  CHECK_THROWS_WITH(TestType({.segments = 4097}), ContainsSubstring("4096"));
  CHECK_THROWS_WITH(Experiment<TestType>({}).state_at({.dz = 0.5}), ContainsSubstring("dz"));
}
