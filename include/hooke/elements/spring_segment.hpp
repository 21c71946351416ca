#pragma once

/// \file
/// A short piece of coil spring between two rigid nodes, a above and b below:
///
///     U = U_Love(L, ψ) + F₀ L + ½ k_c max(L_solid − L, 0)² + ½ k_s |c − L t|² + ½ k_b θ²
///
/// Each node's third axis u points up the spring. The chord is c = x_a − x_b, the tangent t is
/// along u_a + u_b, and L = c·t: the projection, since only that converges to Haringx's buckling
/// load. θ is the angle between u_a and u_b. The twist is ψ = ±2 atan2(r_z, r_w) with r = q_b⁻¹
/// q_a.
///
/// In bending and shear it is Haringx's beam. For a wire of length ℓ and diameter d, on a coil of
/// radius R at the free pitch angle α₀, with B = E π d⁴/64 and C = G π d⁴/32:
///
///     k_b = 2BC / (ℓ (B + C)),     k_s = 2 / (ℓ R² (cos²α₀/B + sin²α₀/C)).
///
/// `LoveHelix` has U_Love, and F₀ is the initial tension.

#include <hooke/core/model.hpp>
#include <hooke/elements/drag.hpp>
#include <hooke/elements/love_helix.hpp>
#include <hooke/geometry/quaternion.hpp>
#include <limits>

namespace hooke {

/// A cross-section of the spring, in world axes.
template <class S = double>
struct Node {
  Vec3<S> position{};                ///< m
  Quat<S> attitude{};                ///< Its sign must vary continuously, so that ψ spans ±2π.
  Vec3<S> axis = attitude.z_axis();  ///< u: the attitude's third axis. Change the two together.
  Vec3<S> velocity{};                ///< m/s
  Vec3<S> angular_velocity{};        ///< rad/s

  /// A node at rest.
  static Node at(const Vec3<S>& where, const Quat<S>& turned) { return {where, turned}; }
};

/// How a segment meets its nodes. Each number is 0 or 1, so that lanes can differ without a branch.
template <class S = double>
struct SegmentJoints {
  S upper = 1;   ///< 0 if the upper node is a hinge, which passes no bending moment; then t = u_b.
  S lower = 1;   ///< Likewise for the lower node. At most one is a hinge.
  S twists = 1;  ///< 0 if an end turns freely and passes no couple.

  bool operator==(const SegmentJoints&) const = default;
};

/// How a segment is deformed.
template <class S>
struct SegmentStrain {
  Vec3<S> chord;    ///< c, m
  Vec3<S> tangent;  ///< t = tangent_scale (upper u_a + lower u_b)
  S tangent_scale;
  S length;  ///< L, m
  Pitch<S> pitch;
  Vec3<S> shear;     ///< c − L t, m
  S squared_bend;    ///< θ², or 0 at a hinge
  S bend_over_sine;  ///< θ/sin θ, or 0 at a hinge
  S twist;           ///< ψ, rad
  S twist_scale;  ///< Small turns of the nodes change ψ by ± twist_scale (δ_a − δ_b)·(u_a + u_b).
};

/// What a segment does to its nodes.
template <class S>
struct SegmentLoad {
  Vec3<S> force;         ///< On the lower node; the upper one feels its opposite. N
  Vec3<S> upper_torque;  ///< The opposite of the torque on the upper node, N m
  Vec3<S> lower_torque;  ///< The torque on the lower node, N m
  S power;               ///< What the dashpots take, W
  S overlap;             ///< How far the coils press into each other, m
};

namespace detail {

template <class S>
struct SegmentAngles {
  S half_bend_over_sine;
  S twist;
};

/// The angles where the series do not reach. Just short of a 180° kink or a full turn of twist they
/// are NaN, so that no step can leap over the end of the model unnoticed. Marked as cold, it would
/// lose its vzeroupper, and each call of atan2 would stall.
template <Scalar S>
HOOKE_NOINLINE SegmentAngles<S> far_angles(S squared_sine, S cosine, S r_z, S r_w) {
  const S sine = sqrt(squared_sine);
  const S twist = 2 * atan2(r_z, r_w);
  const S ratio = select(squared_sine > S(arcsine_limit<S>), atan2(sine, cosine) / sine,
                         arcsine_ratio(squared_sine));
  const S nan = std::numeric_limits<Real<S>>::quiet_NaN();
  const auto kinked = cosine < S(0.04);
  return {select(kinked && squared_sine > S(0.5), nan, ratio),
          select(kinked || abs(twist) > S(1.9 * pi), nan, twist)};
}

}  // namespace detail

/// A length of coil spring between two nodes.
template <Scalar T = double>
class SpringSegment {
 public:
  SpringSegment() = default;

  /// One of `segments` equal parts. The other arguments are those of the whole spring: the
  /// stiffness of its closed coils (N/m), the dashpot on its length, and that on its twist (N m s).
  SpringSegment(const Coil& coil, int segments, double contact_stiffness, const Drag<>& axial = {},
                double twist_damping = 0)
      : helix_(coil, segments),
        hand_(coil.hand == Hand::right ? 1 : -1),
        initial_tension_(coil.initial_tension),
        solid_length_(coil.solid_length() / segments),
        contact_stiffness_(contact_stiffness * segments),
        axial_{T(axial.linear * segments), T(axial.quadratic * segments * segments)},
        twist_damping_(twist_damping * segments) {
    const double b = coil.bending_rigidity();
    const double c = coil.torsion_rigidity();
    const double wire = coil.wire_length() / segments;
    const double sin2 = square(coil.free_length / coil.wire_length());
    bend_stiffness_ = T(2 * b * c / (wire * (b + c)));  // Haringx's equivalent beam
    shear_stiffness_ = T(8 / (wire * square(coil.coil_diameter) * ((1 - sin2) / b + sin2 / c)));
  }

  /// The same segment, whose turns touch at this length (m) and then meet this dashpot (kg/s).
  [[nodiscard]] SpringSegment with_contact(double length, double damping) const {
    SpringSegment changed = *this;
    changed.solid_length_ = T(length);
    changed.contact_damping_ = T(damping);
    return changed;
  }

  [[nodiscard]] const LoveHelix<T>& helix() const { return helix_; }
  [[nodiscard]] const T& contact_stiffness() const { return contact_stiffness_; }
  [[nodiscard]] const T& solid_length() const { return solid_length_; }

  /// The axial force of a straight segment, N.
  [[nodiscard]] T tension(const T& length, const T& twist) const {
    return helix_.load(length, twist).force + extra_tension(positive_part(solid_length_ - length));
  }

  /// The couple about its axis, N m.
  [[nodiscard]] T couple(const SegmentStrain<T>& e) const {
    return helix_.load(e.pitch, e.twist).couple;
  }

  /// The bending moment, N m.
  [[nodiscard]] T bending_moment(const SegmentStrain<T>& e) const {
    return bend_stiffness_ * sqrt(e.squared_bend);
  }

  /// Measures the segment's length, shear, bend and twist.
  ///
  /// The definitions need two square roots and two arctangents, one after the other. This gets the
  /// same values from one vector, the sum u_a + u_b, whose length is 2 cos ½θ:
  ///
  /// 1. The tangent is that sum, normalised. At a hinge it is the other node's axis.
  /// 2. The bend has sin² ½θ = 1 − |u_a + u_b|²/4, and |u_a − u_b| = 2 sin ½θ.
  /// 3. The relative rotation r is a swing by θ after a twist by ψ, so r_z = cos ½θ sin ½ψ.
  ///    Hence sin ½ψ = 2 r_z/|u_a + u_b|.
  /// 4. Both half angles are now known by their sines s, and a short series for asin(s)/s gives
  ///    the angles. Only where one is large does the segment need `atan2`.
  ///
  /// The joints are factors of 0 or 1 and not branches, so that each lane can have its own.
  template <Scalar S>
  [[nodiscard]] SegmentStrain<S> strain(const Node<S>& a, const Node<S>& b,
                                        const SegmentJoints<S>& joints) const {
    SegmentStrain<S> e;
    const S bends = joints.upper * joints.lower;   // 0 at a hinge
    const S sum2 = squared_norm(a.axis + b.axis);  // 4 cos² ½θ
    const auto [sum, per_sum] = root_and_inverse(sum2);
    const S per_sum2 = 1 / sum2;
    const Vec3<S> along = joints.upper * a.axis + joints.lower * b.axis;
    e.chord = a.position - b.position;
    const S projection = dot(e.chord, along);
    e.tangent_scale = bends * per_sum + (1 - bends);
    e.length = e.tangent_scale * projection;
    // L² needs no square root, so the pitch's root need not wait for the tangent's.
    e.pitch = helix_.pitch(e.length, square(projection) * (bends * per_sum2 + (1 - bends)));
    e.tangent = e.tangent_scale * along;
    e.shear = e.chord - e.length * e.tangent;
    e.twist_scale = 2 * per_sum2;

    // The two components of r = q_b⁻¹ q_a that hold the twist.
    const Quat<S>& p = a.attitude;
    const Quat<S>& q = b.attitude;
    const S r_w = dot(p, q);
    const S r_z = (q.w * p.z - q.z * p.w) + (q.y * p.x - q.x * p.y);
    const S twist_sine = 2 * r_z * per_sum;       // sin ½ψ
    const S bend_sine2 = bends * (1 - sum2 / 4);  // sin² ½θ
    const S twist_sine2 = joints.twists * square(twist_sine);
    detail::SegmentAngles<S> angles{detail::arcsine_ratio(bend_sine2),
                                    2 * twist_sine * detail::arcsine_ratio(twist_sine2)};
    // The series ends at a large sine, and a sine cannot tell ½ψ from π − ½ψ.
    const auto wide = bend_sine2 + twist_sine2 > S(detail::arcsine_limit<S>) ||
                      r_w * joints.twists < S(0.05) * joints.twists;
    if (any(wide)) [[unlikely]] {
      const auto exact = detail::far_angles<S>(bend_sine2, sum / 2, r_z, r_w);
      angles = {select(wide, exact.half_bend_over_sine, angles.half_bend_over_sine),
                select(wide, exact.twist, angles.twist)};
    }
    const S ratio = angles.half_bend_over_sine;  // ½θ/sin ½θ
    e.squared_bend = bends * squared_norm(a.axis - b.axis) * square(ratio);
    e.bend_over_sine = bends * 2 * per_sum * ratio;
    e.twist = hand_ * angles.twist;
    if (const auto free = joints.twists < S(0.5); any(free)) {
      e.twist = select(free, helix_.free_twist(e.length), e.twist);
    }
    return e;
  }

  /// J
  template <Scalar S>
  [[nodiscard]] S energy(const SegmentStrain<S>& e) const {
    return helix_.energy(e.length, e.twist) + initial_tension_ * e.length +
           (contact_stiffness_ * square(positive_part(solid_length_ - e.length)) +
            shear_stiffness_ * squared_norm(e.shear) + bend_stiffness_ * e.squared_bend) /
               2;
  }

  /// The gradient of `energy`, the pull of the dashpots on L and ψ, or both. With `Clashes`,
  /// touching turns have their dashpot too, and `has_dashpots` may be false to say that nothing
  /// else has.
  template <Forces Which = Forces::conservative, bool Clashes = false, Scalar S>
  [[nodiscard]] SegmentLoad<S> load(const Node<S>& a, const Node<S>& b,
                                    const SegmentJoints<S>& joints,
                                    bool has_dashpots = true) const {
    const SegmentStrain<S> e = strain(a, b, joints);
    const Vec3<S> sum = a.axis + b.axis;
    const S upper_share = joints.upper * e.tangent_scale;
    SegmentLoad<S> result{};
    S tension = 0;
    S couple = 0;
    if constexpr (Clashes || Which != Forces::damping)
      result.overlap = positive_part(solid_length_ - e.length);
    if constexpr (Which != Forces::damping) {
      const auto love = helix_.load(e.pitch, e.twist);
      tension = love.force + extra_tension(result.overlap);
      couple = hand_ * love.couple;
    }
    if (Which != Forces::conservative && (!Clashes || has_dashpots || any(result.overlap > S(0)))) {
      const Vec3<S> turning = upper_share * cross(a.angular_velocity, a.axis) +
                              (joints.lower * e.tangent_scale) * cross(b.angular_velocity, b.axis);
      const S length_rate = dot(e.tangent, a.velocity - b.velocity) + dot(e.shear, turning);
      const S twist_rate = e.twist_scale * dot(sum, a.angular_velocity - b.angular_velocity);
      S drag = -axial_.force(length_rate);
      if constexpr (Clashes) {
        drag -= detail::one_sided_damping<S>(contact_stiffness_ * result.overlap,
                                             -(contact_damping_ * length_rate));
      }
      const S twist_drag = twist_damping_ * joints.twists * twist_rate;
      result.power = drag * length_rate + twist_drag * twist_rate;
      tension += drag;
      couple += twist_drag;
    }
    Vec3<S> lever;  // The torque on a from turning u_a is u_a × lever.
    if constexpr (Which == Forces::damping) {
      result.force = tension * e.tangent;
      lever = (upper_share * tension) * e.shear;
    } else {
      result.force = tension * e.tangent + S(shear_stiffness_) * e.shear;
      lever = (upper_share * (tension - shear_stiffness_ * e.length)) * e.shear -
              (bend_stiffness_ * e.bend_over_sine) * b.axis;
    }
    result.upper_torque = cross(a.axis, lever) + (couple * e.twist_scale) * sum;
    result.lower_torque = result.upper_torque + cross(e.chord, result.force);  // moments balance
    return result;
  }

  /// The load of a Kelvin–Voigt material: what the segment would gain in `retardation` seconds.
  template <Scalar S>
  [[nodiscard]] SegmentLoad<S> viscous_load(const Node<S>& a, const Node<S>& b,
                                            const SegmentJoints<S>& joints,
                                            double retardation) const {
    const Vec3<S> chord = a.position - b.position;
    const Vec3<S> t = normalised(joints.upper * a.axis + joints.lower * b.axis);
    const S upper_share = joints.upper / (joints.upper + joints.lower);
    const Vec3<S> turning = a.angular_velocity - b.angular_velocity;
    const Vec3<S> moving =
        a.velocity - b.velocity - cross(b.angular_velocity + upper_share * turning, chord);
    const S stretch = retardation * dot(moving, t);
    const S twist = retardation * dot(turning, t);
    const S length = dot(chord, t);
    const auto now = helix_.load(length, S(0));
    const auto later = helix_.load(length + stretch, joints.twists * hand_ * twist);
    const Vec3<S> force = (later.force - now.force) * t +
                          S(shear_stiffness_) * (S(retardation) * moving - stretch * t);
    const Vec3<S> moment =
        (joints.twists * hand_ * (later.couple - now.couple)) * t +
        (joints.upper * joints.lower * bend_stiffness_) * (S(retardation) * turning - twist * t);
    const Vec3<S> upper_torque = moment - upper_share * cross(chord, force);
    return {force, upper_torque, upper_torque + cross(chord, force),
            dot(force, moving) + dot(moment, turning), S(0)};
  }

 private:
  template <Scalar S>
  [[nodiscard]] S extra_tension(const S& overlap) const {
    return initial_tension_ - contact_stiffness_ * overlap;
  }

  LoveHelix<T> helix_;
  T hand_{};
  T initial_tension_{};
  T solid_length_{};
  T contact_stiffness_{};
  T bend_stiffness_{};
  T shear_stiffness_{};
  Drag<T> axial_;
  T twist_damping_{};
  T contact_damping_{};
};

}  // namespace hooke
