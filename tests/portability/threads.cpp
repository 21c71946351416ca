// Work on several threads, for the thread sanitizer. Each result must equal that of one thread.

#include <cstdio>
#include <future>
#include <hooke/analysis/ensemble.hpp>
#include <hooke/analysis/fit.hpp>
#include <hooke/analysis/run.hpp>
#include <hooke/integrate/visit_times.hpp>
#include <hooke/models/spring_chain.hpp>
#include <vector>

#include "support/oscillator.hpp"

namespace {

using hooke::Index;
using Oscillator = support::Oscillator<>;
using Numbers = std::vector<double>;

/// Eight runs that share one model.
Numbers runs(int threads) {
  const hooke::SpringChain chain({.masses = 4});
  const auto run = [&](int i) {
    const auto start = chain.state_at({.amplitude = 0.1 * (i + 1), .pluck = 1});
    double last = 0;
    hooke::simulate(chain, start, {.duration = 0.5},
                    [&](double, const auto& y) { last = y.sum(); });
    return last;
  };
  const auto policy = threads > 1 ? std::launch::async : std::launch::deferred;
  std::vector<std::future<double>> started(8);
  for (int i = 0; auto& future : started) future = std::async(policy, run, i++);
  Numbers ends;
  ends.reserve(started.size());
  for (auto& future : started) ends.push_back(future.get());
  return ends;
}

struct LastPosition {
  double x = 0;
  void operator()(double /*time*/, const Oscillator::State& y) { x = y[0]; }
};

/// An ensemble that is stopped while its threads still have work.
Numbers ensemble(int threads) {
  const auto make = [](Index i) {
    return hooke::Run<Oscillator, LastPosition>{
        {1 + static_cast<double>(i) / 100}, {1, 0}, {.duration = 0.2, .step = 0.01}, {}};
  };
  Numbers ends;
  hooke::run_ensemble(1000, make, {.threads = threads}, [&](const auto& run) {
    ends.push_back(run.observer.value().x);
    return run.index < 400;
  });
  return ends;
}

Eigen::MatrixXd positions(const hooke::Vector<double>& values, std::span<const double> times) {
  Eigen::MatrixXd x(std::ssize(times), 1);
  hooke::visit_times(hooke::Rk4(Oscillator{values[0], values[1]}), Oscillator::State(1, 0), times,
                     0.1, [&](Index i, const Oscillator::State& y) { x(i, 0) = y[0]; });
  return x;
}

Numbers fit(int threads) {
  hooke::Observations record;
  for (int i = 0; i < 40; ++i) record.times.push_back(0.1 * i);
  record.values = positions(Eigen::Vector2d(2, 0.2), record.times);
  for (Index i = 0; i < record.values.rows(); ++i)
    record.values(i, 0) += 0.01 * std::sin(static_cast<double>(i * i));
  const hooke::Fit found = hooke::fit(positions,
                                      {{.key = "omega", .guess = 1.8, .sigma = 0.3},
                                       {.key = "friction", .guess = 0.1, .sigma = 0.1}},
                                      record, {.first_window = 2, .threads = threads});
  return {found.parameters[0].value, found.parameters[1].value};
}

bool agrees(const char* name, Numbers (*work)(int)) {
  const Numbers alone = work(1);
  if (!alone.empty() && alone == work(4)) return true;
  std::fprintf(stderr, "The %s on four threads and on one differ.\n", name);
  return false;
}

}  // namespace

int main() try {
  return agrees("runs", runs) && agrees("ensembles", ensemble) && agrees("fits", fit) ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
