#include <hooke/analysis/gradient_check.hpp>
#include <hooke/analysis/modes.hpp>

#include "support/catch.hpp"

using namespace hooke;

namespace {

/// Unit masses in a row with free ends, joined by springs of energy k (cosh(x − 1) − 1).
struct FreeRow {
  using State = Vector<double>;
  Index masses = 30;
  double k = 4;
  double slip = 0;  // a mistake in the gradient

  Index coordinates() const { return masses; }
  static Index bandwidth() { return 1; }
  State rest_guess() const {
    return State::LinSpaced(masses, 0, k > 0 ? 100 : static_cast<double>(masses - 1));
  }
  Eigen::MatrixXd mass_matrix(const State& /*y*/) const {
    return Eigen::MatrixXd::Identity(masses, masses);
  }

  template <class S>
  Vector<S> displaced(const State& y, const Vector<S>& move) const {
    return y.cast<S>() + move;
  }

  template <class S>
  S potential(const Vector<S>& y) const {
    S sum = 0;
    for (Index i = 1; i < masses; ++i)
      sum += k * (exp(y[i] - y[i - 1] - 1) + exp(y[i - 1] - y[i] + 1) - 2) / 2;
    return sum;
  }

  template <class S>
  Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> result = Vector<S>::Zero(masses);
    for (Index i = 1; i < masses; ++i) {
      const S pull = k * (exp(y[i] - y[i - 1] - 1) - exp(y[i - 1] - y[i] + 1)) / 2;
      result[i] += pull;
      result[i - 1] -= pull;
    }
    result[5] += slip;
    return result;
  }
};

}  // namespace

TEST_CASE("a user's model gets its equilibrium and modes, zero mode and all") {
  const FreeRow row;
  const Vector<double> rest = equilibrium(row);
  CHECK_THAT(rest[29] - rest[0], WithinAbs(29, 1e-9));
  const Index count = GENERATE(4, 30);
  const std::vector<Mode> found = modes(row, {.count = count});
  REQUIRE(std::ssize(found) == count);
  CHECK(found[0].frequency() == 0);
  for (std::size_t j = 1; j < found.size(); ++j) {
    CHECK_THAT(found[j].frequency(),
               WithinRel(4 * sin(static_cast<double>(j) * pi / 60) / (2 * pi), 1e-9));
  }
  CHECK_THAT(highest_frequency(linearise(row, rest)),
             WithinRel(4 * sin(29 * pi / 60) / (2 * pi), 1e-9));
}

TEST_CASE("buckling is reported, not clipped") {
  const Mode lowest = modes(FreeRow{.k = -4}, {.count = 1})[0];
  CHECK_THAT(lowest.omega_squared, WithinRel(-16 * square(sin(29 * pi / 60)), 1e-9));
  CHECK_THROWS_WITH(lowest.frequency(), ContainsSubstring("buckles"));
}

TEST_CASE("the gradient check passes a right gradient and points at a wrong one") {
  CHECK(check_gradient(FreeRow{}, FreeRow{}.rest_guess()).error < 1e-14);
  const GradientCheck wrong = check_gradient(FreeRow{.slip = 0.01}, FreeRow{}.rest_guess());
  CHECK(wrong.error > 1e-4);
  CHECK(wrong.coordinate == 5);
}
