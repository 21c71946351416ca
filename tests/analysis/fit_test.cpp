#include <hooke/analysis/fit.hpp>
#include <hooke/solve/detail/dense.hpp>

#include "support/catch.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace {

using Values = hooke::Vector<double>;

Eigen::MatrixXd straight_line(const Values& v, std::span<const double> times) {
  return v[0] + v[1] * Eigen::Map<const Eigen::ArrayXd>(times.data(), std::ssize(times));
}

/// With noise of which each sample keeps `memory` of the one before.
template <class Predict>
hooke::Observations observe(const Predict& predict, const Values& truth, double memory,
                            std::uint64_t seed) {
  support::Random random(seed);
  hooke::Observations data;
  for (int i = 0; i < 1000; ++i) data.times.push_back(0.01 * i);
  data.values = predict(truth, data.times);
  double noise = 0;
  for (double& value : data.values.reshaped())
    value += noise = memory * noise + random.between(-0.1, 0.1);
  return data;
}

}  // namespace

TEST_CASE("fit: a straight line has the values and errors of linear regression") {
  const hooke::Observations data = observe(straight_line, Eigen::Vector2d(2, -0.5), 0, 1);
  const hooke::Fit found = hooke::fit(straight_line, {{"a", 0, 100}, {"b", 0, 100}}, data);
  double spread = 0, moment = 0;  // about the mean time, 4.995 s
  for (hooke::Index i = 0; const double time : data.times) {
    spread += hooke::square(time - 4.995);
    moment += (time - 4.995) * data.values(i++, 0);
  }
  const double variance = (found.predicted - data.values).squaredNorm() / 998;
  CHECK_THAT(found.parameters[1].value, WithinAbs(moment / spread, 1e-7));
  CHECK_THAT(found.covariance(1, 1), WithinRel(variance / spread, 1e-4));
  CHECK_THAT(found.covariance(0, 1), WithinRel(-4.995 * variance / spread, 1e-4));
  CHECK(found.warnings.empty());
}

TEST_CASE("fit: the stated errors hold when the noise is correlated") {
  double squares = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const hooke::Estimate slope =
        hooke::fit(straight_line, {{"a", 0, 100}, {"b", 0, 100}},
                   observe(straight_line, Eigen::Vector2d(2, -0.5), 0.9, seed),
                   {.starts = {Values::Zero(2)}, .threads = 1})
            .parameters[1];
    squares += hooke::square((slope.value + 0.5) / slope.sigma);
  }
  CHECK_THAT(std::sqrt(squares / 100), WithinAbs(1, 0.2));  // Formal errors would give 4.4.
}

TEST_CASE("fit: a growing window finds a frequency that is far from its guess, on any threads") {
  const auto wave = [](const Values& v, std::span<const double> times) -> Eigen::MatrixXd {
    if (v[0] > 40) throw hooke::NoAnswer("too fast");
    return (v[0] * Eigen::Map<const Eigen::ArrayXd>(times.data(), std::ssize(times))).sin();
  };
  hooke::Observations data = observe(wave, Values::Constant(1, 17), 0, 2);
  data.values(3, 0) = NAN;
  const auto omega = [&](int threads) {
    return hooke::fit(wave, {{"omega", 10, 1, true}}, data,
                      {.first_window = 0.3, .threads = threads})
        .parameters[0];
  };
  CHECK_THAT(omega(1).value, WithinAbs(17, 3 * omega(1).sigma));
  CHECK(omega(1).sigma < 1e-3);
  CHECK(omega(1).value == omega(3).value);
}

TEST_CASE("fit: a value stays in its range, and one that has no effect keeps its guess") {
  const hooke::Fit found =
      hooke::fit(straight_line, {{"a", 0, 100}, {"b", 1, 100, false, {0, 9}}, {"idle", 7, 2}},
                 observe(straight_line, Eigen::Vector2d(2, -0.002), 0, 3));
  CHECK_THAT(found.parameters[1].value, WithinAbs(0, 1e-12));
  CHECK_THAT(found.parameters[2].value, WithinAbs(7, 0.2));
  CHECK_THAT(found.parameters[2].sigma, WithinRel(2, 1e-6));
  REQUIRE(found.warnings.size() == 1);
  CHECK_THAT(found.warnings[0].message, ContainsSubstring("cannot determine idle"));
}

TEST_CASE("fit: bad observations are refused, and progress can cancel") {
  hooke::Observations data = observe(straight_line, Eigen::Vector2d(2, 1), 0, 4);
  const std::vector<hooke::Unknown> both{{"a"}, {"b"}};
  CHECK_THROWS_AS(hooke::fit(straight_line, both, data, {.progress = [](double) { return false; }}),
                  hooke::Cancelled);
  STATIC_REQUIRE(std::derived_from<hooke::Cancelled, hooke::NoAnswer>);
  std::swap(data.times[0], data.times[1]);
  CHECK_THAT(support::refusal([&] { return hooke::fit(straight_line, both, data); }),
             ContainsSubstring("rising times"));
}

TEST_CASE(
    "fit: a value that only a guess pins down is not determined, and misfit widens the rest") {
  // Only the sum of the first two shows, and the model lacks a ripple.
  const auto line = [](const hooke::Vector<double>& values, std::span<const double> times) {
    Eigen::MatrixXd all(times.size(), 1);
    for (hooke::Index row = 0; const double time : times)
      all(row++, 0) = values[0] + values[1] + values[2] * time;
    return all;
  };
  hooke::Observations data{{}, Eigen::MatrixXd(400, 1)};
  for (int i = 0; i < 400; ++i) {
    data.times.push_back(0.01 * i);
    data.values(i, 0) = 1 + 0.02 * i + 0.1 * std::sin(0.5 * i) + 0.001 * std::sin(i * i);
  }
  const hooke::Fit found = hooke::fit(line, {{"a", 0, 5}, {"b", 0, 0.5}, {"slope", 0, 5}}, data);
  CHECK((!found.parameters[0].determined && !found.parameters[1].determined &&
         found.parameters[2].determined));
  CHECK(found.parameters[2].sigma > 0.03);
  CHECK_THAT(found.warnings.back().message,
             ContainsSubstring("misses 3.1% of the signal"));  // 0.0707 over 2.31
}

TEST_CASE("fit: a matrix that is not finite gives no covariance") {
  const Eigen::MatrixXd broken = Eigen::MatrixXd::Constant(2, 2, GENERATE(NAN, INFINITY));
  CHECK_THROWS_AS(hooke::detail::inverse_of(broken), hooke::NoAnswer);
}
