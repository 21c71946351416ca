#include <hooke/solve/detail/band_cholesky.hpp>

#include "support/catch.hpp"
#include "support/matrices.hpp"

TEST_CASE("the band factors solve, and exist just for a positive definite matrix", "[solve]") {
  using hooke::detail::BandCholesky;
  const int bandwidth = GENERATE(0, 1, 5);
  support::Random random(5);
  const hooke::BandMatrix a = support::random_band(random, 20, bandwidth);
  const hooke::BandMatrix unit(Eigen::MatrixXd::Identity(20, 20));
  const double lowest = support::eigenvalues_by_eigen(a, unit)[0];
  CHECK(BandCholesky::of(combination(1, a, 1e-9 - lowest, unit)).has_value());
  CHECK_FALSE(BandCholesky::of(combination(1, a, -1e-9 - lowest, unit)).has_value());

  const hooke::BandMatrix definite = support::random_band(random, 20, bandwidth, 11);
  CHECK((definite * BandCholesky::of(definite).value().solve(a.dense()) - a.dense()).norm() <
        1e-13);
}
