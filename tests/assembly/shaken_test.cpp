// Harmonic balance finds the orbits that shooting does, with their stability.

#include <hooke/assembly/shaken.hpp>

#include "support/catch.hpp"
#include "support/jointed_rigs.hpp"
#include "valve_spring.hpp"

namespace shaken_assembly_test {
namespace {

using namespace hooke::assembly;
using hooke::Index;

constexpr Handle<Body> load{0};

std::complex<double> harmonic(const Model& model, const hooke::Orbit& orbit, int axis,
                              int order = 1) {
  return orbit.harmonic([&](const auto& y) { return model.pose(y, load).position[axis]; }, order);
}

/// A box that hangs on a soft coil, whose bounce is about twice as quick as its swing.
Assembly hanging_box(const hooke::Vec3<>& axis, double amplitude) {
  Assembly rig;
  const auto top = rig.add(Anchor{.axis = axis, .amplitude = amplitude, .frequency = 1});
  rig.add(Body{.mass = hooke::solid_box(0.05, {0.04, 0.05, 0.06}),
               .position = {0, 0, -0.2},
               .damping = 0.03,
               .spin_damping = 1e-4});
  rig.add(CoilSpring{.from = top,
                     .to = {load, {0, 0, 0.03}},
                     .coil = {1e-3, 40, 0.03, 0.1},
                     .segments = 2,
                     .from_end = End::hinged,
                     .damping_ratio = 0.01});
  return rig;
}

TEST_CASE("shaken: a wide motion has the harmonics and the growth that shooting finds") {
  const auto [sideways, amplitude, share] =
      GENERATE(std::tuple(1.0, 0.01, 0.4), std::tuple(0.0, 0.006, 1.0));
  const Shaken shaken(hanging_box({sideways, 0, 1}, amplitude));
  const double frequency = share * 2 * hooke::modes(shaken.at(1), {.count = 1})[0].frequency();
  const hooke::Orbit found = shaken.orbit(frequency);
  const Model model = shaken.at(frequency);
  const hooke::Orbit shot =
      hooke::periodic_orbit(model, found.states[0], {.period = 1 / frequency});
  for (const int axis : {0, 2}) {
    for (const int order : {1, 2})
      CHECK(std::abs(harmonic(model, found, axis, order) - harmonic(model, shot, axis, order)) <
            1e-3 * amplitude);
  }
  CHECK(found.multipliers.size() < shot.multipliers.size());
  CAPTURE(found.multipliers[0], shot.multipliers[0]);
  CHECK(std::abs(found.multipliers[0] - shot.multipliers[0]) < 3e-3);
  CHECK(found.stable == (sideways > 0));  // Shaken up and down, it starts to swing.
}

TEST_CASE("shaken: the small oscillations are those of the general route") {
  Assembly rig = support::jointed_rig(GENERATE(0U, 1U, 2U, 166U));
  rig.add(Force{.on = Handle<Body>{1}, .frequency = 2, .unbalance = 1e-5, .axis = {1, 2, 3}});
  const Shaken shaken(rig);
  const auto read = [](const Model& model, const Model::State& y) -> hooke::Vector<double> {
    return model.load(y, Handle<Anchor>{0}).force.eigen();
  };
  const auto driven = [&](double strength) { return shaken.at(11, strength); };
  const auto general = hooke::linear_response(driven, driven(0).rest_guess(), 11, read);
  CHECK((shaken.linear(11, read).amplitudes - general.amplitudes).norm() <
        1e-4 * general.amplitudes.norm());
}

TEST_CASE("shaken: a wire follows a cam, whose harmonics excite its surge") {
  Assembly rig = valve_spring(1200);
  rig.coils[0].damping_ratio = 0.02;
  const Shaken shaken(rig);
  const auto force = [](const Model& model, const Model::State& y) {
    return model.load(y, Handle<Anchor>{0}).force.z;
  };
  const Model model = shaken.at(20);
  const hooke::Orbit orbit = shaken.orbit(20);
  CHECK(orbit.stable);
  // A run from one of its states keeps to it.
  const double size = std::abs(orbit.harmonic([&](const auto& y) { return force(model, y); }));
  double middle = 0;
  simulate(model, orbit.states[0], {.duration = 1.0 / 128, .rate = 128},
           [&](double /*t*/, const auto& y) { middle = force(model, y); });
  CHECK_THAT(middle, WithinAbs(force(model, orbit.states[20]), 0.02 * size));
}

TEST_CASE("shaken: a curve is followed through its folds, and is unstable between them") {
  // Duffing's x″ + 0.1 x′ + x + 0.1 x³ = 0.5 cos ωt, beside a coil that has no part in it.
  Assembly rig{.gravity = {}};
  const auto wall = rig.add(Anchor{});
  rig.add(Body{.mass = 1, .mount = Mount::slider, .damping = 0.1});
  rig.add(Energy{.from = wall, .to = load, .function = [](const auto& /*wall*/, const auto& at) {
                   return pow(at.position.z, 2) / 2 + 0.1 * pow(at.position.z, 4) / 4;
                 }});
  rig.add(Force{.on = load, .force = {0, 0, 0.5}, .frequency = 1});
  rig.add(CoilSpring{.from = wall,
                     .to = rig.add(Anchor{.position = {0, 0, 1}}),
                     .coil = {0.01, 20, 0.2, 1},
                     .segments = 2});
  const hooke::Branch branch =
      Shaken(rig).follow({.from = 1 / (2 * hooke::pi), .to = 1.6 / (2 * hooke::pi)});
  CHECK_FALSE(branch.cut_short);
  std::vector<double> folds;
  for (const hooke::BranchPoint& point : branch.points) {
    if (point.bifurcation == hooke::Bifurcation::fold) {
      folds.push_back(2 * hooke::pi * point.parameter);
    } else {
      CHECK(point.orbit.stable == (folds.size() != 1));
    }
  }
  REQUIRE(folds.size() == 2);
  CHECK_THAT(folds[0], WithinRel(1.4035982, 1e-4));
  CHECK_THAT(folds[1], WithinRel(1.2164431, 1e-4));
}

TEST_CASE("shaken: a wire's curve folds as the swing of a pendulum does", "[.][long]") {
  Assembly rig;
  const auto top = rig.add(Anchor{.axis = {1, 0, 0}, .amplitude = 0.008, .frequency = 1});
  rig.add(Body{.mass = 1,
               .position = {0, 0, -0.25},
               .mount = Mount::hinge,
               .axis = {0, 1, 0},
               .on = top,
               .damping = 0.2});
  const Assembly bare = rig;
  // It is far too soft to matter, but it has the rig solved by harmonic balance.
  rig.add(CoilSpring{.from = {top, {0, 0.01, 0}},
                     .to = {load, {0, 0.02, 0.25}},
                     .coil = {1e-4, 3, 0.01, 0.01},
                     .segments = 9,
                     .model = CoilModel::wire,
                     .damping_ratio = 0.05});
  const auto folds = [](const Assembly& of) {
    const hooke::Branch branch = Shaken(of).follow({.from = 0.85, .to = 1.1});
    CHECK_FALSE(branch.cut_short);
    std::vector<double> found;
    for (const hooke::BranchPoint& point : branch.points) {
      if (point.bifurcation == hooke::Bifurcation::fold) found.push_back(point.parameter);
    }
    return found;
  };
  const std::vector<double> balanced = folds(rig);
  const std::vector<double> shot = folds(bare);
  REQUIRE((balanced.size() == 2 && shot.size() == 2));
  CHECK_THAT(balanced[0], WithinRel(shot[0], 1e-3));
  CHECK_THAT(balanced[1], WithinRel(shot[1], 1e-3));
}

}  // namespace
}  // namespace shaken_assembly_test
