#include "common/track.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/catch.hpp"

TEST_CASE("A short track is the curve itself", "[track]") {
  common::Track track(100);
  std::vector<common::Point> given;
  for (int i = 0; i < 100; ++i) {
    given.push_back({std::cos(i), std::sin(2 * i)});
    track.add(given.back().x, given.back().y);
  }
  CHECK(track.points() == given);
  CHECK(track.style() == common::Style::line);
}

TEST_CASE("A long track becomes dots that cover the whole curve, at any scale", "[track]") {
  const double size = GENERATE(1e-17, 1.0, 1e300);
  // A period of a power of two defeats thinning by a stride that doubles.
  const auto orbit = [=](int i) {
    const double angle = 2 * std::numbers::pi * i / 1024;
    return common::Point{size * std::cos(angle), size * std::sin(angle)};
  };
  const common::Point excursion{3 * size, 0};
  common::Track track(200);
  for (int i = 0; i < 20'000; ++i) {
    const common::Point point = i == 7777 ? excursion : orbit(i);
    track.add(point.x, point.y);
  }
  track.add(std::nan(""), 0);

  const auto points = track.points();
  CHECK(track.style() == common::Style::dots);
  CHECK(points.size() <= 200);
  CHECK(std::ranges::count(points, excursion) == 1);
  CHECK(std::ranges::all_of(points, common::is_finite));
  for (int i = 0; i < 1024; i += 8) {
    CHECK(std::ranges::any_of(points, [&](common::Point dot) {
      return std::hypot(dot.x - orbit(i).x, dot.y - orbit(i).y) < 0.15 * size;
    }));
  }
}

TEST_CASE("A track that never moves is one dot", "[track]") {
  common::Track track(16);
  for (int i = 0; i < 1000; ++i) track.add(2, 3);
  CHECK(track.points() == std::vector<common::Point>{{2, 3}});
}
