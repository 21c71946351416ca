#include <hooke/recording/measure.hpp>

#include "support/catch.hpp"
#include "support/ringdown.hpp"
#include "support/warnings.hpp"

namespace {

namespace lab = hooke::recording;

/// How many of the seeds' true values lie within two stated sigmas.
struct Coverage {
  int frequencies = 0, small_frequencies = 0, decays = 0, gravities = 0, pendulums = 0, laws = 0;

  Coverage(std::uint64_t first, std::uint64_t count) {
    const auto covers = [](lab::Measured found, double truth) {
      return std::abs(found.value - truth) < 2 * found.sigma ? 1 : 0;
    };
    for (std::uint64_t seed = first; seed < first + count; ++seed) {
      const support::RandomRingdown made(seed);
      lab::MeasureOptions options;
      if (made.swinger.pendulum) options.length = made.camera.length;
      const lab::Measurement found = lab::measure(made.trace, options);
      const auto [frequency, decay] = made.swinger.means(found.window.from, found.window.to);
      frequencies += covers(found.frequency, frequency);
      small_frequencies += covers(found.small_frequency, made.swinger.omega / (2 * hooke::pi));
      decays += covers(found.decay, decay);
      pendulums += found.gravity ? 1 : 0;
      gravities += found.gravity ? covers(*found.gravity, 9.81) : 0;
      laws += found.damping_law == made.law ? 1 : 0;
    }
  }
};

lab::Trace filmed(const support::Swinger& swinger, const support::Camera& camera) {
  support::Random random(1);
  return film(swinger, camera, random);
}

}  // namespace

TEST_CASE("a wide swing gives g, its angle and its changing period", "[measure]") {
  const support::Swinger swinger{.omega = std::sqrt(9.81 / 0.6), .start = 1.4, .viscous = 0.02};
  const auto quantity =
      GENERATE(lab::Quantity::angle, lab::Quantity::position, lab::Quantity::angular_velocity);
  const lab::Measurement found = lab::measure(
      filmed(swinger, {.quantity = quantity, .noise = 0.003, .length = 0.6}), {.length = 0.6});
  CHECK_THAT(found.gravity.value().value, WithinAbs(9.81, 0.005));
  CHECK_THAT(found.decay.value, WithinRel(0.02, 0.005));
  CHECK_THAT(found.swing_angle.value().value,
             WithinAbs(1.4 * std::exp(-0.02 * found.window.from), 0.01));
  CHECK(found.damping_law == lab::DampingLaw::viscous);
  REQUIRE(found.cycles.size() > 12);
  for (const lab::CycleMeasurement& cycle : found.cycles) {
    const double half = cycle.period.value / 2;
    CHECK_THAT(cycle.period.value,
               WithinRel(1 / swinger.means(cycle.time - half, cycle.time + half).first, 2e-3));
  }
}

TEST_CASE("a spring gives k and Q, and the error of the mass goes into k", "[measure]") {
  const support::Swinger spring{.pendulum = false, .omega = 8, .start = 0.04, .viscous = 0.1};
  lab::Trace trace = filmed(spring, {.quantity = lab::Quantity::position, .duration = 15});
  trace.values[100] = 3;
  const lab::Measurement found = lab::measure(trace, {.mass = 0.25, .mass_sigma = 0.0025});
  CHECK_THAT(found.spring_k.value().value, WithinRel(16.0, 1e-3));
  CHECK_THAT(found.spring_k.value().sigma, WithinRel(0.16, 0.01));
  CHECK_THAT(found.q.value().value, WithinRel(40.0, 0.01));
  CHECK_THAT(found.amplitude.value, WithinRel(0.04, 0.01));
  CHECK(support::has(found.warnings, "outliers"));
  CHECK_FALSE(found.swing_angle);
}

TEST_CASE("a tracked bob gives one row, and its height alone gives the swing too", "[measure]") {
  const support::Swinger swinger{.omega = std::sqrt(9.81), .start = 0.4, .viscous = 0.02};
  lab::Trace x = filmed(swinger, {.noise = 0.001});
  x.quantity = lab::Quantity::position;
  x.unit = "m";
  lab::Trace y = x;
  for (double& value : x.values) value = std::sin(value);
  for (double& value : y.values) value = -std::cos(value);
  const std::vector<lab::Measurement> rows =
      lab::measure(lab::Dataset{{y, x}}, {.length = 1, .mass = 0.2});
  REQUIRE(rows.size() == 1);
  CHECK_THAT(rows[0].gravity.value().value, WithinAbs(9.81, 0.005));
  CHECK((!rows[0].spring_k && support::has(rows[0].warnings, "not_a_spring")));
  const lab::Measurement height = lab::measure(y, {.length = 1});
  CHECK_THAT(height.gravity.value().value, WithinAbs(9.81, 0.005));
  CHECK(support::has(height.warnings, "halved"));
}

TEST_CASE("noise, drift and too few readings are no oscillation", "[measure]") {
  support::Random random(3);
  const double drift = GENERATE(0.0, 0.1);
  lab::Trace trace;
  for (int i = 0; i < 500; ++i) {
    trace.times.push_back(i / 50.0);
    trace.values.push_back(support::gaussian(random) + drift * i);
  }
  CHECK_THROWS_AS(lab::measure(trace), hooke::NoAnswer);
  CHECK_THROWS_AS(lab::measure(trace, {.to = 0.2}), hooke::NoAnswer);
  CHECK_THROWS_AS(lab::measure(trace, {.length = -1}), hooke::BadInput);
}

TEST_CASE("each law of damping is recognised, and the errors cover the truth", "[measure]") {
  const Coverage covered(2000, 12);
  CHECK(covered.laws >= 11);
  CHECK(std::min({covered.frequencies, covered.small_frequencies, covered.decays}) >= 10);
}

// It takes ten seconds, so it runs only when named: hooke-tests [coverage] --success
TEST_CASE("a hundred random ringdowns have honest errors", "[.coverage]") {
  const Coverage covered(0, 100);
  CHECK(covered.frequencies >= 90);
  CHECK(covered.small_frequencies >= 90);
  CHECK(covered.decays >= 90);
  CHECK(covered.gravities >= 0.9 * covered.pendulums);
  CHECK(covered.laws >= 90);
}
