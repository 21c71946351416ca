#include "common/label_layout.hpp"

#include "support/catch.hpp"

TEST_CASE("Labels move only if they collide, and then evenly", "[labels]") {
  const std::vector<common::LabelPlace> wanted{{50, 40}, {200, 40}, {200, 40}};
  const auto places = common::spread_labels(wanted, 400);
  CHECK(places[0].centre == 50);
  CHECK(places[1].centre == 180);
  CHECK(places[2].centre == 220);
  CHECK(places[2].row == 0);
}

TEST_CASE("Crowded labels neither overlap nor leave the strip", "[labels]") {
  const int count = GENERATE(1, 3, 12);
  const double start = GENERATE(0.0, 180.0, 388.0);
  std::vector<common::LabelPlace> wanted;
  wanted.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) wanted.push_back({start + i, 60.0 + 10 * i});

  const auto places = common::spread_labels(wanted, 400);
  REQUIRE(places.size() == wanted.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double left = places[i].centre - places[i].width / 2;
    CHECK(left >= -1e-9);
    CHECK(left + places[i].width <= 400 + 1e-9);
    for (std::size_t j = 0; j < i; ++j) {
      if (places[j].row == places[i].row)
        CHECK(places[j].centre + places[j].width / 2 <= left + 1e-9);
    }
  }
}
