#include <hooke/solve/detail/sparse_lu.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace {

struct Plain {
  double x = 0;

  friend Plain operator*(Plain a, Plain b) { return {a.x * b.x}; }
  void operator-=(Plain b) { x -= b.x; }
  friend Plain inverse(Plain a) { return {1 / a.x}; }
};

}  // namespace

TEST_CASE("sparse LU: it solves a ring with a hub, and its factors stay in proportion to it") {
  const std::size_t n = GENERATE(20U, 400U);
  // Row 0 is the hub, which in its own order would fill the whole matrix.
  hooke::detail::Sparsity rows(n);
  for (std::size_t i = 1; i < n; ++i) {
    rows[0].push_back(i);
    rows[i] = {0, 1 + i % (n - 1)};
  }
  const auto entry = [&](std::size_t i, std::size_t j) {
    return i == j ? static_cast<double>(rows[i].size()) + 1
                  : std::sin(static_cast<double>(3 * i + j));
  };
  hooke::detail::SparseLu<Plain> factors;
  factors.analyse(rows);
  factors.factor([&](std::size_t i, Plain* row) {
    for (const std::size_t j : rows[i]) row[j].x = entry(i, j);
    row[i].x = entry(i, i);
  });
  support::Random random(n);
  std::vector<double> truth(n);
  for (double& x : truth) x = random.between(-1, 1);
  std::vector<Plain> x(n);
  for (std::size_t i = 0; i < n; ++i) {
    x[i].x = entry(i, i) * truth[i];
    for (const std::size_t j : rows[i]) x[i].x += entry(i, j) * truth[j];
  }
  factors.solve(x.data());
  for (std::size_t i = 0; i < n; ++i) CHECK_THAT(x[i].x, WithinAbs(truth[i], 1e-13));
  CHECK(factors.entries() < 6 * n);
}
