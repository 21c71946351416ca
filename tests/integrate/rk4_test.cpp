#include <hooke/integrate/rk4.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

TEST_CASE("RK4 is of order 4") {
  const auto error = [](Index steps) {
    Eigen::Vector2d y(1, 0);
    Rk4(support::Oscillator<>{}).advance(y, 2 / static_cast<double>(steps), steps);
    return (y - Eigen::Vector2d(cos(2.0), -sin(2.0))).norm();
  };
  CHECK_THAT(std::log2(error(40) / error(80)), WithinAbs(4, 0.01));
}

TEST_CASE("RK4 projects once after each whole step") {
  struct Counter {
    using State = Eigen::Vector2d;
    static void derivative(const State& /*y*/, State& dy) { dy = {1, 0}; }
    static void project(State& y) { y[1] += y[0]; }
  };
  Eigen::Vector2d y(0, 0);
  Rk4(Counter{}).advance(y, 3, 3);
  CHECK(y == Eigen::Vector2d(9, 3 + 6 + 9));
}
