#include "common/axis.hpp"

#include <cmath>
#include <set>

#include "support/catch.hpp"

namespace {

std::string tick_labels(common::Range range, double max_intervals) {
  std::string text;
  for (const auto& tick : common::nice_ticks(range, max_intervals)) text += tick.label + ' ';
  return text;
}

}  // namespace

TEST_CASE("Ticks fall on round numbers and read as such", "[axis]") {
  CHECK(tick_labels({0, 30}, 7) == "0 5 10 15 20 25 30 ");
  CHECK(tick_labels({-0.1, 0.3}, 4) == "−0.1 0 0.1 0.2 0.3 ");
  CHECK(tick_labels({9.803, 9.811}, 5) == "9.804 9.806 9.808 9.810 ");
  CHECK(tick_labels({0, 2e-17}, 3) == "0 1×10⁻¹⁷ 2×10⁻¹⁷ ");
  CHECK(tick_labels({4e8, 16e8}, 3) == "0.5×10⁹ 1.0×10⁹ 1.5×10⁹ ");
}

TEST_CASE("Any finite range gets a few distinct ticks inside it", "[axis]") {
  const double size = GENERATE(0.0, 5e-324, 1e-299, 1e-17, 0.7, -3e5, 1e300, 1.7e308);
  const double ratio = GENERATE(-1.0, 0.0, 0.9, 1 - 1e-11, 1 - 1e-15, 1.0);
  CAPTURE(size, ratio);
  common::Range data;
  data.include(size);
  data.include(size * ratio);
  data.include(std::nan(""));
  const common::Range range = data.padded(0.05);
  CHECK(range.fraction(data.low) >= 0);
  CHECK(range.fraction(data.high) <= 1);

  const auto ticks = common::nice_ticks(range, 7);
  CHECK(ticks.size() >= 2);
  CHECK(ticks.size() <= 8);
  std::set<std::string> labels;
  for (const auto& tick : ticks) {
    CHECK_THAT(range.fraction(tick.value), WithinAbs(0.5, 0.501));
    CHECK(labels.insert(tick.label).second);
  }
}
