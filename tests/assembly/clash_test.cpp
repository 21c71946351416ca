// Turns that clash, and the worst that a coil goes through.

#include "support/catch.hpp"
#include "valve_spring.hpp"

namespace {

namespace parts = hooke::assembly;

/// Three turns of the cam, with the turns averaged.
parts::WatchedRun cam_run(double rpm, double rate = 60) {
  parts::Assembly rig = valve_spring(rpm);
  rig.coils[0].segments = 12;
  const parts::Model model(rig);
  return watch_coils(model, model.start(), {.duration = 180 / rpm, .rate = rate});
}

}  // namespace

TEST_CASE("clash: a slow cam gives the static gap and stress, at its full lift") {
  const parts::CoilExtremes worst = cam_run(600).coils[0];
  CHECK_THAT(worst.least_gap.value, WithinRel(0.025 / 6 - 3.8e-3, 0.03));
  const double force = -hooke::LoveHelix<>(valve_coil).load(0.025, 0.0).force;
  CHECK_THAT(worst.peak_stress.value, WithinRel(valve_coil.shear_stress(force), 0.01));
  CHECK_THAT(std::fmod(worst.peak_stress.time, 0.1), WithinAbs(0.1 * 70 / 360, 2e-3));
}

TEST_CASE(
    "clash: a cam whose harmonic meets the surge makes the turns clash, between samples too") {
  const parts::WatchedRun run = cam_run(3300);
  const parts::CoilExtremes worst = run.coils[0];
  CHECK((worst.least_gap.value < 0 && worst.least_gap.value > -0.1 * valve_coil.wire_diameter));
  CHECK((run.audited && run.energy_error < 1e-3));
  CHECK(worst.peak_stress.value < valve_steel.allowed_stress(valve_coil.wire_diameter));
  CHECK_THAT(worst.peak_stress.value,
             WithinRel(cam_run(3300, 1e5).coils[0].peak_stress.value, 0.01));
}

TEST_CASE("clash: it takes energy, unless its damping is 0, and the audit holds") {
  for (const double ratio : {0.0, 1.0}) {
    parts::Assembly rig{.gravity = {}};
    const auto hammer = rig.add(parts::Body{.mass = 0.5,
                                            .position = {0, 0, 0.042},
                                            .mount = parts::Mount::slider,
                                            .start = {.velocity = {0, 0, -6}}});
    rig.add(parts::CoilSpring{.from = rig.add(parts::Anchor{}),
                              .to = hammer,
                              .coil = valve_coil,
                              .segments = 6,
                              .clash_damping = ratio});
    const parts::Model model(rig);
    parts::Model::State last = model.start();
    const double energy = model.energy(last);
    std::vector<double> times;
    const parts::WatchedRun run =
        watch_coils(model, last, {.duration = 0.0125, .rate = 200}, [&](double t, const auto& y) {
          times.push_back(t);
          last = y;
        });
    CHECK(times == std::vector{0.0, 0.005, 0.01, 0.0125});
    CHECK(run.coils[0].least_gap.value < 0);
    CHECK(run.coils[0].least_gap.value > -0.1 * valve_coil.wire_diameter);
    CHECK((parts::Model::dissipated(last) > 0.02 * energy) == (ratio > 0));
    CHECK_THAT(model.energy(last) + parts::Model::dissipated(last), WithinRel(energy, 1e-3));
  }
}

TEST_CASE("clash: dual numbers find no dashpot between turns that are apart and at rest") {
  parts::Assembly rig;
  const auto bob =
      rig.add(parts::Body{.mass = 1, .position = {0, 0, -0.1}, .mount = parts::Mount::slider});
  rig.add(parts::CoilSpring{.from = rig.add(parts::Anchor{}),
                            .to = bob,
                            .coil = {2e-3, 12, 0.03, 0.08},
                            .segments = 4,
                            .damping = 0.05});
  const parts::Model model(rig);
  const parts::Model::State rest = hooke::equilibrium(model);
  double trace = 0;
  for (hooke::Index i = 0; i < rest.size(); ++i) {
    hooke::Vector<hooke::Dual<>> y = rest.cast<hooke::Dual<>>(), rates;
    y[i].slope[0] = 1;
    model.derivative(y, rates, 0.0);
    trace += rates[i].slope[0];
  }
  // Each of the three nodes has two dashpots, and the bob has one.
  const double node = rig.coils[0].coil.mass() / 4;
  CHECK_THAT(trace, WithinRel(-4 * 0.05 * (6 / node + 1 / (1 + node / 2)), 1e-9));
}

TEST_CASE("clash: a coil with initial tension rests at its free length until a load opens it") {
  // It is close-wound at 30 mm.
  const double free_length = GENERATE(0.03, 0.05);
  const hooke::Coil coil{.wire_diameter = 1e-3,
                         .turns = 30,
                         .coil_diameter = 0.01,
                         .free_length = free_length,
                         .density = 1,
                         .initial_tension = 3};
  const auto stretch = [&](double weight) {
    parts::Assembly rig{.gravity = {0, 0, -weight}};
    const auto bob = rig.add(
        parts::Body{.mass = 1, .position = {0, 0, -free_length}, .mount = parts::Mount::slider});
    rig.add(parts::CoilSpring{
        .from = rig.add(parts::Anchor{}), .to = bob, .coil = coil, .segments = 4});
    const parts::Model model(rig);
    return -model.pose(hooke::equilibrium(model), bob).position.z - free_length;
  };
  const double rate = 79.3e9 * 1e-12 / (8 * 30 * 1e-6);
  CHECK_THAT(stretch(0), WithinAbs(0, 1e-10));
  CHECK_THAT(stretch(2), WithinAbs(0, 0.01 * 2 / rate));
  CHECK_THAT(stretch(8), WithinRel(5 / rate, 0.01));
}
