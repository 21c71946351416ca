#include "mjc/mjc.hpp"

#include <cmath>

#include "mjc/engine.hpp"

namespace hooke::bench {
namespace {

std::unique_ptr<Mover> rk4_steps(const Scenario& scenario) {
  if (scenario.model != ModelKind::rigid) return nullptr;
  return std::make_unique<mjc::Engine>(mjc::tendon_model(scenario), scenario.step);
}

/// RK4 at hω_max ≤ 2.6, the longest stable step, where its energy error is already below 1e-5.
///
/// Semi-implicit Euler is three times as fast at its own limit, but has an error of 2e-4 even when
/// it is started and read as a leapfrog. That error is of first order, so 1e-5 would cost it
/// several times what RK4 takes. The implicit integrator only adds to Euler the forces that depend
/// on velocity, and the springs stay explicit.
std::unique_ptr<Mover> accurate(const Scenario& scenario) {
  if (scenario.model != ModelKind::elastic) return nullptr;
  const double steps_a_sample = std::ceil(1 / (sample_rate * scenario.step * 2.6 / 1.5));
  return std::make_unique<mjc::Engine>(mjc::chain_model(scenario),
                                       1 / (sample_rate * steps_a_sample));
}

/// What the models leave out comes to 0.06 mm in a second on the tendon. The chain's linear springs
/// make it 0.35 mm in two seconds, of a bounce of 40 mm.
double tolerance(const Scenario& scenario) {
  return scenario.model == ModelKind::rigid ? 1e-4 : 5e-4;
}

std::unique_ptr<Mover> mobile_steps(const MobileScenario& scenario) {
  return std::make_unique<mjc::Engine>(mjc::mobile_model(scenario), scenario.step);
}

std::vector<TunableMethod> linkage_methods(const LinkageScenario& scenario) {
  return {{"RK4", [scenario](double fineness) {
             const int steps = steps_at(fineness);
             const double step = scenario.duration / steps;
             return [steps, engine = std::make_shared<mjc::Engine>(
                                mjc::linkage_model(scenario, step), step)] {
               engine->restart();
               engine->advance(steps);
               return engine->outcome();
             };
           }}};
}

}  // namespace

Peer mjc_peer() {
  return {.name = "MuJoCo",
          .tolerance = tolerance,
          .rk4_steps = rk4_steps,
          .accurate = accurate,
          .mobile_steps = mobile_steps,
          .linkage_methods = linkage_methods};
}

}  // namespace hooke::bench
