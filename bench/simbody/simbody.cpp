#include "simbody/simbody.hpp"

#include "linkages.hpp"
#include "simbody/mechanism.hpp"

namespace hooke::bench {
namespace {

simbody::Description described(const assembly::Assembly& rig) {
  const auto three = [](const Vec3<>& v) { return simbody::Triple{v.x, v.y, v.z}; };
  const auto part = [](const assembly::Attachment& at) { return at.body ? at.body->index + 1 : 0; };
  simbody::Description plain{three(rig.gravity)};
  for (const assembly::Body& body : rig.bodies) {
    const auto [w, x, y, z] = body.attitude;
    plain.bodies.push_back({body.mass.mass,
                            three(Vec3<>::from(body.mass.inertia.diagonal())),
                            three(body.position),
                            {w, x, y, z}});
  }
  for (const assembly::Joint& joint : rig.joints)
    plain.pins.push_back({part(joint.from), part(joint.to), three(joint.at), three(joint.axis)});
  for (const assembly::Spring& spring : rig.springs) {
    plain.springs.push_back({part(spring.from), part(spring.to), three(spring.from.point),
                             three(spring.to.point), spring.stiffness, *spring.free_length});
  }
  for (const assembly::Force& force : rig.forces)
    plain.torques.emplace_back(part(force.on), three(force.torque.vector));
  return plain;
}

std::vector<TunableMethod> methods(const LinkageScenario& scenario) {
  const auto of = [&](const char* name, simbody::Method method) {
    return TunableMethod{name, [=](double fineness) {
                           return simbody::run_of(described(scenario.rig), method,
                                                  scenario.duration, tolerance_at(fineness));
                         }};
  };
  // Its Adams method is slower, stalls on Andrews' loops, and aborts in Debian's build.
  return {of("Merson", simbody::Method::merson), of("Fehlberg", simbody::Method::fehlberg)};
}

}  // namespace

Peer simbody_peer() { return {.name = "Simbody", .linkage_methods = methods}; }

}  // namespace hooke::bench
