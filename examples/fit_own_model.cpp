// Finds a pendulum's length and friction from a noisy record of its angle.

#include <cstdio>
#include <hooke/analysis/fit.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/integrate/visit_times.hpp>

namespace {

struct Pendulum {
  using State = hooke::Vector<double, 2>;  // the angle and its rate
  double length, friction;
  void derivative(const State& y, State& dy) const {
    dy = {y[1], -9.81 / length * std::sin(y[0]) - friction * y[1]};
  }
};

// The values are the length, the friction and the state at the first time.
Eigen::MatrixXd angles(const hooke::Vector<double>& values, std::span<const double> times) {
  Eigen::MatrixXd angle(times.size(), 1);
  hooke::visit_times(hooke::Rk4(Pendulum{values[0], values[1]}), values.tail<2>(), times, 0.01,
                     [&](hooke::Index i, const Pendulum::State& y) { angle(i, 0) = y[0]; });
  return angle;
}

}  // namespace

int main() {
  hooke::Observations record;
  for (int i = 0; i < 1000; ++i) record.times.push_back(0.02 * i);
  record.values = angles(Eigen::Vector4d(0.731, 0.05, 0.9, -1), record.times);
  record.values += 0.02 * Eigen::MatrixXd::Random(1000, 1);

  const hooke::Fit found =
      hooke::fit(angles,
                 {{.key = "length", .guess = 1, .sigma = 0.5, .relative = true},
                  {.key = "friction", .guess = 0.1, .sigma = 0.5, .valid = {0, 10}},
                  {.key = "angle", .guess = 0, .sigma = 1},
                  {.key = "rate", .guess = 0, .sigma = 3}},
                 record, {.first_window = 2});
  for (const hooke::Estimate& p : found.parameters)
    std::printf("%s = %.4f ± %.4f\n", p.key.c_str(), p.value, p.sigma);
}
