#include <hooke/core/band_matrix.hpp>
#include <vector>

#include "support/catch.hpp"
#include "support/matrices.hpp"

TEST_CASE("a band matrix acts as its dense form does", "[core]") {
  support::Random random(2);
  const hooke::BandMatrix a = support::random_band(random, 7, 2);
  hooke::BandMatrix b = support::random_band(random, 7, 40);
  CHECK(b.bandwidth() == 6);
  const Eigen::MatrixXd dense = a.dense();
  CHECK(dense == dense.transpose());
  CHECK(dense(2, 4) == a(4, 2));
  CHECK(dense(1, 4) == 0);
  CHECK(hooke::BandMatrix(dense).dense() == dense);
  CHECK((a * b.dense() - dense.lazyProduct(b.dense())).norm() < 1e-14);
  CHECK((combination(2, a, -3, b).dense() - (2 * dense - 3 * b.dense())).norm() < 1e-14);

  const std::vector<hooke::Index> kept{0, 2, 5, 6};
  CHECK(a.restricted(kept).dense() == Eigen::MatrixXd(dense(kept, kept)));
  CHECK(a.restricted(kept).bandwidth() == 1);

  CHECK(b.is_finite());
  b(6, 0) = NAN;
  CHECK_FALSE(b.is_finite());
}
