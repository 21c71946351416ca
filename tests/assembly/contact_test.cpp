// Stops, coils that go solid, ends that are let go, and the peaks between a run's samples.

#include <hooke/assembly.hpp>

#include "support/catch.hpp"

namespace contact_test {
namespace {

using namespace hooke::assembly;
using hooke::Integrator;
using hooke::pi;

constexpr Handle<Anchor> base{0};
constexpr Handle<Body> load{0};

Assembly dropped_on_stop(double height, double stiffness) {
  return {
      .anchors = {{}},
      .bodies = {{.mass = 2,
                  .position = {0, 0, 0.01},
                  .mount = Mount::slider,
                  .start = {.offset = {0, 0, height}}}},
      .springs = {
          {.name = "pad", .from = base, .to = load, .stiffness = stiffness, .acts = Acts::push}}};
}

constexpr hooke::Coil buffer{
    .wire_diameter = 1.4e-3, .turns = 9, .coil_diameter = 0.0125, .free_length = 0.025};

Assembly hammered(int segments) {
  return {.gravity = {},
          .anchors = {{}},
          .bodies = {{.mass = 0.3,
                      .position = {0, 0, 0.025},
                      .mount = Mount::slider,
                      .start = {.velocity = {0, 0, -2}}}},
          .coils = {
              {.name = "buffer", .from = base, .to = load, .coil = buffer, .segments = segments}}};
}

bool warns(const WatchedRun& run, std::string_view code) {
  return std::ranges::count(run.warnings, code, &hooke::Warning::code) > 0;
}

}  // namespace

TEST_CASE("contact: nothing passes through a stop, or the other end of its spring") {
  const Integrator integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss);
  const Acts acts = GENERATE(Acts::push, Acts::both);
  for (const double height : {0.4, 0.5, 0.8, 30.0}) {
    for (const double rate : {0.1, 60.0}) {
      Assembly rig = dropped_on_stop(height, acts == Acts::push ? 5e4 : 4e3);
      rig.springs[0].acts = acts;
      const Model model(rig);
      CHECK_THROWS_WITH(
          hooke::simulate(
              model, model.start(), {.duration = 3, .rate = rate, .integrator = integrator},
              [&](double, const auto& y) { CHECK(model.pose(y, load).position.z > 0); }),
          ContainsSubstring(acts == Acts::push ? "spring 'pad' is pressed flat"
                                               : "the ends of spring 'pad' meet"));
    }
  }
}

TEST_CASE("contact: a stop's peak load is found between the samples") {
  const Model model(dropped_on_stop(0.5, 2e6));
  const double weight = 2 * 9.80665;
  const WatchedRun run =
      watch_coils(model, model.start(),
                  {.duration = 0.5,
                   .rate = GENERATE(2.0, 1e3),
                   .integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss)});
  CHECK_THAT(run.spring_loads[0].value, WithinRel(weight + sqrt(2 * 2e6 * weight * 0.5), 0.005));
}

TEST_CASE("contact: a solid coil's force follows from its material, however it is cut") {
  const Model model(hammered(GENERATE(6, 24, 0)));
  const WatchedRun run = watch_coils(model, model.start(), {.duration = 0.012, .rate = 100});
  const double rate = hooke::LoveHelix<>(buffer).free_stiffness(0.025);
  const double left = 0.3 * 2 * 2 / 2 - rate * hooke::square(0.025 - buffer.solid_length()) / 2;
  const double stack = 200e9 / 6 * pi * 0.0125 / 9;
  CHECK_THAT(run.coils[0].peak_load.value, WithinRel(sqrt(2 * stack * left), 0.05));
  CHECK(warns(run, "solid"));
}

TEST_CASE("contact: steps lengthen again after a clash") {
  const Model model(hammered(12));
  const auto steps = [&](double duration) {
    return static_cast<double>(
        watch_coils(model, model.start(),
                    {.duration = duration, .rate = 100, .integrator = hooke::Integrator::rk4})
            .steps);
  };
  const double step = hooke::schedule(model, model.start(), {.rate = 100}).step;
  CHECK(steps(0.01) > 1.3 * 0.01 / step);
  CHECK(steps(0.03) - steps(0.02) < 1.05 * 0.01 / step);
}

TEST_CASE("contact: a coil that is bent double is not solid") {
  Assembly rig{.gravity = {}, .anchors = {{}}};
  rig.add(Body{.mass = hooke::solid_box(0.01, {0.01, 0.01, 0.01}),
               .position = {0, 0, 0.06},
               .start = {.turn = {0, 2.8, 0}}});
  rig.add(CoilSpring{.from = base, .to = load, .coil = {1.2e-3, 40, 0.014, 0.06}, .segments = 12});
  const Model model(rig);
  CHECK(norm(model.pose(model.start(), load).position) < 0.048);
  CHECK(!model.is_solid(model.start(), {0}));
}

TEST_CASE("contact: an end is let go at its time, and not at the end of a step") {
  Assembly rig{.anchors = {{}}};
  rig.add(Body{.mass = 1e-3, .position = {0, 0, -0.1}, .mount = Mount::slider});
  rig.add(CoilSpring{.from = base,
                     .to = load,
                     .coil = {1e-3, 20, 0.02, 0.06},
                     .segments = 2,
                     .release = 0.0123456});
  const Model model(rig);
  const double mass = model.assembly().coils[0].coil.mass();
  hooke::simulate(model, model.start(),
                  {.duration = 0.1,
                   .rate = 10,
                   .integrator = GENERATE(Integrator::rk4, Integrator::verlet, Integrator::gauss)},
                  [&](double t, const auto& y) {
                    const auto nodes = model.nodes(y, {0});
                    const double momentum =
                        mass / 4 * (nodes[0].velocity.z + 2 * nodes[1].velocity.z) +
                        (mass / 4 + 1e-3) * nodes[2].velocity.z;
                    CHECK_THAT(momentum / (mass + 1e-3),
                               WithinAbs(-9.80665 * std::max(t - 0.0123456, 0.0), 1e-8));
                  });
}

TEST_CASE("watch: a body's turn does not depend on the sample rate") {
  const Mount mount = GENERATE(Mount::hinge, Mount::free);
  Assembly rig{.gravity = {}, .anchors = {{}}};
  rig.add(Body{.mass = hooke::solid_box(1, {0.1, 0.1, 0.02}),
               .mount = mount,
               .on = mount == Mount::hinge ? Attachment(base) : Attachment(),
               .start = {.spin = {0, 0, 418.879}}});
  const Model model(rig);
  const WatchedRun run = watch_coils(model, model.start(),
                                     {.duration = 1,
                                      .rate = GENERATE(1.0, 60.0),
                                      .integrator = GENERATE(Integrator::rk4, Integrator::gauss)});
  CHECK_THAT(run.turns[0].z, WithinRel(418.879, 1e-8));
}

TEST_CASE("watch: a run says when a wire passes its allowed stress") {
  Assembly rig = hammered(6);
  rig[load].start.velocity.z = -0.5;
  const auto run = [&] {
    const Model model(rig);
    return watch_coils(model, model.start(), {.duration = 0.03});
  };
  CHECK(run().warnings.empty());
  rig.coils[0].allowed_stress = 0.99 * run().coils[0].peak_stress.value;
  CHECK(warns(run(), "overstressed"));
}

}  // namespace contact_test
