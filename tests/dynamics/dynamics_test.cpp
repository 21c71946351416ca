// Orbits, sections, exponents and the linear response, on models that are given by equations.

#include <hooke/dynamics.hpp>
#include <hooke/models/from_potential.hpp>

#include "support/catch.hpp"

namespace {
namespace dynamics_test {

using namespace hooke;

/// x″ + damping x′ + x + cubic x³ = force sin ωt, in a unit of length and a unit of time.
auto oscillator(double damping, double cubic, double force, double omega, double length = 1,
                double time = 1) {
  return from_potential(
      {time * time},
      [=](const auto& q) { return q[0] * q[0] * (0.5 + cubic / 4 * square(q[0] / length)); },
      [=](double t) { return force * length * std::sin(omega * t / time); },
      {.damping = {damping * time}});
}

auto henon_heiles() {
  return from_potential({1.0, 1.0}, [](const auto& q) {
    const auto& [x, y] = q;
    return (x * x + y * y) / 2 + x * x * y - y * y * y / 3;
  });
}

/// A pendulum in Cartesian coordinates: four numbers, of which two are free.
struct Rod {
  using State = Vector<double, 4>;
  static void derivative(const State& y, State& dy) {
    dy << y.tail<2>(), (y[1] - y.tail<2>().squaredNorm()) * y.head<2>() - Eigen::Vector2d(0, 1);
  }
  static void project(State& y) {
    y.head<2>().normalize();
    y.tail<2>() -= y.head<2>().dot(y.tail<2>()) * y.head<2>();
  }
  static double energy(const State& y) { return y.tail<2>().squaredNorm() / 2 + y[1] + 1; }
};

double first_number(const Vector<double>& y) { return y[0]; }

TEST_CASE("dynamics: eigenvalues have the traces of their matrix's powers") {
  const Index n = GENERATE(1, 2, 7, 12);
  Eigen::MatrixXd a(n, n);
  for (Index i = 0; i < a.size(); ++i) a(i) = sin(square(1.0 + static_cast<double>(i)));
  const auto values = detail::eigenvalues_of(a);
  Eigen::MatrixXd power = a;
  for (int k = 1; k <= 4; ++k, power = power.lazyProduct(a).eval()) {
    std::complex<double> sum;
    for (const auto value : values) sum += std::pow(value, k);
    CHECK(std::abs(sum - power.trace()) < 1e-10);
  }
}

TEST_CASE("dynamics: a linear oscillator's orbit and response are the closed form, at any scale") {
  const auto [length, time] =
      GENERATE(std::pair(1.0, 1.0), std::pair(1e-10, 1e-14), std::pair(1e11, 1e7));
  const auto driven = [l = length, t = time](double s) { return oscillator(0.2, 0, s, 1.3, l, t); };
  const std::complex<double> exact = length / std::complex(1 - 1.3 * 1.3, 0.2 * 1.3);
  const Vector<double> rest = driven(0).state_at({0});
  const double period = 2 * pi * time / 1.3;
  const Orbit orbit = periodic_orbit(driven(1), rest, {.period = period});
  CHECK(std::abs(orbit.harmonic(first_number) / exact - 1.0) < 1e-8);
  CHECK_THAT(orbit.growth_rate() * time, WithinRel(-0.1, 1e-8));
  CHECK(orbit.stable);
  const LinearResponse linear = linear_response(
      driven, rest, 1 / period, [](const auto& /*model*/, const auto& y) { return y[0]; });
  CHECK(std::abs(linear.amplitudes[0] / exact - 1.0) < 1e-8);
}

TEST_CASE("dynamics: a stable orbit is where a long run ends") {
  const auto model = oscillator(0.2, 0.3, 0.8, 0.9);
  const auto run = poincare_section(model, model.state_at({0}),
                                    {.duration = 250, .settle = 240, .period = 2 * pi / 0.9});
  const Orbit orbit = periodic_orbit(model, model.state_at({-0.5}, {1}), {.period = 2 * pi / 0.9});
  CHECK(orbit.stable);
  CHECK((orbit.states[0] - run.back().state).head(2).norm() < 1e-7);
  const LyapunovSpectrum found =
      lyapunov(model, model.state_at({0}), {.duration = 500, .step = 0.05});
  CHECK(found.regularity == Regularity::regular);
  CHECK(abs(found.exponents[0].value - orbit.growth_rate()) < found.exponents[0].uncertainty);
}

TEST_CASE("dynamics: van der Pol's limit cycle has its known period and multiplier") {
  const Eigen::Vector2d guess(2.2, 0);
  const auto model = from_equations(
      [](double /*t*/, const Eigen::Vector2d& y) {
        return Eigen::Vector2d(y[1], (1 - y[0] * y[0]) * y[1] - y[0]);
      },
      guess);
  const Orbit orbit = periodic_orbit(model, guess, {.period = 6.3, .free = true});
  CHECK_THAT(orbit.period, WithinAbs(6.6632868593, 1e-7));
  double divergence = 0;  // By Liouville's formula, its mean gives the multipliers' product.
  for (const auto& y : orbit.states) divergence += (1 - y[0] * y[0]) / 128;
  CHECK_THAT(orbit.multipliers[0].real(), WithinAbs(1, 1e-7));
  CHECK_THAT(orbit.multipliers[1].real(), WithinRel(exp(divergence * orbit.period), 1e-5));
  CHECK(orbit.stable);
}

TEST_CASE("dynamics: a constraint adds no multiplier and no exponent") {
  const Rod::State guess(sin(1.0), -cos(1.0), 0, 0);
  const Orbit orbit = periodic_orbit(Rod{}, guess, {.period = 6.3, .free = true});
  double a = 1;  // The period is 2π over the arithmetic-geometric mean of 1 and cos(θ/2).
  double b = cos(0.5);
  for (int i = 0; i < 6; ++i) std::tie(a, b) = std::pair((a + b) / 2, sqrt(a * b));
  CHECK_THAT(orbit.period, WithinRel(2 * pi / a, 1e-8));
  REQUIRE(orbit.multipliers.size() == 2);
  CHECK(orbit.stable);
  const auto found = lyapunov(Rod{}, guess, {.duration = 100, .count = 4, .step = 0.02}).exponents;
  REQUIRE(found.size() == 2);
  CHECK(abs(found[0].value + found[1].value) < found[0].uncertainty);
}

TEST_CASE("dynamics: Hénon and Heiles's motion is regular at low energy, and chaotic at high") {
  const auto model = henon_heiles();
  const auto calm = model.state_at({0, 0.1}, {0.2, 0});
  const auto wild = model.state_at({0, -0.1}, {0.56, 0});
  CHECK(lyapunov(model, calm, {.duration = 1000, .step = 0.05}).regularity == Regularity::regular);
  CHECK(lyapunov(model, wild, {.duration = 20, .step = 0.05}).regularity == Regularity::undecided);
  const auto [exponents, regularity] =
      lyapunov(model, wild, {.duration = 2000, .count = 4, .step = 0.04});
  CHECK(regularity == Regularity::chaotic);
  CHECK(abs(exponents[0].value + exponents[1].value + exponents[2].value + exponents[3].value) <
        1e-6);

  const auto points = poincare_section(model, calm, {.duration = 60, .surface = first_number});
  CHECK(points.size() == 9);
  for (const auto& [time, y] : points) {
    CHECK(abs(y[0]) < 1e-12);
    CHECK(y[2] > 0);
  }
}

TEST_CASE("dynamics: a doubled branch leaves rest at one edge of a tongue") {
  const auto pendulum = [](double a) {
    return from_potential(
        {1.0}, [a](const auto& q, const auto& t) { return -(a - 0.4 * cos(2 * t)) * cos(q[0]); },
        {.damping = {0.05}});
  };
  const BranchOptions options{
      .from = 0.5, .to = 1.1, .period = [](double) { return pi; }, .step = 0.03};
  const Branch rest = follow_orbit(pendulum, pendulum(1).state_at({0}), options);
  const auto edge =
      std::ranges::find(rest.points, Bifurcation::period_doubling, &BranchPoint::bifurcation);
  REQUIRE(edge != rest.points.end());
  const Branch swing = follow_doubled_orbit(pendulum, *edge, options);
  CHECK(!swing.cut_short);
  const BranchPoint& last = swing.points.back();
  CHECK(last.parameter == 1.1);
  CHECK(last.orbit.stable);
  const auto run = poincare_section(pendulum(1.1), pendulum(1).state_at({0.1}),
                                    {.duration = 600, .period = 2 * pi, .step = 0.03});
  CHECK_THAT(abs(run.back().state[0]), WithinRel(abs(last.orbit.states[0][0]), 1e-4));
}

TEST_CASE("dynamics: what has no answer gets its cause") {
  const auto undamped = [](double strength) { return oscillator(0, 0, strength, 1); };
  const auto model = undamped(1);
  const auto rest = model.state_at({0});
  const auto read = [](const auto& /*model*/, const auto& y) { return y[0]; };
  CHECK_THROWS_WITH(periodic_orbit(model, rest, {.period = 2 * pi}),
                    ContainsSubstring("nothing damps"));
  CHECK_THROWS_WITH(linear_response(undamped, rest, 1 / (2 * pi), read),
                    ContainsSubstring("nothing damps"));
  CHECK_THROWS_AS(linear_response(undamped, model.state_at({1}), 1, read), BadInput);
  CHECK_THROWS_WITH(
      poincare_section(model, rest,
                       {.duration = 5, .surface = [](const auto& y) { return y[0] - 99; }}),
      ContainsSubstring("never rises"));
  CHECK_THROWS_AS(
      periodic_orbit(oscillator(0.3, 0, 0, 1), model.state_at({1}), {.period = 6, .free = true}),
      NoAnswer);
  CHECK_THROWS_AS(periodic_orbit(model, rest, {}), BadInput);
  CHECK_THROWS_AS(poincare_section(model, rest, {.duration = 5}), BadInput);
  CHECK_THROWS_WITH(lyapunov(model, rest, {.duration = 99, .step = 1}),
                    ContainsSubstring("the energy was off"));
  CHECK_THROWS_AS(lyapunov(model, rest, {.duration = 9, .progress = [](double) { return false; }}),
                  Cancelled);
  const Branch branch = follow_orbit(
      [](double omega) { return oscillator(0, 0, 1, omega); }, rest,
      {.from = 0.8, .to = 1.2, .period = [](double w) { return 2 * pi / w; }, .step = 0.05});
  CHECK(branch.cut_short);
  CHECK_THAT(branch.points.back().parameter, WithinAbs(1, 1e-3));
}

}  // namespace dynamics_test
}  // namespace

TEST_CASE("a response curve has a point on each peak, however sharp and weak") {
  using Complex = std::complex<double>;
  const double scale = GENERATE(1e-6, 1.0, 1e6);
  // The modes at 2 and 5 are damped, that at 7 is not, and the drive does not move that at 3.
  const auto at = [&](double frequency) -> hooke::Vector<Complex> {
    const double f = frequency / scale;
    if (std::abs(f / 7 - 1) < 5e-6) throw hooke::NoAnswer("undamped");
    const auto mode = [&](double own, double zeta) {
      return 1.0 / Complex(1 - f * f / (own * own), 2 * zeta * f / own);
    };
    return Eigen::Vector2cd(mode(2, 0.05), 1.0 + 1e-3 * (mode(5, 1e-5) + mode(7, 0)));
  };
  const hooke::ResponseCurve curve = hooke::response_curve(
      at, {.from = scale, .to = 9 * scale, .modes = {2 * scale, 3 * scale, 5 * scale, 7 * scale}});
  std::vector<std::pair<double, double>> peaks;
  for (const auto& [frequency, amplitudes, peaking] : curve.points) {
    for (const hooke::Index k : peaking)
      peaks.emplace_back(frequency / scale, std::abs(amplitudes[k]));
  }
  REQUIRE(peaks.size() == 2);
  CHECK_THAT(peaks[0].first, WithinRel(2 * std::sqrt(1 - 2 * 0.05 * 0.05), 1e-4));
  CHECK_THAT(peaks[0].second, WithinRel(10 / std::sqrt(1 - 0.05 * 0.05), 1e-6));
  CHECK_THAT(peaks[1].first, WithinRel(5, 1e-6));
  CHECK_THAT(peaks[1].second, WithinRel(50, 1e-3));
  CHECK(curve.unbounded == std::vector{7 * scale});
  CHECK(curve.points.size() < 400);
}
