#include <hooke/recording/curve.hpp>

#include "support/catch.hpp"
#include "support/ringdown.hpp"
#include "support/warnings.hpp"

namespace {

namespace lab = hooke::recording;

/// Amplitudes from 0.6 to 1.4 times a mode's frequency, with noise of 2% of each.
lab::Curve amplitudes_of(const lab::ResonanceFit& mode, support::Random& random) {
  lab::Curve curve;
  for (int i = 0; i < 25; ++i) {
    const double hertz = mode.frequency.value * (0.61 + i / 30.0);
    curve.points.push_back({hertz, std::abs(mode(hertz)) * (1 + 0.02 * support::gaussian(random))});
  }
  return curve;
}

}  // namespace

TEST_CASE("a resonance curve of any form and scale has honest errors", "[measure]") {
  support::Random random(5);
  int covered = 0;
  for (int i = 0; i < 30; ++i) {
    const lab::ResonanceFit truth{{std::pow(10, random.between(-3, 5))},
                                  {random.between(3, 15)},
                                  {std::pow(10, random.between(-9, 3))},
                                  i % 3};
    const lab::ResonanceFit found = lab::fit_resonance(amplitudes_of(truth, random));
    CHECK(found.power == truth.power);
    CHECK(found.q.sigma < 0.1 * truth.q.value);
    for (const auto number : {&lab::ResonanceFit::frequency, &lab::ResonanceFit::q}) {
      const double off =
          std::abs((found.*number).value - (truth.*number).value) / (found.*number).sigma;
      CHECK(off < 5);
      covered += off < 2 ? 1 : 0;
    }
  }
  CHECK(covered >= 53);
}

TEST_CASE("a curve needs a peak, and of two the higher is fitted", "[measure]") {
  support::Random random(6);
  lab::Curve curve = amplitudes_of({{10}, {8}, {1}}, random);
  lab::Curve flank = curve;
  flank.points.resize(10);
  CHECK_THROWS_AS(lab::fit_resonance(flank), hooke::NoAnswer);
  flank.points.resize(4);
  CHECK_THROWS_AS(lab::fit_resonance(flank), hooke::BadInput);
  for (const lab::CurvePoint& point : amplitudes_of({{30}, {8}, {0.6}}, random).points)
    curve.points.push_back(point);
  const lab::ResonanceFit found = lab::fit_resonance(curve);
  CHECK_THAT(found.frequency.value, WithinRel(10.0, 0.005));
  CHECK(support::has(found.warnings, "several_peaks"));
  curve.points[3].value = NAN;
  CHECK_THROWS_AS(lab::fit_resonance(curve), hooke::BadInput);
}

TEST_CASE("loads give k, without the loads that an initial tension holds", "[measure]") {
  support::Random random(7);
  const auto fit = [&](const auto& length) {
    lab::Curve curve{lab::CurveKind::load};
    for (int i = 0; i < 10; ++i)
      curve.points.push_back({1.0 * i, length(i) + 2e-4 * support::gaussian(random)});
    return lab::fit_spring(curve);
  };
  const lab::SpringFit pressed = fit([](double load) { return 0.3 - load / 50; });
  CHECK_THAT(pressed.spring_k.value, WithinAbs(50, 3 * pressed.spring_k.sigma));
  CHECK((pressed.spring_k.sigma < 0.2 && pressed.slope < 0 && pressed.warnings.empty()));
  const lab::SpringFit shut = fit([](double load) { return 0.1 + std::max(0.0, load - 1.5) / 50; });
  CHECK_THAT(shut.spring_k.value, WithinRel(50.0, 0.005));
  CHECK(support::has(shut.warnings, "initial_tension"));
  CHECK(support::has(fit([](double load) { return load / (50 + load); }).warnings, "not_linear"));
  CHECK_THROWS_AS(fit([](double /*load*/) { return 0.1; }), hooke::NoAnswer);
}
