// A start is the rig as a hand would hold it.

#include <hooke/assembly.hpp>

#include "support/catch.hpp"
#include "support/refusal.hpp"

namespace start_test {
namespace {

using namespace hooke::assembly;
using hooke::pi;
using hooke::square;
using hooke::Vec3;

constexpr Handle<Anchor> top{0};
constexpr Handle<Body> bob{0};
constexpr hooke::Coil soft{
    .wire_diameter = 1e-3, .turns = 30, .coil_diameter = 0.02, .free_length = 0.1};
constexpr double soft_rate = 79.3e9 * 1e-12 / (8 * 30 * 8e-6);

double peak_stress(const Model& model, const Model::State& y, std::size_t coil = 0) {
  return std::ranges::max(model.sections(y, {coil}), {}, &CoilSection::stress).stress;
}

Assembly hung_slider(const Start& start) {
  return {.anchors = {{}},
          .bodies = {{.name = "bob",
                      .mass = 0.2,
                      .position = {0, 0, -0.2},
                      .mount = Mount::slider,
                      .start = start}},
          .coils = {{.name = "main", .from = top, .to = bob, .coil = soft, .segments = 12}}};
}

}  // namespace

TEST_CASE("start: a head that is pushed aside bends its coil as a cantilever") {
  const hooke::Coil neck{
      .wire_diameter = 1.2e-3, .turns = 12, .coil_diameter = 0.018, .free_length = 0.05};
  Assembly rig{.gravity = {}, .anchors = {{}}};
  rig.add(Body{.mass = hooke::solid_box(0.03, {0.02, 0.02, 0.02}),
               .position = {0, 0, 0.065},
               .start = {.offset = {0.002, 0, 0}}});
  rig.add(CoilSpring{
      .from = top, .to = {bob, {0, 0, -0.015}}, .coil = neck, .segments = GENERATE(0, 24)});
  const double b = neck.bending_rigidity();
  const double c = neck.torsion_rigidity();
  const double rigidity = 2 * b * c / (b + c) * 0.05 / neck.wire_length();
  const double shear = neck.wire_length() * square(0.018) / (8 * b);
  const auto energy = [&](double bending) { return square(0.002) / (2 * (bending + shear)); };

  const Model free(rig);
  const Model::State y = free.start();
  CHECK(norm(free.pose(y, bob).position - Vec3<>{0.002, 0, 0.065}) < 1e-15);
  CHECK_THAT(free.energy(y),
             WithinRel(energy((std::pow(0.065, 3) - std::pow(0.015, 3)) / (3 * rigidity)), 0.03));
  rig[bob].start.holds = Holds::all;
  const Model guided(rig);
  CHECK(norm(guided.turn(guided.start(), bob)) < 1e-14);
  CHECK_THAT(guided.energy(guided.start()),
             WithinRel(energy(std::pow(0.05, 3) / (12 * rigidity)), 0.03));
}

TEST_CASE("start: springs in series share the stretch and the speed") {
  Assembly rig = hung_slider({.offset = {0, 0, -0.05}, .velocity = {0, 0, 1}});
  rig[bob].position.z = -0.4;
  const auto link = rig.add(Body{.position = {0, 0, -0.2}});
  rig.coils[0].to = link;
  rig.add(CoilSpring{.from = link, .to = bob, .coil = soft, .segments = 12});
  const Model model(rig);
  const Model::State y = model.start();
  CHECK_THAT(model.energy(y) - model.kinetic_energy(y),
             WithinRel(soft_rate / 2 * square(0.05) / 2, 0.01));
  CHECK_THAT(model.pose(y, link).velocity.z, WithinRel(0.5, 0.01));
  CHECK_THAT(model.kinetic_energy(y), WithinRel((0.2 + 2 * soft.mass() / 3) / 2, 1e-3));
}

TEST_CASE("start: a cord under a coil bears the coil's force, and no more") {
  Assembly rig{.anchors = {{}}};
  rig.add(Body{.mass = 0.2, .position = {0, 0, -0.35}, .start = {.offset = {0, 0, -0.03}}});
  const auto eye = rig.add(Body{.mass = 0.002, .position = {0, 0, -0.15}});
  rig.add(CoilSpring{.from = top,
                     .to = eye,
                     .coil = soft,
                     .segments = 12,
                     .from_end = End::hinged,
                     .to_end = End::swivel});
  const auto cord = rig.add(Spring{.from = eye, .to = bob, .stiffness = 2000, .acts = Acts::pull});
  const Model model(rig);
  const Model::State y = model.start();
  CHECK_THAT(model.tension(y, cord),
             WithinRel(0.2 * 9.80665 + 0.03 / (1 / soft_rate + 1 / 2000.0), 0.01));
  CHECK_THAT(peak_stress(model, y), WithinRel(180e6, 0.01));
}

TEST_CASE("start: the close turns of a pressed spring close first") {
  constexpr double inch = 0.0254;
  Assembly rig{.anchors = {{}}};
  rig.add(Body{.mass = 2,
               .position = {0, 0, 2.9 * inch},
               .mount = Mount::slider,
               .start = {.offset = {0, 0, -0.03}}});
  rig.add(CoilSpring{.from = top,
                     .to = bob,
                     .coil = hooke::wire_materials.back().wound_as({.wire_diameter = inch / 8}),
                     .profile = {{0, 0.2 * inch, inch},
                                 {4, 0.2 * inch, inch},
                                 {4, 0.35 * inch, inch},
                                 {10, 0.35 * inch, inch}},
                     .segments = GENERATE(10, 40)});
  const Model model(rig);
  const Model::State y = model.start();
  CHECK_THAT(peak_stress(model, y), WithinRel(606e6, 0.01));
  CHECK_THAT(model.energy(y), WithinRel(3.08, 0.01));
  CHECK(model.sections(y, {0}).front().gap > -0.01 * inch / 8);
}

TEST_CASE("start: a rotor may be wound by many turns, and carries another with it") {
  const Mount mount = GENERATE(Mount::hinge, Mount::ball);
  const hooke::Coil spiral{
      .wire_diameter = 1e-3, .turns = 60, .coil_diameter = 0.06, .free_length = 0.1};
  Assembly rig{.gravity = {}, .anchors = {{}}};
  for (const double z : {0.1, 0.2}) {
    rig.add(Body{.mass = hooke::solid_box(1, {0.2, 0.2, 0.2}),
                 .position = {0, 0, z},
                 .mount = mount,
                 .on = {top, {0, 0, z}}});
  }
  rig[bob].start.turn.z = 2.2 * pi;
  rig.add(CoilSpring{.from = top, .to = bob, .coil = spiral, .segments = 8});
  rig.add(CoilSpring{.from = bob, .to = Handle<Body>{1}, .coil = spiral, .segments = 4});
  const Model model(rig);
  const Model::State y = model.start();
  const double rate = spiral.bending_rigidity() / spiral.wire_length();
  CHECK_THAT(model.energy(y), WithinRel(rate * square(2.2 * pi) / 2, 1e-3));
  CHECK_THAT(model.turn(y, bob).z, WithinRel(2.2 * pi, 1e-12));
  CHECK_THAT(model.turn(y, {1}).z, WithinRel(2.2 * pi, 1e-6));
  // The wire is bent as a curved bar, and the shear is half of that stress.
  CHECK_THAT(peak_stress(model, y), WithinRel(1.0127 * 16 * rate * 2.2 * pi / (pi * 1e-9), 0.01));

  rig[bob].start.turn.z = 3 * pi;  // which is past Greenhill's torque
  CHECK_THROWS_WITH(Model(rig).start(), ContainsSubstring("the start cannot be reached"));
}

TEST_CASE("start: one that cannot be reached is refused") {
  const auto refusal = [](const Assembly& rig) {
    return support::refusal([&] { return Model(rig).start(); });
  };
  for (const double offset : {0.125, 0.3, 10.0}) {
    CHECK_THAT(refusal(hung_slider({.offset = {0, 0, offset}})),
               ContainsSubstring("[body.bob.offset]") && ContainsSubstring("coil 'main' is solid"));
  }
  CHECK_THAT(refusal(hung_slider({.offset = {0, 0, -2}})), ContainsSubstring("cannot be reached"));
  Assembly rig = hung_slider({.offset = {0, 0, -0.5}});
  rig.add(Spring{.name = "buffer",
                 .from = rig.add(Anchor{.position = {0, 0, -0.3}}),
                 .to = bob,
                 .stiffness = 1e4,
                 .free_length = 0.01,
                 .acts = Acts::push});
  CHECK_THAT(refusal(rig), ContainsSubstring("spring 'buffer' is pressed flat"));
}

TEST_CASE("start: a moving anchor's force does not grow with the segments, and gives no momentum") {
  const auto force = [](int segments) {
    Assembly rig = hung_slider({});
    rig[top] = {.amplitude = 1e-3, .frequency = 20};
    rig.coils[0].segments = segments;
    rig.coils[0].damping = 5;
    const Model model(rig);
    const Model::State y = model.start();
    // Along the coil's static shape, ∫ x (u (1 − x) + v x) m dx + M v = 0.
    const double speed = 1e-3 * 40 * pi;
    CHECK_THAT(model.pose(y, bob).velocity.z,
               WithinRel(-speed * soft.mass() / (6 * 0.2 + 2 * soft.mass()), 0.04));
    return model.end_loads(y, {0}).from.force.z;
  };
  CHECK_THAT(force(48), WithinRel(force(6), 2e-3));
}

TEST_CASE("start: a spring of no length has three equal modes, and swings through its anchor") {
  Assembly rig{.gravity = {}, .anchors = {{}}};
  rig.add(Body{.mass = 1, .start = {.offset = {0.1, 0, 0}}});
  rig.add(Spring{.from = top, .to = bob, .stiffness = 100, .free_length = 0});
  const Model model(rig);
  for (const hooke::Mode& mode : hooke::modes(model))
    CHECK_THAT(mode.omega_squared, WithinRel(100, 1e-12));
  hooke::simulate(model, model.start(), {.duration = 1, .rate = 5}, [&](double t, const auto& y) {
    CHECK_THAT(model.pose(y, bob).position.x, WithinAbs(0.1 * cos(10 * t), 1e-8));
  });
}

}  // namespace start_test
