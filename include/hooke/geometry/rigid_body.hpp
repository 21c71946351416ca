#pragma once

/// \file
/// A rigid body, by Euler's equations: m dv/dt = F, I dω/dt = Iω × ω + τ, dq/dt = ½ q ω.

#include <array>
#include <hooke/core/band_matrix.hpp>
#include <hooke/core/detail/plane_rotations.hpp>
#include <hooke/core/error.hpp>
#include <hooke/core/state.hpp>
#include <hooke/geometry/inertia.hpp>
#include <hooke/geometry/quaternion.hpp>

namespace hooke {

/// Where a rigid body's 13 numbers stand in a state.
struct BodyViews {
  View<Vec3> position;          ///< m, of the centre of mass
  View<Vec3> velocity;          ///< m/s, world axes
  View<Quat> attitude;          ///< body to world
  View<Vec3> angular_velocity;  ///< rad/s, body axes

  constexpr explicit BodyViews(Index first = 0)
      : position{first},
        velocity{position.end()},
        attitude{velocity.end()},
        angular_velocity{attitude.end()} {}

  [[nodiscard]] constexpr Index end() const { return angular_velocity.end(); }

  /// Shifts the body and turns it about its centre of mass, both in world axes.
  template <class State, class S>
  void displace(State& y, const Vec3<S>& shift, const Vec3<S>& turn) const {
    position.add(y, shift);
    attitude.write(y, rotation(turn) * attitude(y));
  }

  template <class State>
  void project(State& y) const {
    attitude.write(y, renormalised(attitude(y)));
  }
};

namespace detail {

/// A rigid body whose axes are principal. `RigidBody` describes its members.
template <Scalar T = double>
class PrincipalBody {
 public:
  PrincipalBody() = default;

  PrincipalBody(double mass, const Vec3<>& moments)
      : mass_(mass),
        inverse_mass_(1 / mass),
        moments_(moments.as<T>()),
        inverse_moments_{1 / moments_.x, 1 / moments_.y, 1 / moments_.z} {
    const bool positive = mass > 0 && moments.x > 0 && moments.y > 0 && moments.z > 0;
    if (!positive || !std::isfinite(mass + moments.x + moments.y + moments.z)) {
      throw BadInput(
          "inertia",
          text("a rigid body needs a positive mass and positive principal moments, but has ", mass,
               " kg and ", moments.x, ", ", moments.y, " and ", moments.z, " kg m^2"));
    }
  }

  /// The same body over another scalar.
  template <class S>
  [[nodiscard]] PrincipalBody<S> as() const {
    PrincipalBody<S> body;
    body.mass_ = mass_;
    body.inverse_mass_ = inverse_mass_;
    body.moments_ = moments_.template as<S>();
    body.inverse_moments_ = inverse_moments_.template as<S>();
    return body;
  }

  [[nodiscard]] const T& mass() const { return mass_; }
  [[nodiscard]] const Vec3<T>& moments() const { return moments_; }

  /// Writes the rates of the body with no force on it.
  template <class State>
  void coast(const BodyViews& at, const State& y, State& dy) const {
    at.position.write(dy, at.velocity(y));
    at.velocity.write(dy, Vec3<T>{});
    at.attitude.write(dy, body_rate(at.attitude(y), at.angular_velocity(y)));
    const Vec3<T> omega = at.angular_velocity(y);
    at.angular_velocity.write(dy, scaled(inverse_moments_, cross(scaled(moments_, omega), omega)));
  }

  /// Moves the body for a time with no force on it.
  template <class State>
  void drift(const BodyViews& at, State& y, const T& h) const {
    at.position.add(y, h * at.velocity(y));
    Quat<T> attitude = at.attitude(y);
    Vec3<T> omega = at.angular_velocity(y);
    tumble(attitude, omega, h);
    at.attitude.write(y, attitude);
    at.angular_velocity.write(y, omega);
  }

  /// Turns the body for a time with no torque on it; `omega` is in body axes. The energy splits
  /// into |L|²/2I_x + L_y² (1/I_y − 1/I_x)/2 + L_z² (1/I_z − 1/I_x)/2, and each term alone is an
  /// exact turn. The first commutes with the others, so the angular momentum is kept exactly. A
  /// slender body is best served with its middle moment about x.
  void tumble(Quat<T>& q, Vec3<T>& omega, const T& h) const {
    Vec3<T> l = scaled(moments_, omega);
    q = q * rotation((h * inverse_moments_.x) * l);
    // Turns the body about its axis a, and so the momentum in its axes the other way.
    const auto turn = [&](const T& half_angle, T& l_b, T& l_c, T& q_a, T& q_b, T& q_c) {
      const auto [c, sinc] = detail::cos_sinc(square(half_angle));
      const T s = sinc * half_angle;
      detail::turn_pair(c, -s, q.w, q_a);
      detail::turn_pair(c, s, q_b, q_c);
      detail::turn_pair(1 - 2 * s * s, 2 * s * c, l_b, l_c);
    };
    const T about_y = h / 2 * (inverse_moments_.y - inverse_moments_.x);
    const T about_z = h / 4 * (inverse_moments_.z - inverse_moments_.x);
    turn(about_z * l.z, l.x, l.y, q.z, q.x, q.y);
    turn(about_y * l.y, l.z, l.x, q.y, q.z, q.x);
    turn(about_z * l.z, l.x, l.y, q.z, q.x, q.y);
    omega = scaled(inverse_moments_, l);
  }

  /// Adds to `out` what a wrench about the centre of mass does in time `h` to the body in `y`.
  template <class State>
  void push(const BodyViews& at, const State& y, const Wrench<T>& load, const T& h,
            State& out) const {
    const Vec3<T> torque = rotate(conjugate(at.attitude(y)), load.torque);
    at.velocity.add(out, (h * inverse_mass_) * load.force);
    at.angular_velocity.add(out, scaled(h * inverse_moments_, torque));
  }

  template <class State>
  [[nodiscard]] T kinetic_energy(const BodyViews& at, const State& y) const {
    const Vec3<T> omega = at.angular_velocity(y);
    return (mass_ * squared_norm(at.velocity(y)) + dot(omega, scaled(moments_, omega))) / 2;
  }

  /// Writes the body's mass matrix for a shift and a turn in world axes, from coordinate `first`.
  void write_mass(const Quat<>& attitude, Index first, BandMatrix& matrix) const {
    const Vec3<> x = attitude.x_axis();
    const Vec3<> y = attitude.y_axis();
    const Vec3<> z = attitude.z_axis();
    for (int i = 0; i < 3; ++i) {
      matrix(first + i, first + i) = mass_;
      for (int j = 0; j <= i; ++j) {
        matrix(first + 3 + i, first + 3 + j) =
            dot(moments_, Vec3<>{x[i] * x[j], y[i] * y[j], z[i] * z[j]});
      }
    }
  }

 private:
  template <Scalar>
  friend class PrincipalBody;

  T mass_{};
  T inverse_mass_{};
  Vec3<T> moments_{};
  Vec3<T> inverse_moments_{};
};

/// The principal moments, and the turn from the principal axes to the body's.
struct PrincipalAxes {
  Vec3<> moments;
  Quat<> turn;

  /// Axes that are principal already stay as they are. \throws BadInput unless it is symmetric.
  HOOKE_COLD explicit PrincipalAxes(Eigen::Matrix3d inertia) {
    const double size = inertia.cwiseAbs().maxCoeff();
    for (Index i = 0; i < 3; ++i) {
      for (Index j = 0; j < i; ++j) {
        if (abs(inertia(i, j) - inertia(j, i)) > 1e-9 * size)
          throw BadInput("inertia", "an inertia tensor must be symmetric");
        // A product of inertia that is only rounding would turn two equal axes by 45°.
        if (abs(inertia(i, j)) <= 1e-15 * size) inertia(i, j) = inertia(j, i) = 0;
      }
    }
    const auto unit = [](Index i) {
      return Vec3<>{i == 0 ? 1.0 : 0, i == 1 ? 1.0 : 0, i == 2 ? 1.0 : 0};
    };
    rotate_to_diagonal(inertia, [&](Index p, Index q, double c, double s) {
      turn = normalised(turn * shortest_rotation(unit(p), c * unit(p) - s * unit(q)));
    });
    moments = {inertia(0, 0), inertia(1, 1), inertia(2, 2)};
  }
};

}  // namespace detail

/// The inertia of a rigid body, and the motion that follows from it. Its axes need not be
/// principal.
template <Scalar T = double>
class RigidBody {
 public:
  RigidBody() = default;

  /// \throws BadInput unless the mass is positive, and the inertia symmetric and positive definite.
  explicit RigidBody(const MassProperties& body)
      : RigidBody(body.mass, detail::PrincipalAxes(body.inertia)) {}

  /// Writes the rates of the body with no force on it.
  template <class State>
  void coast(const BodyViews& at, const State& y, State& dy) const {
    if (!is_skew()) return principal_.coast(at, y, dy);
    Own rates;
    principal_.coast(own, in_principal_axes(at, y), rates);
    write_in_body_axes(rates, at, dy);
  }

  /// Moves the body for a time with no force on it.
  template <class State>
  void drift(const BodyViews& at, State& y, const T& h) const {
    if (!is_skew()) return principal_.drift(at, y, h);
    Own moved = in_principal_axes(at, y);
    principal_.drift(own, moved, h);
    write_in_body_axes(moved, at, y);
  }

  /// Turns the body for a time with no torque on it; `omega` is in body axes. The angular momentum
  /// is kept exactly, and the turn is right to second order.
  void tumble(Quat<T>& q, Vec3<T>& omega, const T& h) const {
    if (!is_skew()) return principal_.tumble(q, omega, h);
    q = q * axes_;
    omega = rotate(conjugate(axes_), omega);
    principal_.tumble(q, omega, h);
    q = q * conjugate(axes_);
    omega = rotate(axes_, omega);
  }

  /// Adds to `out` what a wrench about the centre of mass does in time `h` to the body in `y`.
  template <class State>
  void push(const BodyViews& at, const State& y, const Wrench<T>& load, const T& h,
            State& out) const {
    if (!is_skew()) return principal_.push(at, y, load, h, out);
    Own gain = Own::Zero();
    principal_.push(own, in_principal_axes(at, y), load, h, gain);
    at.velocity.add(out, own.velocity(gain));
    at.angular_velocity.add(out, rotate(axes_, own.angular_velocity(gain)));
  }

  template <class State>
  [[nodiscard]] T kinetic_energy(const BodyViews& at, const State& y) const {
    if (!is_skew()) return principal_.kinetic_energy(at, y);
    return principal_.kinetic_energy(own, in_principal_axes(at, y));
  }

  /// Writes the body's mass matrix for a shift and a turn in world axes, from coordinate `first`.
  void write_mass(const Quat<>& attitude, Index first, BandMatrix& matrix) const {
    principal_.write_mass(attitude * axes_, first, matrix);
  }

 private:
  static constexpr BodyViews own{0};
  using Own = Vector<T, own.end()>;

  RigidBody(double mass, const detail::PrincipalAxes& axes)
      : principal_(mass, axes.moments),
        axes_(axes.turn.as<T>()),
        skew_(abs(axes.turn.x) + abs(axes.turn.y) + abs(axes.turn.z)) {}

  [[nodiscard]] bool is_skew() const { return any(skew_ > T(0)); }

  template <class State>
  [[nodiscard]] Own in_principal_axes(const BodyViews& at, const State& y) const {
    Own turned;
    own.position.write(turned, at.position(y));
    own.velocity.write(turned, at.velocity(y));
    own.attitude.write(turned, at.attitude(y) * axes_);
    own.angular_velocity.write(turned, rotate(conjugate(axes_), at.angular_velocity(y)));
    return turned;
  }

  /// It serves a state and its rates alike.
  template <class State>
  void write_in_body_axes(const Own& turned, const BodyViews& at, State& y) const {
    at.position.write(y, own.position(turned));
    at.velocity.write(y, own.velocity(turned));
    at.attitude.write(y, own.attitude(turned) * conjugate(axes_));
    at.angular_velocity.write(y, rotate(axes_, own.angular_velocity(turned)));
  }

  detail::PrincipalBody<T> principal_;
  Quat<T> axes_;  // from the principal axes to the body's
  T skew_{};      // positive if those differ
};

}  // namespace hooke
