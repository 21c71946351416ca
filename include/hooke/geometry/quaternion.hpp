#pragma once

/// \file
/// Rotations as unit quaternions, q = (cos ½θ, n sin ½θ). An attitude takes body axes to world
/// axes.

#include <hooke/geometry/detail/series.hpp>
#include <hooke/geometry/vec3.hpp>

namespace hooke {

/// A quaternion over any scalar; by default, no rotation.
template <class T = double>
struct Quat {
  T w = T(1);
  T x{};
  T y{};
  T z{};

  static constexpr int size = 4;
  constexpr const T& operator[](int i) const {
    if (i < 2) return i == 0 ? w : x;
    return i == 2 ? y : z;
  }

  /// The same quaternion over another scalar.
  template <class S>
  [[nodiscard]] constexpr Quat<S> as() const {
    return {S(w), S(x), S(y), S(z)};
  }

  /// These need `Eigen/Geometry` to be included.
  [[nodiscard]] Eigen::Quaternion<T> eigen() const { return {w, x, y, z}; }
  template <int Options>
  operator Eigen::Quaternion<T, Options>() const {
    return {w, x, y, z};
  }
  template <class Derived>
  static Quat from(const Eigen::QuaternionBase<Derived>& q) {
    return {T(q.w()), T(q.x()), T(q.y()), T(q.z())};
  }
  template <class Derived>
  Quat& operator=(const Eigen::QuaternionBase<Derived>& q) {
    *this = from(q);
    return *this;
  }

  /// First `b`, then `a`.
  friend constexpr Quat operator*(const Quat& a, const Quat& b) {
    return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
            a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
            a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
            a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
  }
  friend constexpr Quat operator+(const Quat& a, const Quat& b) {
    return {a.w + b.w, a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Quat operator*(const T& s, const Quat& q) {
    return {s * q.w, s * q.x, s * q.y, s * q.z};
  }
  friend constexpr Quat operator*(const Quat& q, const T& s) { return s * q; }
  friend constexpr T dot(const Quat& a, const Quat& b) {
    return (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z);
  }

  /// The inverse of a unit quaternion.
  friend constexpr Quat conjugate(const Quat& q) { return {q.w, -q.x, -q.y, -q.z}; }

  friend Quat normalised(const Quat& q) { return (T(1) / sqrt(dot(q, q))) * q; }

  /// One Newton step towards unit length, which squares the small error that a time step leaves.
  friend constexpr Quat renormalised(const Quat& q) { return (T(1.5) - T(0.5) * dot(q, q)) * q; }

  /// q v q⁻¹.
  friend constexpr Vec3<T> rotate(const Quat& q, const Vec3<T>& v) {
    const Vec3<T> axis{q.x, q.y, q.z};
    const Vec3<T> t = cross(axis, v + v);
    return v + q.w * t + cross(axis, t);
  }

  /// The body's axes in the world: the columns of the rotation matrix.
  [[nodiscard]] constexpr Vec3<T> x_axis() const {
    return {1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)};
  }
  [[nodiscard]] constexpr Vec3<T> y_axis() const {
    return {2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
  }
  [[nodiscard]] constexpr Vec3<T> z_axis() const {
    const T x2 = x + x;
    const T y2 = y + y;
    return {x2 * z + y2 * w, y2 * z - x2 * w, 1 - x2 * x - y2 * y};
  }
};

/// The rotation by |v| radians about v.
template <Scalar T>
Quat<T> rotation(const Vec3<T>& v) {
  const Vec3<T> half = T(0.5) * v;
  const auto [cosine, sinc] = detail::cos_sinc(squared_norm(half));
  return {cosine, sinc * half.x, sinc * half.y, sinc * half.z};
}

/// The smallest rotation that takes one unit vector to another, which is not its opposite.
template <Scalar T>
Quat<T> shortest_rotation(const Vec3<T>& from, const Vec3<T>& to) {
  const Vec3<T> axis = cross(from, to);
  return normalised(Quat<T>{1 + dot(from, to), axis.x, axis.y, axis.z});
}

/// dq/dt = ½ ω q, for an angular velocity in world axes.
template <Scalar T>
constexpr Quat<T> world_rate(const Quat<T>& q, const Vec3<T>& omega) {
  const Vec3<T> h = T(0.5) * omega;
  return {-h.x * q.x - h.y * q.y - h.z * q.z, h.x * q.w + h.y * q.z - h.z * q.y,
          h.y * q.w + h.z * q.x - h.x * q.z, h.z * q.w + h.x * q.y - h.y * q.x};
}

/// dq/dt = ½ q ω, for an angular velocity in body axes.
template <Scalar T>
constexpr Quat<T> body_rate(const Quat<T>& q, const Vec3<T>& omega) {
  return conjugate(world_rate(conjugate(q), -omega));
}

}  // namespace hooke
