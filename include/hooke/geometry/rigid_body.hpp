#pragma once

/// \file
/// A rigid body in its principal axes: m dv/dt = F, I dω/dt = Iω × ω + τ, dq/dt = ½ q ω.

#include <hooke/core/band_matrix.hpp>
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

/// The inertia of a rigid body, and the motion that follows from it.
template <Scalar T = double>
class RigidBody {
 public:
  RigidBody() = default;

  /// \throws BadInput unless the body has mass, and its axes are principal with positive moments.
  explicit RigidBody(const MassProperties& body)
      : mass_(body.mass),
        inverse_mass_(1 / body.mass),
        moments_{T(body.inertia(0, 0)), T(body.inertia(1, 1)), T(body.inertia(2, 2))},
        inverse_moments_{1 / moments_.x, 1 / moments_.y, 1 / moments_.z} {
    const bool principal =
        body.mass > 0 && (body.inertia.diagonal().array() > 0).all() && body.inertia.isDiagonal();
    if (!principal) {
      throw BadInput("inertia",
                     "a rigid body needs a positive mass, and a diagonal inertia with positive "
                     "moments: describe it in its principal axes");
    }
  }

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
  T mass_{};
  T inverse_mass_{};
  Vec3<T> moments_{};
  Vec3<T> inverse_moments_{};
};

}  // namespace hooke
