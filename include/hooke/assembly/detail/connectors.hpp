#pragma once

/// \file
/// What joins two carriers: a coil, a massless line or a user's energy.

#include <hooke/assembly/detail/carrier.hpp>
#include <hooke/coil/detail/wire.hpp>
#include <hooke/elements/plastic_spring.hpp>

namespace hooke::assembly::detail {

/// The z axis of each grip points along the coil, from `to` towards `from`.
struct CoilLink {
  Grip from, to;
  Index coordinate = 0;                  ///< The first of its nodes'
  std::optional<ShapedSpring> spring{};  ///< It has this or the wire.
  std::shared_ptr<const Wire> wire{};
  double retardation = 0;  ///< s, of its material

  /// Returns `action` of whichever it has.
  template <class Action>
  decltype(auto) visit(const Action& action) const {
    return wire ? action(*wire) : action(*spring);
  }

  /// Adds the damping of an averaged coil's material. A wire's is among its own loads.
  template <class S>
  void add_viscous(const Vector<S>& y, const Node<S>& top, const Node<S>& end, const S& h,
                   Vector<S>& out, SpringResponse<S>& response) const {
    if (retardation > 0 && spring) spring->viscous_kick(y, top, end, retardation, h, out, response);
  }

  /// One more than its moving nodes.
  [[nodiscard]] int links() const { return wire ? wire->segments() : spring->segments(); }
  [[nodiscard]] Index coordinates() const { return Index{6} * (links() - 1); }
  [[nodiscard]] Node<> node(const Vector<double>& y, int i) const {
    return wire ? wire->node(y, i) : spring->node(y, i);
  }
  /// A node of an averaged coil is put in place with no spin.
  void place(Vector<double>& y, int i, const Pose<>& pose) const {
    if (wire) {
      wire->place(y, i, pose.position, pose.attitude, pose.velocity, pose.angular_velocity);
    } else {
      spring->place(y, i, pose.position, pose.attitude, pose.velocity);
    }
  }

  template <class S>
  static Node<S> node_at(const Pose<S>& pose) {
    return {pose.position, pose.attitude, pose.attitude.z_axis(), pose.velocity,
            pose.angular_velocity};
  }
};

struct LineLink {
  Grip from, to;
  PlasticSpring<> spring;
  double free_length = 0;
  double damping = 0;
  Acts acts = Acts::both;
  Entry set{};  ///< m, by which yielding has lengthened it

  template <class S>
  [[nodiscard]] S extension(const Vector<S>& y, const S& length) const {
    const S e = length - free_length - set(y);
    if (acts == Acts::both) return e;
    return acts == Acts::pull ? positive_part(e) : -positive_part(-e);
  }

  /// Between steps it is within its yield. Inside one, its work past the yield counts too.
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y, const Pose<S>& a, const Pose<S>& b) const {
    const S e = extension(y, norm(a.position - b.position));
    return spring.energy(e) + spring.plastic_work(spring.slip(e));
  }

  /// Adds what the dashpot takes to `power`.
  template <Forces Which, class S>
  [[nodiscard]] EndLoads<S> loads(const Vector<S>& y, const Pose<S>& a, const Pose<S>& b,
                                  S& power) const {
    const Vec3<S> line = a.position - b.position;
    const S length = norm(line);
    const Vec3<S> along = line / length;
    const S elastic = -spring.force(extension(y, length));
    S tension = Which == Forces::damping ? S(0) : elastic;
    if (Which != Forces::conservative && damping > 0) {
      const S rate = dot(along, a.velocity - b.velocity);
      const double way = acts == Acts::push ? -1 : 1;
      S drag = damping * rate;
      if (acts != Acts::both) drag = way * one_sided_damping<S>(way * elastic, way * drag);
      tension += drag;
      power += drag * rate;
    }
    return {{-tension * along}, {tension * along}};
  }
};

struct EnergyLink {
  Grip from, to;
  EnergyFunction function;

  template <class S>
  [[nodiscard]] S potential(const Vector<S>& /*y*/, const Pose<S>& a, const Pose<S>& b) const {
    return function(a, b).energy;
  }

  template <Forces Which, class S>
  [[nodiscard]] EndLoads<S> loads(const Vector<S>& /*y*/, const Pose<S>& a, const Pose<S>& b,
                                  S& /*power*/) const {
    return Which == Forces::damping ? EndLoads<S>{} : function(a, b).loads;
  }
};

struct AppliedLoad {
  Grip on;
  std::function<Vec3<>(double)> force, torque;
};

}  // namespace hooke::assembly::detail
