// A run with nothing set.

#include "support/catch.hpp"
#include "support/coil_rigs.hpp"
#include "support/measured_run.hpp"
#include "validation/mechanisms.hpp"

using namespace hooke;

namespace {

/// A body on a coil, a linkage, a stiff suspension, or a shaken mass on a spring beside a stop.
assembly::Assembly regular_rig(int kind, support::Random& random) {
  using namespace hooke::assembly;
  if (kind == 0) {
    for (;;) {
      Assembly rig = support::ordinary_rig(static_cast<unsigned>(random.between(0, 1e6)));
      if (rig.bodies.empty()) continue;
      const double length = CoilShape(rig.coils[0].coil, rig.coils[0].profile).coil().free_length;
      rig.bodies[0].start.offset.z = 0.02 * length;
      rig.max_wire_turns = 8;
      return rig;
    }
  }
  if (kind == 1)
    return validation::hinged_chain(static_cast<int>(random.between(1, 4)),
                                    random.between(0.05, 0.5));
  if (kind == 2) return validation::mirror_suspension(std::pow(10, random.between(-4, -1)));
  Assembly rig;
  const auto top =
      rig.add(Anchor{.amplitude = random.between(0, 0.01), .frequency = random.between(0.5, 20)});
  const auto floor = rig.add(Anchor{.position = {0, 0, -1}});
  const auto mass = rig.add(Body{.mass = random.between(0.1, 1),
                                 .position = {0, 0, -0.3},
                                 .mount = Mount::slider,
                                 .start = {.velocity = {0, 0, random.between(0.1, 1)}}});
  rig.add(Spring{.from = top, .to = mass, .stiffness = random.between(100, 2000), .damping = 1});
  rig.add(Spring{.from = floor,
                 .to = mass,
                 .stiffness = std::pow(10, random.between(3, 6)),
                 .free_length = random.between(0.6, 0.7),
                 .acts = Acts::push});
  return rig;
}

/// Of so many seeded runs, 95% must be within 1e-3, and none past 1e-2.
void check_default_runs(int count, double longest) {
  int within = 0;
  for (int seed = 0; seed < count; ++seed) {
    support::Random random(static_cast<std::uint64_t>(seed) + 1000);
    RunOptions options{.duration = random.between(0.1, 1) * longest};
    const auto [run, error] = [&] {
      if (seed % 11 < 7) return support::random_run(seed % 11, random, options);
      const assembly::Model model(regular_rig(seed % 11 - 7, random));
      const double step = schedule(model, model.start()).step;
      options.duration = std::min(options.duration, 4000 * longest * step);
      options.rate = 60 / options.duration;
      return support::measured(model, model.start(), options, step / (seed % 11 == 10 ? 40 : 6));
    }();
    CAPTURE(seed, run.integrator, run.path_error.value(), error);
    CHECK(error < 1e-2);
    if (count > 100 && error > 1e-4) WARN("seed " << seed << " is off by " << error);
    within += error < 1e-3 ? 1 : 0;
  }
  CHECK(within >= 0.95 * count);
}

}  // namespace

TEST_CASE("auto: seeded runs of every system and of assemblies are within 1e-3") {
  check_default_runs(22, 1);
}

TEST_CASE("auto: 200 seeded runs are within 1e-3", "[.long]") { check_default_runs(200, 30); }

TEST_CASE("auto: a fast cone keeps its phase, with no warning") {
  const SphericalPendulum cone({.length = 0.2, .mode = SphericalRig::Mode::conical});
  const double angle = degrees(89.5);
  const double rate = std::sqrt(9.81 / (0.2 * std::cos(angle)));
  const RunResult run =
      simulate(cone, {.angle = angle}, {.duration = 40}, [&](double t, const auto& y) {
        REQUIRE_THAT(y[0], WithinAbs(0.2 * std::sin(angle) * std::cos(rate * t), 2e-5));
      });
  CHECK(run.warnings.empty());
}

TEST_CASE("auto: the point and the rigid phone are within 1e-9 m, in a hundredth of the steps") {
  const auto check = []<class Model>(const phone::Experiment<Model>& lab) {
    const auto [run, error] =
        support::measured(lab.model(), lab.state_at(), {.duration = 10}, 1e-4);
    CHECK(run.integrator == Integrator::gauss);
    CHECK(error * 0.04 < 1e-9);  // The bounce is 4 cm.
    CHECK(run.steps < 120);
  };
  check(phone::Experiment<phone::PointModel>({}));
  check(phone::Experiment<phone::RigidModel>({}));
}

TEST_CASE("auto: a step means RK4") {
  const SphericalPendulum pendulum({});
  const RunResult run = simulate(
      pendulum, {},
      {.duration = 1,
       .rate = 10,
       .step = 0.01,
       .integrator = GENERATE(std::optional<Integrator>(), std::optional(Integrator::automatic))},
      [](double /*t*/, const auto& /*y*/) {});
  CHECK(run.integrator == Integrator::rk4);
  CHECK(run.steps == 100);
}

TEST_CASE("auto: it refines a run that its first choice would spoil, before any sample is off") {
  // The pace claims that 1 ms will do, but every mode of a plucked chain is in its path.
  const SpringChain chain({.masses = 3, .mass = 0.001, .k = GENERATE(50.0, 500.0)});
  const RunOptions options{.duration = 2, .tolerance = 1};
  const auto [run, error] = support::measured(chain, chain.state_at({.pluck = 1}), options, 5e-6);
  CHECK(error < 1e-3);
  CHECK(run.warnings.empty());
  RunOptions fixed = options;
  fixed.integrator = Integrator::rk4;
  CHECK(support::measured(chain, chain.state_at({.pluck = 1}), fixed, 5e-6).error > 2e-3);
}

TEST_CASE("auto: where gauss cannot go on, RK4 takes over, and no sample or event is lost") {
  // Dry friction stops the slide at t = 1, and from there no step is smooth.
  const auto slide = [](double /*t*/, const Eigen::Vector2d& y) {
    return Eigen::Vector2d(y[1], y[1] > 0 ? -1 : 1);
  };
  int samples = 0;
  std::vector<double> crossings;
  const Event halfway{[](double /*t*/, const auto& y) { return y[0] - 0.375; },
                      [&](double t, const auto& /*y*/) { crossings.push_back(t); }};
  const RunResult run = simulate(
      slide, Eigen::Vector2d(0, 1),
      {.duration = 2, .rate = 7, .check = PathCheck::none, .pace = Pace{.at_rest = 20}},
      [&](double t, const auto& y) {
        CHECK_THAT(t, WithinAbs(samples++ / 7.0, 1e-12));
        CHECK_THAT(y[0], WithinAbs(t < 1 ? t - t * t / 2 : 0.5, 1e-3));
      },
      halfway);
  CHECK(run.integrator == Integrator::rk4);
  CHECK(samples == 15);
  REQUIRE(crossings.size() == 1);
  CHECK_THAT(crossings[0], WithinAbs(0.5, 1e-9));
}

TEST_CASE("auto: a step that a snap has halved grows again when the cord stays taut") {
  const phone::Experiment lab(phone::Rig{
      .cord_length = 0.1, .segments = 4, .damping = phone::Damping::linear, .c_radial = 0.05});
  const auto last_step = [&](Integrator integrator) {
    return simulate(lab, {.stretch = 0.14},
                    {.duration = 10, .integrator = integrator, .check = PathCheck::none},
                    [](double /*t*/, const auto& /*y*/) {})
        .step;
  };
  CHECK(last_step(Integrator::automatic) > 1.9 * last_step(Integrator::rk4));
}
