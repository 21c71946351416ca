#pragma once

/// \file
/// What joins two carriers: a coil, a massless line or a user's energy.

#include <hooke/assembly/detail/line.hpp>
#include <hooke/coil/detail/wire.hpp>

namespace hooke::assembly::detail {

/// The turns of a coil that is solid, as a stop between its ends.
struct Stack {
  LineLink stop;
  double longest =
      HUGE_VAL;  ///< m, by way of its middle. A coil that is longer is bent, not solid.
};

/// The z axis of each grip points along the coil, from `to` towards `from`.
struct CoilLink {
  Grip from, to;
  Index first = 0;                       ///< Of its numbers in a state
  Index coordinate = 0;                  ///< The first of its nodes'
  std::optional<ShapedSpring> spring{};  ///< It has this or the wire.
  std::shared_ptr<const Wire> wire{};
  double retardation = 0;  ///< s, of its material
  std::optional<Stack> solid{};

  /// Whether it is shorter than its stack, and not merely because it is bent.
  template <class S>
  [[nodiscard]] bool is_solid(const Vector<S>& y, const Vec3<S>& a, const Vec3<S>& b) const {
    return solid && squared_norm(a - b) < S(square(solid->stop.free_length)) &&
           is_straight(y, a, b);
  }

  /// Adds the loads of the stack to those of its turns, if it is solid.
  template <Forces Which, class S>
  void add_solid(const Vector<S>& y, const Pose<S>& a, const Pose<S>& b,
                 SpringResponse<S>& response) const {
    if (!is_solid(y, a.position, b.position)) [[likely]]
      return;
    const EndLoads<S> loads = solid->stop.loads<Which>(y, a, b, response.power);
    response.on_top.force += loads.from.force;
    response.on_end.force += loads.to.force;
    response.touching = 1;
  }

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
  /// At rest.
  void place(Vector<double>& y, int i, const Pose<>& pose) const {
    visit([&](const auto& chain) { chain.place(y, i, pose.position, pose.attitude); });
  }

  template <class S>
  static Node<S> node_at(const Pose<S>& pose) {
    return {pose.position, pose.attitude, pose.attitude.z_axis(), pose.velocity,
            pose.angular_velocity};
  }

 private:
  [[nodiscard]] HOOKE_NOINLINE bool is_straight(const Vector<double>& y, const Vec3<>& a,
                                                const Vec3<>& b) const {
    const Vec3<> middle = node(y, links() / 2).position;
    return solid && norm(a - middle) + norm(middle - b) < solid->longest;
  }
  [[nodiscard]] HOOKE_NOINLINE bool is_straight(const Vector<Dual<>>& y, const Vec3<Dual<>>& a,
                                                const Vec3<Dual<>>& b) const {
    Vector<double> values(y.size());
    for (Index i = 0; i < y.size(); ++i) values[i] = y[i].value;
    return is_straight(values, {a.x.value, a.y.value, a.z.value},
                       {b.x.value, b.y.value, b.z.value});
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

}  // namespace hooke::assembly::detail
