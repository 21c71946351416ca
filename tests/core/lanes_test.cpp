#include <hooke/core/lanes.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"

TEMPLATE_TEST_CASE("each lane computes as a double does", "[core]", hooke::Lanes<2>,
                   hooke::Lanes<4>, hooke::Lanes<8>, hooke::Lanes<16>) {
  constexpr std::size_t width = TestType::width;
  const auto formula = []<class T>(const T& a, T b) {
    using hooke::abs, hooke::atan2, hooke::cos, hooke::exp, hooke::log, hooke::select, hooke::sin,
        hooke::sqrt;
    const T first = select(a < b, sqrt(abs(a)) / b, -a * sin(b)) + atan2(a, b) - cos(a) * exp(b);
    return (((b *= a) += first) /= log(3 + a)) -= a;
  };
  support::Random random(1);
  std::array<double, width + 1> a{}, b{}, out{};  // used from 1, so not aligned
  for (std::size_t i = 1; i <= width; ++i) {
    a[i] = random.between(-1, 1);
    b[i] = random.between(-1, 1);
  }
  formula(TestType::load(&a[1]), TestType::load(&b[1])).store(&out[1]);
  for (std::size_t i = 1; i <= width; ++i)
    CHECK_THAT(out[i], WithinAbs(formula(a[i], b[i]), 1e-13));

  for (std::size_t lane = 0; lane < width; ++lane) {
    TestType x = 0;
    x.set(lane, 1);
    CHECK(x[lane] == 1);
    CHECK(any(x > 0.5 || x < -1));
    CHECK_FALSE(any(x > 0.5 && x < 0.5));
  }
}

TEST_CASE("the arctangent of lanes is the library's, to rounding", "[core]") {
  using hooke::Lanes;
  const auto check = [](double y, double x) {
    CAPTURE(y, x);
    CHECK_THAT(atan2(Lanes<2>(y), Lanes<2>(x))[1], Catch::Matchers::WithinULP(std::atan2(y, x), 3));
  };
  for (const double size : {1e-300, 1.0, 1e308}) {
    for (int i = -200; i <= 200; ++i) check(size * std::sin(i / 63.0), size * std::cos(i / 63.0));
  }
  for (const double y : {0.0, 1e-200, -1.0, HUGE_VAL}) {
    for (const double x : {0.0, -0.0, 1e-200, 1.0, -1.0, -HUGE_VAL}) check(y, x);
  }
  CHECK(std::isnan(atan2(Lanes<2>(1), Lanes<2>(std::nan("")))[0]));
  CHECK(std::isnan(atan2(Lanes<2>(std::nan("")), Lanes<2>(1))[0]));
}

TEMPLATE_TEST_CASE("lanes shift across their registers", "[core]", hooke::Lanes<2>,
                   hooke::Lanes<12>) {
  constexpr std::size_t width = TestType::width;
  TestType x = 0;
  for (std::size_t lane = 0; lane < width; ++lane) x.set(lane, static_cast<double>(lane));
  CHECK_FALSE(any(abs(x.shifted_up(-1) - (x - 1)) > 0));
  CHECK_FALSE(any(abs(x.shifted_down(width) - (x + 1)) > 0));
  CHECK(x.with_last(50)[width - 1] == 50);
  CHECK(x.with_last(50)[width - 2] == width - 2);
}
