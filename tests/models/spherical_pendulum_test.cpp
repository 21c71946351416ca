#include <hooke/models/spherical_pendulum.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

using namespace hooke;

namespace {

using Bob = SphericalPendulum;
using BobMode = SphericalRig::Mode;
using BobLine = SphericalRig::Line;

Bob::State bob_after(const Bob& bob, Bob::State y, double time, double step = 1e-3) {
  const double count = std::ceil(time / step);
  Rk4(bob).advance(y, time / count, static_cast<Index>(count));
  return y;
}

/// The largest relative change of a quantity in 100 s, at a 1 ms step.
template <class Quantity>
double bob_drift(const Bob& bob, const SphericalStart& start, const Quantity& quantity) {
  const Bob::State first = bob.state_at(start);
  double drift = 0;
  simulate(bob, first, RunOptions{.duration = 100, .rate = 20, .step = 1e-3},
           [&](double /*time*/, const Bob::State& y) {
             drift = std::max(drift, abs(quantity(y) / quantity(first) - 1));
           });
  return drift;
}

/// When a string turns slack, or taut, within `limit` seconds of `start`.
double bob_change_time(const Bob& bob, const Bob::State& start, double limit) {
  const auto side = [&](double time) {
    return Bob::is_slack(bob_after(bob, start, time)) ? 1.0 : -1.0;
  };
  return bisect(side, 1e-6, limit, 1e-12).x;
}

}  // namespace

TEST_CASE("An azimuth turns a spherical pendulum's start about the vertical") {
  const auto y = Bob({.length = 2}).state_at({degrees(30), 0.5, degrees(90)});
  CHECK(norm(Bob::position(y) - Vec3<>{0, 1, -std::sqrt(3.0)}) < 1e-14);
  CHECK(norm(Bob::velocity(y) - Vec3<>{-0.5, 0, 0}) < 1e-14);
}

TEST_CASE("A spherical pendulum keeps its energy and its angular momentum") {
  const Bob bob({.mass = 0.7});
  const SphericalStart start =
      GENERATE(SphericalStart{}, SphericalStart{1e-9}, SphericalStart{degrees(90), 3.724706035},
               SphericalStart{degrees(170), -1});
  CAPTURE(start.angle);
  CHECK(bob_drift(bob, start, [&](const auto& y) { return bob.energy(y); }) < 1e-9);
  CHECK(bob_drift(bob, start, [&](const auto& y) { return bob.angular_momentum(y); }) < 1e-9);
}

TEST_CASE("A spherical pendulum's error falls as the fourth power of the step") {
  const Bob bob({.mode = BobMode::foucault, .rotation_rate = 0.3});
  const Bob::State start = bob.state_at({degrees(100), 1.5});
  const auto end = [&](double step) { return Bob::position(bob_after(bob, start, 2, step)); };
  const double ratio = norm(end(2e-3) - end(1e-3)) / norm(end(1e-3) - end(5e-4));
  CHECK_THAT(std::log2(ratio), WithinAbs(4, 0.1));
}

TEST_CASE("A spherical pendulum's energy keeps its digits at small angles") {
  const Bob bob({.length = 2, .mass = 3, .mode = BobMode::planar});
  const double angle = GENERATE(1e-12, 1e-6, 1.0, 3.0);
  CHECK_THAT(bob.energy(bob.state_at({angle})),
             WithinRel(3 * 9.81 * 2 * 2 * square(sin(angle / 2)), 1e-14));
}

TEST_CASE("A bob at rest on the vertical stays there") {
  const double angle = GENERATE(0.0, degrees(180));
  // On top, the Coriolis force would turn rounding in the vertical speed into a fall.
  const Bob bob({.length = 0.37, .mode = angle == 0 ? BobMode::foucault : BobMode::planar});
  const Bob::State start = bob.state_at({angle});
  simulate(bob, start, RunOptions{.duration = 20, .rate = 1}, [&](double /*time*/, const auto& y) {
    CHECK(norm(Bob::position(y) - Bob::position(start)) < 1e-15);
    CHECK_THAT(bob.tension(y), WithinRel(9.81 * cos(angle), 1e-14));
  });
}

TEST_CASE("A conical pendulum keeps to its circle with a steady tension") {
  const Bob bob({.length = 2, .mass = 3, .mode = BobMode::conical, .line = BobLine::string});
  const double angle = degrees(GENERATE(5, 30, 80));
  const Bob::State y = bob_after(bob, bob.state_at({angle}), 3);
  const double turn = 3 * sqrt(9.81 / (2 * cos(angle)));
  const Vec3<> expected{sin(angle) * cos(turn), sin(angle) * sin(turn), -cos(angle)};
  CHECK(norm(Bob::position(y) - 2 * expected) < 1e-9);
  CHECK_THAT(bob.tension(y), WithinRel(3 * 9.81 / cos(angle), 1e-9));
}

TEST_CASE("A Foucault pendulum at the pole keeps the angular momentum that the stars see") {
  const Bob bob({.mass = 2, .mode = BobMode::foucault, .latitude = pi / 2, .rotation_rate = 0.1});
  const SphericalStart start{degrees(40), 0.5};
  const auto inertial = [&](const Bob::State& y) {
    const Vec3<> r = Bob::position(y);
    return bob.angular_momentum(y) + 2 * 0.1 * (square(r.x) + square(r.y));
  };
  CHECK(bob_drift(bob, start, inertial) < 1e-9);
  CHECK(bob_drift(bob, start, [&](const auto& y) { return bob.energy(y); }) < 1e-9);
  CHECK(bob_drift(bob, start, [&](const auto& y) { return bob.angular_momentum(y); }) > 0.01);
}

TEST_CASE("A bob that swings east at the equator is lighter") {
  const Bob bob({.mode = BobMode::foucault, .latitude = 0, .rotation_rate = 0.1});
  const Bob::State y = bob_after(bob, bob.state_at({degrees(-20)}), 0.5);
  const double speed = norm(Bob::velocity(y));
  CHECK_THAT(bob.tension(y),
             WithinRel(square(speed) - 9.81 * Bob::position(y).z - 2 * 0.1 * speed, 1e-12));
}

TEST_CASE("A string goes slack and snaps taut as the closed forms say") {
  // Launched from the bottom so as to go slack at α above the level, where v² = g L sin α. The
  // flight lasts 4 v cos α/g, ends at 3α below the level, and loses 32 m g L sin³α cos⁶α.
  const double alpha = degrees(GENERATE(5, 30, 50, 75));
  CAPTURE(alpha);
  const double g = 9.81;
  const double speed = sqrt(g * sin(alpha));
  const double flight = 4 * speed * cos(alpha) / g;
  const Bob bob({.mass = 2, .line = BobLine::string});
  const Bob::State start = bob.state_at({0, sqrt(g * (2 + 3 * sin(alpha)))});

  const double slack_time = bob_change_time(bob, start, 0.7);
  const Vec3<> slack_at{0, cos(alpha), sin(alpha)};
  CHECK(norm(Bob::position(bob_after(bob, start, slack_time)) - slack_at) < 1e-9);

  const Bob::State flying = bob_after(bob, start, slack_time + flight / 2);
  CHECK(bob.tension(flying) == 0);
  CHECK_THAT(bob_change_time(bob, flying, flight / 2 + 1e-3), WithinAbs(flight / 2, 1e-9));

  // The reference goes on from the snap on a rod, with what is left of the velocity.
  const Vec3<> tangent{0, sin(3 * alpha), cos(3 * alpha)};
  const Vec3<> arriving{0, -speed * sin(alpha), speed * cos(alpha) - g * flight};
  Bob::State snapped = Bob::State::Zero();
  snapped.head<3>() << 0, cos(3 * alpha), -sin(3 * alpha);
  snapped.segment<3>(3) = (dot(arriving, tangent) * tangent).eigen();
  const Bob::State expected = bob_after(Bob({.mass = 2}), snapped, 0.01);
  const Bob::State y = bob_after(bob, start, slack_time + flight + 0.01);
  CHECK(norm(Bob::position(y) - Bob::position(expected)) < 1e-9);
  CHECK(norm(Bob::velocity(y) - Bob::velocity(expected)) < 1e-8);
  CHECK_THAT(Bob::dissipated(y),
             WithinAbs(32 * 2 * g * std::pow(sin(alpha) * square(cos(alpha)), 3), 1e-8));
}

TEST_CASE("A bob let go above the pivot on a string falls straight down") {
  const Bob bob({.mode = BobMode::planar, .line = BobLine::string});
  const double angle = degrees(GENERATE(91, 120, 180));
  const Bob::State start = bob.state_at({angle});
  CHECK(Bob::is_slack(start));
  const double drop = -2 * cos(angle);
  const double time = sqrt(2 * drop / 9.81);
  CHECK_THAT(bob_change_time(bob, start, time + 0.1), WithinAbs(time, 1e-9));
  CHECK_THAT(Bob::dissipated(bob_after(bob, start, time + 0.1)),
             WithinAbs(9.81 * drop * square(cos(angle)), 1e-9));
}

TEST_CASE("A string that only just stays taut swings like a rod") {
  const SphericalStart start =
      GENERATE(SphericalStart{degrees(90), 0}, SphericalStart{0, sqrt(5 * 9.81)});
  const Bob string({.line = BobLine::string});
  const Bob rod({.line = BobLine::rod});
  CHECK(norm(Bob::position(bob_after(string, string.state_at(start), 10)) -
             Bob::position(bob_after(rod, rod.state_at(start), 10))) < 1e-8);
}

TEST_CASE("A string never pushes or stretches or gains energy") {
  support::Random random(1851);
  int snapped = 0;
  for (int trial = 0; trial < 60; ++trial) {
    CAPTURE(trial);
    const SphericalRig rig{.length = random.between(0.5, 3),
                           .mass = random.between(0.1, 10),
                           .mode = random.chance(0.5) ? BobMode::free : BobMode::foucault,
                           .latitude = random.between(-1.5, 1.5),
                           .rotation_rate = random.between(0, 0.5),
                           .line = BobLine::string};
    const Bob bob(rig);
    Bob::State last = bob.state_at({degrees(random.between(80, 180)), random.between(-3, 3)});
    const double energy = bob.energy(last);
    bool lawful = true;
    const RunResult run =
        simulate(bob, last, RunOptions{.duration = 5, .rate = 1000, .integrator = Integrator::rk4},
                 [&](double /*time*/, const auto& y) {
                   lawful = lawful && bob.tension(y) >= 0 &&
                            norm(Bob::position(y)) < rig.length * (1 + 1e-14) &&
                            bob.energy(y) < bob.energy(last) + 1e-12 * energy &&
                            Bob::dissipated(y) >= Bob::dissipated(last);
                   last = y;
                 });
    CHECK(lawful);
    CHECK(run.energy_error < 1e-9);
    if (Bob::dissipated(last) > 0) ++snapped;
  }
  CHECK(snapped > 30);
}

TEST_CASE("A fast bob gets a step that is short enough") {
  const Bob bob({.length = 0.01});
  const RunResult run = simulate(bob, bob.state_at({.speed = 100}),
                                 RunOptions{.duration = 0.1, .integrator = Integrator::rk4},
                                 [](double /*time*/, const auto& /*y*/) {});
  CHECK(run.step <= 1e-5);
  CHECK(run.outcome == Outcome::finished);
}

TEST_CASE("A spherical pendulum refuses what it cannot do and gives the limit") {
  const auto refused = [](const SphericalRig& rig, const SphericalStart& start) {
    return support::refusal([&] { return Bob(rig).state_at(start); });
  };
  CHECK(refused({.mode = BobMode::conical}, {degrees(90)}) ==
        "[angle] angle is 90°, but conical mode needs less than 90° from straight down");
  CHECK(refused({.mode = BobMode::conical}, {.speed = 1}) ==
        "[speed] speed is 1 m/s, but conical mode sets its own, 1.68283 m/s; leave it out, or use "
        "free mode");
  CHECK_THAT(refused({.mode = BobMode::planar}, {.speed = 1}), ContainsSubstring("[speed]"));
  CHECK(refused({.mode = BobMode::planar}, {.speed = 0}) == "accepted");
  CHECK_THAT(refused({}, {degrees(181)}), ContainsSubstring("[angle]"));
  CHECK_THAT(refused({}, {.speed = std::nan("")}), ContainsSubstring("[speed]"));
  CHECK_THAT(refused({.length = 0}, {}), ContainsSubstring("[length]"));
  CHECK_THAT(refused({.latitude = 48}, {}), ContainsSubstring("[latitude]"));

  const Bob bob({.length = 1});
  CHECK_THAT(support::refusal([&] {
               return simulate(bob, bob.state_at({}), RunOptions{.rate = 1, .step = 1},
                               [](double /*time*/, const auto& /*y*/) {});
             }),
             ContainsSubstring("unstable above"));
}
