// With the step left to the library, a run is right or says why it cannot be.

#include "support/catch.hpp"
#include "support/phone.hpp"
#include "support/warnings.hpp"

using namespace hooke;
using namespace hooke::phone;

TEMPLATE_TEST_CASE("Verlet is of order 2 on the phone, and tends to RK4's motion", "", PointModel,
                   RigidModel, ElasticModel) {
  const Experiment<TestType> lab({.cord_length = GENERATE(0.0, 0.1),
                                  .segments = 3,
                                  .damping = GENERATE(Damping::none, Damping::both),
                                  .c_radial = 0.1,
                                  .c_rotation = 1e-3});
  auto exact = lab.state_at(support::lively);
  Rk4(lab.model()).advance(exact, 1e-5, 5000);
  const auto error = [&](Index steps) {
    auto y = lab.state_at(support::lively);
    Verlet(lab.model()).advance(y, 0.05 / static_cast<double>(steps), steps);
    return (y - exact).norm();
  };
  CHECK_THAT(std::log2(error(1000) / error(2000)), WithinAbs(2, 0.05));
}

TEST_CASE("a gentle start pays for nothing that it does not do") {
  const Experiment lab(
      Rig{.cord_length = GENERATE(0.0, 0.1), .damping = GENERATE(Damping::none, Damping::both)});
  const RunOptions options{.duration = 10,
                           .integrator = GENERATE(Integrator::rk4, Integrator::verlet)};
  const double step = schedule(lab, {}, options).step;
  CHECK(step == 1.5 / (2 * pi * lab.modes().f_max));
  CHECK(support::run(lab, {}, options).step > 0.96 * step);
  CHECK(schedule(Experiment<RigidModel>({}), {}).step == 1e-3);
}

TEST_CASE("the step allows for stretch, contact, dashpots and spin") {
  const Experiment lab(Rig{});
  const double gentle = schedule(lab, {}).step;
  CHECK(schedule(lab, {.stretch = 0.2}, {.integrator = Integrator::verlet}).step < 0.8 * gentle);
  CHECK(schedule(lab, {.stretch = 0.28}).step < 0.6 * gentle);
  CHECK(schedule(Experiment(Rig{.damping = Damping::linear, .c_twist = 1e-4}), {}).step <
        0.1 * gentle);
  CHECK(schedule(Experiment<RigidModel>({}), {.spin = 500}).step < 0.3e-3);
  CHECK_THROWS_WITH(schedule(lab, {}, {.step = 9e-4}), ContainsSubstring("unstable above 0.00084"));
}

TEST_CASE("hard rigs and starts keep their energy") {
  struct Case {
    const char* name;
    Rig rig;
    Start start;
    double duration, allowed;
  };
  const Rig close_wound{.spring_length = 0.06, .wire_diameter = 1e-3, .turns = 60};
  const Case hard = GENERATE_COPY(values<Case>({
      {"a cord that snaps", {.cord_length = 0.1}, {.stretch = 0.12}, 5, 1e-3},
      {"a free top", {.top_twist = Twist::free}, {.spin = 1}, 60, 1e-4},
      {"two free ends",
       {.top_twist = Twist::free, .eye_twist = Twist::free},
       {.spin = 1},
       60,
       1e-4},
      {"coils that touch", close_wound, {.stretch = 0.14}, 2, 1e-3},
      {"a stiff twist dashpot", {.damping = Damping::linear, .c_twist = 1e-4}, {}, 0.5, 1e-3},
      {"the same on 40 segments",
       {.segments = 40, .damping = Damping::linear, .c_twist = 1e-4},
       {},
       0.02,
       1e-3},
      {"a stiff radial dashpot",
       {.segments = 40, .damping = Damping::linear, .c_radial = 0.03},
       {},
       0.5,
       1e-3},
      {"3 kg", {.extra_mass = 3}, {}, 2, 1e-3},
      {"a 20 cm pull", {}, {.stretch = 0.2}, 2, 1e-3},
  }));
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  CAPTURE(hard.name, integrator);
  CHECK(support::energy_error(support::samples(
            Experiment(hard.rig), hard.start,
            {.duration = hard.duration, .integrator = integrator})) < hard.allowed);
}

TEST_CASE("Verlet's energy error does not grow") {
  const Experiment lab(Rig{});
  const auto error = [&](double duration) {
    return support::run(lab, {}, {.duration = duration, .integrator = Integrator::verlet})
        .energy_error;
  };
  CHECK(error(200) < 2e-5);
  CHECK(error(200) < 1.1 * error(10));
}

TEST_CASE("leaving the model is a named error with its time") {
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  CHECK_THROWS_WITH(support::run(Experiment(Rig{}), {.stretch = 0.3}, {.integrator = integrator}),
                    ContainsSubstring("at t = 0.30") && ContainsSubstring("kink"));
  CHECK_THROWS_WITH(
      support::run(Experiment(Rig{.segments = 2}), {.spin = 200}, {.integrator = integrator}),
      ContainsSubstring("full turn"));
  CHECK_THROWS_WITH(support::run(Experiment(Rig{}), {.stretch = 3}, {}),
                    ContainsSubstring("pulled straight"));
}

TEMPLATE_TEST_CASE("a phone at rest passes the tightest audit", "", PointModel, RigidModel,
                   ElasticModel) {
  CHECK(support::run(Experiment<TestType>({}), {.stretch = 0, .alpha = 0, .beta = 0},
                     {.duration = 2, .tolerance = 1e-12})
            .energy_error == 0);
}

TEST_CASE("slack and contact are seen even between samples") {
  // A point leaves its taut line at the speed v, and flies for 2v/g.
  const Experiment<PointModel> point({.spring_mass = 0});
  const auto flight = support::samples(point, {.stretch = 0.1, .alpha = 0, .beta = 0},
                                       {.duration = 1.2, .rate = 1 / 0.6});
  const double speed = sqrt(0.01 - square(0.177 * 9.767 / 18.95)) * sqrt(18.95 / 0.177);
  CHECK((flight[1].was_slack && !flight[1].slack && !flight[0].was_slack));
  CHECK_THAT(flight[1].slack_time, WithinAbs(2 * speed / 9.767, 1e-3));

  const Experiment close_wound(Rig{.spring_length = 0.06, .wire_diameter = 1e-3, .turns = 60});
  CHECK(support::samples(close_wound, {.stretch = 0.14}, {.duration = 0.6, .rate = 1})
            .back()
            .coils_touched);
  CHECK_FALSE(support::samples(close_wound, {}, {.duration = 0.6, .rate = 1}).back().coils_touched);
}

TEST_CASE("a free top with a cord keeps its labels, and tunes") {
  const Experiment lab(Rig{.spring_k = 15, .cord_length = 0.05, .top_twist = Twist::free});
  const Modes locked = Experiment(Rig{.spring_k = 15, .cord_length = 0.05}).modes();
  CHECK_THAT(lab.modes().f_bounce, WithinRel(locked.f_bounce, 1e-4));
  CHECK_THAT(tune(lab, Knob::cord_length).ratio, WithinAbs(1, 1e-9));
}

TEST_CASE("an odd spring is sensible, warned of, or refused by its cause") {
  const Experiment soft(Rig{.spring_k = 3});
  CHECK_THAT(soft.rest_depth(),
             WithinRel(Experiment<RigidModel>({.spring_k = 3}).rest_depth(), 0.1));
  CHECK(warnings(soft, {}).empty());
  CHECK(support::has(warnings(Experiment(Rig{.spring_mass = 0.001}), {}), "absurd_spring"));
  CHECK_THROWS_WITH(Experiment(Rig{.spring_k = 0.05}), ContainsSubstring("softest"));
  CHECK_THROWS_WITH(Experiment(Rig{.spring_k = 1e6}), ContainsSubstring("stiffest"));
  CHECK_THROWS_WITH(Experiment(Rig{.spring_k = 1.5, .segments = 2}),
                    ContainsSubstring("more segments"));
  CHECK_THROWS_WITH(Experiment(Rig{.spring_mass = 0}), ContainsSubstring("spring_mass"));
  CHECK(support::run(Experiment<RigidModel>({.spring_mass = 0}), {}, {.duration = 2}).energy_error <
        1e-6);
}

TEST_CASE("warnings are data, and the presets have none") {
  for (const auto rig : {RigPreset::bare, RigPreset::lab, RigPreset::in_case})
    CHECK(warnings(Experiment(preset(rig)), {}).empty());
  CHECK(support::has(warnings(Experiment(Rig{.extra_mass = 3}), {}), "wire_stress"));
  CHECK(support::has(warnings(Experiment(Rig{}), {.stretch = 0.45}), "wire_stress"));
  CHECK(support::has(
      warnings(Experiment<RigidModel>({.attachment_offset = 0.06, .nuts_per_side = 7}), {}),
      "nut_stack"));
  CHECK(support::has(warnings(Experiment<PointModel>({}), {.spin = 1}), "ignored"));
  const Experiment<PointModel> point({});
  for (const double stretch : {0.092, 0.094}) {
    const Start start{.stretch = stretch, .alpha = 0, .beta = 0};
    CHECK(support::has(warnings(point, start), "slack") ==
          (support::samples(point, start, {.duration = 1}).back().slack_time > 0));
  }
}

TEST_CASE("the search works from a nudge in beta, and says when its time ran out") {
  const Search sideways = find_resonance(Experiment(Rig{.segments = 4}),
                                         {.alpha = 0, .beta = degrees(0.5)}, Knob::spring_k);
  CHECK(sideways.peak.exchange.eta > 0.99);
  CHECK(sideways.warnings.empty());
  const Search hurried =
      find_resonance(Experiment(preset(RigPreset::in_case)), preset(StartPreset::bounce_nudge),
                     Knob::cord_length, {.run = {.duration = 10}});
  CHECK(support::has(hurried.warnings, "cut_short"));
}
