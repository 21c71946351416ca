// A user's program for assemblies, coils, dynamics and measuring. Do not edit it: see README.md.

#include <cmath>
#include <hooke/assembly.hpp>
#include <hooke/coil.hpp>
#include <hooke/dynamics.hpp>
#include <hooke/io/utf8.hpp>
#include <hooke/mobile.hpp>
#include <hooke/models/from_lagrangian.hpp>
#include <hooke/models/from_potential.hpp>
#include <hooke/phone.hpp>
#include <hooke/phone/stability.hpp>
#include <hooke/recording.hpp>
#include <iostream>
#include <sstream>

namespace {

constexpr double two_pi = 2 * hooke::pi;
int failures = 0;

void expect(const char* what, double found, double expected, double tolerance = 0) {
  if (std::abs(found - expected) <= tolerance) return;
  std::cerr << what << " is " << found << ", but should be " << expected << '\n';
  ++failures;
}

/// A close-coiled spring, and its rate G d⁴/(8 n D³).
const hooke::Coil wire{
    .wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.02, .free_length = 0.04};
constexpr double wire_rate = 79.3e9 * 1e-12 / (8 * 20 * 8e-6);

void use_assembly() {
  using namespace hooke::assembly;
  Assembly rig{.gravity = {0, 0, -10}};
  const Handle<Anchor> top = rig.add(Anchor{.name = "top"});
  const Handle<Body> bob = rig.add(Body{.name = "bob",
                                        .mass = 0.5,
                                        .position = {0, 0, -0.2},
                                        .mount = Mount::slider,
                                        .start = {.offset = {0, 0, -0.01}}});
  const Handle<Spring> cord =
      rig.add(Spring{.from = top, .to = bob, .stiffness = 50, .acts = Acts::pull});
  const Model model(rig);
  expect("the tension at rest", model.tension(hooke::equilibrium(model), cord), 5, 1e-9);
  double height = 0;
  const hooke::RunResult run =
      hooke::simulate(model, model.start(), {.duration = 0.5},
                      [&](double, const auto& y) { height = model.pose(y, bob).position.z; });
  expect("the bob's height", height, -0.3 - 0.01 * std::cos(5.0), 1e-8);
  expect("whether the run was audited", run.audited ? 1 : 0, 1);

  rig.springs.clear();
  rig[bob].mass = 0.1;
  rig[bob].position.z = -0.055;
  rig.add(CoilSpring{.from = top, .to = bob, .coil = wire, .segments = 4, .to_end = End::clamped});
  const double bounce = std::sqrt(wire_rate / (0.1 + wire.mass() / 3)) / two_pi;
  expect("the bounce on a coil", hooke::modes(Model(rig), {.count = 1}).at(0).frequency(), bounce,
         0.005 * bounce);
}

void use_coil() {
  const hooke::LoadCurve curve{hooke::CoilShape(wire)};
  expect("the coil's rate", curve.at(0.04).rate, wire_rate, 0.005 * wire_rate);
  expect("its solid length", curve.solid().length, 0.02, 1e-9);
  expect("music wire's modulus", hooke::wire_material("music").young_modulus, 207e9);
}

/// x″ + 0.2 x′ + x = cos 2t has the steady amplitude 1/√(3² + 0.4²).
void use_dynamics() {
  const auto model = hooke::from_potential(
      {1.0}, [](const auto& q) { return q[0] * q[0] / 2; },
      [](double t) { return std::cos(2 * t); }, {.damping = {0.2}});
  const hooke::Orbit orbit =
      hooke::periodic_orbit(model, model.state_at({0}), {.period = hooke::pi});
  expect("the steady amplitude", std::abs(orbit.harmonic([](const auto& y) { return y[0]; })),
         1 / std::hypot(3, 0.4), 1e-6);
  expect("the orbit's growth rate", orbit.growth_rate(), -0.1, 1e-6);

  bool cancelled = false;
  try {
    const auto cancel = [](double) -> bool { throw hooke::Cancelled(); };
    hooke::lyapunov(model, model.state_at({0}), {.duration = 100, .progress = cancel});
  } catch (const hooke::Cancelled&) {
    cancelled = true;
  }
  expect("whether the job was cancelled", cancelled ? 1 : 0, 1);
}

/// A pendulum with g = l that is let go level reaches the bottom after K(1/√2).
void use_lagrangian() {
  const auto model = hooke::from_lagrangian<1>(
      [](const auto& q, const auto& v) { return v[0] * v[0] / 2 + cos(q[0]); });
  const hooke::Event at_bottom{[](double, const auto& y) { return y[0]; },
                               [](double, const auto&) { return false; }};
  const hooke::RunResult run = hooke::simulate(
      model, model.state_at({hooke::pi / 2}),
      {.integrator = hooke::Integrator::gauss, .accuracy = 1e-10}, [](double, const auto&) {},
      at_bottom);
  expect("a quarter of the period", run.time, 1.8540746773013719, 1e-9);
}

void use_measure() {
  std::stringstream table("t (s),x (cm)\n", std::ios::in | std::ios::out | std::ios::ate);
  for (int i = 0; i < 200; ++i)
    table << i / 20.0 << ',' << 3 * std::exp(-0.005 * i) * std::cos(0.3 * i) << '\n';
  const hooke::recording::Dataset dataset = hooke::recording::read_dataset(table);
  const hooke::recording::Measurement found =
      hooke::recording::measure(dataset.traces.at(0), {.mass = 0.25});
  expect("the measured frequency", found.frequency.value, 6 / two_pi, 1e-5);
  expect("the measured decay", found.decay.value, 0.1, 1e-4);
  expect("the measured stiffness", found.spring_k.value().value, 0.25 * (36 + 0.01), 1e-3);
  expect("whether Windows-1252 is read", hooke::to_utf8("5\xB0") == "5°" ? 1 : 0, 1);
}

}  // namespace

/// Calls that are too slow to make here. Their names, arguments and results must still compile.
template <class Model>
concept OffersTheAnalyses =
    requires(Model model, hooke::assembly::Handle<hooke::assembly::CoilSpring> coil,
             Model (*model_at)(double), double (*read)(const Model&, const hooke::StateOf<Model>&),
             hooke::SpringDesign design, hooke::mobile::Plan plan) {
      watch_coils(model, model.start(), {.duration = 1}).coils[0].least_gap.value;
      model.end_loads(model.start(), coil).from.force.z;
      hooke::linear_response(model_at, model.start(), 2.0, read).amplitudes[0];
      hooke::follow_orbit(model_at, model.start(), {.from = 1, .to = 2}).points[0].bifurcation;
      hooke::poincare_section(model, model.start(), {.duration = 9, .period = 1})[0].time;
      hooke::design_report(design).model.fatigue_safety;
      hooke::wire_frequencies(hooke::active_shape(design), 4)[0];
      collisions(plan).size();
    };
static_assert(OffersTheAnalyses<hooke::assembly::Model>);

template <class Lab>
concept OffersStability = requires(Lab lab, std::span<const double> stretches) {
  growth_rate(lab, 0.04);
  least_stretch(lab, 0.1).has_value();
  tongue(lab, hooke::phone::knob_named("spring_k"), stretches)[0].low;
  hooke::phone::Rig{
      .drive_amplitude = 1e-3, .drive_frequency = 2, .drive_axis = hooke::phone::DriveAxis::x};
};
static_assert(OffersStability<hooke::phone::Experiment<hooke::phone::LightModel>>);

int main() {
  use_assembly();
  use_coil();
  use_dynamics();
  use_lagrangian();
  use_measure();
  return failures == 0 ? 0 : 1;
}
