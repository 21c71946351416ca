#include <hooke/analysis/resonance.hpp>

#include "support/catch.hpp"
#include "support/warnings.hpp"

using namespace hooke;

namespace {

/// Two coupled oscillators, detuned by knob − 3: η = 1/(1 + δ²), and the beat is slowest at δ = 0.
Exchange beat(double knob) {
  return {1 / (1 + square(knob - 3)), 10 / sqrt(1 + square(knob - 3)) - 0.01 * knob};
}

}  // namespace

TEST_CASE("the search finds the peak, both edges of the plateau, and the quicker edge") {
  const Resonance found = find_resonance(beat, {.from = 0.3, .to = 7});
  const double half_width = sqrt(1 / 0.99 - 1);
  CHECK_THAT(found.peak.knob, WithinAbs(3, 0.15 * half_width));
  CHECK_THAT(found.plateau[0], WithinAbs(3 - half_width, 0.02 * half_width));
  CHECK_THAT(found.plateau[1], WithinAbs(3 + half_width, 0.02 * half_width));
  CHECK(found.best.knob == found.plateau[1]);
  CHECK(found.best.exchange.eta >= found.peak.exchange.eta - 0.01);
  CHECK(found.warnings.empty());
  CHECK(found.scan.size() < 40);
}

TEST_CASE("the search finds a quickest exchange inside the plateau") {
  const auto exchange = [](double knob) {
    return Exchange{beat(knob).eta, 5 + 100 * square(knob - 3.04)};
  };
  CHECK_THAT(find_resonance(exchange, {.from = 0.3, .to = 7}).best.knob, WithinAbs(3.04, 0.005));
}

TEST_CASE("a count is only scanned") {
  const Resonance found = find_resonance(beat, {.from = 1, .to = 6, .whole = true});
  CHECK(found.scan.size() == 6);
  CHECK(found.best.knob == 3);
}

TEST_CASE("the search says when its answer is not a resonance") {
  CHECK(support::has(find_resonance(beat, {.from = 4, .to = 7}).warnings, "edge"));
  CHECK(support::has(find_resonance(beat, {.from = 8, .to = 9}).warnings, "no_exchange"));
  const auto unfinished = [](double knob) { return Exchange{beat(knob).eta, 1, true}; };
  CHECK(support::has(find_resonance(unfinished, {.from = 1, .to = 5}).warnings, "cut_short"));
  CHECK_THROWS_AS(find_resonance(beat, {.from = 2, .to = 1}), BadInput);
}

TEST_CASE("failed runs are reported and left out") {
  const auto fragile = [](double knob) {
    return knob < 4 ? beat(knob) : throw NoAnswer("it broke");
  };
  const Resonance found = find_resonance(fragile, {.from = 0.3, .to = 7});
  CHECK_THAT(found.peak.knob, WithinAbs(3, 0.02));
  CHECK(support::has(found.warnings, "failed_runs"));
  CHECK_THROWS_WITH(find_resonance(fragile, {.from = 5, .to = 7}), ContainsSubstring("it broke"));
}

TEST_CASE("progress rises to one, and can cancel") {
  std::vector<double> heard;
  const double limit = GENERATE(0.5, 2.0);
  const auto search = [&] {
    return find_resonance(beat, {.from = 1, .to = 5, .progress = [&](double done) {
                                   heard.push_back(done);
                                   return done < limit;
                                 }});
  };
  if (limit < 1) {
    CHECK_THROWS_AS(search(), Cancelled);
  } else {
    CHECK_NOTHROW(search());
  }
  CHECK(std::ranges::is_sorted(heard));
  CHECK((heard.back() == 1) == (limit > 1));
  const auto cancel = [](double /*done*/) -> bool { throw Cancelled(); };
  CHECK_THROWS_AS(find_resonance(beat, {.from = 1, .to = 5, .progress = cancel}), Cancelled);
}
