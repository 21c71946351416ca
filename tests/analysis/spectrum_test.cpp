#include <hooke/analysis/spectrum.hpp>

#include "support/catch.hpp"
#include "support/signals.hpp"

namespace {

using support::wave;

template <class Signal>
std::vector<double> sampled(const std::vector<double>& times, const Signal& signal) {
  std::vector<double> values(times.size());
  std::ranges::transform(times, values.begin(), signal);
  return values;
}

}  // namespace

TEST_CASE("A damped sine is recovered from uneven times with a gap", "[spectrum]") {
  const hooke::Oscillation truth{GENERATE(0.3, 1.234, 11.0), GENERATE(-0.05, 0.0, 0.8), 2, -2.5,
                                 9.8};
  std::vector<double> times = support::jittered_times(20, 50);
  times.erase(times.begin() + 300, times.begin() + 400);
  const std::vector<double> values = sampled(times, truth);
  for (double& time : times) time += 1000;

  const hooke::Oscillation found = hooke::strongest_oscillation(times, values);
  CHECK_THAT(found.frequency, WithinAbs(truth.frequency, 1e-7));
  CHECK_THAT(found.decay, WithinAbs(truth.decay, 1e-7));
  CHECK_THAT(found.amplitude, WithinAbs(truth.amplitude, 1e-6));
  CHECK_THAT(found.phase, WithinAbs(truth.phase, 1e-6));
  CHECK_THAT(found.offset, WithinAbs(truth.offset, 1e-6));
}

TEST_CASE("Each sine makes one line of its own height, and a band selects it", "[spectrum]") {
  const std::vector<double> times = support::jittered_times(30, 100);
  support::Scatter noise(3);
  const auto values = sampled(
      times, [&](double t) { return 5 * wave(1.21, t) + 0.4 * wave(0.77, t) + 0.05 * noise(); });
  const auto lines = hooke::spectral_lines(hooke::spectrum(times, values));
  REQUIRE(lines.size() == 2);
  CHECK_THAT(lines[0].frequency, WithinAbs(1.21, 1e-3));
  CHECK_THAT(lines[0].amplitude, WithinRel(5.0, 0.01));
  CHECK_THAT(lines[1].frequency, WithinAbs(0.77, 1e-3));
  CHECK_THAT(lines[1].amplitude, WithinRel(0.4, 0.01));
  CHECK_THAT(hooke::strongest_oscillation(times, values, {0.5, 1}).frequency,
             WithinAbs(0.77, 0.01));
}

TEST_CASE("Noise and constants have no lines", "[spectrum]") {
  const std::vector<double> times = support::jittered_times(30, 100);
  support::Scatter noise(4);
  const double level = GENERATE(0.0, 1.0);
  const auto values = sampled(times, [&](double /*time*/) { return 2 + level * noise(); });
  CHECK(hooke::spectral_lines(hooke::spectrum(times, values)).empty());
}

TEST_CASE("A spectrum refuses samples that it cannot use", "[spectrum]") {
  const std::vector<double> rising{0, 1, 2, 3, 4, 5, 6, 7};
  const std::vector<double> unsorted{0, 2, 1, 3, 4, 5, 6, 7};
  const std::vector<double> broken{0, 1, 2, std::nan(""), 4, 5, 6, 7};
  CHECK_THROWS_AS(hooke::spectrum(rising, std::span(rising).first(7)), hooke::BadInput);
  CHECK_THROWS_AS(hooke::spectrum(unsorted, rising), hooke::BadInput);
  CHECK_THROWS_AS(hooke::spectrum(rising, broken), hooke::BadInput);
  CHECK_THROWS_AS(hooke::strongest_oscillation(rising, rising, {2, 1}), hooke::BadInput);
}
