#include "common/trace.hpp"

#include <algorithm>
#include <cmath>

#include "support/catch.hpp"

TEST_CASE("A trace keeps a short series exactly, ties included", "[trace]") {
  const int count = GENERATE(0, 1, 2, 3, 99, 101);
  common::Trace trace(101);
  std::vector<common::Point> given;
  for (int i = 0; i < count; ++i) {
    given.push_back({0.1 * i, std::round(2 * std::sin(i))});
    trace.add(given.back().x, given.back().y);
  }
  CHECK(trace.points() == given);
}

TEST_CASE("A long trace stays small and keeps its ends and its peaks in order", "[trace]") {
  constexpr int count = 100'001;
  const auto signal = [](int i) {
    if (i % 10'000 == 1234) return 5.0;
    return i % 10'000 == 1235 ? -5.0 : std::sin(i);
  };
  common::Trace trace(256);
  for (int i = 0; i < count; ++i) trace.add(i, signal(i));

  const auto points = trace.points();
  CHECK(points.size() >= 128);
  CHECK(points.size() <= 258);
  CHECK(points.front().x == 0);
  CHECK(points.back().x == count - 1);
  CHECK(std::ranges::is_sorted(points, {}, &common::Point::x));
  CHECK(std::ranges::count(points, 5.0, &common::Point::y) == 10);
  CHECK(std::ranges::count(points, -5.0, &common::Point::y) == 10);
  CHECK(std::ranges::all_of(points, [&](auto p) { return p.y == signal(static_cast<int>(p.x)); }));
}

TEST_CASE("A gap in a trace survives thinning", "[trace]") {
  common::Trace trace(16);
  for (int i = 0; i < 1000; ++i) trace.add(i, i == 333 ? std::nan("") : std::sin(i));
  const auto points = trace.points();
  const auto gap = std::ranges::find_if_not(points, common::is_finite);
  REQUIRE(gap != points.end());
  CHECK(gap->x == 333);
}
