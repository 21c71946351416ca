// The dynamics of assemblies, whose states hold quaternions, a clock and tallies.

#include <hooke/assembly.hpp>
#include <hooke/dynamics.hpp>

#include "support/catch.hpp"

namespace {
namespace assembly_dynamics_test {

using namespace hooke::assembly;

constexpr Handle<Body> shaken_body{0};

/// A box on a skew coil, and a bob on a ball that a line ties to it, under one shaken anchor.
Model shaken_rig(double amplitude, double frequency) {
  Assembly rig;
  const auto top =
      rig.add(Anchor{.axis = {1, 0.5, 1}, .amplitude = amplitude, .frequency = frequency});
  const auto box = rig.add(Body{.mass = hooke::solid_box(0.02, {0.02, 0.03, 0.04}),
                                .position = {0, 0, -0.06},
                                .damping = 0.1,
                                .spin_damping = 2e-5});
  const auto bob = rig.add(Body{.mass = 0.03,
                                .position = {0.1, 0, -0.08},
                                .mount = Mount::ball,
                                .on = {top, {0.1, 0, 0}},
                                .damping = 0.1});
  const hooke::Coil coil{
      .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.04, .free_length = 0.04};
  rig.add(CoilSpring{
      .from = top, .to = {box, {0.003, 0, 0.02}}, .coil = coil, .segments = 3, .damping = 0.02});
  rig.add(Spring{.from = box, .to = bob, .stiffness = 3, .damping = 0.05});
  return {rig};
}

TEST_CASE("dynamics: an assembly's orbit under a small drive is its linear response") {
  constexpr double amplitude = 1e-5, frequency = 6;
  const auto driven = [](double strength) { return shaken_rig(strength * amplitude, frequency); };
  const auto place = [](const Model& model, const auto& y) {
    return model.pose(y, shaken_body).position.eigen();
  };
  const Model model = driven(1);
  const auto linear = hooke::linear_response(driven, model.rest_guess(), frequency, place);
  const auto orbit = hooke::periodic_orbit(model, model.rest_guess(), {.period = 1 / frequency});
  CHECK(orbit.stable);
  CHECK(std::ssize(orbit.multipliers) == 2 * model.coordinates());
  for (int i = 0; i < 3; ++i) {
    const auto found = orbit.harmonic([&](const auto& y) { return place(model, y)[i]; });
    CHECK(std::abs(found - linear.amplitudes[i]) < 1e-4 * linear.amplitudes.norm());
  }
}

TEST_CASE("dynamics: a bob on a ball has four exponents, all 0") {
  Assembly rig;
  rig.add(Body{.mass = 1,
               .position = {0, 0, -1},
               .mount = Mount::ball,
               .on = rig.add(Anchor{}),
               .start = {.offset = {0.5, 0, 0}, .velocity = {0, 0.7, 0}}});
  const Model model(rig);
  const auto found =
      hooke::lyapunov(model, model.start(), {.duration = 30, .count = 9, .step = 0.02});
  REQUIRE(found.exponents.size() == 4);
  double sum = 0;
  for (const auto& [value, uncertainty] : found.exponents) {
    CHECK(std::abs(value) < 2 * uncertainty);
    sum += value;
  }
  CHECK(std::abs(sum) < 0.01);
}

}  // namespace assembly_dynamics_test
}  // namespace
