// Sweeps and fits of assemblies.

#include <complex>
#include <hooke/assembly/fit.hpp>
#include <hooke/assembly/sweep.hpp>
#include <map>

#include "support/catch.hpp"
#include "support/random.hpp"

namespace studies {
namespace {

using namespace hooke::assembly;
using hooke::square;

/// A deck on a spring, with a twentieth of its mass on another.
struct Absorber {
  Assembly rig{.gravity = {}};
  Handle<Anchor> floor = rig.add(Anchor{.name = "floor"});
  Handle<Body> deck =
      rig.add(Body{.name = "deck", .mass = 100, .position = {0, 0, 1}, .mount = Mount::slider});
  Handle<Body> weight =
      rig.add(Body{.name = "weight", .mass = 5, .position = {0, 0, 2}, .mount = Mount::slider});
  Handle<Spring> legs =
      rig.add(Spring{.name = "legs", .from = floor, .to = deck, .stiffness = 1e4});
  Handle<Spring> link =
      rig.add(Spring{.name = "link", .from = deck, .to = weight, .stiffness = 450, .damping = 12});
};

/// A block on a spring and a dashpot, whose motion has a closed form.
struct Block {
  double mass = 2, stiffness = 300, damping = 1.5, offset = 0.03;
  Assembly rig{.gravity = {}};
  Handle<Body> body = rig.add(Body{.name = "block",
                                   .mass = mass,
                                   .position = {0, 0, 1},
                                   .mount = Mount::slider,
                                   .start = {.offset = {0, 0, offset}}});
  Handle<Spring> spring = rig.add(Spring{.name = "k",
                                         .from = rig.add(Anchor{}),
                                         .to = body,
                                         .stiffness = stiffness,
                                         .damping = damping});

  [[nodiscard]] Key drop() const {
    return {body, "drop", [](Body& b) -> double& { return b.start.offset.z; }};
  }

  /// A derivative of its travel, at uneven times. Each error keeps `memory` of the last.
  [[nodiscard]] Match measured(support::Random& random, double noise, int derivative = 0,
                               double memory = 0) const {
    const double decay = damping / (2 * mass);
    const std::complex root(-decay, std::sqrt(stiffness / mass - square(decay)));
    const std::complex size =
        offset * std::complex(1.0, -decay / root.imag()) * std::pow(root, derivative);
    Match match{.column = "block.z", .derivative = derivative};
    for (double t = 0, error = 0; t < 2.5; t += random.between(0.01, 0.03)) {
      error = memory * error +
              noise * std::abs(size) *
                  (random.between(-1, 1) + random.between(-1, 1) + random.between(-1, 1));
      match.times.push_back(t);
      match.values.push_back((derivative == 0 ? 1 : 0) + (size * std::exp(root * t)).real() +
                             error);
    }
    return match;
  }
};

/// How many sigmas each of three values is off, in a fit of a random block from rough guesses.
std::array<double, 3> errors_of_fit(std::uint64_t seed, const MatchOptions& options) {
  support::Random random(seed);
  const double mass = std::exp(random.between(-5, 5));
  const double omega = random.between(6, 18);
  const Block truth{mass, mass * square(omega), 2 * mass * omega * random.between(0.01, 0.1),
                    random.between(0.01, 0.1)};
  const Match match = truth.measured(random, random.between(0.01, 0.1), static_cast<int>(seed % 3),
                                     seed % 2 == 0 ? 0 : 0.5);
  const Block guess{mass, truth.stiffness * std::exp(random.between(-0.7, 0.7)),
                    truth.damping * std::exp(random.between(-0.7, 0.7)), 0.05};
  const AssemblyFit found =
      fit(guess.rig, {{guess.spring, "stiffness"}, {guess.spring, "damping"}, guess.drop()},
          {match}, options);
  const auto off = [&](const char* key, double value) {
    return std::abs(found[key].value - value) / found[key].sigma;
  };
  return {off("k.stiffness", truth.stiffness), off("k.damping", truth.damping),
          off("block.drop", truth.offset)};
}

const MatchOptions quickly{.step = 0.02};

bool warns(const AssemblyFit& found, std::string_view code, std::string_view words) {
  return std::ranges::any_of(found.warnings, [&](const hooke::Warning& warning) {
    return warning.code == code && warning.message.find(words) != std::string::npos;
  });
}

}  // namespace

TEST_CASE("a sweep finds Den Hartog's tuning of a damper", "[assembly][sweep]") {
  Absorber a;
  // A slow chirp passes both resonances, so each run shows the higher peak.
  a.rig.add(Force{.on = a.deck, .force = {0, 0, 10}, .frequency = 1.25, .ramp = 0.004});
  SweepRow best;
  sweep(a.rig, {{{a.link, "stiffness"}, 443.5, 463.5, 3}, {{a.link, "damping"}, 10.73, 14.73, 3}},
        {.run = {.duration = 150, .rate = 30, .step = 1.0 / 90}, .after = 8, .columns = {"deck.z"}},
        [&](const SweepRow& row) {
          if (row.index == 0 || row["deck.z"].range() < best["deck.z"].range()) best = row;
        });
  constexpr double mu = 0.05;
  CHECK_THAT(best.values[0], WithinRel(5 * 100 / square(1 + mu), 1e-3));
  CHECK_THAT(best.values[1],
             WithinRel(2 * 5 * 10 * std::sqrt(3 * mu / (8 * std::pow(1 + mu, 3))), 1e-3));
  CHECK_THAT(best["deck.z"].range() / 2, WithinRel(10 / 1e4 * std::sqrt(1 + 2 / mu), 0.01));
}

TEST_CASE("a sweep's rows are the same on any threads and in any shares", "[assembly][sweep]") {
  const Block block;
  const auto rows = [&](int threads, hooke::Share share) {
    std::map<hooke::Index, double> least;
    sweep(block.rig, {{{block.body, "mass"}, 0, 2, 19}},
          {.run = {.duration = 0.3}, .threads = threads, .share = share}, [&](const SweepRow& row) {
            CHECK(row.result.failed() == (row.index == 0));
            least[row.index] = row.result.failed() ? 0 : row["block.z"].least;
          });
    return least;
  };
  const auto alone = rows(1, {});
  CHECK(alone.size() == 19);
  CHECK(rows(3, {}) == alone);
  auto shared = rows(2, {3, 0, 2});
  shared.merge(rows(2, {3, 1, 2}));
  CHECK(shared == std::map(alone.find(3), alone.end()));
}

TEST_CASE("a span says how much its samples may miss", "[assembly][sweep]") {
  const Block block{.damping = 0};
  for (const double rate : {9.0, 23.0, 300.0}) {
    sweep(block.rig, {{block.drop(), 0.03, 0.03, 1}},
          {.run = {.duration = 0.7, .rate = rate}, .after = 0.1}, [&](const SweepRow& row) {
            const Span& z = row["block.z"];
            CHECK(z.least >= 0.97);
            CHECK(z.least - z.missed < 0.97);
            CHECK(z.missed < 0.03 * 150 / square(rate) / 7);
            CHECK_THROWS_WITH(row["block.w"], ContainsSubstring("no column"));
          });
  }
}

TEST_CASE("a sweep counts the whole turns of a body", "[assembly][sweep]") {
  Assembly rig{.gravity = {}};
  const auto top =
      rig.add(Body{.name = "top", .mass = hooke::solid_box(1.0, hooke::Vec3<>{1, 1, 1})});
  const Key spin(top, "spin", [](Body& b) -> double& { return b.start.spin.z; });
  sweep(rig, {{spin, 5, 50, 2}}, {.run = {.duration = 1, .rate = 4}}, [](const SweepRow& row) {
    CHECK_THAT(row["top.turn.z"].most, WithinRel(row.values[0], 1e-6));
  });
}

TEST_CASE("fits to noisy runs have the true values within their errors", "[assembly][fit]") {
  for (const std::uint64_t seed : {1U, 3U}) {
    CAPTURE(seed);
    CHECK(std::ranges::max(errors_of_fit(seed, quickly)) < 3);
  }
}

TEST_CASE("of 100 fits to noisy runs, about 95 are within two sigmas", "[.][long][fit]") {
  std::array<int, 3> within{};
  std::array<double, 3> squares{};
  for (std::uint64_t seed = 1; seed <= 100; ++seed) {
    const std::array<double, 3> errors = errors_of_fit(seed, {});
    for (std::size_t i = 0; i < 3; ++i) {
      within.at(i) += errors.at(i) < 2 ? 1 : 0;
      squares.at(i) += square(errors.at(i)) / 100;
    }
  }
  for (std::size_t i = 0; i < 3; ++i) {
    CHECK(within.at(i) >= 90);
    CHECK_THAT(std::sqrt(squares.at(i)), WithinAbs(1, 0.25));  // Nor are the sigmas too wide.
  }
}

TEST_CASE("a fit says why the data do not determine a value", "[assembly][fit]") {
  support::Random random(4);
  Block block;
  Match match = block.measured(random, 0.02);
  match.times.resize(40);
  match.values.resize(40);
  const AssemblyFit scaled =
      fit(block.rig, {{block.spring, "stiffness"}, {block.spring, "damping"}, {block.body, "mass"}},
          {match}, quickly);
  CHECK_FALSE(scaled["block.mass"].determined);
  CHECK(warns(scaled, "undetermined",
              "block.mass: a change of it is undone by one of k.stiffness and k.damping"));

  block.rig[block.body].spin_damping = 1;
  const AssemblyFit idle =
      fit(block.rig, {{block.spring, "stiffness"}, {block.body, "spin_damping"}}, {match}, quickly);
  CHECK(idle["k.stiffness"].determined);
  CHECK(warns(idle, "undetermined", "block.spin_damping: the matched columns hardly change"));

  block.rig[block.body].spin_damping = 0;
  CHECK_THROWS_WITH(fit(block.rig, {{block.body, "spin_damping"}}, {match}, quickly),
                    ContainsSubstring("do not change with"));
  CHECK_THROWS_WITH(fit(block.rig, {{block.spring, "stifness"}}, {match}, quickly),
                    ContainsSubstring("no number"));
  match.column = "block.w";
  CHECK_THROWS_WITH(fit(block.rig, {{block.spring, "stiffness"}}, {match}, quickly),
                    ContainsSubstring("use block.x, block.y"));
}

TEST_CASE("a fit finds a sensor's own zero, and values that are guessed at 0", "[assembly][fit]") {
  support::Random random(5);
  Match match = Block().measured(random, 0.02);
  for (double& value : match.values) value -= 0.8;
  Block guess{.damping = 0, .offset = 0.01};
  CHECK(warns(fit(guess.rig, {guess.drop()}, {match}, quickly), "zero", "free block.z.zero"));
  match.has_own_zero = true;
  guess.rig[guess.body].start = {};
  const AssemblyFit found =
      fit(guess.rig, {{guess.spring, "damping"}, guess.drop()}, {match}, quickly);
  CHECK(found.warnings.empty());
  CHECK_THAT(found["block.z.zero"].value, WithinAbs(-0.8, 3 * found["block.z.zero"].sigma));
  CHECK_THAT(found.rig[guess.spring].damping, WithinAbs(1.5, 3 * found["k.damping"].sigma));
}

}  // namespace studies
