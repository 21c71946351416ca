#include <hooke/geometry/detail/series.hpp>

#include "support/catch.hpp"
#include "support/scalars.hpp"

TEMPLATE_LIST_TEST_CASE("the series are exact to rounding on both sides of their switch",
                        "[geometry]", support::Scalars) {
  using T = TestType;
  using support::value_of;
  constexpr double rounding = 2 * support::epsilon<T>;
  constexpr double limit = hooke::detail::series_limit<T>(1.0L / 40320, 4);
  for (const double share : {1e-12, 0.1, 0.999, 1.001, 2.0, 4.0, 30.0}) {
    CAPTURE(share);
    const T x = support::constant<T>(share * limit);
    const double angle = std::sqrt(value_of(x));
    const auto [cosine, sinc] = hooke::detail::cos_sinc(x);
    CHECK_THAT(value_of(cosine), WithinAbs(std::cos(angle), rounding));
    CHECK_THAT(value_of(sinc), WithinAbs(std::sin(angle) / angle, rounding));
  }
  for (const double share : {1e-12, 0.1, 1.0}) {
    const T x = support::constant<T>(share * hooke::detail::arcsine_limit<T>);
    const double sine = std::sqrt(value_of(x));
    CHECK_THAT(value_of(hooke::detail::arcsine_ratio(x)),
               WithinAbs(std::asin(sine) / sine, rounding));
  }
}

TEST_CASE("the series have a slope at zero, even beside a lane that is far", "[geometry]") {
  using Pair = hooke::Lanes<2>;
  const auto [cosine, sinc] =
      hooke::detail::cos_sinc(hooke::Dual<Pair>::variable(Pair::load(std::array{0.0, 4.0}.data())));
  CHECK(sinc.value[0] == 1);
  CHECK(sinc.slope[0][0] == -1.0 / 6);
  CHECK(cosine.slope[0][0] == -0.5);
  CHECK_THAT(cosine.slope[0][1], WithinRel(-std::sin(2.0) / 4, 1e-15));
}
