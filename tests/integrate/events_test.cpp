#include <hooke/analysis/run.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

TEST_CASE("events are located to the method's accuracy, in order with the samples") {
  const auto [integrator, allowed] =
      GENERATE(std::pair(Integrator::rk4, 1e-8), std::pair(Integrator::verlet, 1e-5),
               std::pair(Integrator::gauss, 1e-8));
  const auto [crossing, first, gap] =
      GENERATE(std::tuple(Crossing::either, 0.5, 1), std::tuple(Crossing::rising, 1.5, 2),
               std::tuple(Crossing::falling, 0.5, 2));
  std::vector<double> heard, events;
  simulate(
      support::Oscillator<>{}, {1, 0}, {.duration = 20, .rate = 0.7, .integrator = integrator},
      [&](double t, const auto& /*y*/) { heard.push_back(t); },
      Event{[](double /*t*/, const auto& y) { return y[0]; },
            [&](double t, const auto& y) {
              CHECK_THAT(y[0], WithinAbs(0, 1e-13));
              heard.push_back(t);
              events.push_back(t);
            },
            crossing});
  CHECK(std::ranges::is_sorted(heard));
  REQUIRE(std::ssize(events) == 6 / gap);
  for (std::size_t i = 0; i < events.size(); ++i)
    CHECK_THAT(events[i], WithinAbs((first + gap * static_cast<double>(i)) * pi, allowed));
}

TEST_CASE("an event's observer ends the run there, and a start at zero is no event") {
  const RunResult result = simulate(
      support::Oscillator<>{}, {0, 1}, {.integrator = GENERATE(Integrator::rk4, Integrator::gauss)},
      [](double t, const auto& /*y*/) { REQUIRE(t < pi); },
      Event{[](double /*t*/, const auto& y) { return y[0]; },
            [](double /*t*/, const auto& /*y*/) { return false; }});
  CHECK(result.outcome == Outcome::stopped);
  CHECK_THAT(result.time, WithinAbs(pi, 1e-8));
}

TEST_CASE("several events are each heard, in the order of their times") {
  std::vector<double> times;
  const auto note = [&](double t, const auto& /*y*/) { times.push_back(t); };
  simulate(
      support::Oscillator<>{}, {1, 0}, {.duration = 7, .rate = 0.1}, [](double, const auto&) {},
      Event{[](double /*t*/, const auto& y) { return y[0]; }, note},
      Event{[](double /*t*/, const auto& y) { return y[1]; }, note},
      Event{[](double t, const auto& /*y*/) { return t - (pi / 2 - 1e-6); }, note});
  const std::array expected{pi / 2 - 1e-6, pi / 2, pi, 3 * pi / 2, 2 * pi};
  REQUIRE(times.size() == expected.size());
  for (std::size_t i = 0; i < times.size(); ++i) CHECK_THAT(times[i], WithinAbs(expected[i], 1e-8));
}
