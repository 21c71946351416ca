#include "simbody/simbody.hpp"

#include <Simbody.h>

#include "linkages.hpp"

namespace hooke::bench {
namespace {

namespace sim = SimTK;

sim::Vec3 vector_of(const Vec3<>& v) { return {v.x, v.y, v.z}; }

/// Pins for the tree. Each loop is closed by two point-in-plane constraints, so none is redundant.
class Mechanism {
 public:
  explicit Mechanism(const assembly::Assembly& rig) : bodies_(rig.bodies.size()) {
    for (std::size_t j = 0; j < rig.joints.size(); ++j) {
      const assembly::Joint& joint = rig.joints[j];
      const sim::Transform pin(sim::Rotation(sim::UnitVec3(vector_of(joint.axis)), sim::ZAxis),
                               vector_of(joint.at));
      const sim::Transform on_from = ~drawn(rig, joint.from) * pin;
      const sim::Transform on_to = ~drawn(rig, joint.to) * pin;
      if (j >= bodies_.size()) {
        for (const sim::UnitVec3& normal : {on_from.x(), on_from.y()})
          sim::Constraint::PointInPlane(part(joint.from), normal, ~normal * on_from.p(),
                                        part(joint.to), on_to.p());
        continue;
      }
      const assembly::Mass& mass = rig[*joint.to.body].mass;
      const sim::Body::Rigid body(
          {mass.mass, sim::Vec3(0),
           sim::Inertia(mass.inertia(0, 0), mass.inertia(1, 1), mass.inertia(2, 2))});
      bodies_[joint.to.body->index] =
          sim::MobilizedBody::Pin(part(joint.from), on_from, body, on_to);
    }
    if (norm(rig.gravity) > 0) sim::Force::UniformGravity(forces_, matter_, vector_of(rig.gravity));
    for (const assembly::Spring& spring : rig.springs) {
      sim::Force::TwoPointLinearSpring(forces_, part(spring.from), vector_of(spring.from.point),
                                       part(spring.to), vector_of(spring.to.point),
                                       spring.stiffness, *spring.free_length);
    }
    for (const assembly::Force& force : rig.forces)
      sim::Force::ConstantTorque(forces_, part(force.on), vector_of(force.torque.vector));
    start_ = system_.realizeTopology();
  }

  template <class Integrator, class... Settings>
  [[nodiscard]] std::vector<double> run(double duration, double accuracy,
                                        Settings... settings) const {
    Integrator integrator(system_, settings...);
    integrator.setAccuracy(accuracy);
    integrator.setFinalTime(duration);
    integrator.initialize(start_);
    while (integrator.getTime() < duration) integrator.stepTo(duration);
    system_.realize(integrator.getState(), sim::Stage::Position);
    std::vector<double> centres;
    for (const sim::MobilizedBody& body : bodies_) {
      const sim::Vec3 at = body.getBodyOriginLocation(integrator.getState());
      centres.insert(centres.end(), {at[0], at[1], at[2]});
    }
    return centres;
  }

 private:
  static sim::Transform drawn(const assembly::Assembly& rig, const assembly::Attachment& at) {
    if (!at.body) return {};
    const Quat<>& q = rig[*at.body].attitude;
    return {sim::Rotation(sim::Quaternion(q.w, q.x, q.y, q.z)), vector_of(rig[*at.body].position)};
  }
  sim::MobilizedBody& part(const assembly::Attachment& at) {
    return at.body ? bodies_[at.body->index] : matter_.updGround();
  }

  sim::MultibodySystem system_;
  sim::SimbodyMatterSubsystem matter_{system_};
  sim::GeneralForceSubsystem forces_{system_};
  std::vector<sim::MobilizedBody> bodies_;
  sim::State start_;
};

template <class Integrator, class... Settings>
LinkageMethod method(std::string name, const LinkageScenario& scenario, Settings... settings) {
  return {std::move(name), [=, mechanism = std::make_shared<const Mechanism>(scenario.rig),
                            duration = scenario.duration](double fineness) {
            return [=] {
              return mechanism->template run<Integrator>(duration, tolerance_at(fineness),
                                                         settings...);
            };
          }};
}

std::vector<LinkageMethod> methods(const LinkageScenario& scenario) {
  return {
      method<sim::CPodesIntegrator>("Adams", scenario, sim::CPodes::Adams, sim::CPodes::Functional),
      method<sim::RungeKuttaMersonIntegrator>("Merson", scenario),
      method<sim::RungeKuttaFeldbergIntegrator>("Fehlberg", scenario)};
}

}  // namespace

Peer simbody_peer() { return {.name = "Simbody", .linkage_methods = methods}; }

}  // namespace hooke::bench
