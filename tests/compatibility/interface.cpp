// A user's program, written against version 0.1. Do not edit it: see README.md.

#include <cmath>
#include <hooke/mobile.hpp>
#include <hooke/models/from_potential.hpp>
#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>
#include <hooke/phone.hpp>
#include <iostream>

namespace {

constexpr double two_pi = 2 * hooke::pi;
int failures = 0;

void expect(const char* what, double found, double expected, double tolerance = 0) {
  if (std::abs(found - expected) <= tolerance) return;
  std::cerr << what << " is " << found << ", but should be " << expected << '\n';
  ++failures;
}

void use_phone() {
  using namespace hooke::phone;
  const Rig rig{.gravity = 9.81, .phone_mass = 0.2, .spring_k = 20, .spring_mass = 0.006};
  const double omega = std::sqrt(20 / 0.202);
  const Experiment<PointModel> lab(rig);
  expect("the bounce's frequency", lab.modes().f_bounce, omega / two_pi, 1e-9);
  expect("the weight", lab.weight(), 0.203 * 9.81, 1e-12);

  Rig tuned = rig;
  tuned.spring_k = tune(lab, Knob::spring_k).value;
  expect("the tuned ratio", Experiment<PointModel>(tuned).modes().ratio(), 1, 1e-5);

  const Start start{.stretch = 0.02, .alpha = 0, .beta = 0};
  Sample last;
  const hooke::RunResult result = simulate(lab, start, {.duration = 5, .rate = 50, .step = 0.005},
                                           [&](const Sample& sample) { last = sample; });
  expect("the time of the last sample", last.time, 5);
  expect("the run's failure", result.failed() ? 1 : 0, 0);
  expect("the stretch", last.stretch, 0.02 * std::cos(5 * omega), 1e-6);
  expect("the bounce's energy", last.partition.bounce, 0.004, 1e-7);
  expect("the accelerometer", last.accelerometer.y, 9.81 + omega * omega * last.stretch, 0.1);

  const Setup setup{.model = ModelKind::point, .rig = rig, .start = start};
  const Setup linked = setup_from({parse_link(to_link(setup)), {{"cord_length", "5 cm"}}});
  expect("a link's spring_k", linked.rig.spring_k, 20);
  expect("a setting with a unit", linked.rig.cord_length, 0.05, 1e-15);

  std::string refused;
  try {
    hooke::validated(Rig{.phone_mass = -1});
  } catch (const hooke::BadInput& error) {
    refused = error.key();
  }
  expect("the refusal of a negative mass", refused == "phone_mass" ? 1 : 0, 1);
}

void use_chain() {
  const hooke::SpringChain chain(hooke::ChainRig{.masses = 1, .mass = 0.25, .k = 8, .damping = 0});
  expect("the chain's frequency", chain.frequency(1), 8 / two_pi, 1e-12);
  double x = 0;
  simulate(chain, chain.state_at({.amplitude = 0.1, .mode = 1}),
           {.duration = 0.25, .integrator = hooke::Integrator::verlet},
           [&](double /*time*/, const auto& y) { x = chain.position(y)[0]; });
  expect("the chain's mass", x, 0.1 * std::cos(2), 1e-5);
}

void use_pendulum() {
  using hooke::SphericalPendulum;
  const SphericalPendulum pendulum(hooke::SphericalRig{
      .length = 1, .mass = 1, .gravity = 10, .mode = hooke::SphericalRig::Mode::conical});
  auto y = pendulum.state_at({.angle = hooke::degrees(60)});
  hooke::Rk4 stepper(pendulum);
  stepper.advance(y, 1e-3, 100);
  expect("the cone's height", SphericalPendulum::position(y).z, -0.5, 1e-9);
  expect("the cone's tension", pendulum.tension(y), 20, 1e-7);
}

void use_joint() {
  const hooke::SprungJoint joint(
      hooke::PrismaticRig{.inertia = 2, .stiffness = 200, .yield_displacement = 0.05});
  double set = 0;
  simulate(joint, joint.state_at(hooke::PrismaticStart{.velocity = 1.5}), {.duration = 0.4},
           [&](double /*time*/, const auto& y) { set = hooke::SprungJoint::rest(y); });
  expect("the slide's permanent set", set, 0.2, 1e-5);
  const hooke::SprungJoint hinge(hooke::RevoluteRig{.inertia = 0.01, .stiffness = 4});
  expect("the hinge's period", hinge.period(), two_pi / 20, 1e-12);
}

void use_mobile() {
  using namespace hooke::mobile;
  const Catalogue catalogue = typical_catalogue();
  const CordStock thread = catalogue.cords.at("thread");
  const Piece ball{.object = {.shape = Shape::sphere, .mass = 0.02, .diameter = 0.04}};
  const Arm arm{.stock = catalogue.stocks.at("bamboo"), .length = 0.3, .left = "a", .right = "b"};
  const Design design{{.name = "top", .body = arm, .cord = thread},
                      {.name = "a", .body = ball, .cord = thread},
                      {.name = "b", .body = ball, .cord = thread, .cord_length = 0.1}};
  const Room room{.air = Air::vacuum, .gravity = 10};
  const Plan plan = plan_of(design, room);
  const std::optional<ArmPlan>& top = plan.parts.at(0).arm;
  expect("the loop's place", top ? top->loop : 0, 0.15, 1e-12);
  expect("a cord's tension", strength(plan).at(1).tension, 0.2, 1e-12);
  expect("the mobile's warnings", static_cast<double>(warnings(plan).size()), 0);

  const Mobile mobile(design, room);
  double energy = 0;
  simulate(mobile, mobile.state_at({.push = 0.1}), {.duration = 0.05},
           [&](double /*time*/, const Mobile::State& y) { energy = mobile.energy(y); });
  expect("the pushed mobile's energy", energy, 1e-4, 1e-6);
}

void use_own_model() {
  const auto model = hooke::from_potential({2.0, 2.0}, [](const auto& q) {
    const auto& [x, y] = q;
    return 4 * (x - 1) * (x - 1) + 9 * y * y;
  });
  expect("the equilibrium", model.position(hooke::equilibrium(model))[0], 1, 1e-9);
  expect("the second mode", hooke::modes(model).at(1).frequency(), 3 / two_pi, 1e-9);
}

}  // namespace

/// Calls that are too slow to make here. Their names, arguments and results must still compile.
template <class Lab>
concept OffersTheLongJobs =
    requires(Lab lab, hooke::phone::Start start, hooke::phone::Setup setup, hooke::Grid grid,
             std::ostream& out, void (*report)(const hooke::phone::SweepRow&)) {
      Lab(preset(hooke::phone::RigPreset::lab));
      find_resonance(lab, start, hooke::phone::Knob::cord_length, {.tie = 0.01, .threads = 1})
          .best.exchange.eta;
      frequencies(lab, preset(hooke::phone::StartPreset::mixed));
      warnings(lab, start).at(0).message;
      simulate(lab, start, {}, hooke::phone::CsvExport(out, setup)).energy_error;
      hooke::phone::sweep(setup.rig, start, grid, {.threads = 1}, report);
    };
static_assert(OffersTheLongJobs<hooke::phone::Experiment<hooke::phone::ElasticModel>>);
static_assert(OffersTheLongJobs<hooke::phone::Experiment<hooke::phone::RigidModel>>);

int main() {
  use_phone();
  use_chain();
  use_pendulum();
  use_joint();
  use_mobile();
  use_own_model();
  return failures == 0 ? 0 : 1;
}
