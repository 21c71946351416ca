#include <hooke/geometry/quaternion.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/scalars.hpp"

TEMPLATE_LIST_TEST_CASE("quaternions rotate as Rodrigues' formula says", "[geometry]",
                        support::Scalars) {
  using T = TestType;
  using V = hooke::Vec3<T>;
  using support::constant;
  const auto cast = [](const hooke::Vec3<>& v) {
    return V{constant<T>(v.x), constant<T>(v.y), constant<T>(v.z)};
  };
  const auto same = [](const V& a, const V& b) {
    return support::value_of(norm(a - b)) < 32 * support::epsilon<T>;
  };
  support::Random random(3);
  for (const double angle : {0.0, 1e-6, 0.05, 0.1, 1.0, 3.0, 6.0}) {
    CAPTURE(angle);
    const hooke::Vec3<> n = normalised(random.vec3(1));
    const hooke::Vec3<> u = normalised(random.vec3(1));
    const V v = cast(u);
    const hooke::Quat<T> q = hooke::rotation(cast(angle * n));
    const hooke::Quat<T> p = hooke::rotation(cast(random.vec3(1)));
    CHECK(same(rotate(q, v), cast(std::cos(angle) * u + std::sin(angle) * cross(n, u) +
                                  (1 - std::cos(angle)) * dot(n, u) * n)));
    CHECK(same(rotate(q, v), v.x * q.x_axis() + v.y * q.y_axis() + v.z * q.z_axis()));
    CHECK(same(rotate(p * q, v), rotate(p, rotate(q, v))));
    CHECK(same(rotate(conjugate(q), rotate(q, v)), v));
    CHECK(same(rotate(normalised(T(3) * q), v), rotate(q, v)));

    const V to = normalised(v + cast(0.9 * n));
    const hooke::Quat<T> shortest = hooke::shortest_rotation(v, to);
    CHECK(same(rotate(shortest, v), to));
    CHECK(same(rotate(shortest, cross(v, to)), cross(v, to)));
  }
}

TEST_CASE("a quaternion's rate is the derivative of turning it", "[geometry]") {
  using D = hooke::Dual<>;
  const hooke::Quat<> q = hooke::rotation<double>({0.4, -1.1, 0.7});
  const hooke::Vec3<> omega{2, 3, -5};
  const hooke::Quat<D> turn = hooke::rotation(D::variable(0) * omega.as<D>());
  for (int i = 0; i < 4; ++i) {
    CHECK_THAT(world_rate(q, omega)[i], WithinAbs((turn * q.as<D>())[i].slope[0], 1e-14));
    CHECK_THAT(body_rate(q, omega)[i], WithinAbs((q.as<D>() * turn)[i].slope[0], 1e-14));
  }
}

TEST_CASE("renormalising squares the error in length", "[geometry]") {
  const hooke::Quat<> q = renormalised((1 + 1e-5) * hooke::rotation<double>({1, 2, 3}));
  CHECK_THAT(dot(q, q) - 1, WithinRel(-3e-10, 1e-3));
}
