#include <hooke/analysis/resonance.hpp>
#include <hooke/analysis/sweep.hpp>

#include "support/catch.hpp"
#include "support/oscillator.hpp"

using namespace hooke;

namespace {

struct LastState {
  Eigen::Vector2d y{};
  double stop_at = 1e9;
  bool operator()(double time, const Eigen::Vector2d& now) { return y = now, time < stop_at; }
};

/// Runs that differ in their parameter, step, rate and duration. Two of them go wrong.
Run<support::Oscillator<>, LastState> varied_run(Index i, Integrator integrator = Integrator::rk4) {
  const auto x = static_cast<double>(i);
  if (i == 11) throw BadInput("omega", "omega is unlucky");
  return {{i == 5 ? 1e4 : 1 + x / 10},
          {1, 0},
          {1 + x / 7, 3 + x, 1e-3 * (1 + x / 20), integrator},
          {.stop_at = i == 2 ? 0.4 : 1e9}};
}

std::vector<Finished<LastState>> varied_ensemble(Integrator integrator,
                                                 const EnsembleOptions& options = {}) {
  std::vector<Finished<LastState>> all;
  run_ensemble(
      27, [&](Index i) { return varied_run(i, integrator); }, options,
      [&](const Finished<LastState>& run) { all.push_back(run); });
  return all;
}

template <class T>
struct WithCount : support::Oscillator<T> {
  int count = 0;
};

}  // namespace

static_assert(Gatherable<support::Oscillator<>>);
static_assert(!Gatherable<WithCount<double>>, "an int must never be taken for a lane");

TEST_CASE(
    "each run of an ensemble is the run that it would be alone, and failures spoil no other") {
  const auto all = varied_ensemble(GENERATE(Integrator::rk4, Integrator::verlet));
  REQUIRE(all.size() == 27);
  for (Index i = 0; const auto& [index, result, observer] : all) {
    REQUIRE(index == i++);
    if (index == 5 || index == 11) continue;
    CHECK(result.outcome == (index == 2 ? Outcome::stopped : Outcome::finished));
    CHECK(result.time == (index == 2 ? 0.4 : varied_run(index).options.duration));
    CHECK_THAT(observer->y[0], WithinAbs(cos(varied_run(index).model.omega * result.time), 1e-4));
  }
  CHECK(all[5].result.outcome == Outcome::not_finite);
  CHECK(all[11].result.outcome == Outcome::refused);
  CHECK(all[11].result.message == "omega is unlucky");
}

TEST_CASE("results are identical for any threads, resumed or shared") {
  const auto whole = varied_ensemble(Integrator::verlet, {.threads = 1});
  const Index first = GENERATE(0, 13, 27);
  const int parts = GENERATE(1, 3, 5);
  Index count = 0;
  for (int part = 0; part < parts; ++part) {
    const Share share{first, part, parts};
    for (const auto& run :
         varied_ensemble(Integrator::verlet, {.threads = 1 + part + parts, .share = share})) {
      ++count;
      CHECK((run.index >= first && share.owner(run.index) == part));
      if (run.observer)
        CHECK(run.observer->y == whole[static_cast<std::size_t>(run.index)].observer->y);
    }
  }
  CHECK(count == 27 - first);
}

TEST_CASE("an ensemble can be cancelled, and passes on what is not a run's own failure") {
  const int threads = GENERATE(1, 3);
  int reported = 0;
  const auto count = [&](const auto& /*run*/) { ++reported; };
  CHECK_THROWS_AS(
      run_ensemble(
          1'000'000, [](Index /*i*/) { return varied_run(0); },
          {.threads = threads, .progress = [](double /*done*/) { return false; }}, count),
      Cancelled);
  CHECK(reported == 8);
  const auto cancel = [](double /*done*/) -> bool { throw Cancelled(); };
  CHECK_THROWS_AS(run_ensemble(
                      1'000'000, [](Index /*i*/) { return varied_run(0); },
                      {.threads = threads, .progress = cancel}, count),
                  Cancelled);
  CHECK(reported == 16);
  const auto broken = [](Index i) {
    return i < 20 ? varied_run(0) : throw std::logic_error("a bug");
  };
  CHECK_THROWS_AS(run_ensemble(100, broken, {.threads = threads}, count), std::logic_error);
}

TEST_CASE("a sweep goes through its grid in order") {
  const Grid grid({{"omega", 1, 2, 3}, {"x", 0.5, -0.5, 5}});
  std::vector<std::vector<double>> points;
  sweep(
      grid,
      [](const std::vector<double>& p) {
        return Run<support::Oscillator<>, LastState>{
            {p[0]}, {p[1], 0}, {.duration = 1, .step = 1e-3}, {}};
      },
      {},
      [&](const std::vector<double>& p, const Finished<LastState>& run) {
        points.push_back(p);
        CHECK_THAT(run.observer->y[0], WithinAbs(p[1] * cos(p[0]), 1e-10));
      });
  REQUIRE(points.size() == 15);
  CHECK(points[6] == std::vector{1.5, 0.25});
  CHECK_THROWS_AS(Grid({{"a", 0, 1, 1}}), BadInput);
  CHECK_THROWS_AS(Grid({{"a", 0, 1, 2}, {"a", 0, 1, 2}}), BadInput);
  CHECK_THROWS_AS(Grid({{"a", 0, 1, 100000}, {"b", 0, 1, 100000}}), BadInput);
}

TEST_CASE("an ensemble's runs choose their own steps, at any scale and with any integrator") {
  const auto make = [](Index i) {
    const double omega = std::pow(1e3, i % 4 - 1);
    return Run<support::Oscillator<>, LastState>{
        {omega},
        {1, 0},
        {.duration = 5 / omega,
         .rate = omega,
         .integrator = i < 4 ? Integrator::rk4 : Integrator::verlet},
        {}};
  };
  Index runs = 0;
  run_ensemble(8, make, {}, [&](const Finished<LastState>& run) {
    ++runs;
    CHECK_THAT(run.observer->y[0], WithinAbs(cos(5.0), run.index < 4 ? 1e-8 : 1e-5));
  });
  CHECK(runs == 8);
}
