#include "own/systems.hpp"

#include <hooke/models/from_potential.hpp>
#include <hooke/models/spherical_pendulum.hpp>
#include <hooke/models/spring_chain.hpp>
#include <hooke/models/sprung_joint.hpp>

#include "own/steps.hpp"

namespace hooke::bench::own {
namespace {

struct WilberforceTwin {
  using State = Vector<double, 4>;
  double mass = 0.5164, inertia = 1.45e-4, k = 2.8, torsion = 7.86e-4, coupling = 9.27e-3;
  double zz = k / mass, zt = coupling / 2 / mass, tz = coupling / 2 / inertia,
         tt = torsion / inertia;

  [[nodiscard]] auto potential(const auto& z, const auto& theta) const {
    return (k * z * z + torsion * theta * theta + coupling * z * theta) / 2;
  }
  void derivative(const State& y, State& dy) const {
    dy = {y[2], y[3], -zz * y[0] - zt * y[1], -tz * y[0] - tt * y[1]};
  }
};

struct SwingingTwin {
  using State = Vector<double, 4>;
  double mass = 0.2, inertia = mass, k = 12, length = 0.5, gravity = 9.81, rate = k / mass;

  [[nodiscard]] auto potential(const auto& x, const auto& z) const {
    return k / 2 * square(sqrt(x * x + z * z) - length) + mass * gravity * z;
  }
  void derivative(const State& y, State& dy) const {
    const double pull = rate * (length / sqrt(y[0] * y[0] + y[1] * y[1]) - 1);
    dy = {y[2], y[3], pull * y[0], pull * y[1] - gravity};
  }
};

template <class Twin>
struct WithEnergy : Twin {
  [[nodiscard]] double energy(const StateOf<Twin>& y) const {
    return this->potential(y[0], y[1]) +
           (this->mass * y[2] * y[2] + this->inertia * y[3] * y[3]) / 2;
  }
};

/// The outcome is `count` numbers of the state, from `first`.
template <class Model>
std::unique_ptr<Mover> steps(const Model& model, const StateOf<Model>& start,
                             const SystemScenario& scenario, Index first, Index count) {
  const Integrator integrator =
      scenario.kind == SystemKind::chain ? Integrator::euler : Integrator::rk4;
  const auto outcome = [=](const Model& /*model*/, const StateOf<Model>& y) {
    return std::vector(y.data() + first, y.data() + first + count);
  };
  return std::make_unique<Steps<Model>>(outcome, model, integrator, start, scenario.step);
}

template <class Twin>
std::unique_ptr<Mover> two_coordinates(const SystemScenario& scenario, bool by_hand) {
  const Twin twin;
  if (by_hand) return steps(WithEnergy<Twin>{twin}, {0.1, -0.7, 0, 0}, scenario, 0, 2);
  const auto model = from_potential({twin.mass, twin.inertia},
                                    [twin](const auto& q) { return twin.potential(q[0], q[1]); });
  return steps(model, model.state_at({0.1, -0.7}), scenario, 0, 2);
}

std::unique_ptr<Mover> two_coordinates(const SystemScenario& scenario, bool by_hand) {
  return scenario.kind == SystemKind::wilberforce
             ? two_coordinates<WilberforceTwin>(scenario, by_hand)
             : two_coordinates<SwingingTwin>(scenario, by_hand);
}

}  // namespace

std::unique_ptr<Mover> system_steps(const SystemScenario& scenario) {
  if (scenario.kind == SystemKind::chain) {
    const SpringChain chain({.masses = scenario.size});
    const SpringChain::State rest = chain.rest_guess();
    return steps(chain, chain.state_at({.mode = scenario.size / 3}), scenario,
                 chain.position(rest).data() - rest.data(), scenario.size);
  }
  if (scenario.kind == SystemKind::spherical) {
    const SphericalPendulum pendulum({});
    return steps(pendulum, pendulum.state_at({.angle = 0.5, .speed = 1}), scenario, 0, 3);
  }
  if (scenario.kind == SystemKind::joint) {
    const SprungJoint joint(
        PrismaticRig{.inertia = 1, .stiffness = 100, .damping = 0.1, .yield_displacement = 0.1});
    const auto outcome = [](const SprungJoint& /*model*/, const SprungJoint::State& y) {
      return std::vector{SprungJoint::position(y)};
    };
    return std::make_unique<Steps<SprungJoint>>(outcome, joint, Integrator::rk4,
                                                joint.state_at(PrismaticStart{.velocity = 2}),
                                                scenario.step);
  }
  return two_coordinates(scenario, false);
}

std::unique_ptr<Mover> twin_steps(const SystemScenario& scenario) {
  return two_coordinates(scenario, true);
}

}  // namespace hooke::bench::own
