#include <hooke/solve/detail/band_eigen.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

TEST_CASE("the ends of a band spectrum agree with Eigen's", "[solve]") {
  const int n = GENERATE(3, 12, 13, 60);  // Up to 12, four pairs come from the dense solver.
  support::Random random(6);
  const hooke::BandMatrix m = support::random_band(random, n, 1, 4);
  const hooke::BandMatrix chain = support::free_chain(n);
  const hooke::BandMatrix unstable = combination(1, chain, -0.002, m);
  for (const hooke::BandMatrix& k : {chain, unstable, support::random_band(random, n, 3)}) {
    CAPTURE(n, k(0, 0));
    const Eigen::VectorXd expected = support::eigenvalues_by_eigen(k, m);
    const hooke::Eigenpairs pairs = hooke::detail::lowest_eigenpairs(k, m, 4);
    REQUIRE(pairs.status == hooke::Status::converged);
    REQUIRE(pairs.values.size() == std::min(n, 4));
    CHECK((pairs.values - expected.head(pairs.values.size())).norm() < 1e-10);
    CHECK(support::residual(pairs, k, m) < 1e-5);
    const double excess = hooke::detail::highest_eigenvalue(k, m, 1e-8) / expected[n - 1] - 1;
    CHECK((excess > -1e-14 && excess < 1.01e-8));
  }
}

TEST_CASE("the band solvers meet the closed form of a long chain, and refuse bad matrices",
          "[solve]") {
  constexpr int n = 1000;
  const hooke::BandMatrix k = support::free_chain(n);
  hooke::BandMatrix m(n, 0);
  for (int i = 0; i < n; ++i) m(i, i) = 4;
  const auto exact = [](int mode) { return hooke::square(std::sin(mode * hooke::pi / (2 * n))); };
  const hooke::Eigenpairs pairs = hooke::detail::lowest_eigenpairs(k, m, 3);
  REQUIRE(pairs.status == hooke::Status::converged);
  for (int i = 0; i < 3; ++i) CHECK_THAT(pairs.values[i], WithinAbs(exact(i), 1e-14));
  CHECK_THAT(hooke::detail::highest_eigenvalue(k, m), WithinRel(exact(n - 1), 2e-10));
  CHECK(hooke::detail::highest_eigenvalue(combination(-1, k, -1, m), m) == 0);

  m(5, 5) = NAN;
  CHECK(hooke::detail::lowest_eigenpairs(k, m, 3).status == hooke::Status::not_finite);
  m(5, 5) = -4;
  CHECK_THROWS_AS(hooke::detail::highest_eigenvalue(k, m), hooke::BadInput);
}
