// A model from its equations, with every optional member: a ring of masses joined by springs, each
// also held by a spring to the ground. The first is driven, and all are damped.

#include <cstdio>
#include <hooke/analysis/gradient_check.hpp>
#include <hooke/analysis/run.hpp>

using hooke::Index;
using hooke::Vector;

struct Ring {
  Index n = 5;
  double mass = 0.1, k = 40, drag = 0.02, force = 0.1, omega = 25;

  // System: the displacements, the velocities, the work lost and the work supplied.
  using State = Vector<double>;
  [[nodiscard]] Index size() const { return 2 * n + 2; }
  void derivative(const State& y, State& dy, double t) const {
    dy.setZero();
    dy.head(n) = y.segment(n, n);
    dy.segment(n, n) = -gradient(y) / mass;
    damp(y, 1, dy, t);
  }

  // Splittable and Damped. What depends on the velocities, as the drive's work does, is in damp.
  void drift(State& y, double h) const { y.head(n) += h * y.segment(n, n); }
  void kick(State& y, double h) const { y.segment(n, n) -= h / mass * gradient(y); }
  void damp(const State& y, double h, State& out, double t) const {
    const double push = force * std::cos(omega * t);
    out[2 * n] += h * drag * y.segment(n, n).squaredNorm();
    out[2 * n + 1] += h * push * y[n];
    out.segment(n, n) -= h * drag / mass * y.segment(n, n);
    out[n] += h * push / mass;
  }

  // Audited, with the work lost and supplied
  [[nodiscard]] double energy(const State& y) const {
    return mass * y.segment(n, n).squaredNorm() / 2 + potential(y);
  }
  [[nodiscard]] double dissipated(const State& y) const { return y[2 * n]; }
  [[nodiscard]] double supplied(const State& y) const { return y[2 * n + 1]; }

  // Where the equations end
  [[nodiscard]] std::optional<std::string> outside_domain(const State& y) const {
    if (y.head(n).cwiseAbs().maxCoeff() < 0.5) return std::nullopt;
    return "a mass reaches its neighbour";
  }

  // Conservative
  [[nodiscard]] Index coordinates() const { return n; }
  [[nodiscard]] State rest_guess() const { return State::Zero(size()); }
  template <class S>
  [[nodiscard]] Vector<S> displaced(const State& y, const Vector<S>& move) const {
    Vector<S> moved = y.cast<S>();
    moved.head(n) += move;
    return moved;
  }
  template <class S>
  [[nodiscard]] S potential(const Vector<S>& y) const {
    S sum = 0;
    for (Index i = 0; i < n; ++i) sum += y[i] * y[i] + hooke::square<S>(y[(i + 1) % n] - y[i]);
    return k / 2 * sum;
  }
  template <class S>
  [[nodiscard]] Vector<S> gradient(const Vector<S>& y) const {
    Vector<S> slope(n);
    for (Index i = 0; i < n; ++i) slope[i] = k * (3 * y[i] - y[(i + 1) % n] - y[(i + n - 1) % n]);
    return slope;
  }
  [[nodiscard]] Eigen::MatrixXd mass_matrix(const State& /*y*/) const {
    return mass * Eigen::MatrixXd::Identity(n, n);
  }
};

int main() {
  const Ring ring;
  std::printf("the lowest mode is at %.4f Hz\n", hooke::modes(ring)[0].frequency());
  const Ring::State bent = Ring::State::LinSpaced(ring.size(), 0, 0.1);
  std::printf("the gradient is right to %.0e\n", hooke::check_gradient(ring, bent).error);
  const hooke::RunResult run = hooke::simulate(
      ring, ring.rest_guess(), {.duration = 2, .integrator = hooke::Integrator::verlet},
      [](double /*t*/, const Ring::State& /*y*/) {});
  std::printf("the energy is right to %.0e\n", run.energy_error);

  // A callable is a system too. This is van der Pol's oscillator.
  const auto van_der_pol = [](double /*t*/, const Eigen::Vector2d& y) {
    return Eigen::Vector2d(y[1], (1 - y[0] * y[0]) * y[1] - y[0]);
  };
  hooke::simulate(van_der_pol, Eigen::Vector2d(2, 0), {.duration = 2, .rate = 1},
                  [](double t, const Eigen::Vector2d& y) { std::printf("%g s: %.6f\n", t, y[0]); });
}
