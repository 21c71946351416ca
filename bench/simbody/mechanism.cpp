#include "simbody/mechanism.hpp"

#include <Simbody.h>

#include <memory>

namespace hooke::bench::simbody {
namespace {

namespace sim = SimTK;

sim::Vec3 vector_of(const Triple& v) { return {v[0], v[1], v[2]}; }

/// Pins for the tree. Each loop is closed by two point-in-plane constraints, so none is redundant.
class Mechanism {
 public:
  explicit Mechanism(const Description& rig) : parts_(rig.bodies.size() + 1) {
    parts_[0] = matter_.updGround();
    std::vector<sim::Transform> drawn(1);
    for (const Description::Body& body : rig.bodies) {
      const auto [w, x, y, z] = body.attitude;
      drawn.emplace_back(sim::Rotation(sim::Quaternion(w, x, y, z)), vector_of(body.position));
    }
    for (std::size_t j = 0; j < rig.pins.size(); ++j) {
      const auto& [from, to, at, axis] = rig.pins[j];
      const sim::Transform pin(sim::Rotation(sim::UnitVec3(vector_of(axis)), sim::ZAxis),
                               vector_of(at));
      const sim::Transform on_from = ~drawn[from] * pin;
      const sim::Transform on_to = ~drawn[to] * pin;
      if (j >= rig.bodies.size()) {
        for (const sim::UnitVec3& normal : {on_from.x(), on_from.y()})
          sim::Constraint::PointInPlane(parts_[from], normal, ~normal * on_from.p(), parts_[to],
                                        on_to.p());
        continue;
      }
      const Description::Body& given = rig.bodies[to - 1];
      const sim::Body::Rigid body(
          {given.mass, sim::Vec3(0), sim::Inertia(vector_of(given.moments))});
      parts_[to] = sim::MobilizedBody::Pin(parts_[from], on_from, body, on_to);
    }
    if (rig.gravity != Triple{})
      sim::Force::UniformGravity(forces_, matter_, vector_of(rig.gravity));
    for (const Description::Spring& spring : rig.springs) {
      sim::Force::TwoPointLinearSpring(forces_, parts_[spring.from], vector_of(spring.from_point),
                                       parts_[spring.to], vector_of(spring.to_point),
                                       spring.stiffness, spring.free_length);
    }
    for (const auto& [part, torque] : rig.torques)
      sim::Force::ConstantTorque(forces_, parts_[part], vector_of(torque));
    start_ = system_.realizeTopology();
  }

  template <class Integrator>
  [[nodiscard]] std::vector<double> run(double duration, double accuracy) const {
    Integrator integrator(system_);
    integrator.setAccuracy(accuracy);
    integrator.setFinalTime(duration);
    integrator.initialize(start_);
    while (integrator.getTime() < duration) integrator.stepTo(duration);
    system_.realize(integrator.getState(), sim::Stage::Position);
    std::vector<double> centres;
    for (std::size_t i = 1; i < parts_.size(); ++i) {
      const sim::Vec3 at = parts_[i].getBodyOriginLocation(integrator.getState());
      centres.insert(centres.end(), {at[0], at[1], at[2]});
    }
    return centres;
  }

 private:
  sim::MultibodySystem system_;
  sim::SimbodyMatterSubsystem matter_{system_};
  sim::GeneralForceSubsystem forces_{system_};
  std::vector<sim::MobilizedBody> parts_;
  sim::State start_;
};

}  // namespace

std::function<std::vector<double>()> run_of(const Description& rig, Method method, double duration,
                                            double accuracy) {
  return [=, built = std::make_shared<const Mechanism>(rig)] {
    if (method == Method::merson)
      return built->run<sim::RungeKuttaMersonIntegrator>(duration, accuracy);
    return built->run<sim::RungeKuttaFeldbergIntegrator>(duration, accuracy);
  };
}

}  // namespace hooke::bench::simbody
