#include <hooke/mobile/detail/draught.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

using namespace hooke;
using namespace hooke::mobile;
using mobile::detail::Draught;

TEST_CASE("draught: its cosine is the standard one, over any number of turns") {
  support::Random random(1);
  double worst = 0;
  for (int i = 0; i < 2000; ++i) {
    const double x = i < 17 ? (i - 8) / 4.0 : random.between(-1, 1) * std::pow(10.0, i % 10);
    const double found = mobile::detail::cosine_of_turns(Lanes<4>(x))[0];
    worst = std::max(worst, abs(found - std::cos(2 * pi * std::remainder(x, 1.0))));
  }
  CHECK(worst < 2e-15);
}

TEST_CASE("draught: the flow has no divergence") {
  const Draught draught({.seed = GENERATE(0, 1, 77)});
  support::Random random(2);
  for (int i = 0; i < 20; ++i) {
    const Vec3<> point = random.vec3(2);
    const double time = random.between(0, 100);
    double divergence = 0;
    double size = 0;
    for (const Vec3<>& axis : {Vec3<>{1, 0, 0}, Vec3<>{0, 1, 0}, Vec3<>{0, 0, 1}}) {
      const Vec3<> change =
          draught.velocity(point + 1e-6 * axis, time) - draught.velocity(point - 1e-6 * axis, time);
      divergence += dot(axis, change);
      size += norm(change);
    }
    CHECK(abs(divergence) < 1e-7 * size);
  }
}

TEST_CASE("draught: its mean and its RMS are the room's") {
  const Room room =
      GENERATE(Room{}, Room{.seed = 9, .draught = 2, .intensity = 0.1, .eddy_size = 3});
  const Draught draught(room);
  support::Random random(3);
  const int samples = 20'000;
  Vec3<> mean;
  double squares = 0;
  for (int i = 0; i < samples; ++i) {
    const Vec3<> point = random.vec3(500);
    const Vec3<> gust =
        draught.velocity(point, random.between(0, 1e4)) - Vec3<>{room.draught, 0, 0};
    mean += gust / double{samples};
    squares += squared_norm(gust) / samples;
  }
  const double rms = room.intensity * room.draught;
  CHECK(norm(mean) < 0.03 * rms);
  CHECK_THAT(sqrt(squares / 3), WithinRel(rms, 0.01));
}

TEST_CASE("draught: over many seeds the gusts favour no direction") {
  const int seeds = 4000;
  Vec3<> squares;
  for (int seed = 0; seed < seeds; ++seed) {
    const Vec3<> gust = Draught({.seed = seed}).velocity({}, 0) - Vec3<>{0.1, 0, 0};
    squares += scaled(gust, gust) / double{seeds};
  }
  for (int i = 0; i < 3; ++i) CHECK_THAT(sqrt(squares[i]), WithinRel(0.03, 0.04));
}

TEST_CASE("draught: its acceleration is the change that a point in the mean flow meets") {
  const Draught draught({});
  const Vec3<> point{0.3, -0.2, -1};
  const auto at = [&](double dt) {
    return draught.velocity(point + Vec3<>{0.1 * dt, 0, 0}, 5 + dt);
  };
  const Vec3<> expected = (at(1e-4) - at(-1e-4)) / 2e-4;
  CHECK(norm(draught.acceleration(point, 5) - expected) < 1e-7 * norm(expected));
}

TEST_CASE("draught: larger eddies in a faster draught are the same flow, scaled") {
  const Vec3<> point{0.3, -0.2, -1};
  const Vec3<> scaled_up = Draught({.draught = 0.3, .eddy_size = 3}).velocity(6.0 * point, 2 * 7);
  CHECK(norm(scaled_up - 3.0 * Draught({}).velocity(point, 7)) < 1e-12);
}

// The standard fixes the bits of mt19937_64, but not what its distributions make of them.
TEST_CASE("draught: a seed gives the same air everywhere, and another seed other air") {
  const Vec3<> point{0.3, -0.2, -1};
  const Vec3<> found = Draught({.seed = 1}).velocity(point, 7);
  CHECK_THAT(found.x, WithinAbs(0.13578286465257, 1e-12));
  CHECK_THAT(found.y, WithinAbs(0.00950435341944, 1e-12));
  CHECK_THAT(found.z, WithinAbs(0.03708564498663, 1e-12));
  CHECK(norm(Draught({.seed = 2}).velocity(point, 7) - found) > 1e-3);
}

TEST_CASE("draught: only room air moves, and with no intensity it is steady") {
  for (const Room& room : {Room{.air = Air::vacuum}, Room{.air = Air::still}, Room{.draught = 0}}) {
    CHECK(norm(Draught(room).velocity({1, 2, 3}, 4)) == 0);
    CHECK(norm(Draught(room).acceleration({1, 2, 3}, 4)) == 0);
  }
  CHECK(norm(Draught({.intensity = 0}).velocity({1, 2, 3}, 4) - Vec3<>{0.1, 0, 0}) == 0);
}

TEST_CASE("draught: a room out of range is refused by its key") {
  CHECK_THAT(support::refusal([] { return Draught({.draught = -1}); }),
             ContainsSubstring("[draught]"));
  CHECK_THAT(support::refusal([] { return Draught({.eddy_size = 0}); }),
             ContainsSubstring("[eddy_size]"));
}
