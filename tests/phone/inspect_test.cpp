#include <hooke/recording/measure.hpp>

#include "support/catch.hpp"
#include "support/ringdown.hpp"
#include "support/signals.hpp"

namespace {

using hooke::Vec3;
using hooke::recording::Sensor;
using support::noisy_channel;
using support::wave;

bool warns(const hooke::recording::Inspection& found, const std::string& code) {
  return std::ranges::count(found.warnings, code, &hooke::Warning::code) > 0;
}

double bounce(double t) { return 3 * std::exp(-0.02 * t) * wave(1.25, t); }

/// An upright phone on a line, swinging at 0.7 Hz. `lever` is the share of the line's length by
/// which its sensor misses the centre of oscillation.
hooke::recording::Channel pendulum(Sensor sensor, double widest, double lever) {
  return noisy_channel(sensor, 20, [&](double t) -> Vec3<> {
    const double reach = widest * std::exp(-0.02 * t);
    const double angle = reach * wave(0.7, t);
    const double pull = 2 * 9.81 * (std::cos(angle) - std::cos(reach));
    if (sensor == Sensor::gyroscope) return {4.4 * reach * wave(0.7, t + 0.25 / 0.7), 0, 0};
    if (sensor == Sensor::linear_acceleration) return {0, pull, -9.81 * std::sin(angle)};
    return {0, 9.81 * std::cos(angle) + pull, lever * 9.81 * std::sin(angle)};
  });
}

}  // namespace

namespace {

/// A hand of some roughness holds the phone for 6 s, and again from a time on.
void check_window(double rough, double stop) {
  const auto reading = [&](double t) -> Vec3<> {
    if (t > 6 && t < stop) return {0, bounce(t - 6) - 9.81, 0};
    const double hand = rough * (wave(0.31 + 0.02 * t, t) + 0.5 * wave(2.3, t) * wave(0.37, t));
    return {hand, hand - 9.81, -hand};
  };
  const hooke::recording::Inspection found =
      hooke::recording::inspect({{noisy_channel(Sensor::accelerometer, 45, reading)}});
  CAPTURE(rough, stop);
  REQUIRE(found.motion);
  CHECK_THAT(found.window.from, WithinAbs(6.6, 0.65));
  CHECK_THAT(found.window.to, WithinAbs(stop - 0.6, 0.65));
  CHECK_THAT(found.motion->frequency(), WithinRel(1.25, 2e-4));
  CHECK_THAT(found.motion->decay(), WithinRel(0.02, 0.05));
  CHECK(found.motion->tone.axis == 1);
  CHECK(hooke::recording::posture(found.up.value()) == "upside down");
  CHECK_THAT(found.sampling.rate, WithinRel(100.0, 1e-3));
  CHECK(found.warnings.empty());
}

}  // namespace

TEST_CASE("The window leaves out the handling at both ends", "[inspect]") {
  check_window(0, 26.3);
  check_window(1, 26.5);
  check_window(8, 15);
}
TEST_CASE("It does so for each hand and each end", "[.][long]") {
  check_window(GENERATE(0.0, 1.0, 8.0), GENERATE(15.0, 26.3, 26.5));
}

TEST_CASE("The window begins once the pumping has ended", "[inspect]") {
  const auto reading = [](double t) { return Vec3<>{0, 0, std::min(t / 8, 1.0) * bounce(t)}; };
  const auto found =
      hooke::recording::inspect({{noisy_channel(Sensor::linear_acceleration, 30, reading)}});
  CHECK_THAT(found.window.from, WithinAbs(8, 1));
}

TEST_CASE("No window crosses a pause, even one that is asked for", "[inspect]") {
  const auto reading = [](double t) { return Vec3<>{0, bounce(t < 8 ? t : t + 4), 0}; };
  const hooke::recording::Recording paused{
      {noisy_channel(Sensor::linear_acceleration, 25, reading)}, {8}};
  for (const hooke::recording::InspectOptions& options :
       {hooke::recording::InspectOptions{}, {2, 25}}) {
    const hooke::recording::Inspection found = hooke::recording::inspect(paused, options);
    CHECK_THAT(found.window.from, WithinAbs(8.1, 0.1));
    CHECK(warns(found, "paused"));
  }
  CHECK(hooke::recording::inspect(paused, {.to = 7}).window.to == 7);
  CHECK_THROWS_AS(hooke::recording::inspect(paused, {.from = 30}), hooke::BadInput);
  CHECK_THROWS_AS(hooke::recording::inspect(paused, {5, 4}), hooke::BadInput);
}

TEST_CASE("Every sensor gives a pendulum's swing, not its double", "[inspect]") {
  const auto [widest, lever] = GENERATE(std::pair{0.1, 0.05}, std::pair{0.3, -0.05},
                                        std::pair{0.2, 0.5}, std::pair{0.5, 0.0});
  const hooke::recording::Channel accelerometer = pendulum(Sensor::accelerometer, widest, lever);
  const hooke::recording::Channel linear = pendulum(Sensor::linear_acceleration, widest, lever);
  const hooke::recording::Channel gyroscope = pendulum(Sensor::gyroscope, widest, lever);
  for (const std::vector<hooke::recording::Channel>& channels :
       {std::vector{accelerometer}, {linear}, {gyroscope}, {accelerometer, gyroscope}}) {
    const hooke::recording::Inspection found = hooke::recording::inspect({channels});
    REQUIRE(found.motion);
    CHECK_THAT(found.motion->frequency(), WithinRel(0.7, 2e-3));
    CHECK_THAT(found.motion->decay(), WithinRel(0.02, 0.15));
  }
}

TEST_CASE("A pendulum is known when drag is all that acts across its line", "[inspect]") {
  hooke::recording::Channel channel = pendulum(Sensor::accelerometer, 0.25, 0);
  for (std::size_t i = 0; const double t : channel.times)
    channel.values[i++].z += 0.15 * std::exp(-0.02 * t) * wave(0.7, t + 0.25 / 0.7);
  CHECK_THAT(hooke::recording::inspect({{channel}}).motion.value().frequency(),
             WithinRel(0.7, 2e-3));
}

TEST_CASE("A bounce at twice the swing is not taken for a pendulum", "[inspect]") {
  const double gravity = GENERATE(0.0, 9.81);
  const auto reading = [&](double t) {
    return Vec3<>{0.5 * wave(0.625, t), gravity - bounce(t), 0};
  };
  const Sensor sensor = gravity > 0 ? Sensor::accelerometer : Sensor::linear_acceleration;
  const hooke::recording::Inspection found =
      hooke::recording::inspect({{noisy_channel(sensor, 20, reading)}});
  CHECK_THAT(found.motion.value().frequency(), WithinRel(1.25, 1e-3));
}

TEST_CASE("Sidebands and harmonics are told from modes", "[inspect]") {
  const double lower = GENERATE(0.2, 0.6);
  const auto reading = [&](double t) {
    return Vec3<>{0.4 * wave(0.8, t) + lower * wave(0.45, t) + 0.1 * wave(2.05, t),
                  bounce(t) + 0.1 * wave(2.5, t), 0.2 * wave(5.4, t)};
  };
  const auto found =
      hooke::recording::inspect({{noisy_channel(Sensor::linear_acceleration, 30, reading)}});
  std::vector<hooke::recording::LineKind> kinds(found.lines.size());
  std::ranges::transform(found.lines, kinds.begin(), &hooke::recording::LabelledLine::kind);
  using enum hooke::recording::LineKind;
  REQUIRE(kinds == std::vector{sideband, mode, main, sideband, harmonic, mode});
  CHECK(found.lines[0].origin == "1.25 − 0.8 Hz");
}

TEST_CASE("The comb of lines that beats make holds no modes", "[inspect]") {
  const auto reading = [](double t) { return Vec3<>{0, (1 + 0.6 * wave(0.1, t)) * bounce(t), 0}; };
  const auto found =
      hooke::recording::inspect({{noisy_channel(Sensor::linear_acceleration, 60, reading)}});
  CHECK(found.lines.size() == 3);
  CHECK(std::ranges::count(found.lines, hooke::recording::LineKind::sideband,
                           &hooke::recording::LabelledLine::kind) == 2);
}

TEST_CASE("Two clean periods give a frequency, with a warning", "[inspect]") {
  const auto reading = [](double t) { return Vec3<>{0, bounce(t), 0}; };
  const auto found =
      hooke::recording::inspect({{noisy_channel(Sensor::linear_acceleration, 1.6, reading)}});
  CHECK_THAT(found.motion.value().frequency(), WithinRel(1.25, 2e-3));
  CHECK(warns(found, "short"));
}

TEST_CASE("Gaps and clipping are reported", "[inspect]") {
  hooke::recording::Channel channel = noisy_channel(
      Sensor::accelerometer, 20, [](double t) { return Vec3<>{0, 9.81 + 4 * bounce(t), 0}; });
  CHECK(hooke::recording::inspect({{channel}}).sampling.clipped[1] == 0);
  for (Vec3<>& value : channel.values) value.y = std::min(value.y, 19.62);
  channel.times.erase(channel.times.begin() + 900, channel.times.begin() + 1000);
  channel.values.erase(channel.values.begin() + 900, channel.values.begin() + 1000);

  const hooke::recording::Inspection found = hooke::recording::inspect({{channel}});
  REQUIRE(found.sampling.gaps.size() == 1);
  CHECK_THAT(found.sampling.gaps[0].from, WithinAbs(9, 0.02));
  CHECK_THAT(found.sampling.rate, WithinRel(100.0, 1e-3));
  CHECK(found.window.to - found.window.from > 18);
  CHECK((warns(found, "gaps") && warns(found, "clipped")));
}

TEST_CASE("A phone at rest gets a report with no motion", "[inspect]") {
  const double duration = GENERATE(0.005, 0.1, 20.0);
  const auto still = [](double /*time*/) { return Vec3<>{0, 0, 9.81}; };
  const auto found =
      hooke::recording::inspect({{noisy_channel(Sensor::accelerometer, duration, still)}});
  CHECK_FALSE(found.motion);
  CHECK(warns(found, "no_oscillation"));
  CHECK(hooke::recording::posture(found.up.value()) == "flat, screen up");
}

TEST_CASE("A wide swing is one decaying mode, and its harmonics are no others", "[inspect]") {
  const support::Swinger swinger{.omega = 4.5, .start = 1.5, .viscous = 0.015};
  support::Swinger::State s{0, swinger.start, 0};
  const auto reading = [&](double t) {
    s = swinger.advanced(s, t);
    return Vec3<>{-2 * std::sin(s.x), 9.81 * (std::cos(s.x) + hooke::square(s.v / 4.5)), 0};
  };
  const hooke::recording::Inspection found =
      hooke::recording::inspect({{noisy_channel(Sensor::accelerometer, 60, reading)}});
  CHECK_THAT(found.motion.value().frequency(),
             WithinRel(swinger.means(found.window.from, found.window.to).first, 1e-3));
  CHECK_THAT(found.motion.value().decay(), WithinRel(0.015, 0.02));
  CHECK((found.pendulum && warns(found, "frequency_changes") && !warns(found, "growing")));
  CHECK(std::ranges::count(found.lines, hooke::recording::LineKind::main,
                           &hooke::recording::LabelledLine::kind) == 1);
  CHECK(std::ranges::count(found.lines, hooke::recording::LineKind::mode,
                           &hooke::recording::LabelledLine::kind) == 0);
}

TEST_CASE("A pendulum is told from a swinging spring, with or without gravity", "[inspect]") {
  for (const Sensor sensor : {Sensor::accelerometer, Sensor::linear_acceleration}) {
    hooke::recording::Channel channel = pendulum(sensor, 0.25, 0.3);
    CHECK(hooke::recording::inspect({{channel}}).pendulum);
    for (std::size_t i = 0; const double t : channel.times)
      channel.values[i++].y += 0.4 * wave(1.9, t);
    CHECK_FALSE(hooke::recording::inspect({{channel}}).pendulum);
  }
  const auto filtered = [](double t) { return Vec3<>{0, 2.2 * wave(0.8, t), -0.2 * wave(1.6, t)}; };
  CHECK(hooke::recording::inspect({{noisy_channel(Sensor::linear_acceleration, 20, filtered)}})
            .pendulum);
}
