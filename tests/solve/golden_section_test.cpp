#include <hooke/solve/golden_section.hpp>

#include "support/catch.hpp"

TEST_CASE("golden section narrows by the golden ratio at each probe", "[solve]") {
  const double dip = GENERATE(0.0, 0.3, 0.9, 1.0);
  int probes = 0;
  const auto kink = [&](double x) { return ++probes, std::abs(x - dip); };
  const hooke::Minimum found = hooke::golden_section(kink, 0, 1, {.width = 1e-6});
  CHECK(found.status == hooke::Status::converged);
  CHECK_THAT(found.x, WithinAbs(dip, 1e-6));
  CHECK(found.value == std::abs(found.x - dip));
  CHECK(probes == 1 + std::ceil(std::log(1e6) / std::log(std::numbers::phi)));
  CHECK_THAT(hooke::golden_section(kink, 0, 1).x, WithinAbs(dip, 2e-15));
}

TEST_CASE("golden section stops on a flat bracket, or at a NaN", "[solve]") {
  int probes = 0;
  const auto bowl = [&](double x) { return ++probes, (x - 1) * (x - 1); };
  CHECK(hooke::golden_section(bowl, {0, 1}, {0, 1}, {3, 4}, {.flatness = 1e-4}).value < 1e-4);
  CHECK(probes < 16);
  CHECK(hooke::golden_section([](double x) { return std::sqrt(x - 0.1); }, 0, 1).status ==
        hooke::Status::not_finite);
}
