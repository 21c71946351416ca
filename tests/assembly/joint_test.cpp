// Joints, loops, limits, dry friction, forces and records, each against a closed form.

#include <hooke/analysis/fit.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/dynamics.hpp>
#include <hooke/integrate/visit_times.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"
#include "validation/mechanisms.hpp"

namespace joint_test {
namespace {

using namespace hooke::assembly;
using hooke::Integrator;
using hooke::pi;
using hooke::square;
using hooke::Vec3;

constexpr double g = 9.80665;
constexpr Handle<Anchor> ground{0};
constexpr Handle<Body> first{0}, second{1};
constexpr Handle<Joint> joint{0};

Model::State end_of(const Model& model, hooke::RunOptions options) {
  Model::State last;
  options.rate = 1 / options.duration;
  hooke::simulate(model, model.start(), options, [&](double, const auto& y) { last = y; });
  return last;
}

std::string refusal_of(const Assembly& rig) {
  return support::refusal([&] { return Model(rig).start(); });
}

/// 2 kg on a vertical slider.
Assembly on_slider(Joint slider, const Start& start = {}) {
  slider.name = "rail";
  slider.kind = Joint::slider;
  slider.from = ground;
  slider.to = first;
  return {.anchors = {{}},
          .bodies = {{.name = "block", .mass = 2, .start = start}},
          .joints = {slider}};
}

/// A crank of 1 kg and 0.2 m that hangs down, a coupler and a longer rocker.
Assembly four_bar() {
  Assembly rig{.anchors = {{}}};
  const std::array<Vec3<>, 4> pins{{{0, 0, 0}, {0, 0, -0.2}, {0.5, 0, -0.4}, {0.5, 0, 0}}};
  Attachment last = ground;
  for (std::size_t i = 0; i < 4; ++i) {
    const Attachment next = i == 3 ? Attachment(ground)
                                   : rig.add(Body{.mass = hooke::solid_box(1, {0.1, 0.1, 0.2}),
                                                  .position = (pins.at(i) + pins.at(i + 1)) / 2});
    rig.add(
        Joint{.from = std::exchange(last, next), .to = next, .at = pins.at(i), .axis = {0, 1, 0}});
  }
  return rig;
}

}  // namespace

TEST_CASE("joints: a hinge, a rod and a mount give the same pendulum, from either end") {
  Assembly rig{.anchors = {{.axis = {1, 0, 0}, .amplitude = 0.02, .frequency = 1.3}}};
  rig.add(Body{.mass = 0.4, .position = {0, 0, -0.5}, .start = {.offset = {0.3, 0, 0.1}}});
  Assembly mounted = rig;
  mounted[first].mount = Mount::ball;
  mounted[first].on = ground;
  Joint held = GENERATE(Joint{.from = ground, .to = first, .axis = {0, 1, 0}},
                        Joint{.from = first, .to = ground, .axis = {0, 1, 0}},
                        Joint{.kind = Joint::ball, .from = ground, .to = first},
                        Joint{.kind = Joint::rod, .from = ground, .to = first},
                        Joint{.kind = Joint::rod, .from = first, .to = ground, .length = 0.5});
  rig.add(held);
  const Model model(rig);
  const Model alone(mounted);
  CHECK_THAT(hooke::modes(model).back().omega_squared, WithinRel(g / 0.5, 1e-10));
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss);
  const hooke::RunOptions run{.duration = 1, .integrator = integrator};
  const Model::State y = end_of(model, run);
  const Model::State z = end_of(alone, run);
  const double allowed = integrator == Integrator::verlet ? 1e-4 : 1e-7;
  CHECK(norm(model.pose(y, first).position - alone.pose(z, first).position) < allowed);
  CHECK_THAT(model.supplied(y), WithinAbs(alone.supplied(z), allowed));

  const Model::State& rest = model.rest_guess();
  CHECK_THAT(model.load(rest, joint).force.z, WithinRel(held.to.body ? 0.4 * g : -0.4 * g, 0.01));
}

TEST_CASE("joints: welded bodies move as one, and the weld bears the weight of the outer") {
  const hooke::MassProperties inner = hooke::solid_box(1, {0.1, 0.2, 0.3});
  const hooke::MassProperties outer = hooke::solid_box(2, {0.3, 0.1, 0.1});
  Assembly rig{.anchors = {{}},
               .bodies = {{.mass = inner}, {.mass = outer, .position = {0.4, 0.1, 0}}}};
  rig.add(Joint{.kind = Joint::weld, .from = first, .to = second, .at = {0.1, 0.1, 0}});
  rig[first].start = {.velocity = {1, 0, 2}, .spin = {3, -2, 5}};
  const Model whole(
      {.bodies = {{.mass = inner + hooke::solid_box(2, {0.3, 0.1, 0.1}, {0.4, 0.1, 0}),
                   .start = rig[first].start}}});
  const Model welded(rig);
  const hooke::RunOptions run{.duration = 0.5, .step = 1e-3};
  CHECK(norm(welded.pose(end_of(welded, run), first).position -
             whole.pose(end_of(whole, run), first).position) < 1e-9);

  rig[first].start = {};
  rig.add(Joint{.kind = Joint::weld, .from = ground, .to = first});
  const Model fixed(rig);
  const JointLoad load = fixed.load(end_of(fixed, {.duration = 1}), joint);
  CHECK(norm(load.force - Vec3<>{0, 0, 2 * g}) < 1e-12);
  CHECK(norm(load.torque - Vec3<>{0, -0.3 * 2 * g, 0}) < 1e-12);
  CHECK_THROWS_WITH(hooke::modes(fixed), ContainsSubstring("nothing is free to move"));
}

TEST_CASE("joints: a door's two hinges share its weight, which is undetermined") {
  Assembly rig{.anchors = {{}},
               .bodies = {{.mass = hooke::solid_box(20, {0.8, 0.04, 2}), .position = {0.4, 0, 0}}}};
  for (const double z : {0.8, -0.8})
    rig.add(Joint{.kind = Joint::ball, .from = ground, .to = first, .at = {0, 0, z}});
  const Model model(rig);
  CHECK(model.coordinates() == 1);
  const JointLoad top = model.load(model.start(), joint);
  CHECK(norm(top.force - Vec3<>{-5 * g, 0, 10 * g}) < 1e-9);
  CHECK(top.is_undetermined == std::array{false, false, true, false, false, false});

  const Model planar(four_bar());
  for (const JointLoad& load : planar.joint_loads(planar.start()))
    CHECK(load.is_undetermined == std::array{false, true, false, true, false, true});
}

TEST_CASE("joints: a loop's mode is its small swing, and its hand does the work of the start") {
  Assembly rig = four_bar();
  rig.joints[2].stiffness = 0.7;
  rig[first].start.turn.y = 1e-4;
  const Model model(rig);
  const std::vector<hooke::Mode> found = hooke::modes(model);
  REQUIRE(found.size() == 1);
  CHECK_THAT(model.turn(end_of(model, {.duration = 1 / found[0].frequency()}), first).y,
             WithinRel(1e-4, 1e-6));
  CHECK(model.parts_in(found[0]).size() == 3);

  rig[first].start.turn.y = 2 * pi;  // The crank goes right round, and the rocker comes back.
  const Model wound(rig);
  CHECK_THAT(wound.turn(wound.start(), first).y, WithinRel(2 * pi, 1e-12));
  CHECK_THAT(wound.energy(wound.start()), WithinAbs(0, 1e-10));
  rig[first].start = {};
  rig.bodies[2].start.turn.y = 2;
  CHECK_THAT(refusal_of(rig),
             ContainsSubstring("[body.body3.turn]") && ContainsSubstring("cannot be reached"));
}

TEST_CASE("joints: a loop that cannot be closed is named") {
  Assembly rig = four_bar();
  rig.add(Joint{.name = "brace", .kind = Joint::rod, .from = ground, .to = second, .length = 5});
  CHECK_THAT(refusal_of(rig),
             ContainsSubstring("[joint.") && ContainsSubstring("cannot be closed"));

  rig = four_bar();
  rig.joints[3].to =
      rig.add(Anchor{.axis = {1, 0, 0}, .travel = [](const auto& t) { return t * t; }});
  CHECK_THROWS_AS(end_of(Model(rig), {.duration = 2}), hooke::RunError);
}

TEST_CASE(
    "joints: Bennett's linkage turns, though each of its loop's rows is needed nowhere else") {
  // Its pins are the common normals of a skew parallelogram's neighbouring sides.
  const std::array<Vec3<>, 4> pins{
      {{0.3, 0, 0.1}, {0.05, 0.2, -0.1}, {-0.3, 0, 0.1}, {-0.05, -0.2, -0.1}}};
  Assembly rig{.anchors = {{}}, .start = StartFrom::drawn};
  Attachment last = ground;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vec3<>& after = pins.at((i + 1) % 4);
    const Attachment next = i == 3 ? Attachment(ground)
                                   : rig.add(Body{.mass = hooke::solid_box(1, {0.1, 0.15, 0.2}),
                                                  .position = (pins.at(i) + after) / 2});
    rig.add(Joint{.from = std::exchange(last, next),
                  .to = next,
                  .at = pins.at(i),
                  .axis = cross(pins.at(i) - pins.at((i + 3) % 4), after - pins.at(i))});
  }
  rig[first].start.spin = 15 * normalised(rig[joint].axis);
  const Model model(rig);
  CHECK(model.coordinates() == 1);
  const Model::State y = end_of(model, {.duration = 1,
                                        .integrator = GENERATE(Integrator::rk4, Integrator::gauss),
                                        .tolerance = 1e-6});
  CHECK(model.position(y, joint) > 2 * pi);
}

TEST_CASE("joints: a limit stops a fall dead, and holds until the load reverses") {
  Assembly rig = on_slider({.limits = {-0.2, 1}});
  rig.start = StartFrom::drawn;
  rig.add(Force{.on = first, .force = [](double t) { return Vec3<>{0, 0, 2 * g * t}; }});
  const Model model(rig);
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss);
  const hooke::RunOptions run{.duration = 1.5, .rate = 20, .step = 1e-3, .integrator = integrator};
  hooke::simulate(model, model.start(), run, [&](double t, const auto& y) {
    const double falling = g * (t * t * t / 6 - t * t / 2);
    const double expected = t < 1 ? std::max(falling, -0.2) : g * std::pow(t - 1, 3) / 6 - 0.2;
    CHECK_THAT(model.position(y, joint), WithinAbs(expected, 1e-6));
    if (t > 0.3 && t < 1)
      CHECK_THAT(model.load(y, joint).force.z, WithinRel(2 * g * (1 - t), 1e-9));
  });
  CHECK_THAT(model.position(model.rest_guess(), joint), WithinRel(-0.2, 1e-12));
  CHECK(model.coordinates() == 0);
  CHECK_THAT(
      refusal_of(on_slider({.stiffness = 1e3, .limits = {-0.2, 1}}, {.offset = {0, 0, -0.19}})),
      ContainsSubstring("joint 'rail' meets its limit"));
}

TEST_CASE("joints: an impact on a limit between free bodies keeps their momentum") {
  Assembly rig{.gravity = {},
               .bodies = {{.mass = hooke::solid_box(3, {1, 1, 1}), .start = {.holds = Holds::all}},
                          {.mass = 1, .start = {.velocity = {0, 0, 4}}}}};
  rig.add(Joint{.kind = Joint::slider, .from = first, .to = second, .limits = {-1, 0.1}});
  const Model model(rig);
  const Model::State y = end_of(model, {.duration = 1, .integrator = Integrator::rk4});
  CHECK_THAT(model.pose(y, first).velocity.z, WithinRel(1, 1e-12));
  CHECK_THAT(model.pose(y, first).position.z, WithinRel(1 - 0.025, 1e-12));
  CHECK_THAT(model.dissipated(y), WithinRel(8 - 2, 1e-12));
}

TEST_CASE("joints: friction holds a block on a shaken table until the table outruns it") {
  Assembly rig = on_slider({.friction = 6});
  rig.gravity = {};
  rig[ground].travel = [](const auto& t) { return t * t * t; };  // It slips at 6 t = 3 m/s².
  const Model model(rig);
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss);
  CHECK(model.position(end_of(model, {.duration = 0.49, .integrator = integrator}), joint) == 0);
  const Model::State y = end_of(model, {.duration = 1, .integrator = integrator, .accuracy = 1e-6});
  CHECK_THAT(model.position(y, joint), WithinRel(-0.125, 1e-5));
  CHECK_THAT(model.dissipated(y), WithinRel(6 * 0.125, 1e-5));
}

TEST_CASE("joints: the friction of every pin of a loop stops it together") {
  Assembly rig = four_bar();
  rig[first].start.turn.y = 1;
  for (Joint& pin : rig.joints) pin.friction = 0.05;
  const Model model(rig);
  const Model::State y = end_of(model, {.duration = 5,
                                        .integrator = GENERATE(Integrator::rk4, Integrator::gauss),
                                        .tolerance = 1e-6});
  CHECK(model.kinetic_energy(y) < 1e-25);
  const Model::State finer = end_of(model, {.duration = 5, .step = 3e-4});
  CHECK_THAT(model.position(y, joint), WithinAbs(model.position(finer, joint), 1e-5));
}

TEST_CASE("joints: a governor on a turning anchor flies out to its cone") {
  Assembly rig{.anchors = {{.travel = [](const auto& t) { return 10 * t; }, .turns = true}}};
  rig.add(Body{.mass = 0.5, .position = {0, 0, -0.2}, .start = {.turn = {0, 0.3, 0}}});
  rig.add(Joint{.from = ground, .to = first, .axis = {0, 1, 0}, .damping = 0.25});
  const Model model(rig);
  const Model::State y = end_of(model, {.duration = 4});
  CHECK_THAT(cos(model.position(y, joint)), WithinRel(g / (100 * 0.2), 1e-8));
}

TEST_CASE("joints: a linkage has its linear response and its orbit") {
  const auto shaken = [](double strength) {
    Assembly rig = four_bar();
    rig.joints[2].damping = 0.3;
    rig.add(Force{.on = second,
                  .force = [=](double) { return Vec3<>{0.01 * strength, 0, 0}; },
                  .frequency = 1});
    return Model(rig);
  };
  const Model model = shaken(1);
  const auto read = [](const Model& now, const Model::State& y) { return now.position(y, joint); };
  const hooke::LinearResponse small = hooke::linear_response(shaken, model.rest_guess(), 1, read);
  const hooke::Orbit orbit = hooke::periodic_orbit(model, small.start, {.period = 1});
  CHECK(orbit.stable);
  CHECK(
      std::abs(orbit.harmonic([&](const auto& y) { return read(model, y); }) / small.amplitudes[0] -
               1.0) < 1e-3);
}

TEST_CASE("joints: events, sweeps and fits take a linkage like any model") {
  const auto rubbing = [](double friction) {
    Assembly rig = on_slider({.stiffness = 200, .friction = friction}, {.offset = {0, 0, 0.1}});
    rig.gravity = {};
    return Model(rig);
  };
  const Model model = rubbing(2);
  double crossed = 0;
  const hooke::Event middle{[&](double, const auto& y) { return model.position(y, joint) - 0.01; },
                            [&](double t, const auto&) {
                              crossed = t;
                              return false;
                            }};
  hooke::simulate(model, model.start(), {.duration = 1}, [](double, const auto&) {}, middle);
  CHECK_THAT(crossed, WithinRel(pi / 20, 1e-8));

  struct Last {
    Model::State y{};
    void operator()(double /*t*/, const Model::State& now) { y = now; }
  };
  const auto make = [&](const std::vector<double>& at) {
    const Model own = rubbing(at[0]);
    return hooke::Run{own, own.start(), {.duration = 1, .rate = 1}, Last{}};
  };
  hooke::sweep(
      hooke::Grid({{"friction", 7, 9, 3}}), make, {}, [&](const auto& at, const auto& run) {
        CHECK_THAT(model.position(run.observer->y, joint), WithinAbs(at[0] / 100 - 0.1, 1e-8));
      });

  const auto path = [&](const hooke::Vector<double>& friction, std::span<const double> times) {
    const Model own = rubbing(friction[0]);
    Eigen::MatrixXd z(times.size(), 1);
    hooke::visit_times(
        hooke::Rk4(own), own.start(), times, 5e-3,
        [&](hooke::Index i, const Model::State& y) { z(i, 0) = own.position(y, joint); });
    return z;
  };
  hooke::Observations seen{{}, Eigen::MatrixXd(15, 1)};
  for (int i = 0; i < 15; ++i) {
    seen.times.push_back(0.02 * i);
    seen.values(i, 0) = 0.01 + 0.09 * cos(0.2 * i) + 1e-5 * sin(i * i);
  }
  const hooke::Fit found =
      hooke::fit(path, {{.key = "friction", .guess = 3, .sigma = 0.5, .relative = true}}, seen,
                 {.starts = {hooke::Vector<double>::Constant(1, 3)}, .threads = 1});
  CHECK_THAT(found.parameters[0].value, WithinRel(2, 1e-3));
}

TEST_CASE("joints: what is no joint is refused") {
  const auto with = [](const Joint& given) {
    return refusal_of(
        {.anchors = {{}, {}}, .bodies = {{.mass = 1, .position = {0, 0, -1}}}, .joints = {given}});
  };
  CHECK_THAT(with({.from = ground, .to = Handle<Anchor>{1}}),
             ContainsSubstring("cannot move an anchor"));
  CHECK_THAT(with({.from = ground, .to = first}), ContainsSubstring("has no inertia"));
  CHECK_THAT(with({.from = ground, .to = first, .limits = {1, -1}}),
             ContainsSubstring("[joint.joint1.limits]"));
  CHECK_THAT(with({.kind = Joint::ball, .from = ground, .to = first, .friction = 1}),
             ContainsSubstring("friction is for a hinge or a slider"));
  CHECK_THAT(refusal_of(validation::hinged_chain(301, 0)), ContainsSubstring("the limit is 300"));
}

TEST_CASE("forces: steady ones are part of the equilibrium") {
  const bool is_linked = GENERATE(false, true);
  Assembly rig{.anchors = {{}}, .bodies = {{.mass = 1, .position = {0, 0, -0.5}}}};
  if (is_linked) {
    rig.add(Joint{.from = ground, .to = first, .axis = {0, 1, 0}});
  } else {
    rig[first] = {.mass = 1,
                  .position = {0, 0, -0.5},
                  .mount = Mount::hinge,
                  .axis = {0, 1, 0},
                  .on = ground};
  }
  rig.add(Force{.on = first, .force = {0, 0, -g}, .torque = {0, g / 2, 0}});
  const Model model(rig);
  CHECK_THAT(model.pose(model.rest_guess(), first).position.x, WithinRel(-0.25, 1e-10));
  CHECK_THAT(hooke::modes(model)[0].omega_squared, WithinRel(4 * g * cos(pi / 6), 1e-10));
}

TEST_CASE("forces: a rotor that runs up keeps the common centre of mass still") {
  Assembly rig{.gravity = {}, .bodies = {{.mass = 5}}};
  rig.add(Force{.on = first, .ramp = 3, .unbalance = 0.01});
  const Model model(rig);
  const Vec3<> at = model.pose(end_of(model, {.duration = 1.7, .accuracy = 1e-7}), first).position;
  const double angle = 3 * pi * square(1.7);
  CHECK(norm(5 * at - 0.01 * Vec3<>{1 - cos(angle), -sin(angle), 0}) < 1e-8);
}

TEST_CASE("records: an anchor follows one smoothly, holds its end, and does not overshoot a kerb") {
  Assembly rig = on_slider({.stiffness = 800, .damping = 60});
  Record& road = rig[ground].record;
  for (int i = 0; i <= 200; ++i) {
    road.times.push_back(i / 100.0);
    road.values.push_back(0.01 * sin(i / 10.0));
  }
  const Model smooth(rig);
  hooke::simulate(
      smooth, smooth.start(), {.duration = 1.8, .rate = 37}, [&](double t, const auto& y) {
        CHECK_THAT(smooth.pose(y, ground).position.z, WithinAbs(0.01 * sin(10 * t), 2e-7));
      });

  road = {{0, 3, 3.02, 3.04, 4}, {0, 0, 0.05, 0.02, 0.02}};
  const Model kerb(rig);
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::gauss);
  double highest = -1;
  hooke::simulate(kerb, kerb.start(), {.duration = 5, .rate = 300, .integrator = integrator},
                  [&](double, const auto& y) {
                    CHECK_THAT(kerb.pose(y, ground).position.z, WithinAbs(0.026, 0.026));
                    highest = std::max(highest, kerb.pose(y, first).position.z + 2 * g / 800);
                  });
  CHECK(highest > 0.025);

  rig[ground] = {.frequency = 1, .table = {0, 0.01, 0.02, 0.03, 0.04, 0.05}};
  CHECK_THAT(refusal_of(rig), ContainsSubstring("would jump from 0.05 back to 0"));
}

TEST_CASE("records: a brief force after a long wait gives its impulse") {
  Assembly rig{.gravity = {}, .bodies = {{.mass = 2}}};
  rig.add(Force{.on = first, .force = {1, 0, 0}, .record = {{5, 5.001, 5.002}, {0, 4000, 0}}});
  const Model model(rig);
  const Model::State y =
      end_of(model, {.duration = 6, .integrator = GENERATE(Integrator::rk4, Integrator::gauss)});
  CHECK_THAT(model.pose(y, first).velocity.x, WithinRel(2, 1e-6));
}

}  // namespace joint_test
