// Sweeps a model of your own: how a pendulum's period grows with its amplitude, on two planets.

#include <cstdio>
#include <hooke/analysis/sweep.hpp>
#include <hooke/analysis/zero_crossings.hpp>

// All of its data is of the scalar type, so eight runs can share one set of SIMD instructions.
template <class T>
struct Pendulum {
  using State = hooke::Vector<T, 2>;  // angle and rate
  T gravity;                          // m/s², on a rod of 1 m

  void derivative(const State& y, State& dy) const {
    using std::sin;
    dy = {y[1], -gravity * sin(y[0])};
  }
};

struct Stopwatch {
  hooke::ZeroCrossings crossings;
  void operator()(double time, const Eigen::Vector2d& y) { crossings.add(time, y[0]); }
};

int main() {
  const hooke::Grid grid({{"gravity", 3.71, 9.81, 2}, {"angle", 0.5, 3, 6}});
  const auto make = [](const std::vector<double>& point) {
    return hooke::Run<Pendulum<double>, Stopwatch>{{point[0]}, {point[1], 0}, {.duration = 30}, {}};
  };
  hooke::sweep(grid, make, {}, [](const std::vector<double>& point, const auto& run) {
    if (run.result.failed()) throw hooke::RunError(run.result);
    std::printf("g = %.2f, %.1f rad: %.4f s\n", point[0], point[1],
                1 / *run.observer->crossings.frequency());
  });
}
