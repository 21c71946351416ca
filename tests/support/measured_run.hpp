#pragma once

// A run beside the same motion at far shorter steps.

#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>
#include <hooke/phone/experiment.hpp>

#include "support/random.hpp"

namespace support {
namespace runs {

using namespace hooke;

struct Measured {
  RunResult result;
  double error = 0;  ///< Against RK4 with a tiny step, as a share of the motion's size
};

template <class Model>
Measured measured(const Model& model, const StateOf<Model>& start, const RunOptions& asked,
                  double tiny_step = 5e-5) {
  std::vector<Vector<double>> truth;
  double size = 0;
  simulate(model, start,
           {.duration = asked.duration,
            .rate = asked.rate,
            .step = tiny_step,
            .tolerance = 1,
            .check = PathCheck::none,
            .pace = Pace{}},
           [&](double /*t*/, const auto& y) {
             model.path(y, truth.emplace_back());
             size = std::max(size, (truth.back() - truth.front()).cwiseAbs().maxCoeff() / 2);
           });
  Measured found;
  Vector<double> path;
  std::size_t i = 0;
  found.result = simulate(model, start, asked, [&](double /*t*/, const auto& y) {
    model.path(y, path);
    found.error = std::max(found.error, (path - truth.at(i++)).cwiseAbs().maxCoeff() / size);
  });
  return found;
}

template <class Model>
Measured measured(const phone::Rig& rig, const phone::Start& start, RunOptions options) {
  const phone::Experiment<Model> lab(rig);
  options.pace = lab.pace(lab.state_at(start));
  return measured(lab.model(), lab.state_at(start), options, 1e-4);
}

/// One of the seven systems that are not assemblies.
inline Measured random_run(int system, Random& random, RunOptions options) {
  const phone::Rig rig{
      .spring_k = random.between(14, 30),
      .segments = 4,
      .damping = random.chance(0.3) ? phone::Damping::linear : phone::Damping::none};
  const phone::Start start{.stretch = random.between(0.01, 0.05),
                           .alpha = random.between(0, 0.15),
                           .spin = random.between(0, 1)};
  if (system == 0) return measured<phone::PointModel>(rig, start, options);
  if (system == 1) return measured<phone::RigidModel>(rig, start, options);
  if (system == 2) return measured<phone::LightModel>(rig, start, options);
  if (system == 3) return measured<phone::ElasticModel>(rig, start, options);
  if (system == 4) {
    const SpringChain chain(
        {.masses = 5, .k = random.between(5, 500), .damping = random.between(0, 0.3)});
    return measured(chain, chain.state_at({.pluck = 2}), options);
  }
  if (system == 5) {
    const SprungJoint joint(PrismaticRig{.stiffness = random.between(20, 2000),
                                         .damping = random.between(0, 1),
                                         .yield_displacement = random.between(0.01, 0.2)});
    return measured(joint, joint.state_at(PrismaticStart{.velocity = 2}), options, 2e-6);
  }
  if (options.integrator == Integrator::verlet) options.integrator = Integrator::rk4;
  const SphericalPendulum pendulum({.length = random.between(0.1, 2)});
  return measured(pendulum, pendulum.state_at({.angle = random.between(0.1, 2.5)}), options);
}

}  // namespace runs

using runs::measured;
using runs::Measured;
using runs::random_run;

}  // namespace support
