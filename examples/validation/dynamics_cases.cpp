// Drives, stability and chaos, in the equations of the textbooks.

#include <hooke/dynamics.hpp>
#include <hooke/models/from_potential.hpp>

#include "validation/cases.hpp"

namespace validation {
namespace {

/// The parameter at each change of stability, and NaN for those of `count` that are missing.
std::vector<double> edges_of(const hooke::Branch& branch, std::size_t count) {
  std::vector<double> edges;
  for (const hooke::BranchPoint& point : branch.points) {
    if (point.bifurcation != hooke::Bifurcation::none) edges.push_back(point.parameter);
  }
  if (edges.size() != count) edges.assign(count, std::numeric_limits<double>::quiet_NaN());
  return edges;
}

/// x″ + damping x′ + linear x + cubic x³ = force sin(ωt + phase)
auto forced_cubic(double damping, double linear, double cubic, double force, double omega,
                  double phase) {
  return hooke::from_potential(
      {1.0}, [=](const auto& q) { return q[0] * q[0] * (linear / 2 + cubic / 4 * q[0] * q[0]); },
      [=](double t) { return force * std::sin(omega * t + phase); }, {.damping = {damping}});
}

}  // namespace

Case parametric_edges() {
  const auto mathieu = [](double a) {
    return hooke::from_potential({1.0}, [a](const auto& y, const auto& t) {
      return (a - 2 * cos(2 * t)) * y[0] * y[0] / 2;
    });
  };
  const std::vector<double> a = edges_of(
      hooke::follow_orbit(mathieu, mathieu(0).state_at({0}),
                          {.from = -1, .to = 3, .period = [](double) { return hooke::pi; }}),
      3);
  // The angle is from the upright, g = L = 1, and the parameter is 2A/L.
  const auto kapitza = [](double stroke) {
    return hooke::from_potential({1.0}, [stroke](const auto& angle, const auto& t) {
      return (1 - 50 * stroke * cos(10 * t)) * cos(angle[0]);
    });
  };
  const std::vector<double> stroke = edges_of(
      hooke::follow_orbit(kapitza, kapitza(0).state_at({0}),
                          {.from = 0.1, .to = 1.2, .period = [](double) { return hooke::pi / 5; }}),
      2);
  return {
      "Mathieu's equation and Kapitza's pendulum",
      "Rest is followed as a periodic orbit, to where its stability changes. Mathieu's equation "
      "is y″ + (a − 2q cos 2t) y = 0, at q = 1. The pendulum stands upright on a pivot that "
      "shakes at 10 √(g/L) with the amplitude A.",
      "derived, from the characteristic values of Mathieu's equation.",
      {{"Mathieu, a₀", -0.4551386041, a[0], within(1e-8)},
       {"Mathieu, b₁", -0.1102488170, a[1], within(1e-8)},
       {"Mathieu, a₁", 1.8591080725, a[2], within(1e-8)},
       {"Kapitza, least 2A/L", 0.2840763, stroke[0], within(1e-6)},
       {"Kapitza, greatest 2A/L", 0.9415485, stroke[1], within(1e-6)}}};
}

Case duffing_response() {
  const auto duffing = [](double omega) {
    return forced_cubic(0.1, 1, 0.1, 0.5, omega, hooke::pi / 2);
  };
  const hooke::Branch curve = hooke::follow_orbit(
      duffing, duffing(1).state_at({0}),
      {.from = 1.8, .to = 0.8, .period = [](double w) { return 2 * hooke::pi / w; }, .count = 3});
  const std::vector<double> folds = edges_of(curve, 2);
  std::vector<double> peaks;
  double multiplier = 0;
  for (const auto& [omega, orbit, bifurcation, on_grid] : curve.points) {
    if (!on_grid || std::abs(omega - 1.3) > 0.1) continue;
    peaks.push_back(orbit.peak([](const auto& y) { return y[0]; }));
    if (!orbit.stable) multiplier = orbit.multipliers[0].real();
  }
  peaks.resize(3);
  return {
      "Duffing's folded response",
      "The steady motion of x″ + 0.1x′ + x + 0.1x³ = 0.5 cos ωt is followed from ω = 1.8 to 0.8.",
      "derived.",
      {{"lower fold, ω", 1.2164431, folds[0], within(1e-7)},
       {"upper fold, ω", 1.4035982, folds[1], within(1e-7)},
       {"peak of the small orbit at ω = 1.3", 0.758550, peaks[0], within(2e-6)},
       {"peak of the unstable orbit", 2.750317, peaks[1], within(2e-6)},
       {"peak of the large orbit", 3.251143, peaks[2], within(2e-6)},
       {"multiplier of the unstable orbit", 1.48289, multiplier, within(1e-5)}}};
}

Case ueda_chaos() {
  const auto model = forced_cubic(0.05, 0, 1, 7.5, 1, 0);
  const std::vector<hooke::Exponent> found =
      hooke::lyapunov(model, model.state_at({2.5}), {.duration = 1e5, .count = 2, .step = 0.04})
          .exponents;
  return {"Ueda's chaos",
          "The Lyapunov exponents of x″ + 0.05x′ + x³ = 7.5 sin t from (2.5, 0), over 100,000 s.",
          "Sprott's values, at second hand. The sum is the rate at which damping shrinks an area.",
          {{"largest exponent", 0.103, found[0].value, percent(3)},
           {"second exponent", -0.153, found[1].value, percent(3)},
           {"their sum", -0.05, found[0].value + found[1].value, within(1e-4)}}};
}

}  // namespace validation
