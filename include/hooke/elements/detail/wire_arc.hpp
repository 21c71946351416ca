#pragma once

/// \file
/// An arc of a coil's wire between two rigid nodes a and b, at large deflection:
///
///     U = ½ εᵀ K ε + pᵀ ε,    ε = ξ − [ξ, G ξ],    ξ = (e, θ)
///
/// K is the inverse of the arc's exact flexibility about its centroid, and p is the load wound into
/// it. Each node carries a copy of the centroid, and e is the gap between the copies, in the axes
/// half way between the nodes'. With r = q_a⁻¹ q_b, the turn θ = 6 r_v/(2 + r_w) is the rotation
/// vector to fourth order. With no load, all the nodes of a coil have the same attitude.
///
/// The small motions of an arc's parts do not commute. With G ξ their first moment along the arc,
/// the Lie bracket is the second term of Magnus's series, and makes ε their plain sum.

#include <hooke/elements/spring_segment.hpp>

namespace hooke::detail {

/// A 3 × 3 matrix, by its rows.
template <class T>
struct Rows {
  Vec3<T> x, y, z;

  template <class S>
  [[nodiscard]] Vec3<S> times(const Vec3<S>& v) const {
    const auto row = [&](const Vec3<T>& r) { return r.x * v.x + r.y * v.y + r.z * v.z; };
    return {row(x), row(y), row(z)};
  }
  [[nodiscard]] Rows transposed() const {
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
  }
};

/// Six numbers: a shift and a turn, or a force and a torque.
template <class S>
using Six = Wrench<S>;

/// A 6 × 6 matrix, by its blocks.
template <class T>
struct Blocks {
  Rows<T> upper_left, upper_right, lower_left, lower_right;

  template <class S>
  [[nodiscard]] Six<S> times(const Vec3<S>& u, const Vec3<S>& v) const {
    return {upper_left.times(u) + upper_right.times(v), lower_left.times(u) + lower_right.times(v)};
  }
  [[nodiscard]] Blocks transposed() const {
    return {upper_left.transposed(), lower_left.transposed(), upper_right.transposed(),
            lower_right.transposed()};
  }
};

/// How an arc is deformed.
template <class S>
struct ArcStrain {
  Rows<S> axes;          ///< From those half way between the nodes' to the world's
  Vec3<S> arm_a, arm_b;  ///< From each node to its copy of the centroid, in world axes
  Vec3<S> shift;         ///< e, m
  Vec3<S> turn;          ///< θ, rad
  Six<S> moment;         ///< G ξ
  Six<S> whole;          ///< ε
  Vec3<S> sine;          ///< r_v
  S per_sum;             ///< 1/|q_a + q_b|²
  S scale;               ///< 3/(2 + r_w)

  /// The change of θ for a small turn of b against a. It is its own transpose.
  [[nodiscard]] Vec3<S> turned_by(const Vec3<S>& v) const {
    return scale * (v - (2.0 / 3 * scale * per_sum * dot(sine, v)) * sine);
  }
};

/// What joins two nodes does to them: a force on b, whose opposite acts on a, and two torques.
template <class S>
struct PairLoad {
  Vec3<S> force, torque_a, torque_b;
  S power;  ///< What damping takes, W
};

/// Its vectors are in the nodes' axes.
template <Scalar T = double>
struct WireArc {
  Vec3<T> arm_a, arm_b;    ///< From each node to the centroid, m
  Blocks<T> stiffness;     ///< K
  Blocks<T> first_moment;  ///< G
  Wrench<T> preload;       ///< p

  template <Scalar S>
  [[nodiscard]] ArcStrain<S> strain(const Node<S>& a, const Node<S>& b) const {
    const Quat<S> s = a.attitude + b.attitude;
    const Quat<S> r = conjugate(a.attitude) * b.attitude;
    ArcStrain<S> e;
    e.per_sum = 1 / (dot(s, s) + 1e-30);  // A swivel may be a whole turn round.
    e.scale = 3 / (2 + r.w);
    const Vec3<S> v = (2 * e.per_sum) * Vec3<S>{s.x, s.y, s.z};
    e.axes = {{1 - v.y * s.y - v.z * s.z, v.x * s.y - v.z * s.w, v.x * s.z + v.y * s.w},
              {v.x * s.y + v.z * s.w, 1 - v.x * s.x - v.z * s.z, v.y * s.z - v.x * s.w},
              {v.x * s.z - v.y * s.w, v.y * s.z + v.x * s.w, 1 - v.x * s.x - v.y * s.y}};
    e.arm_a = rotate(a.attitude, arm_a.template as<S>());
    e.arm_b = rotate(b.attitude, arm_b.template as<S>());
    e.shift = e.axes.transposed().times((b.position - a.position) + (e.arm_b - e.arm_a));
    e.sine = {r.x, r.y, r.z};
    e.turn = (2 * e.scale) * e.sine;
    e.moment = first_moment.times(e.shift, e.turn);
    e.whole = {e.shift - cross(e.turn, e.moment.force) - cross(e.shift, e.moment.torque),
               e.turn - cross(e.turn, e.moment.torque)};
    return e;
  }

  /// K ε + p: what the wire carries, about the centroid.
  template <Scalar S>
  [[nodiscard]] Wrench<S> carried(const ArcStrain<S>& e) const {
    const Wrench<S> w = stiffness.times(e.whole.force, e.whole.torque);
    return {w.force + preload.force.template as<S>(), w.torque + preload.torque.template as<S>()};
  }

  /// J
  template <Scalar S>
  [[nodiscard]] S energy(const ArcStrain<S>& e) const {
    const Wrench<S> w = carried(e);
    return (dot(w.force + preload.force.template as<S>(), e.whole.force) +
            dot(w.torque + preload.torque.template as<S>(), e.whole.torque)) /
           2;
  }

  /// The gradient of `energy` if it is `elastic`, and the Kelvin–Voigt load β K dξ/dt, with β the
  /// `retardation` in seconds.
  template <Scalar S>
  [[nodiscard]] PairLoad<S> load(const Node<S>& a, const Node<S>& b, bool elastic,
                                 double retardation) const {
    const ArcStrain<S> e = strain(a, b);
    Wrench<S> w;  // Along ξ
    if (elastic) {
      const auto [f, m] = carried(e);
      const Six<S> through =
          first_moment.transposed().times(cross(f, e.turn), cross(f, e.shift) + cross(m, e.turn));
      w = {f - cross(e.moment.torque, f) - through.force,
           m - cross(e.moment.force, f) - cross(e.moment.torque, m) - through.torque};
    }
    S power = 0;
    if (retardation > 0) {
      const Rows<S> back = e.axes.transposed();
      const Vec3<S> apart = back.times(b.angular_velocity - a.angular_velocity);
      const Vec3<S> mean =
          back.times(a.angular_velocity) + S(0.5) * apart + e.per_sum * cross(apart, e.sine);
      const Vec3<S> shifting =
          back.times(b.velocity - a.velocity + cross(b.angular_velocity, e.arm_b) -
                     cross(a.angular_velocity, e.arm_a)) -
          cross(mean, e.shift);
      const Vec3<S> turning = e.turned_by(apart);
      const Wrench<S> drag = stiffness.times(S(retardation) * shifting, S(retardation) * turning);
      power = dot(drag.force, shifting) + dot(drag.torque, turning);
      w = {w.force + drag.force, w.torque + drag.torque};
    }
    const Vec3<S> lever = cross(e.shift, w.force);  // The work of turning the axes
    const Vec3<S> force = -e.axes.times(w.force);
    const Vec3<S> on_b =
        cross(e.arm_b, force) +
        e.axes.times(S(0.5) * lever + e.per_sum * cross(e.sine, lever) - e.turned_by(w.torque));
    return {force, cross(a.position - b.position, force) - on_b, on_b, power};
  }
};

/// Two places on a wire that are a turn apart, each carried by a node. They touch when their
/// distance along the mean of their binormals falls to `touching`. The coil's dashpots act here
/// too.
template <Scalar T = double>
struct TurnPair {
  Vec3<T> arm_a{}, arm_b{};        ///< From each node to its place, m
  Vec3<T> normal_a{}, normal_b{};  ///< Half of each binormal, from a towards b
  T touching = 0;                  ///< m
  T stiffness = 0;                 ///< N/m, of the contact
  T clash_damping = 0;             ///< kg/s
  T damping = 0;                   ///< kg/s
  T twist_damping = 0;             ///< N m s

  template <class S>
  struct Spacing {
    Vec3<S> arm_a, arm_b, normal_a, normal_b, line;
    S distance;
  };

  template <Scalar S>
  [[nodiscard]] Spacing<S> spacing(const Node<S>& a, const Node<S>& b) const {
    Spacing<S> s;
    s.arm_a = rotate(a.attitude, arm_a.template as<S>());
    s.arm_b = rotate(b.attitude, arm_b.template as<S>());
    s.normal_a = rotate(a.attitude, normal_a.template as<S>());
    s.normal_b = rotate(b.attitude, normal_b.template as<S>());
    s.line = (b.position - a.position) + (s.arm_b - s.arm_a);
    s.distance = dot(s.line, s.normal_a + s.normal_b);
    return s;
  }

  /// Of two that touch.
  template <Scalar S>
  [[nodiscard]] PairLoad<S> contact_load(const Node<S>& a, const Node<S>& b, const Spacing<S>& s,
                                         bool elastic, bool damped) const {
    const Levers<S> levers(s);
    const S spring = stiffness * (touching - s.distance);
    const S rate = damped ? levers.rate(a, b) : S(0);
    const S drag = damped ? one_sided_damping<S>(spring, -clash_damping * rate) : S(0);
    return levers.load(elastic ? spring + drag : drag, S(0), -drag * rate);
  }

  template <Scalar S>
  [[nodiscard]] PairLoad<S> dashpot_load(const Node<S>& a, const Node<S>& b,
                                         const Spacing<S>& s) const {
    const Levers<S> levers(s);
    const S rate = levers.rate(a, b);
    const S twist_rate = dot(levers.normal, b.angular_velocity - a.angular_velocity);
    const S couple = twist_damping * twist_rate;
    return levers.load(-damping * rate, couple, couple * twist_rate + damping * square(rate));
  }

 private:
  /// The slopes of the distance along the nodes' shifts and turns.
  template <class S>
  struct Levers {
    Vec3<S> normal, of_a, of_b;

    explicit Levers(const Spacing<S>& s)
        : normal(s.normal_a + s.normal_b),
          of_a(cross(s.normal_a, s.line) - cross(s.arm_a, normal)),
          of_b(cross(s.normal_b, s.line) + cross(s.arm_b, normal)) {}

    [[nodiscard]] S rate(const Node<S>& a, const Node<S>& b) const {
      return dot(normal, b.velocity - a.velocity) + dot(of_a, a.angular_velocity) +
             dot(of_b, b.angular_velocity);
    }
    [[nodiscard]] PairLoad<S> load(const S& push, const S& couple, const S& power) const {
      return {push * normal, push * of_a + couple * normal, push * of_b - couple * normal, power};
    }
  };
};

}  // namespace hooke::detail
