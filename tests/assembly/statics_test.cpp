// Loads balance, stiffness is the slope of statics, and a path goes where its closed form does.

#include <hooke/assembly/shaken.hpp>
#include <hooke/assembly/statics.hpp>

#include "support/catch.hpp"
#include "support/jointed_rigs.hpp"
#include "support/refusal.hpp"
#include "validation/small_rigs.hpp"
#include "validation/wire_springs.hpp"

namespace statics_test {
namespace {

using namespace hooke::assembly;
using hooke::Index;
using hooke::Vec3;
using Vector6 = hooke::Vector<double, 6>;

Vector6 six(const Vec3<>& a, const Vec3<>& b) {
  return (Vector6() << a.eigen(), b.eigen()).finished();
}

Vec3<> turn_between(const Pose<>& a, const Pose<>& b) {
  const hooke::Quat<> q = b.attitude * conjugate(a.attitude);
  return 2 * q.w * Vec3<>{q.x, q.y, q.z};
}

void check_seeded(std::uint64_t seed) {
  CAPTURE(seed);
  Assembly rig = support::jointed_rig(seed);
  const Model model(rig);
  const Statics rest = statics(model);
  REQUIRE(rest.stable);

  // The anchors bear the weights and the force.
  Vec3<> left = rig.forces[0].force.vector;
  for (const Body& body : rig.bodies) left += body.mass.mass * rig.gravity;
  for (const CoilSpring& coil : rig.coils) left += coil.coil.mass() * rig.gravity;
  for (const hooke::Wrench<>& load : rest.model.anchor_loads(rest.state())) left -= load.force;
  CHECK(norm(left) < 1e-6);

  // Each slope is over a short path, which has no part in how the stiffness is found.
  support::Random random(seed);
  const Vec3<> way = random.vec3(1);
  const Vec3<> about = random.vec3(1);
  const auto ends = [](const std::function<Assembly(double)>& rig_at, double size) {
    const StaticPath path = statics(rig_at, {.from = -size, .to = size, .count = 2});
    REQUIRE_FALSE(path.cut_short);
    return std::pair(path.points.front(), path.points.back());
  };
  const Attachment box = rig.forces[0].on;
  const auto [pulled, pushed] = ends(
      [&](double share) {
        Assembly loaded = rig;
        loaded.add(Force{.on = box, .force = share * way, .torque = 0.03 * share * about});
        return loaded;
      },
      1e-4);
  const Vector6 move = six(pushed.pose(box).position - pulled.pose(box).position,
                           turn_between(pulled.pose(box), pushed.pose(box))) /
                       2e-4;
  CHECK((stiffness(model, box).lazyProduct(move) - six(way, 0.03 * about)).norm() < 1e-4);
  CHECK((compliance(model, box).lazyProduct(six(way, 0.03 * about)) - move).norm() <
        1e-4 * move.norm());

  constexpr Handle<Anchor> floor{0};
  const auto [before, after] = ends(
      [&](double share) {
        rig[floor].offset = 0.1 * share * way;
        rig[floor].turn = share * about;
        return rig;
      },
      1e-4);
  const Vector6 slope = six(before.load(floor).force - after.load(floor).force,
                            before.load(floor).torque - after.load(floor).torque) /
                        2e-4;
  CHECK((stiffness(model, floor).lazyProduct(six(0.1 * way, about)) - slope).norm() <
        1e-4 * slope.norm() + 1e-3);  // The last is the rounding of a wire's arcs, N/m.
}

TEST_CASE("statics: loads balance, and the stiffness at a part is the slope of its statics") {
  for (std::uint64_t seed = 0; seed < 3; ++seed) check_seeded(seed);
}
TEST_CASE("statics: the same for 100 rigs", "[.][long]") {
  for (std::uint64_t seed = 100; seed < 200; ++seed) check_seeded(seed);
}

TEST_CASE("statics: an anchor bears what is mounted on it, less what accelerates that") {
  Assembly rig;
  const auto top =
      rig.add(Anchor{.position = {0, 0, 1}, .axis = {1, 0, 0}, .amplitude = 0.1, .frequency = 1});
  const Body bob{.mass = hooke::solid_box(2, {0.1, 0.2, 0.3}),
                 .position = {0, 0.3, 0.5},
                 .axis = {0, 1, 0},
                 .damping = 0.3,
                 .start = {.turn = {0, 0.6, 0}, .spin = {0, 1, 0}}};
  Assembly jointed = rig;
  jointed.add(Joint{.from = top, .to = jointed.add(bob), .at = {0, 0, 1}, .axis = {0, 1, 0}});
  Body& mounted = rig[rig.add(bob)];
  mounted.mount = Mount::hinge;
  mounted.on = top;
  const auto load_of = [&](const Model& model) {
    hooke::Wrench<> load;
    simulate(model, model.start(), {.duration = 0.2, .rate = 5, .step = 1e-3},
             [&](double /*t*/, const auto& y) { load = model.load(y, top); });
    return six(load.force, load.torque);
  };
  CHECK((load_of(rig) - load_of(jointed)).norm() < 1e-8);
  const hooke::Wrench<> hanging = statics(rig).load(top);
  CHECK((six(hanging.force, hanging.torque) - 2 * 9.80665 * six({0, 0, -1}, {-0.3, 0, 0})).norm() <
        1e-9);
}

TEST_CASE("statics: what joints hold is infinitely stiff, and what nothing holds is not at all") {
  Assembly rig{.gravity = {}};
  const auto wall = rig.add(Anchor{});
  const auto slider = rig.add(Body{.mass = 1, .position = {0, 0, 1}, .mount = Mount::slider});
  const auto particle = rig.add(Body{.mass = 1, .position = {0, 0, 2}});
  rig.add(Spring{.from = wall, .to = slider, .stiffness = 300});
  rig.add(Spring{.from = slider, .to = particle, .stiffness = 600});
  CHECK_THAT(stiffness(rig, slider)(2, 2), WithinRel(300.0, 1e-9));
  CHECK(stiffness(rig, slider)(0, 0) == HUGE_VAL);
  CHECK(compliance(rig, slider)(0, 0) == 0);
  CHECK_THAT(stiffness(rig, particle)(2, 2), WithinRel(200.0, 1e-9));
  CHECK(stiffness(rig, particle)(0, 0) == 0);
  CHECK(stiffness(rig, particle)(3, 3) == 0);
  CHECK(compliance(rig, particle)(0, 0) == HUGE_VAL);
  CHECK_THAT(support::refusal([&] { return compliance(rig, wall); }), ContainsSubstring("anchor"));
}

TEST_CASE("statics: a truss's path is its closed form, and is unstable between its folds") {
  const StaticPath path = statics(validation::loaded_truss, {.to = 40, .count = 9});
  CHECK_FALSE(path.cut_short);
  double last = HUGE_VAL;
  for (const StaticPoint& point : path.points) {
    const double z = point.pose(Handle<Body>{0}).position.z;
    CHECK_THAT(point.value, WithinAbs(4000 * z * (0.1 / std::hypot(0.08, z) - 1), 1e-7));
    CHECK(z < std::exchange(last, z));
    if (point.critical == Critical::none) CHECK(point.stable == (std::abs(z) > 0.03204));
  }
  CHECK(std::ranges::count(path.points, Critical::fold, &StaticPoint::critical) == 2);
  CHECK(std::ranges::count_if(path.points,
                              [](const auto& p) { return p.on_grid && p.value == 10; }) == 3);
}

/// A rod of 1 m that stands on a hinge of 10 N m/rad, and is pressed at its tip.
Assembly column(double force) {
  Assembly rig{.gravity = {}};
  const auto rod = rig.add(Body{.mass = 1, .position = {0, 0, 1}});
  rig.add(Joint{.from = rig.add(Anchor{}), .to = rod, .axis = {0, 1, 0}, .stiffness = 10});
  rig.add(Force{.on = rod, .force = {0, 0, -force}});
  return rig;
}

TEST_CASE("statics: a column stays straight and unstable past k/L, and a second branch leans") {
  const StaticPath path = statics(column, {.from = 1, .to = 15, .count = 8});
  int leaning = 0;
  for (const StaticPoint& point : path.points) {
    const double angle = point.model.position(point.state(), {0});
    if (point.critical != Critical::none) {
      CHECK(point.critical == Critical::buckling);
      CHECK_THAT(point.value, WithinRel(10.0, 1e-6));
    } else if (point.branch == 1) {
      CHECK((angle == 0 && point.stable == (point.value < 10)));
    } else {
      leaning += point.on_grid && point.stable ? 1 : 0;
      CHECK_THAT(point.value * sin(angle) / angle, WithinRel(10.0, 1e-8));
    }
  }
  CHECK(leaning == 3);
}

TEST_CASE("statics: a path has corners where a stop and a limit are met") {
  const auto pressed = [](double force) {
    Assembly rig{.gravity = {}};
    const auto floor = rig.add(Anchor{});
    const auto ram = rig.add(Body{.mass = 1, .position = {0, 0, 1}});
    rig.add(Joint{
        .kind = Joint::slider, .from = floor, .to = ram, .stiffness = 100, .limits = {-0.2, 1}});
    rig.add(
        Spring{.from = floor, .to = ram, .stiffness = 900, .free_length = 0.9, .acts = Acts::push});
    rig.add(Force{.on = ram, .force = {0, 0, -force}});
    return rig;
  };
  const double from = GENERATE(1.0, 150.0);
  const StaticPath path = statics(pressed, {.from = from, .to = 151 - from, .count = 12});
  CHECK(std::ranges::count(path.points, true, &StaticPoint::on_grid) == 12);
  for (const StaticPoint& point : path.points) {
    CHECK((point.stable && point.branch == 1));
    CHECK_THAT(1 - point.pose(Handle<Body>{0}).position.z,
               WithinAbs(std::min({point.value / 100, (point.value + 90) / 1000, 0.2}), 1e-9));
    CHECK_THAT(point.load(Handle<Anchor>{0}).force.z, WithinRel(-point.value, 1e-8));
  }
}

TEST_CASE("statics: a slender wire bows without losing its stability, however long the steps") {
  const auto pressed = [](double share) {
    Assembly rig = validation::pressed_wire(validation::slender_wire, 0);
    rig.anchors[1].offset.z = -0.12 * share;
    return rig;
  };
  const StaticPath path = statics(pressed, {.to = 0.44, .count = 2});
  CHECK(std::ranges::all_of(path.points, &StaticPoint::stable));
  CHECK_THAT(path.points.back().load(Handle<Anchor>{1}).force.z, WithinRel(145.34, 0.01));
}

TEST_CASE("statics: an anchor's offset and turn strain the rig as it was drawn") {
  Assembly rig = validation::pressed_wire(validation::valve_wire, 0);
  constexpr Handle<Anchor> top{1};
  rig.add(Spring{.from = Handle<Anchor>{0}, .to = top, .stiffness = 1000});
  const auto moved = [&](double share) {
    rig[top].offset = share * Vec3<>{2e-3, 0, -4e-3};
    rig[top].turn = share * Vec3<>{0, 0.05, 0.3};
    return rig;
  };
  const StaticPoint last = statics(moved, {.to = 1, .count = 2}).points.back();
  const Statics direct = statics(moved(1));
  CHECK(norm(direct.load(top).force - last.load(top).force) < 1e-6);
  CHECK(norm(direct.load(top).torque - last.load(top).torque) < 1e-7);
  CHECK_THAT(direct.tension({0}), WithinRel(1000 * (std::hypot(2e-3, 0.038) - 0.042), 1e-9));
}

TEST_CASE("statics: a path that ends says where and why") {
  const auto pulled = [](double force) {
    Assembly rig{.gravity = {}};
    const auto ram = rig.add(Body{.mass = 1, .position = {0, 0, 1}, .mount = Mount::slider});
    rig.add(Spring{
        .from = rig.add(Anchor{}), .to = ram, .stiffness = 100, .yield_displacement = 0.105});
    rig.add(Force{.on = ram, .force = {0, 0, force}});
    return rig;
  };
  const StaticPath path = statics(pulled, {.from = 1, .to = 20, .count = 20});
  CHECK_THAT(path.cut_short.value_or(""),
             ContainsSubstring("no stable equilibrium at 11: the path ends at 10."));
  CHECK_THAT(support::refusal([&] { return statics(pulled, {.from = 1, .to = 1}); }),
             ContainsSubstring("must differ"));
  CHECK_THROWS_AS(statics(pulled, {.from = 20, .to = 1}), hooke::NoAnswer);
  CHECK_THROWS_AS(statics(pulled, {.from = 1, .to = 2, .progress = [](double) { return false; }}),
                  hooke::Cancelled);
}

TEST_CASE("statics: anchors and springs alone can be run") {
  Assembly rig;
  const auto shaker = rig.add(Anchor{.position = {0, 0, 1}, .amplitude = 0.1, .frequency = 1});
  const auto spring =
      rig.add(Spring{.from = rig.add(Anchor{}), .to = shaker, .stiffness = 10, .damping = 2});
  const Model model(rig);
  simulate(model, model.start(), {.duration = 1, .rate = 7}, [&](double t, const auto& y) {
    const double angle = 2 * hooke::pi * t;
    CHECK_THAT(model.tension(y, spring),
               WithinAbs(sin(angle) + 0.4 * hooke::pi * cos(angle), 1e-9));
  });
  CHECK(statics(model).tension(spring) == 0);
  const auto tension = [&](const auto& y) { return model.tension(y, spring); };
  CHECK(std::abs(Shaken(model).orbit(1).harmonic(tension) - std::complex(1.0, 0.4 * hooke::pi)) <
        1e-9);
}

}  // namespace
}  // namespace statics_test
