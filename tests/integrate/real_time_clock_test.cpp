#include <hooke/integrate/real_time_clock.hpp>
#include <hooke/integrate/rk4.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

namespace {

/// An animation on a make-believe wall clock, on which each sample costs `cost` seconds.
struct Animation {
  RealTimeClock clock;
  double cost = 0;
  double now = 100;
  Simulation<Eigen::Vector2d> run{Rk4(support::Oscillator<>{}), {1, 0}, {.duration = 1e6}};

  Frame frames(int count, double frame_time = 0.02) {
    Frame last;
    for (int i = 0; i < count; ++i) {
      const double begin = now;
      last = clock.tick(run, [&] { return now; }, [&](double, const auto&) { now += cost; });
      now = std::max(now, begin + frame_time);
    }
    return last;
  }
};

}  // namespace

TEST_CASE("the clock keeps pace with the wall at any speed") {
  const double speed = GENERATE(0.0, 0.1, 1.0, 20.0);
  Animation animation{RealTimeClock({.speed = speed})};
  const Frame last = animation.frames(501);
  CHECK_THAT(animation.run.time(), WithinAbs(10 * speed, 1.0 / 60));
  CHECK(last.speed == speed);
  CHECK_FALSE(last.lagging);
}

TEST_CASE("after a stall the clock catches up by 0.1 s at most") {
  Animation animation{RealTimeClock()};
  CHECK(animation.frames(2, 30).samples == 6);
}

TEST_CASE("work beyond the budget lowers the speed, and the clock says so") {
  Animation animation{RealTimeClock({.speed = 5, .budget = 0.012}),
                      0.005};  // three samples a frame
  const Frame last = animation.frames(500);
  CHECK(last.lagging);
  CHECK_THAT(last.speed, WithinRel(2.5, 0.01));
  CHECK_THAT(animation.run.time(), WithinRel(25, 0.01));
  animation.cost = 0;
  CHECK_FALSE(animation.frames(200).lagging);
}
