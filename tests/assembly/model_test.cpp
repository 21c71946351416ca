#include <hooke/analysis/fit.hpp>
#include <hooke/analysis/sweep.hpp>
#include <hooke/assembly.hpp>
#include <hooke/integrate/visit_times.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

namespace assembly_test {
namespace {

using namespace hooke::assembly;
using hooke::Integrator;
using hooke::pi;
using hooke::Vec3;

constexpr double g = 9.80665;
constexpr hooke::Coil steel{
    .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.02, .free_length = 0.06};
constexpr Handle<Anchor> hook{0};
constexpr Handle<Body> bob{0};
constexpr Handle<CoilSpring> main_coil{0};

Assembly hung_box() {
  return {.anchors = {{.name = "hook"}},
          .bodies = {{.name = "bob",
                      .mass = hooke::solid_box(0.1, {0.02, 0.03, 0.04}),
                      .position = {0, 0, -0.1}}},
          .coils = {{.name = "main",
                     .from = hook,
                     .to = {bob, {0, 0, 0.02}},
                     .coil = steel,
                     .segments = 12}}};
}

Assembly slider_on(const Spring& line) {
  Assembly rig{.gravity = {},
               .anchors = {{}},
               .bodies = {{.mass = 2, .position = {0, 0, 1}, .mount = Mount::slider}},
               .springs = {line}};
  rig.springs[0].from = hook;
  rig.springs[0].to = bob;
  return rig;
}

Model::State run_for(const Model& model, double duration, Integrator integrator = Integrator::rk4) {
  Model::State last;
  const hooke::RunResult result =
      hooke::simulate(model, model.start(), {.duration = duration, .integrator = integrator},
                      [&](double /*t*/, const auto& y) { last = y; });
  CHECK(result.audited);
  return last;
}

template <class Change>
std::string refusal_of(const Change& change) {
  Assembly rig = hung_box();
  change(rig);
  return support::refusal([&] { return Model(rig).start(); });
}

}  // namespace

TEST_CASE("assembly: at rest a coil's ends carry the weights, and its wire Wahl's stress") {
  const Model model(hung_box());
  const Model::State rest = hooke::equilibrium(model);
  const EndLoads<> loads = model.end_loads(rest, main_coil);
  CHECK_THAT(loads.from.force.z, WithinRel(-(0.1 + steel.mass()) * g, 1e-10));
  CHECK_THAT(loads.to.force.z, WithinRel(0.1 * g, 1e-10));
  CHECK_THAT(model.length(rest, main_coil),
             WithinRel(-model.pose(rest, bob).position.z - 0.02, 1e-12));
  const CoilSection top = model.sections(rest, main_coil).front();
  CHECK_THAT(top.stress, WithinRel(steel.shear_stress((0.1 + steel.mass() * 23 / 24) * g), 0.01));
  CHECK_THAT(top.gap,
             WithinRel((-model.nodes(rest, main_coil)[1].position.z) * 12 / 20 - 1e-3, 1e-9));
}

TEST_CASE("assembly: the load at a coil's end is what accelerates its body") {
  Assembly rig = hung_box();
  rig[bob].start = {.offset = {0.01, 0, -0.01}, .spin = {1, 2, 3}};
  const Model model(rig);
  Model::State y = run_for(model, 0.1);
  Model::State dy;
  model.derivative(y, dy, 0);
  const Vec3<> change =
      (model.pose(y + 1e-7 * dy, bob).velocity - model.pose(y - 1e-7 * dy, bob).velocity) / 2e-7;
  CHECK(norm(0.1 * (change - rig.gravity) - model.end_loads(y, main_coil).to.force) < 1e-7);
}

TEST_CASE("assembly: an anchor follows a sine, a table or a function, and its work is audited") {
  Assembly rig = slider_on({.stiffness = 2, .free_length = 1});
  const int kind = GENERATE(0, 1, 2);
  if (kind == 0) rig[hook] = {.amplitude = 0.1, .frequency = 1 / pi};
  if (kind == 1) rig[hook].travel = [](const auto& t) { return 0.1 * sin(2 * t); };
  if (kind == 2) rig[hook].frequency = 1 / pi;
  for (int i = 0; kind == 2 && i < 90; ++i) rig[hook].table.push_back(0.1 * sin(2 * pi * i / 90));
  if (GENERATE(false, true)) rig[bob].on = hook;
  const Model model(rig);
  const Model::State y = run_for(model, 5, GENERATE(Integrator::rk4, Integrator::verlet));
  CHECK_THAT(model.pose(y, bob).position.z - 1,
             WithinAbs(0.1 * (2 * sin(5.0) - sin(10.0)) / 3, 2e-6));
  CHECK_THAT(model.supplied(y), WithinRel(model.energy(y), 1e-4));
}

TEST_CASE("assembly: a pendulum on a hinge or a ball has its period, and feels its pivot shake") {
  const Mount mount = GENERATE(Mount::hinge, Mount::ball);
  const bool particle = GENERATE(true, false);
  Assembly rig{.anchors = {{}}};
  rig.add(Body{.mass = particle ? Mass(1) : Mass(hooke::solid_box(1, {0.3, 0.2, 0.1})),
               .position = {0, 0, -1},
               .mount = mount,
               .axis = {0, 1, 0},
               .on = hook,
               .start = {.offset = {1, 0, 1}}});
  const double omega = sqrt(g / (particle ? 1 : 1 + 0.1 / 12));
  const Model wide(rig);
  CHECK_THAT(wide.pose(run_for(wide, 1.1803405990 * pi / 2 / omega), bob).position.x,
             WithinAbs(0, 1e-7));

  rig[bob].start = {};
  rig[hook] = {.axis = {1, 0, 0}, .amplitude = 1e-5, .frequency = 1};
  const Model shaken(rig);
  // x″ + ω² x = ω² s + (1 − ω²/g) s″, and the jerk at t = 0 leaves x′ = (1 − ω²/g) s′.
  const double drive = 2 * pi;
  const double carried = 1 - omega * omega / g;
  const double steady =
      1e-5 * (omega * omega - carried * drive * drive) / (omega * omega - drive * drive);
  const double expected =
      steady * sin(drive * 0.7) + (1e-5 * carried - steady) * drive / omega * sin(omega * 0.7);
  CHECK_THAT(shaken.pose(run_for(shaken, 0.7), bob).position.x, WithinRel(expected, 1e-6));
}

TEST_CASE(
    "assembly: a cord only pulls, a stop only pushes, and a spring that yields keeps its set") {
  const auto integrator = GENERATE(Integrator::rk4, Integrator::verlet);
  for (const auto& [acts, way] : {std::pair(Acts::pull, 1), {Acts::push, -1}}) {
    Assembly rig = slider_on({.stiffness = 200, .acts = acts});
    rig[bob].start.velocity.z = 0.5 * way;
    const Model model(rig);
    const Model::State y = run_for(model, 1, integrator);
    CHECK_THAT(model.pose(y, bob).position.z - 1, WithinRel(-0.5 * way * (1 - pi / 10), 1e-4));
    CHECK(model.tension(y, {0}) == 0);
  }
  Assembly rig = slider_on({.stiffness = 200, .yield_displacement = 0.05});
  rig[bob].start.velocity.z = 1.5;
  const Model model(rig);
  const Model::State y = run_for(model, 0.5, integrator);
  CHECK_THAT(model.length(y, Handle<Spring>{0}) - model.tension(y, {0}) / 200,
             WithinAbs(1.2, 1e-4));
  CHECK_THAT(model.dissipated(y), WithinRel(2, 1e-3));
}

TEST_CASE("assembly: the set of a spring is that of its farthest point, wherever a step ends") {
  const auto integrator = GENERATE(Integrator::automatic, Integrator::gauss, Integrator::implicit);
  for (int i = 0; i < 24; ++i) {
    const double speed = 0.5 * (1 + 1e-3 * std::pow(1.4, i));  // It just yields at 0.5 m/s.
    Assembly rig = slider_on({.stiffness = 200, .yield_displacement = 0.05});
    rig[bob].start.velocity.z = speed;
    const Model model(rig);
    const Model::State y = run_for(model, 1, integrator);
    const double set = (speed * speed - 0.25) / 10;
    CAPTURE(speed);
    CHECK_THAT(model.length(y, Handle<Spring>{0}) - model.tension(y, {0}) / 200,
               WithinAbs(1 + set, integrator == Integrator::implicit ? 5e-5 : 1e-7));
  }
}

TEST_CASE("assembly: a force and a dashpot give the terminal speed") {
  Assembly rig = slider_on({.damping = 4});
  rig.add(Force{.on = bob, .force = [](double /*t*/) { return Vec3<>{0, 0, 2}; }});
  const Model model(rig);
  CHECK_THAT(model.pose(run_for(model, 1), bob).velocity.z, WithinRel(0.5 * (1 - exp(-2.0)), 1e-7));
}

TEST_CASE("assembly: an anchor that turns winds its coil") {
  Assembly rig = hung_box();
  rig[hook] = {.amplitude = 0.3, .frequency = 1.5, .turns = true};
  const Model model(rig);
  const Model::State y = run_for(model, 1 / 6.0);
  CHECK_THAT(model.pose(y, hook).attitude.z, WithinRel(sin(0.15), 1e-9));
  CHECK(model.supplied(y) > 0);
}

TEST_CASE("assembly: once a coil is let go, its centre of mass falls freely") {
  Assembly rig{.anchors = {{}}};
  const double release = GENERATE(0.0, 1 / 60.0);
  rig.add(CoilSpring{.from = hook,
                     .coil = steel,
                     .segments = 12,
                     .from_end = GENERATE(End::clamped, End::swivel),
                     .release = release});
  const Model model(rig);
  const auto centre = [&](const Model::State& y) {
    const auto nodes = model.nodes(y, main_coil);
    double sum = -(nodes.front().position.z + nodes.back().position.z) / 2;
    for (const auto& node : nodes) sum += node.position.z;
    return sum / 12;
  };
  const Model::State y =
      run_for(model, release + 0.1, GENERATE(Integrator::rk4, Integrator::verlet));
  CHECK_THAT(centre(model.start()) - centre(y), WithinRel(g * 0.01 / 2, 1e-6));
  CHECK(norm(model.end_loads(y, main_coil).from.force) == 0);
}

TEST_CASE("assembly: two coils that meet at a junction are one coil") {
  Assembly split = hung_box();
  hooke::Coil half = steel;
  half.turns /= 2;
  half.free_length /= 2;
  const auto joint = split.add(Body{.position = {0, 0, -0.04}});
  split.add(CoilSpring{.from = joint, .to = split[main_coil].to, .coil = half, .segments = 6});
  split[main_coil] = {.from = hook, .to = joint, .coil = half, .segments = 6};
  const auto whole = hooke::modes(Model(hung_box()), {.count = 8});
  const auto halves = hooke::modes(Model(split), {.count = 8});
  for (std::size_t i = 0; i < 8; ++i)
    CHECK_THAT(halves[i].frequency(), WithinRel(whole[i].frequency(), 1e-7));
}

TEST_CASE("assembly: a body on one spring rests facing as it was drawn") {
  Assembly rig = hung_box();
  rig.coils.clear();
  rig[bob].attitude = hooke::rotation<double>({0, 0, 0.7});
  rig[bob].mass = rig[bob].mass + hooke::point_mass(0.02, {0.01, 0.01, 0.01}) +
                  hooke::point_mass(0.02, {-0.01, -0.01, -0.01});
  rig.add(Spring{.from = hook, .to = {bob, {0, 0, 0.02}}, .stiffness = 10});
  const Model model(rig);
  CHECK_THAT(dot(model.pose(hooke::equilibrium(model), bob).attitude, rig[bob].attitude),
             WithinAbs(1, 1e-14));
  CHECK(hooke::modes(model)[0].omega_squared == 0);
}

TEST_CASE("assembly: with nothing to hold it up there is no equilibrium, but there is a run") {
  Assembly rig = hung_box();
  rig[main_coil].from = {};
  const Model model(rig);
  CHECK_THROWS_WITH(hooke::modes(model), ContainsSubstring("nothing holds up body 'bob'"));
  CHECK_THAT(model.pose(run_for(model, 0.2), bob).position.z, WithinRel(-0.1 - g * 0.02, 1e-8));
  const Assembly loose{.bodies = {{.name = "bead", .mass = 1, .mount = Mount::slider}}};
  CHECK_THROWS_WITH(hooke::equilibrium(Model(loose)),
                    ContainsSubstring("nothing stops body 'bead'"));
}

TEST_CASE("assembly: a rig that buckles names the coil") {
  const hooke::Coil slender{
      .wire_diameter = 1e-3, .turns = 30, .coil_diameter = 0.01, .free_length = 0.1};
  Assembly pressed{.gravity = GENERATE(Vec3<>{}, Vec3<>{0.5, 0, 0}),
                   .anchors = {{}, {.position = {0, 0, 0.075}}}};
  pressed.add(CoilSpring{.name = "strut", .from = hook, .to = Handle<Anchor>{1}, .coil = slender});
  CHECK_THROWS_WITH(hooke::modes(Model(pressed), {.count = 2}),
                    ContainsSubstring("coil 'strut' buckles"));

  Assembly loaded = hung_box();
  loaded[bob] = {
      .name = "bob", .mass = hooke::solid_box(0.3, {0.02, 0.03, 0.04}), .position = {0, 0, 0.1}};
  loaded[main_coil] = {.name = "post", .from = hook, .to = bob, .coil = slender};
  CHECK_THROWS_WITH(hooke::modes(Model(loaded), {.count = 2}),
                    ContainsSubstring("coil 'post' buckles"));
}

TEST_CASE("assembly: bad input is refused by part and key") {
  const auto refused = [](const char* words, const auto& change) {
    CHECK_THAT(refusal_of(change), ContainsSubstring(words));
  };
  refused("[coil.main.to] in coil 'main', to is no part",
          [](Assembly& r) { r.coils[0].to = Handle<Body>{7}; });
  refused("[coil.main.to] in coil 'main', both ends are on the same",
          [](Assembly& r) { r.coils[0].from = bob; });
  refused("at the same place", [](Assembly& r) { r.coils[0].to.point.z = 0.1; });
  refused("below its solid length", [](Assembly& r) { r.coils[0].to.point.z = 0.09; });
  refused("[coil.main.to_point]", [](Assembly& r) { r.bodies[0].mass = 0.1; });
  refused("set to_end to swivel", [](Assembly& r) { r.bodies[0].mass = 0.1, r.coils[0].to = bob; });
  refused("[body.bob.axis] in body 'bob', axis has zero length",
          [](Assembly& r) { r.bodies[0].axis = {}; });
  refused("[coil.main.segments]", [](Assembly& r) { r.coils[0].segments = 5000; });
  refused("the limit is 2000", [](Assembly& r) { r.anchors.resize(3000); });
  refused("[coil.main.turns]", [](Assembly& r) { r.coils[0].coil.turns = 0; });
  refused("[anchor.hook.frequency]", [](Assembly& r) { r.anchors[0].amplitude = 1; });
  refused("[body.bob.position]", [](Assembly& r) { r.bodies[0].position.x = NAN; });
  refused("another part", [](Assembly& r) { r.coils[0].name = "bob"; });
  refused("[body.bob.on]", [](Assembly& r) { r.bodies[0].mount = Mount::hinge; });
  refused("[body.bob.offset]",
          [](Assembly& r) { r.bodies[0].mount = Mount::slider, r.bodies[0].start.offset.x = 1; });
}

TEST_CASE("assembly: a sweep and a fit take it like any model") {
  const auto model_of = [](double k) {
    Assembly rig = slider_on({.stiffness = k});
    rig[bob].start.offset.z = 0.1;
    return Model(rig);
  };
  struct Last {
    Model::State y{};
    void operator()(double /*t*/, const Model::State& now) { y = now; }
  };
  const auto make = [&](const std::vector<double>& k) {
    const Model model = model_of(k[0]);
    return hooke::Run{model, model.start(), {.duration = 1}, Last{}};
  };
  int runs = 0;
  hooke::sweep(hooke::Grid({{"k", 10, 50, 5}}), make, {}, [&](const auto& k, const auto& run) {
    ++runs;
    CHECK_THAT(model_of(k[0]).pose(run.observer->y, bob).position.z,
               WithinAbs(1 + 0.1 * cos(sqrt(k[0] / 2)), 1e-8));
  });
  CHECK(runs == 5);
  const auto heights = [&](const hooke::Vector<double>& k, std::span<const double> times) {
    const Model model = model_of(k[0]);
    Eigen::MatrixXd z(times.size(), 1);
    hooke::visit_times(
        hooke::Rk4(model), model.start(), times, 0.01,
        [&](hooke::Index i, const Model::State& y) { z(i, 0) = model.pose(y, bob).position.z; });
    return z;
  };
  hooke::Observations record{{}, Eigen::MatrixXd(40, 1)};
  for (int i = 0; i < 40; ++i) {
    record.times.push_back(0.05 * i);
    record.values(i, 0) = 1 + 0.1 * cos(4 * 0.05 * i) + 1e-4 * sin(i * i);
  }
  const hooke::Fit found = hooke::fit(
      heights, {{.key = "k", .guess = 28, .sigma = 0.2, .relative = true}}, record, {.threads = 1});
  CHECK_THAT(found.parameters[0].value, WithinRel(32, 1e-3));
}

}  // namespace assembly_test
