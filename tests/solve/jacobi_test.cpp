#include <hooke/solve/jacobi.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

TEST_CASE("Jacobi agrees with Eigen's generalised solver", "[solve]") {
  const int n = GENERATE(1, 2, 7, 30);
  support::Random random(4);
  const hooke::BandMatrix m = support::random_band(random, n, n, 2 * n + 1);
  const hooke::BandMatrix indefinite = support::random_band(random, n, n);
  const hooke::BandMatrix repeated = combination(-3, m, 0, m);
  for (const hooke::BandMatrix& k :
       {indefinite, repeated, support::free_chain(n), hooke::BandMatrix(n, 0)}) {
    const hooke::Eigenpairs pairs = hooke::jacobi(k.dense(), m.dense());
    REQUIRE(pairs.status == hooke::Status::converged);
    CHECK((pairs.values - support::eigenvalues_by_eigen(k, m)).norm() < 1e-13);
    CHECK(support::residual(pairs, k, m) < 1e-12);
  }
}

TEST_CASE("Jacobi keeps the digits of a soft mode beside a stiff one", "[solve]") {
  const hooke::Eigenpairs pairs =
      hooke::jacobi(Eigen::MatrixXd{{1e20, 1e9}, {1e9, 1}}, Eigen::MatrixXd::Identity(2, 2));
  CHECK_THAT(pairs.values[0], WithinRel(0.99, 1e-14));
}

TEST_CASE("Jacobi says what is wrong with its matrices", "[solve]") {
  const Eigen::MatrixXd unit = Eigen::MatrixXd::Identity(2, 2);
  CHECK(hooke::jacobi(unit, Eigen::MatrixXd{{1, 2}, {2, 1}}).status == hooke::Status::not_definite);
  CHECK(hooke::jacobi(NAN * unit, unit).status == hooke::Status::not_finite);
  CHECK(hooke::jacobi(unit, NAN * unit).status == hooke::Status::not_finite);
  CHECK_THROWS_AS(hooke::jacobi(unit, Eigen::MatrixXd::Identity(3, 3)), hooke::BadInput);
}
