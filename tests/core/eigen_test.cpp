// hooke's small types at home with Eigen's, and the preconditions of the parts.

#include <Eigen/Geometry>
#include <hooke/core/dual.hpp>
#include <hooke/geometry/rigid_body.hpp>
#include <hooke/models/helical_spring.hpp>
#include <hooke/solve/jacobi.hpp>
#include <sstream>

#include "support/catch.hpp"
#include "support/refusal.hpp"

TEST_CASE("vectors and quaternions convert to and from Eigen's") {
  using hooke::Quat, hooke::Vec3;
  const Eigen::Quaterniond turn(Eigen::AngleAxisd(0.7, Eigen::Vector3d(1, 2, 2) / 3));
  const Eigen::Vector3d arm(1, -2, 0.5);
  const Eigen::Vector3d turned = rotate(Quat<>::from(turn), Vec3<>::from(arm + arm) * 2.0);
  CHECK(turned.isApprox(4 * (turn * arm), 1e-15));
  const Eigen::Quaterniond back = Quat<>::from(turn) * 1.0;
  CHECK(back.coeffs() == turn.coeffs());
  Vec3<> v{.z = 1};
  v = arm;
  v *= 2;
  CHECK(Eigen::Vector3d(v) == 2 * arm);
  CHECK_THROWS_AS(Vec3<>::from(Eigen::VectorXd::Zero(4)), hooke::BadInput);
}

TEST_CASE("dual numbers work inside Eigen's matrices") {
  using D = hooke::Dual<>;
  const D x = D::variable(2);
  Eigen::Matrix<D, 2, 2> a;
  a << x, 1, 1, +x;
  const hooke::Vector<D, 2> solved = a.partialPivLu().solve(hooke::Vector<D, 2>(1, 1));
  CHECK_THAT(solved[0].slope[0], WithinRel(-1.0 / 9, 1e-15));  // of 1/(x + 1)
  CHECK(a.determinant().slope[0] == 4);
  const hooke::Vector<D, 2> mixed = Eigen::Matrix2d{{3, 0}, {0, 4}} * a.col(0) * 2.0;
  CHECK_THAT(mixed.norm().slope[0], WithinRel(72 / sqrt(208.0), 1e-15));
  CHECK(a.allFinite());
  CHECK((x == 2 && x != 3 && max(x, 1.0) == x && min(x, 1.0).slope[0] == 0));
  CHECK_THAT(pow(x, x).slope[0], WithinRel(4 * (1 + log(2.0)), 1e-15));
  CHECK_THAT(pow(3.0, x).slope[0], WithinRel(9 * log(3.0), 1e-15));
  CHECK_THAT((cbrt(x) + expm1(x) + log1p(x) + log10(x) + erf(x) + floor(x)).slope[0],
             WithinRel(std::cbrt(2) / 6 + exp(2.0) + 1.0 / 3 + 0.5 / log(10.0) +
                           2 * exp(-4.0) / sqrt(hooke::pi),
                       1e-15));
  std::ostringstream text;
  text << x;
  CHECK(text.str() == "2 [1]");
}

TEST_CASE("a rigid body with any inertia tensor obeys Euler's equations") {
  using namespace hooke;
  const MassProperties lump = solid_box(2, {0.1, 0.2, 0.4}) + point_mass(1, {0.2, 0.3, -0.1});
  const RigidBody<> body(lump);
  constexpr BodyViews at{0};
  Vector<double, 13> y = Vector<double, 13>::Zero();
  const Eigen::Vector3d omega(1, -2, 3);
  const Vec3<> torque{0.3, 0.1, -0.2};
  at.attitude.write(y, rotation<double>({0.3, 0.2, 0.1}));
  at.angular_velocity.write(y, Vec3<>::from(omega));
  Vector<double, 13> dy;
  body.coast(at, y, dy);
  body.push(at, y, {{}, rotate(at.attitude(y), torque)}, 1, dy);
  CHECK((lump.inertia * at.angular_velocity(dy).eigen())
            .isApprox((lump.inertia * omega).cross(omega) + torque.eigen(), 1e-13));
  CHECK_THAT(body.kinetic_energy(at, y), WithinRel(omega.dot(lump.inertia * omega) / 2, 1e-14));
  Vector<double, 13> drifted = y;
  body.coast(at, y, dy);
  body.drift(at, drifted, 1e-7);
  CHECK(((drifted - y) / 1e-7).isApprox(dy, 1e-5));
  BandMatrix mass(6, 2);
  body.write_mass({}, 0, mass);
  CHECK(mass.dense().bottomRightCorner(3, 3).isApprox(lump.inertia, 1e-14));
  CHECK_THROWS_AS(RigidBody<>(point_mass(1)), BadInput);
}

TEST_CASE("a spring's nodes can be placed in a zeroed state, however many there are") {
  using namespace hooke;
  const Coil coil{.wire_diameter = 1e-3, .turns = 20, .coil_diameter = 0.02, .free_length = 0.1};
  const int n = GENERATE(2, 3, 5, 8, 9, 12);
  const HelicalSpring<> spring(coil, {.segments = n});
  Vector<double> y = Vector<double>::Zero(spring.size());
  for (int i = 1; i < n; ++i) spring.place(y, i, {0, 0, -0.1 * i / n}, {});
  const Node<> end{{0, 0, -0.1}, {}};
  CHECK_THAT(spring.potential(y, end).strain, WithinAbs(0, 1e-20));
  spring.kick<Forces::all>(y, end, {}, 1e-3, y);
  CHECK(y.allFinite());
}

TEST_CASE("the parts refuse what would give nonsense") {
  using namespace hooke;
  CHECK_THAT((Node<>{{}, rotation<double>({pi / 2, 0, 0})}.axis.y), WithinAbs(-1, 1e-15));
  CHECK_THAT(support::refusal([] { return LoveHelix<>(Coil{.wire_diameter = 1e-3}); }),
             ContainsSubstring("[turns]"));
  CHECK_THAT(support::refusal([] {
               return jacobi(Eigen::MatrixXd{{2, 1}, {0, 2}}, Eigen::MatrixXd::Identity(2, 2));
             }),
             ContainsSubstring("must be symmetric"));
}
