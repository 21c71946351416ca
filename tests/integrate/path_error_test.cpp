// The error of a run's path: asked for, estimated, and warned of.

#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>
#include <hooke/phone/experiment.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

using namespace hooke;

namespace {

struct Measured {
  RunResult result;
  double error = 0;  ///< Against RK4 with a tiny step, as a share of the motion's size
};

template <class Model>
Measured measured(const Model& model, const StateOf<Model>& start, const RunOptions& asked,
                  double tiny_step = 5e-5) {
  std::vector<Vector<double>> truth;
  double size = 0;
  simulate(model, start,
           {.duration = asked.duration,
            .rate = asked.rate,
            .step = tiny_step,
            .tolerance = 1,
            .check = PathCheck::none,
            .pace = Pace{}},
           [&](double /*t*/, const auto& y) {
             model.path(y, truth.emplace_back());
             size = std::max(size, (truth.back() - truth.front()).cwiseAbs().maxCoeff() / 2);
           });
  Measured found;
  Vector<double> path;
  std::size_t i = 0;
  found.result = simulate(model, start, asked, [&](double /*t*/, const auto& y) {
    model.path(y, path);
    found.error = std::max(found.error, (path - truth.at(i++)).cwiseAbs().maxCoeff() / size);
  });
  return found;
}

template <class Model>
Measured measured(const phone::Rig& rig, const phone::Start& start, RunOptions options) {
  const phone::Experiment<Model> lab(rig);
  options.pace = lab.pace(lab.state_at(start));
  return measured(lab.model(), lab.state_at(start), options, 1e-4);
}

Measured random_run(int system, support::Random& random, RunOptions options) {
  const phone::Rig rig{
      .spring_k = random.between(14, 30),
      .segments = 4,
      .damping = random.chance(0.3) ? phone::Damping::linear : phone::Damping::none};
  const phone::Start start{.stretch = random.between(0.01, 0.05),
                           .alpha = random.between(0, 0.15),
                           .spin = random.between(0, 1)};
  if (system == 0) return measured<phone::PointModel>(rig, start, options);
  if (system == 1) return measured<phone::RigidModel>(rig, start, options);
  if (system == 2) return measured<phone::LightModel>(rig, start, options);
  if (system == 3) return measured<phone::ElasticModel>(rig, start, options);
  if (system == 4) {
    const SpringChain chain(
        {.masses = 5, .k = random.between(5, 500), .damping = random.between(0, 0.3)});
    return measured(chain, chain.state_at({.pluck = 2}), options);
  }
  if (system == 5) {
    const SprungJoint joint(PrismaticRig{.stiffness = random.between(20, 2000),
                                         .damping = random.between(0, 1),
                                         .yield_displacement = random.between(0.01, 0.2)});
    return measured(joint, joint.state_at(PrismaticStart{.velocity = 2}), options, 2e-6);
  }
  if (options.integrator == Integrator::verlet) options.integrator = Integrator::rk4;
  const SphericalPendulum pendulum({.length = random.between(0.1, 2)});
  return measured(pendulum, pendulum.state_at({.angle = random.between(0.1, 2.5)}), options);
}

}  // namespace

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
  const RunOptions verlet{.duration = 120, .integrator = Integrator::verlet};
  for (const auto& [result, error] :
       {measured(cone, cone.state_at({.angle = degrees(89)}), {}),
        measured(ball, ball.state_at({.speed = 100}), {}),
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
  const RunOptions options{.duration = 80,
                           .integrator = GENERATE(Integrator::rk4, Integrator::gauss),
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
