#include "mjc/models.hpp"

#include <cmath>
#include <hooke/elements/love_helix.hpp>
#include <numbers>
#include <sstream>

namespace hooke::bench::mjc {
namespace {

using Eigen::Vector3d;

/// The parts in a row, with every digit of the numbers.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.precision(17);
  (out << ... << parts);
  return out.str();
}

std::string triple(const Vector3d& v) { return text(v.x(), ' ', v.y(), ' ', v.z()); }

std::string document(double gravity, const std::string& world, const std::string& tendons) {
  return text("<mujoco><compiler angle='radian'/><size njmax='0' nconmax='0' nstack='100000'/>",
              "<option integrator='RK4' gravity='0 0 ", -gravity, "'>",
              "<flag contact='disable' constraint='disable' actuation='disable'/></option>",
              "<worldbody>", world, "</worldbody><tendon>", tendons, "</tendon></mujoco>");
}

std::string inertial(const Vector3d& centre, double mass, const Vector3d& moments) {
  return text("<inertial pos='", triple(centre), "' mass='", mass, "' diaginertia='",
              triple(moments), "'/>");
}

/// The phone with a share of the spring welded on at its eyebolt.
std::string phone_inertial(const phone::Rig& rig, double share, double spin_inertia) {
  const double mass = rig.phone_mass + share;
  const double arm = rig.phone_length / 2;
  const double offset = rig.phone_mass * share / mass * arm * arm;
  const Vector3d s = Vector3d(rig.phone_width, rig.phone_length, rig.phone_thickness).cwiseAbs2();
  return inertial({0, arm * share / mass, 0}, mass,
                  rig.phone_mass / 12 * Vector3d(s.y() + s.z(), s.x() + s.z(), s.x() + s.y()) +
                      Vector3d(offset, spin_inertia, offset));
}

/// A segment about its length at rest, where it carries no couple.
struct Stiffness {
  Stiffness(const Coil& coil, int segments, double length) {
    using Slope = Dual<>;
    const LoveHelix<> helix(coil, segments);
    const auto twisted = helix.load(Slope(length), Slope::variable(helix.free_twist(length)));
    tension = helix.free_force(length);
    stretch = helix.free_stiffness(length);
    twist = twisted.couple.slope[0];
    twist_per_stretch = (coil.hand == Hand::right ? -1 : 1) * twisted.force.slope[0] / twist;

    const double b = coil.bending_rigidity();
    const double c = coil.torsion_rigidity();
    const double wire = helix.wire_length();
    const double sine2 = square(coil.free_length / coil.wire_length());
    shear = 2 / (wire * square(coil.coil_diameter / 2) * ((1 - sine2) / b + sine2 / c));
    // A bend θ about the middle shortens the chord by L θ²/8, which the slide does not see.
    bend = 2 * b * c / (wire * (b + c)) - tension * length / 4;
  }

  double tension, stretch, twist, twist_per_stretch, shear, bend;
};

/// The joints of one segment, in the frame of its lower body.
struct Joints {
  int index;
  Stiffness k;
  Eigen::Matrix3d axes;  ///< The node's x, y and z

  [[nodiscard]] std::string joint(const char* type, int axis, const std::string& rest) const {
    return text("<joint name='", type, axis, '_', index, "' type='", type, "' axis='",
                triple(axes.col(axis)), "' ", rest, "/>");
  }

  [[nodiscard]] std::string slides() const {
    const std::string shear = text("stiffness='", k.shear, "'");
    return joint("slide", 0, shear) + joint("slide", 1, shear) +
           joint("slide", 2,
                 text("stiffness='", k.stretch, "' springref='", k.tension / k.stretch, "'"));
  }

  [[nodiscard]] std::string hinges(const Vector3d& pivot, double bend) const {
    const std::string at = text("pos='", triple(pivot), "'");
    const std::string bending = text(at, " stiffness='", bend, "'");
    return joint("hinge", 0, bending) + joint("hinge", 1, bending) + joint("hinge", 2, at);
  }

  /// Holds the twist at the one that its stretch would give it freely.
  [[nodiscard]] std::string tendon() const {
    return text("<fixed stiffness='", k.twist, "' springlength='0'><joint joint='hinge2_", index,
                "' coef='1'/><joint joint='slide2_", index, "' coef='", -k.twist_per_stretch,
                "'/></fixed>");
  }
};

/// The straight, stretched chain that the scenario starts from.
std::vector<double> chain_start(const Scenario& scenario) {
  const Vector3d top = scenario.nodes.at(1).position;
  const Vector3d up = -top.normalized();
  const double strain = top.norm() / scenario.rest_lengths.front() - 1;
  const double about_x = std::atan2(-up.y(), up.z());
  std::vector<double> start{
      about_x, std::asin(up.x()), 0, 0, 0, -strain * scenario.rest_lengths.front()};
  for (std::size_t i = 1; i < scenario.rest_lengths.size(); ++i) {
    start.insert(start.end(), {0, 0, -strain * scenario.rest_lengths[i], 0, 0, 0});
  }
  return start;
}

}  // namespace

Description tendon_model(const Scenario& scenario) {
  const phone::Rig& rig = scenario.rig;
  const double gravity =
      rig.gravity * (rig.phone_mass + rig.spring_mass / 2) / (rig.phone_mass + rig.spring_mass / 3);
  const std::string world =
      text("<site name='hook'/><body><freejoint/>", phone_inertial(rig, rig.spring_mass / 3, 0),
           "<site name='eyebolt' pos='0 ", rig.phone_length / 2, " 0'/></body>");
  const std::string tendon =
      text("<spatial stiffness='", rig.spring_k, "' springlength='", rig.spring_length,
           "'><site site='hook'/><site site='eyebolt'/></spatial>");
  const auto& [x, q] = scenario.phone;
  return {document(gravity, world, tendon), {x.x(), x.y(), x.z(), q.w(), q.x(), q.y(), q.z()}};
}

Description chain_model(const Scenario& scenario) {
  const phone::Rig& rig = scenario.rig;
  const int n = rig.segments;
  const double mass = scenario.coil.mass() / n;
  const double radius2 = square(scenario.coil.coil_diameter / 2);
  const double across = radius2 / 2 + square(scenario.coil.free_length / n) / 12;
  const double arm = rig.phone_length / 2;
  const Eigen::Matrix3d eyebolt_axes =
      Eigen::AngleAxisd(-std::numbers::pi / 2, Vector3d::UnitX()).toRotationMatrix();

  std::string world;
  std::string tendons;
  for (int i = 0; i < n; ++i) {
    const bool last = i + 1 == n;
    const double length = scenario.rest_lengths.at(i);
    const Joints joints{i, Stiffness(scenario.coil, n, length),
                        last ? eyebolt_axes : Eigen::Matrix3d::Identity()};
    tendons += joints.tendon();
    // The hook and the eyebolt pass no bending moment.
    if (last) {
      world +=
          text("<body pos='0 0 ", -length - arm, "' quat='1 1 0 0'>", joints.slides(),
               joints.hinges({0, arm, 0}, 0), phone_inertial(rig, mass / 2, mass * radius2 / 2));
    } else {
      world += text("<body pos='0 0 ", -length, "'>",
                    i == 0 ? joints.hinges({0, 0, length}, 0) + joints.slides()
                           : joints.slides() + joints.hinges({0, 0, length / 2}, joints.k.bend),
                    inertial({0, 0, 0}, mass, mass * Vector3d(across, across, radius2)));
    }
  }
  for (int i = 0; i < n; ++i) world += "</body>";
  return {document(rig.gravity, world, tendons), chain_start(scenario)};
}

Description mobile_model(const MobileScenario& scenario) {
  const std::vector<HungBody>& bodies = scenario.bodies;
  const auto hooks_on = [&](std::optional<std::size_t> parent) {
    std::string sites;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      if (bodies[i].parent == parent)
        sites += text("<site name='hook", i, "' pos='", triple(bodies[i].hook), "'/>");
    }
    return sites;
  };

  Description model{.xml = {}, .start = {}, .marks = Marks::centres};
  std::string world = hooks_on(std::nullopt);
  std::string tendons;
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const HungBody& body = bodies[i];
    const Eigen::Quaterniond& q = body.attitude;
    world += text("<body pos='", triple(body.position), "' quat='", q.w(), ' ', triple(q.vec()),
                  "'><freejoint/>", inertial({0, 0, 0}, body.mass, body.moments), "<site name='eye",
                  i, "' pos='", triple(body.eye), "'/>", hooks_on(i), "</body>");
    // The shortest time constant that MuJoCo allows is two steps.
    tendons += text("<spatial limited='true' range='0 ", body.cord_length, "' solreflimit='",
                    2 * scenario.step, " 1' solimplimit='0.99 0.99 0.001'><site site='hook", i,
                    "'/><site site='eye", i, "'/></spatial>");
    model.velocities.insert(model.velocities.end(),
                            {body.velocity.x(), body.velocity.y(), body.velocity.z(), 0, 0, 0});
  }
  model.xml = text("<mujoco><size njmax='", bodies.size(), "' nconmax='0' nstack='100000'/>",
                   "<option integrator='Euler' solver='PGS' jacobian='sparse' tolerance='1e-5' ",
                   "gravity='0 0 ", -scenario.gravity, "' density='", scenario.density,
                   "' viscosity='", scenario.viscosity, "' wind='", scenario.draught, " 0 0'>",
                   "<flag contact='disable' equality='disable' frictionloss='disable' ",
                   "actuation='disable'/></option><worldbody>", world, "</worldbody><tendon>",
                   tendons, "</tendon></mujoco>");
  return model;
}

Description linkage_model(const LinkageScenario& scenario, double step) {
  const assembly::Assembly& rig = scenario.rig;
  const auto words = [](const Vec3<>& v) { return triple(v.eigen()); };
  const auto name = [](const assembly::Attachment& at) {
    return at.body ? text('b', at.body->index) : "world";
  };
  const auto centre = [&](const assembly::Attachment& at) {
    return at.body ? rig[*at.body].position : Vec3<>{};
  };
  // Each body has the world's axes as drawn. MuJoCo numbers them depth first.
  std::vector<std::size_t> order;
  const std::function<std::string(const assembly::Attachment&)> inside =
      [&](const assembly::Attachment& part) {
        std::string xml;
        for (const assembly::Spring& spring : rig.springs) {
          for (const assembly::Attachment* end : {&spring.from, &spring.to}) {
            if (name(*end) == name(part))
              xml += text("<site name='s", name(part), "' pos='", words(end->point), "'/>");
          }
        }
        for (const assembly::Joint& joint : std::span(rig.joints).first(rig.bodies.size())) {
          if (name(joint.from) != name(part)) continue;
          const assembly::Body& body = rig[*joint.to.body];
          order.push_back(joint.to.body->index);
          xml += text(
              "<body name='", name(joint.to), "' pos='", words(body.position - centre(part)),
              "'><inertial pos='0 0 0' quat='", body.attitude.w, ' ',
              words({body.attitude.x, body.attitude.y, body.attitude.z}), "' mass='",
              body.mass.mass, "' diaginertia='", words(Vec3<>::from(body.mass.inertia.diagonal())),
              "'/><joint name='j", name(joint.to), "' pos='", words(joint.at - body.position),
              "' axis='", words(joint.axis), "'/>", inside(joint.to), "</body>");
        }
        return xml;
      };
  std::string xml = text("<mujoco><option integrator='RK4' gravity='", words(rig.gravity),
                         "'><flag contact='disable' constraint='",
                         rig.joints.size() > rig.bodies.size() ? "enable" : "disable",
                         "'/></option><worldbody>", inside({}), "</worldbody>");
  for (const assembly::Joint& joint : std::span(rig.joints).subspan(rig.bodies.size())) {
    xml += text("<equality><connect body1='", name(joint.from), "' body2='", name(joint.to),
                "' anchor='", words(joint.at - centre(joint.from)), "' solref='", 2 * step,
                " 1' solimp='0.9999 0.9999 0.001'/></equality>");
  }
  for (const assembly::Spring& spring : rig.springs) {
    xml += text("<tendon><spatial stiffness='", spring.stiffness, "' springlength='",
                *spring.free_length, "'><site site='s", name(spring.from), "'/><site site='s",
                name(spring.to), "'/></spatial></tendon>");
  }
  for (const assembly::Force& force : rig.forces) {
    xml += text("<actuator><general joint='j", name(force.on), "' biastype='affine' biasprm='",
                norm(force.torque.vector), " 0 0'/></actuator>");
  }
  if (!std::ranges::is_sorted(order))
    throw std::logic_error("list the linkage's bodies depth first");
  return {.xml = xml + "</mujoco>", .start = {}, .marks = Marks::centres};
}

}  // namespace hooke::bench::mjc
