#include <hooke/core/dual.hpp>
#include <hooke/core/lanes.hpp>

#include "support/catch.hpp"

TEST_CASE("dual numbers give the textbook derivatives", "[core]") {
  const double a = GENERATE(0.3, 1.7, 4.0);
  const auto x = hooke::Dual<>::variable(a);
  const auto check = [](const hooke::Dual<>& f, double value, double slope) {
    CHECK_THAT(f.value, WithinRel(value, 1e-14));
    CHECK_THAT(f.slope[0], WithinRel(slope, 1e-14));
  };
  check(x * x * x, a * a * a, 3 * a * a);
  check(x / (1 + x), a / (1 + a), 1 / ((1 + a) * (1 + a)));
  check(2 / x, 2 / a, -2 / (a * a));
  check((5 - x) * 3 + (x - 1) / 4, 14.75 - 2.75 * a, -2.75);
  check(abs(-x), a, 1);
  check(sqrt(x), std::sqrt(a), 0.5 / std::sqrt(a));
  check(sin(2 * x), std::sin(2 * a), 2 * std::cos(2 * a));
  check(cos(x), std::cos(a), -std::sin(a));
  check(exp(-x), std::exp(-a), -std::exp(-a));
  check(log(x), std::log(a), 1 / a);
  check(atan2(x * x, x), std::atan(a), 1 / (1 + a * a));
  auto y = x;
  check((((y *= x) += x) /= x) -= 2 * x, 1 - a, -1);
}

TEST_CASE("dual numbers take several directions, nest, and run over lanes", "[core]") {
  using Plane = hooke::Dual<double, 2>;
  CHECK((Plane::variable(2, 0) / Plane::variable(4, 1)).slope == std::array{0.25, -0.125});

  const auto x = hooke::Dual<hooke::Dual<>>::variable(hooke::Dual<>::variable(0.7));
  CHECK_THAT((x * sin(x)).slope[0].slope[0],
             WithinRel(2 * std::cos(0.7) - 0.7 * std::sin(0.7), 1e-14));

  const auto both =
      hooke::Dual<hooke::Lanes<2>>::variable(hooke::Lanes<2>::load(std::array{-2.0, 3.0}.data()));
  const hooke::Lanes<2> slope = (both * abs(both)).slope[0];
  CHECK(slope[0] == 4);
  CHECK(slope[1] == 6);
}
