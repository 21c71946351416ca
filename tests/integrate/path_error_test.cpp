// The error of a run's path: asked for, estimated, and warned of.

#include "support/catch.hpp"
#include "support/measured_run.hpp"

using namespace hooke;

using support::measured;
using support::Measured;
using support::random_run;

TEST_CASE("accuracy: seeded runs of every system and method keep within it") {
  int within = 0;
  for (int seed = 0; seed < 200; ++seed) {
    support::Random random(static_cast<std::uint64_t>(seed));
    const Integrator integrator =
        std::array{Integrator::rk4, Integrator::gauss, Integrator::verlet}.at(
            static_cast<std::size_t>(seed % 3));
    const double accuracy =
        std::pow(10, random.between(integrator == Integrator::verlet ? -5 : -8, -3));
    const auto [result, error] = random_run(
        seed % 7, random,
        {.duration = random.between(1, 3), .integrator = integrator, .accuracy = accuracy});
    CAPTURE(seed, accuracy, error, result.path_error.value());
    CHECK((error <= 10 * accuracy || !result.warnings.empty()));
    within += error <= accuracy ? 1 : 0;
  }
  CHECK(within >= 190);
}

TEST_CASE("path_error: with no accuracy, a run that is far off estimates it and warns") {
  const SphericalPendulum cone({.length = 0.1, .mode = SphericalRig::Mode::conical});
  const SphericalPendulum ball({});
  const SprungJoint joint(PrismaticRig{.inertia = 0.01, .stiffness = 1000});
  const SpringChain chain({.mass = 0.1, .k = 120});
  const RunOptions rk4{.integrator = Integrator::rk4};
  const RunOptions verlet{.duration = 120, .integrator = Integrator::verlet};
  for (const auto& [result, error] :
       {measured(cone, cone.state_at({.angle = degrees(89)}), rk4),
        measured(ball, ball.state_at({.speed = 100}), rk4),
        measured(joint, joint.state_at(PrismaticStart{}), verlet),
        measured(chain, chain.state_at({.pluck = 1}), verlet, 2e-4)}) {
    CAPTURE(error, result.path_error.value());
    CHECK((error < 0.01 || !result.warnings.empty()));
    CHECK_THAT(std::log(*result.path_error / std::min(error, 0.7)), WithinAbs(0, std::log(3)));
    for (const Warning& warning : result.warnings) CHECK(warning.code == "path_error");
  }
}

TEST_CASE("path_error: the estimate is near the truth on the default rig, and does not warn") {
  const RunOptions options{.duration = 10,
                           .integrator = GENERATE(Integrator::rk4, Integrator::verlet),
                           .check = GENERATE(PathCheck::estimate, PathCheck::measure)};
  const Measured rigid = measured<phone::RigidModel>({}, {}, options);
  CHECK_THAT(*rigid.result.path_error, WithinRel(rigid.error, 0.3));
  const Measured elastic = measured<phone::ElasticModel>({}, {}, options);
  CAPTURE(elastic.error, *elastic.result.path_error);
  CHECK_THAT(std::log10(*elastic.result.path_error / elastic.error),
             WithinAbs(0, options.check == PathCheck::measure ? 0.5 : 1.5));
  CHECK(elastic.result.warnings.empty());
}

TEST_CASE("path_error: chaos says how long it can be trusted") {
  const auto lorenz = [](double /*t*/, const Eigen::Vector3d& y) {
    return Eigen::Vector3d(10 * (y[1] - y[0]), y[0] * (28 - y[2]) - y[1],
                           y[0] * y[1] - 8 * y[2] / 3);
  };
  const auto model = from_equations(lorenz, Eigen::Vector3d::Zero());
  const Eigen::Vector3d start(-5, 3, 30);
  const RunOptions options{
      .duration = 80,
      .integrator = GENERATE(Integrator::rk4, Integrator::gauss, Integrator::automatic),
      .accuracy = GENERATE(std::optional<double>(), std::optional(1e-2))};
  const RunResult result = simulate(model, start, options, [](double, const auto&) {});
  REQUIRE(result.trusted_until);
  CHECK(result.warnings.at(0).code == "chaotic");
  CHECK(*result.trusted_until < 45);  // Rounding alone grows to 1% in about 35 s.

  Eigen::Vector3d exact = start;
  double time = 0;
  Gauss precise(model);
  simulate(model, start, options, [&](double t, const auto& y) {
    precise.advance(exact, t - time, 1, time);
    time = t;
    if (t < 25 && (y - exact).norm() > 1)
      FAIL("off at " << t << " s, though trusted to " << *result.trusted_until);
    return t < *result.trusted_until;
  });
}
