#include <hooke/assembly/stepped_coil.hpp>

#include "support/allocations.hpp"
#include "support/catch.hpp"
#include "valve_spring.hpp"

namespace stepped {
namespace {

using namespace hooke::assembly;
using hooke::Vec3;

CoilEnd end_at(const Pose<>& pose, bool with_velocities = true) {
  if (!with_velocities) return {pose.position, pose.attitude};
  return {pose.position, pose.attitude, pose.velocity, pose.angular_velocity};
}

CoilSpring unattached(CoilSpring coil) {
  coil.from = coil.to = {};
  return coil;
}

/// Drives a stepped coil along the run of an assembly's first coil. Gives the largest difference
/// of each of the twelve loads, over the largest of that force or torque; and then of the stress.
double worst_difference(const Model& model, const CoilSpring& part, double duration, double rate,
                        bool with_velocities = true) {
  const CoilSpring& own = model.assembly().coils[0];
  std::optional<SteppedCoil> coil;
  std::array<double, 5> off{}, most{};
  simulate(model, model.start(),
           {.duration = duration, .rate = rate, .check = hooke::PathCheck::none},
           [&](double t, const auto& y) {
             const CoilEnd from = end_at(model.pose(y, own.from), with_velocities);
             const CoilEnd to = end_at(model.pose(y, own.to), with_velocities);
             if (t == 0) {
               coil.emplace(part, from, to);
               return;
             }
             const EndLoads<> got = coil->step(1 / rate, from, to);
             const EndLoads<> wanted = model.end_loads(y, {0});
             const double stress =
                 std::ranges::max(model.sections(y, {0}), {}, &CoilSection::stress).stress;
             const std::array<std::array<Vec3<>, 2>, 5> pairs{
                 {{got.from.force, wanted.from.force},
                  {got.from.torque, wanted.from.torque},
                  {got.to.force, wanted.to.force},
                  {got.to.torque, wanted.to.torque},
                  {Vec3<>{coil->stress(), 0, 0}, Vec3<>{stress, 0, 0}}}};
             for (std::size_t i = 0; i < pairs.size(); ++i) {
               off.at(i) = std::max(off.at(i), norm(pairs.at(i)[0] - pairs.at(i)[1]));
               most.at(i) = std::max(most.at(i), norm(pairs.at(i)[1]));
             }
           });
  std::ranges::transform(off, most, off.begin(), std::divides());
  return std::ranges::max(off);
}

/// A block on an unloaded coil that lies askew. Forces shift it and turn it every way, and the
/// floor shakes or rocks.
Assembly tossed_block(CoilModel cut, End end, bool rocks) {
  Assembly rig{.start = StartFrom::drawn, .resolved_modes = 4};
  const auto floor =
      rig.add(Anchor{.position = {1, 2, 3},
                     .axis = {1, 2, 1},
                     .travel =
                         [rocks](const auto& t) {
                           return (rocks ? 0.01 : 2e-4) * hooke::square(1 - cos(150 * t));
                         },
                     .turns = rocks});
  const auto block = rig.add(Body{.mass = hooke::solid_box(0.5, Vec3<>{0.05, 0.06, 0.07}),
                                  .position = {1.012, 2.016, 2.963},
                                  .attitude = hooke::rotation(Vec3<>{0.3, -1, 2})});
  rig.add(CoilSpring{.from = floor,
                     .to = block,
                     .coil = valve_coil,
                     .from_end = end,
                     .damping = 0.2,
                     .model = cut,
                     .clocking = cut == CoilModel::wire ? 1.0 : 0});
  const auto rising = [](const Vec3<>& size, double rate) {
    return [=](double t) {
      return hooke::square(std::sin(rate * t)) *
             Vec3<>{size.x * std::cos(90 * t), size.y * std::sin(70 * t), size.z};
    };
  };
  rig.add(
      Force{.on = block, .force = rising({15, 15, 40}, 50), .torque = rising({0.3, 0.3, 0.4}, 60)});
  return rig;
}

SteppedCoil valve(CoilModel cut) {
  return {{.coil = valve_coil, .damping = 0.2, .model = cut}, {}, {{0, 0, 0.035}}};
}

}  // namespace

TEST_CASE("a stepped coil at 1 kHz has the loads of the same coil in an assembly",
          "[assembly][stepped]") {
  for (const auto& [cut, end, rocks] : {std::tuple{CoilModel::wire, End::clamped, true},
                                        {CoilModel::averaged, End::clamped, false},
                                        {CoilModel::averaged, End::hinged, true}}) {
    const Model model(tossed_block(cut, end, rocks));
    CAPTURE(cut, end, rocks);
    CHECK(worst_difference(model, unattached(model.assembly().coils[0]), 0.04, 1000) < 0.01);
  }
}

TEST_CASE("a stepped coil follows a cam through a clash", "[assembly][stepped]") {
  Assembly rig = valve_spring(3300);
  rig.resolved_modes = 4;
  rig.coils[0].model = CoilModel::averaged;
  const Model model(rig);
  CHECK(watch_coils(model, model.start(), {.duration = 0.025, .check = hooke::PathCheck::none})
            .coils[0]
            .least_gap.value < 0);
  CHECK(worst_difference(model, unattached(rig.coils[0]), 0.025, 20'000) < 0.01);
}

TEST_CASE("endless clashes do not pump up a stepped wire", "[.][long][stepped]") {
  const Model model(valve_spring(3300));
  SteppedCoil coil = valve(CoilModel::wire);
  Model::State y = model.start();
  std::array<double, 2> side{};  // in the first second, and in the next five
  for (int i = 1; i <= 6000; ++i) {
    model.project(y, 1e-3 * i);
    const Vec3<> force = coil.step(1e-3, {}, end_at(model.pose(y, Handle<Anchor>{1}))).from.force;
    double& most = side.at(i <= 1000 ? 0 : 1);
    most = std::max(most, std::hypot(force.x, force.y));
  }
  CHECK(side[1] < 1.5 * side[0]);
}

TEST_CASE("a stepped coil needs no velocities", "[assembly][stepped]") {
  const Model model(tossed_block(CoilModel::averaged, End::clamped, true));
  CHECK(worst_difference(model, unattached(model.assembly().coils[0]), 0.04, 1000, false) < 0.01);
}

TEST_CASE("a stepped coil that is carried along has the loads of one at rest",
          "[assembly][stepped]") {
  SteppedCoil still = valve(CoilModel::wire);
  const Vec3<> speed{30, -20, 10};
  const Vec3<> top{0, 0, 0.035};
  SteppedCoil carried(unattached(still.coil()), {{}, {}, speed}, {top, {}, speed});
  const EndLoads<> rest = still.loads();
  CHECK_THAT(rest.from.force.z + rest.to.force.z, WithinRel(-9.80665 * valve_coil.mass(), 0.01));
  for (int i = 1; i <= 3; ++i) {
    // Either sign of a quaternion is the same attitude.
    carried.step(1e-3, {1e-3 * i * speed, {-1, 0, 0, 0}, speed},
                 {top + 1e-3 * i * speed, {}, speed});
  }
  CHECK(norm(carried.loads().to.force - rest.to.force) < 1e-6 * norm(rest.to.force));
  CHECK_THAT(carried.gap(), WithinRel(still.gap(), 1e-6));
}

TEST_CASE("a stepped coil clashes without allocating, and repeats itself once restored",
          "[assembly][stepped]") {
  for (const CoilModel cut : {CoilModel::wire, CoilModel::averaged}) {
    SteppedCoil coil = valve(cut);
    const auto press = [&](int i) {
      return coil.step(2e-4, {}, {{0, 0, 0.035 - 4e-4 * i * i}}).to.force.z;
    };
    press(1);
    const SteppedCoil::State saved = coil.state();
    const auto go_on = [&] { return press(2) + press(3) + press(4) + press(5); };
    const std::size_t before = support::allocations();
    const double first = go_on();
    coil.restore(saved);
    const double again = go_on();
    CHECK(support::allocations() == before);
    CHECK(again == first);
    SteppedCoil copy = coil;
    CHECK(copy.step(1e-4, {}, {{0, 0, 0.025}}).to.force.z ==
          SteppedCoil(coil).step(1e-4, {}, {{0, 0, 0.025}}).to.force.z);
    CHECK_THAT(coil.time(), WithinRel(1e-3, 1e-12));
    CHECK(coil.gap() < 0);
    CHECK(coil.gap() > -0.1 * valve_coil.wire_diameter);
  }
}

TEST_CASE("a stepped coil refuses what it cannot follow, and stays as it was",
          "[assembly][stepped]") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const CoilModel cut : {CoilModel::wire, CoilModel::averaged}) {
    SteppedCoil coil = valve(cut);
    const SteppedCoil::State saved = coil.state();
    const CoilEnd top{{0, 0, 0.035}};
    for (const double step : {0.0, -1.0, nan, 1e9})
      CHECK_THROWS_AS(coil.step(step, {}, top), hooke::BadInput);
    CHECK_THROWS_WITH(coil.step(1e-3, {}, {{0, nan, 0}}),
                      ContainsSubstring("to end is not finite"));
    CHECK_THROWS_WITH(coil.step(1e-3, {{}, {0, 0, 0, 0}}, top), ContainsSubstring("length 1"));
    CHECK_THROWS_WITH(coil.step(1e-3, {{}, {0, 0, 0, 1}}, top), ContainsSubstring("90°"));
    for (const Vec3<>& far : {Vec3<>{0, 0, 5}, Vec3<>{1e30, 0, 0}, Vec3<>{0, 0, -0.035}}) {
      CAPTURE(cut, far.x, far.z);
      CHECK_THROWS_AS(coil.step(1e-4, {}, {far}), hooke::RunError);
    }
    CHECK_THROWS_AS(coil.restore(saved.head(5)), hooke::BadInput);
    CHECK_THROWS_AS(coil.restore(nan * saved), hooke::BadInput);
    CHECK(coil.state() == saved);
  }
  CHECK_THROWS_WITH(SteppedCoil({.coil = valve_coil}, {}, {{0, 0, 0.01}}),
                    ContainsSubstring("solid length"));
  CHECK_THROWS_AS(SteppedCoil(valve_spring(1000).coils[0], {}, {{0, 0, 0.035}}), hooke::BadInput);
}

}  // namespace stepped
