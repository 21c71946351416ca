#pragma once

/// \file
/// A three-vector over any scalar. It is three plain members and no expression templates, so that
/// a kernel over lanes or dual numbers stays in registers.

#include <hooke/core/error.hpp>
#include <hooke/core/scalar.hpp>

namespace hooke {

/// A vector in space, over any scalar.
template <class T = double>
struct Vec3 {
  T x{};
  T y{};
  T z{};

  static constexpr int size = 3;
  constexpr const T& operator[](int i) const {
    if (i == 0) return x;
    return i == 1 ? y : z;
  }

  /// The same vector over another scalar.
  template <class S>
  [[nodiscard]] constexpr Vec3<S> as() const {
    return {S(x), S(y), S(z)};
  }

  [[nodiscard]] Eigen::Matrix<T, 3, 1> eigen() const { return {x, y, z}; }
  operator Eigen::Matrix<T, 3, 1>() const { return eigen(); }

  /// From any Eigen expression of three numbers. It is no constructor, so that `{.z = 1}` works.
  /// \throws BadInput
  template <class Derived>
  static Vec3 from(const Eigen::MatrixBase<Derived>& vector) {
    static_assert(Derived::SizeAtCompileTime == 3 || Derived::SizeAtCompileTime == Eigen::Dynamic,
                  "a Vec3 has three numbers");
    if (vector.size() != 3)
      throw BadInput("vector", detail::text("a Vec3 has 3 numbers, not ", vector.size()));
    const auto& values = vector.eval();
    return {T(values(0)), T(values(1)), T(values(2))};
  }
  template <class Derived>
  Vec3& operator=(const Eigen::MatrixBase<Derived>& vector) {
    *this = from(vector);
    return *this;
  }

  friend constexpr Vec3 operator+(const Vec3& a, const Vec3& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vec3 operator-(const Vec3& a, const Vec3& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vec3 operator*(const T& s, const Vec3& a) { return {s * a.x, s * a.y, s * a.z}; }
  friend constexpr Vec3 operator*(const Vec3& a, const T& s) { return s * a; }
  friend constexpr Vec3 operator/(const Vec3& a, const T& s) { return (T(1) / s) * a; }
  constexpr Vec3& operator+=(const Vec3& b) { return *this = *this + b; }
  constexpr Vec3& operator-=(const Vec3& b) { return *this = *this - b; }
  constexpr Vec3& operator*=(const T& s) { return *this = s * *this; }
  constexpr Vec3& operator/=(const T& s) { return *this = *this / s; }

  friend constexpr T dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  /// The product, component by component.
  friend constexpr Vec3 scaled(const Vec3& a, const Vec3& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  friend constexpr T squared_norm(const Vec3& a) { return dot(a, a); }
  friend T norm(const Vec3& a) { return sqrt(dot(a, a)); }
  friend Vec3 normalised(const Vec3& a) { return a / norm(a); }
};

/// A force, and a torque about the point where it acts; both in world axes.
template <class T = double>
struct Wrench {
  Vec3<T> force{};   ///< N
  Vec3<T> torque{};  ///< N m
};

}  // namespace hooke
