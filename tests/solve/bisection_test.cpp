#include <hooke/solve/bisection.hpp>
#include <numbers>

#include "support/catch.hpp"

TEST_CASE("bisection finds all digits of a smooth root in few probes, from either end", "[solve]") {
  const double low = GENERATE(0.0, 2.0);
  int probes = 0;
  const hooke::Root root =
      hooke::bisect([&](double x) { return ++probes, x * x - 2; }, low, 2 - low);
  CHECK(root.status == hooke::Status::converged);
  CHECK_THAT(root.x, WithinAbs(std::numbers::sqrt2, 2e-15));
  CHECK(probes <= 14);
}

TEST_CASE("bisection is at most two probes slower than halving", "[solve]") {
  const double height = GENERATE(1.0, 1e-9, 1e9, double{INFINITY});
  int probes = -2;  // the ends
  const hooke::Root root =
      hooke::bisect([&](double x) { return ++probes, x < 0.3 ? -1 : height; }, 0, 1, 1e-6);
  CHECK_THAT(root.x, WithinAbs(0.3, 1e-6));
  CHECK(probes <= 20 + 2);
}

TEST_CASE("bisection takes a root on an end, and says when it has none", "[solve]") {
  const auto line = [](double x) { return x - 1; };
  CHECK(hooke::bisect(line, 1, 5).status == hooke::Status::converged);
  CHECK(hooke::bisect(line, -5, 1).x == 1);
  CHECK(hooke::bisect(line, 2, 5).status == hooke::Status::no_bracket);
  CHECK(hooke::bisect(line, 2, 5).x == 2);
  const auto gap = [](double x) { return std::abs(x) < 0.5 ? NAN : x; };
  CHECK(hooke::bisect(gap, -1, 2).status == hooke::Status::not_finite);
  CHECK(hooke::bisect(gap, 0, 2).status == hooke::Status::not_finite);
}
