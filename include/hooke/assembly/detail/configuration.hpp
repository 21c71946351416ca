#pragma once

/// \file
/// Where a rig's parts are, in a form that holds for any rig with the same parts. A state does not:
/// it has centres of mass and principal axes, which move as the description changes.

#include <hooke/assembly/detail/constants.hpp>
#include <hooke/assembly/detail/phase_space.hpp>

namespace hooke::assembly::detail {

using Constants = Inside::Constants;

/// Poses and joints' positions, with each length as a share of one `length`.
struct Configuration {
  double length = 1;  ///< m

  explicit Configuration(const Constants& c) : length(length_of(c.stages[0], c.stages[0].drawn)) {}

  [[nodiscard]] HOOKE_COLD Vector<double> of(const Constants& c, const Vector<double>& y) const {
    const Mechanism& m = c.stages[0];
    Vector<double> x(size(c));
    Index at = 0;
    const auto add = [&](const Vec3<>& position, const Quat<>& attitude) {
      View<Vec3>{at}.write(x, position / length);
      View<Quat>{at + 3}.write(x, attitude);
      at += pose_size;
    };
    for_each_number(c, [&](Index i, double unit) { x[at++] = i < 0 ? 0 : y[i] / unit; });
    for (std::size_t i = 0; i < c.rig.bodies.size(); ++i) {
      const Pose<> pose = m.pose(y, m.origins[c.rig.anchors.size() + i]);
      add(pose.position, pose.attitude);
    }
    for (const CoilLink& coil : m.coils) {
      for (const Node<>& node : m.nodes(y, coil)) add(node.position, node.attitude);
    }
    return x;
  }

  /// At rest, and with its loops as open as they come. \throws BadInput
  [[nodiscard]] HOOKE_COLD Vector<double> state(const Constants& c, const Vector<double>& x) const {
    if (x.size() != size(c))
      throw BadInput("parts", "the assemblies must all have the same parts and segments");
    const Mechanism& m = c.stages[0];
    Vector<double> y = m.drawn;
    Index at = 0;
    const auto take = [&] {
      const Index first = std::exchange(at, at + pose_size);
      return Pose<>{length * View<Vec3>{first}(x), normalised(View<Quat>{first + 3}(x))};
    };
    for_each_number(c, [&](Index i, double unit) {
      if (const double value = x[at++]; i >= 0) y[i] = unit * value;
    });
    const std::size_t held = c.rig.anchors.size() + c.rig.bodies.size();
    for (std::size_t i = c.rig.anchors.size(); i < held; ++i)
      m.carriers[i].place(y, m.origins[i], take());
    const auto place_end = [&](const Grip& end, const Pose<>& pose) {
      if (end.carrier >= held) m.carriers[end.carrier].place(y, end, pose);
    };
    for (const CoilLink& coil : m.coils) {
      place_end(coil.from, take());
      for (int k = 1; k < coil.links(); ++k) coil.place(y, k, take());
      place_end(coil.to, take());
    }
    return y;
  }

 private:
  static constexpr Index pose_size = 7;

  static Index size(const Constants& c) {
    Index sum = (pose_size + 1) * std::ssize(c.rig.bodies) + std::ssize(c.rig.joints);
    for (const CoilLink& coil : c.stages[0].coils) sum += pose_size * (coil.links() + 1);
    return sum;
  }

  /// Calls `visit(index, unit)` for each body and joint, with −1 if it has no position of its own.
  template <class Visit>
  void for_each_number(const Constants& c, const Visit& visit) const {
    const Mechanism& m = c.stages[0];
    for (std::size_t i = 0; i < c.rig.bodies.size(); ++i) {
      const Carrier& body = m.carriers[c.rig.anchors.size() + i];
      visit(body.coordinates() == 1 ? body.first : -1,
            body.kind == Carrier::Kind::slider ? length : 1);
    }
    for (const JointLink& joint : std::span(m.linkage.joints).first(c.rig.joints.size()))
      visit(joint.closes_loop() ? joint.own.index : -1, joint.kind == Joint::slider ? length : 1);
  }
};

/// The same rig with each drive held where it is at t = 0.
HOOKE_COLD inline Assembly held_still(Assembly rig) {
  for (Anchor& anchor : rig.anchors) {
    const double travel = Drive::first_travel(anchor);
    anchor = {.name = anchor.name,
              .position = anchor.position,
              .axis = anchor.axis,
              .turns = anchor.turns,
              .offset = anchor.offset,
              .turn = anchor.turn};
    if (travel != 0) anchor.travel = [travel](const auto& /*time*/) { return travel; };
  }
  for (Force& force : rig.forces) {
    const Wrench<> kept =
        is_steady(force) ? Wrench<>{force.force.vector, force.torque.vector} : Wrench<>{};
    force = {force.name, force.on, kept.force, kept.torque};
    force.force.function = [kept](double /*time*/) { return kept.force; };  // It may be 0.
  }
  rig.start = StartFrom::rest;
  return rig;
}

/// The same rig, in which what is stuck or taut at rest stays so under any load. A finite
/// difference through a stiff part could otherwise be force enough to free it.
HOOKE_COLD inline Assembly smoothed(const Model& model) {
  constexpr double unyielding = 1e20;
  Assembly rig = model.assembly();
  const Model::State& rest = model.rest_guess();
  const Mechanism& m = Inside::of(model).stages[0];
  for (Joint& joint : rig.joints) joint.friction = joint.friction > 0 ? unyielding : 0;
  for (const Chart chart(m, rest); const Reaction& reaction : chart.reactions()) {
    const JointLink& joint = m.linkage.joints[reaction.joint];
    if (joint.is_limited() && reaction.direction == joint.freedom())
      rig.joints[reaction.joint].friction = unyielding;
  }
  for (std::size_t i = 0; i < rig.springs.size(); ++i) {
    if (m.lines[i].extension(rest, m.length(rest, m.lines[i])) != 0)
      rig.springs[i].acts = Acts::both;
  }
  return rig;
}

/// A model of another rig, which has the same rest. \throws NoAnswer if there is none.
HOOKE_COLD inline Model with_same_rest(const Model& model, Assembly rig) {
  const Constants& known = Inside::of(model);
  const Configuration chart(known);
  const Vector<double> x = chart.of(known, model.rest_guess());
  auto made = std::make_shared<Constants>(std::move(rig), &known);
  Vector<double> y = chart.state(*made, x);
  close_joints(made->stages[0], y);
  made->stages[0].follow_lines(y);
  return Inside::model_of(std::move(made), std::move(y));
}

}  // namespace hooke::assembly::detail
