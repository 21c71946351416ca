#pragma once

/// \file
/// The elastic model in plain Eigen: one pass down an array of nodes, which visits each node and
/// each segment once.

#include <numbers>
#include <vector>

#include "odeint/hung_phone.hpp"
#include "odeint/segment.hpp"

namespace hooke::bench::odeint {

class ElasticSystem {
 public:
  using State = std::vector<double>;  ///< The interior nodes from the top down, then the phone

  explicit ElasticSystem(const Scenario& scenario)
      : ElasticSystem(scenario, scenario.coil.mass() / scenario.rig.segments,
                      square(scenario.coil.coil_diameter / 2)) {}

  [[nodiscard]] State start(const Scenario& scenario) const {
    State y(phone_at_ + body_size);
    for (std::size_t i = 1; i < scenario.nodes.size(); ++i) {
      place(scenario.nodes[i], BodyOut(&y[(i - 1) * body_size]));
    }
    phone_.start(scenario.phone, BodyOut(&y[phone_at_]));
    return y;
  }

  [[gnu::flatten]] void operator()(const State& y, State& dy, double /*time*/) const {
    const BodyIn body(&y[phone_at_]);
    const Matrix3d axes = body.attitude.toRotationMatrix();
    const Frame eye{phone_.eyebolt(body, axes), body.attitude * eye_to_phone_, axes.col(1)};

    Frame node = frame(BodyIn(y.data()));
    Segment::Load above = segment_.load(hook_, node, Hinge::upper);
    for (std::size_t at = 0; at < phone_at_; at += body_size) {
      const bool last = at + body_size == phone_at_;
      const Frame next = last ? eye : frame(BodyIn(&y[at + body_size]));
      const Segment::Load below = segment_.load(node, next, last ? Hinge::lower : Hinge::none);
      const Vector3d torque = node.attitude.conjugate() * (above.lower_torque + below.upper_torque);
      node_.write_rates(BodyIn(&y[at]), above.force - below.force + node_weight_, torque,
                        BodyOut(&dy[at]));
      node = next;
      above = below;
    }
    phone_.write_rates(body, axes, above.force, above.lower_torque, BodyOut(&dy[phone_at_]));
  }

  [[gnu::flatten]] static void renormalise(State& y) {
    for (std::size_t at = 0; at < y.size(); at += body_size) BodyOut(&y[at]).attitude.normalize();
  }

  [[nodiscard]] double energy(const State& y) const {
    const BodyIn body(&y[phone_at_]);
    const Matrix3d axes = body.attitude.toRotationMatrix();
    const Frame eye{phone_.eyebolt(body, axes), body.attitude * eye_to_phone_, axes.col(1)};

    double sum = phone_.energy(body);
    Frame above = hook_;
    for (std::size_t at = 0; at < phone_at_; at += body_size) {
      const BodyIn node(&y[at]);
      sum += node_.kinetic_energy(node) - node_weight_.dot(node.position) +
             segment_.energy(above, frame(node), at == 0 ? Hinge::upper : Hinge::none);
      above = frame(node);
    }
    return sum + segment_.energy(above, eye, Hinge::lower);
  }

  [[nodiscard]] std::vector<double> outcome(const State& y) const {
    return landmarks(phone_.pose(BodyIn(&y[phone_at_])));
  }

 private:
  ElasticSystem(const Scenario& scenario, double node_mass, double radius2)
      : phone_at_((scenario.nodes.size() - 1) * body_size),
        segment_(scenario.coil, scenario.rig),
        node_(node_mass, node_mass * gyration(scenario, radius2)),
        node_weight_(0, 0, -node_mass * scenario.rig.gravity),
        hook_(frame(scenario.nodes.front())),
        phone_(scenario.rig, {node_mass / 2, node_mass / 2, node_mass * radius2 / 2}) {}

  /// A node's moments of inertia over its mass.
  static Vector3d gyration(const Scenario& scenario, double radius2) {
    const double height = scenario.coil.free_length / scenario.rig.segments;
    const double across = radius2 / 2 + height * height / 12;
    return {across, across, radius2};
  }

  template <class Placed>
  static Frame frame(const Placed& node) {
    const Quaterniond q = node.attitude;
    const Vector3d axis(2 * (q.x() * q.z() + q.w() * q.y()), 2 * (q.y() * q.z() - q.w() * q.x()),
                        1 - 2 * (q.x() * q.x() + q.y() * q.y()));
    return {node.position, q, axis};
  }

  std::size_t phone_at_;
  Segment segment_;
  Body node_;
  Vector3d node_weight_;
  Frame hook_;
  HungPhone phone_;
  // The eyebolt's frame is (x, −z, y) of the phone.
  Quaterniond eye_to_phone_{std::numbers::sqrt2 / 2, -std::numbers::sqrt2 / 2, 0, 0};
};

}  // namespace hooke::bench::odeint
