#include "rows.hpp"

#include <algorithm>
#include <cmath>

#include "linkages.hpp"
#include "motions.hpp"
#include "own/assemblies.hpp"
#include "own/coils.hpp"
#include "own/dynamics.hpp"
#include "own/mobiles.hpp"
#include "own/own.hpp"
#include "own/systems.hpp"
#include "stiff.hpp"

namespace hooke::bench {
namespace {

using own::Method;
using Peers = std::vector<Peer>;

/// How far Verlet's motion may be from RK4's, m.
constexpr double verlet_gap = 1e-6;

/// How far a mobile may be from hooke's after a second with other drag laws and no gusts, m.
constexpr double mobile_gap = 5e-4;

Scenario elastic(int segments, double duration) {
  return own::scenario(ModelKind::elastic, {.segments = segments}, duration);
}

int steps_in(const Scenario& scenario) {
  return static_cast<int>(std::lround(scenario.duration / scenario.step));
}

/// A second of motion, or less where a finely cut spring would make the run slow.
Scenario for_steps(ModelKind model, int segments = 12) {
  Scenario scenario = own::scenario(model, {.segments = segments}, 1);
  const int steps = std::min(steps_in(scenario), 500'000 / segments);
  scenario.duration = steps * scenario.step;
  return scenario;
}

/// Shortens the step as a `Simulation` would, so that a whole number fit between samples.
Scenario for_runs(Scenario scenario) {
  scenario.step = 1 / (sample_rate * std::ceil(1 / (sample_rate * scenario.step)));
  return scenario;
}

/// Adds each peer that can do the scenarios, one by one. `gap` is added to its tolerance.
void add_peers(Row& row, const Peers& peers, Peer::Maker Peer::* work,
               const std::vector<Scenario>& scenarios, double gap = 0) {
  for (const Peer& peer : peers) {
    auto job = std::make_unique<Motions>();
    const auto add = [&](const Scenario& scenario) {
      std::unique_ptr<Mover> mover = (peer.*work)(scenario);
      if (!mover) return false;
      job->add(std::move(mover), scenario.duration, scenario.energy);
      return true;
    };
    if (peer.*work == nullptr || !std::ranges::all_of(scenarios, add)) continue;
    row.entries.push_back({peer.name, std::move(job), row.entries.front().units});
    row.entries.back().tolerance = peer.tolerance(scenarios.front()) + gap;
  }
}

Row row_of(std::string name, Entry own) {
  Row row{std::move(name)};
  row.entries.push_back(std::move(own));
  return row;
}

Entry own_steps(std::string name, const Scenario& scenario, Method method) {
  auto job = std::make_unique<Motions>();
  job->add(own::mover(scenario, method), scenario.duration, scenario.energy);
  return {std::move(name), std::move(job), steps_in(scenario)};
}

Row step_row(std::string name, const Scenario& scenario, const Peers& peers) {
  Row row = row_of(std::move(name), own_steps("hooke", scenario, Method::rk4));
  add_peers(row, peers, &Peer::rk4_steps, {scenario});
  return row;
}

Row accuracy_row(const Peers& peers) {
  const int seconds = 2;
  const Scenario scenario = elastic(12, seconds);
  Row row = row_of("Simulated second at energy error 1e-5, elastic",
                   {"hooke", own::simulation(scenario, Method::verlet), seconds});
  add_peers(row, peers, &Peer::accurate, {scenario}, verlet_gap);
  return row;
}

Row run_row(const std::string& name, ModelKind model, const Peers& peers) {
  const Scenario scenario = for_runs(own::scenario(model, {}, 10));
  Row row = row_of("One run of 10 s, " + name, {"hooke", own::simulation(scenario, Method::rk4)});
  add_peers(row, peers, &Peer::rk4_runs, {scenario});
  return row;
}

/// Sixteen runs that differ in their spring constant.
Row ensemble_row(const std::string& name, ModelKind model, int seconds, const Peers& peers) {
  const int count = 16;
  std::vector<Scenario> scenarios;
  scenarios.reserve(count);
  for (int i = 0; i < count; ++i) {
    scenarios.push_back(for_runs(own::scenario(model, {.spring_k = 18 + i / 8.0}, seconds)));
  }
  Row row = row_of("Ensemble, per run of " + std::to_string(seconds) + " s, " + name,
                   {"hooke", own::ensemble(scenarios), count});
  add_peers(row, peers, &Peer::rk4_runs, scenarios);
  return row;
}

Row sweep_row() {
  const int points = 64;
  const double seconds = 5;
  Row row = row_of("Sweep on two threads, wall time", {"hooke", own::sweep(points, seconds, 2)});
  row.entries.push_back({"one thread", own::sweep(points, seconds, 1), 1, 0});
  row.clock = Clock::wall;
  return row;
}

Row rigid_sweep_row() {
  Row row = row_of("Rigid sweep of 1000 points", {"hooke", own::rigid_sweep(false)});
  row.entries.push_back({"Verlet at 1 ms", own::rigid_sweep(true), 1, 1e-2});
  return row;
}

/// The frequencies must agree to a part in 1e9.
Row modes_row() {
  const DenseProblem problem = own::dense_problem(40);
  Row row = row_of("Calibration, equilibrium and modes, 40 segments", {"hooke", own::modes(40)});
  row.entries.push_back({"Eigen dense", dense_modes(problem, Eigen::ComputeEigenvectors), 1, 1e-9});
  row.entries.push_back(
      {"Eigen dense, no shapes", dense_modes(problem, Eigen::EigenvaluesOnly), 1, 1e-9});
  return row;
}

Row scaling_row(const std::string& name, Entry coarse, Entry fine) {
  Row row = row_of("Scaling from 40 segments, " + name, std::move(coarse));
  row.entries.push_back(std::move(fine));
  return row;
}

Row step_scaling_row(const std::string& name, Method method) {
  return scaling_row(name, own_steps("hooke", for_steps(ModelKind::elastic, 40), method),
                     own_steps("400 segments", for_steps(ModelKind::elastic, 400), method));
}

Entry system_entry(std::string name, std::unique_ptr<Mover> mover, const SystemScenario& scenario) {
  auto job = std::make_unique<Motions>();
  mover->restart();
  const double energy = std::abs(mover->energy());
  job->add(std::move(mover), scenario.steps * scenario.step, energy);
  return {std::move(name), std::move(job), scenario.steps, scenario.tolerance};
}

Row system_row(std::string name, const SystemScenario& scenario, const Peers& peers) {
  Row row = row_of(std::move(name), system_entry("hooke", own::system_steps(scenario), scenario));
  for (const Peer& peer : peers) {
    if (peer.system_steps == nullptr) continue;
    if (std::unique_ptr<Mover> mover = peer.system_steps(scenario))
      row.entries.push_back(system_entry(peer.name, std::move(mover), scenario));
  }
  return row;
}

Row twin_row(const std::string& name, const SystemScenario& scenario) {
  Row row = system_row("RK4 step, from_potential, " + name, scenario, {});
  row.entries.push_back(system_entry("written by hand", own::twin_steps(scenario), scenario));
  return row;
}

Entry mobile_entry(int copies, std::string name) {
  const MobileScenario scenario = own::mobile_scenario(copies);
  auto job = std::make_unique<Motions>();
  job->add(own::mobile_steps(copies, scenario.step), scenario.steps * scenario.step,
           scenario.energy);
  return {std::move(name), std::move(job), scenario.steps};
}

/// A peer keeps no account of the air's work, so its energy is not audited.
Row mobile_row(const Peers& peers) {
  const MobileScenario scenario = own::mobile_scenario(1);
  Row row = row_of("Step at 960 Hz, mobile of 15 in room air", mobile_entry(1, "hooke"));
  for (const Peer& peer : peers) {
    if (peer.mobile_steps == nullptr) continue;
    auto job = std::make_unique<Motions>();
    job->add(peer.mobile_steps(scenario), scenario.steps * scenario.step, std::nullopt);
    row.entries.push_back({peer.name, std::move(job), scenario.steps, mobile_gap});
  }
  return row;
}

Row mobile_scaling_row() {
  Row row = row_of("Scaling from a mobile of 15, step", mobile_entry(1, "hooke"));
  row.entries.push_back(mobile_entry(10, "159 pieces"));
  return row;
}

}  // namespace

std::vector<Row> make_rows(const Peers& peers) {
  std::vector<Row> rows;
  rows.push_back(step_row("RK4 step, point", for_steps(ModelKind::point), peers));
  rows.push_back(step_row("RK4 step, rigid", for_steps(ModelKind::rigid), peers));
  for (const int segments : {6, 12, 40, 400}) {
    rows.push_back(step_row("RK4 step, " + std::to_string(segments) + " segments",
                            for_steps(ModelKind::elastic, segments), peers));
  }
  rows.push_back(accuracy_row(peers));
  rows.push_back(run_row("point", ModelKind::point, peers));
  rows.push_back(run_row("rigid", ModelKind::rigid, peers));
  rows.push_back(ensemble_row("point", ModelKind::point, 10, peers));
  rows.push_back(ensemble_row("rigid", ModelKind::rigid, 10, peers));
  rows.push_back(ensemble_row("elastic", ModelKind::elastic, 2, peers));
  rows.push_back(sweep_row());
  rows.push_back(rigid_sweep_row());
  rows.push_back(row_of("Whole elastic search", {"hooke", own::search()}));
  own::add_dynamics_rows(rows);
  rows.push_back(modes_row());
  rows.push_back(step_scaling_row("RK4 step", Method::rk4));
  rows.push_back(step_scaling_row("Verlet step", Method::verlet));
  rows.push_back(
      scaling_row("modes", {"hooke", own::modes(40)}, {"400 segments", own::modes(400)}));
  std::ranges::move(own::assembly_rows(), std::back_inserter(rows));
  std::ranges::move(linkage_rows(peers), std::back_inserter(rows));
  std::ranges::move(stiff_rows(peers), std::back_inserter(rows));
  using enum SystemKind;
  rows.push_back(system_row("Euler step, chain of 1000", {chain, 2000, 1000}, peers));
  rows.push_back(system_row("Euler step, chain of a million", {chain, 100, 1'000'000}, peers));
  rows.push_back(system_row("RK4 step, spherical pendulum", {spherical, 10'000}, peers));
  rows.push_back(system_row("RK4 step, yielding joint",
                            {.kind = joint, .steps = 10'000, .tolerance = 1e-6}, peers));
  rows.push_back(twin_row("Wilberforce", {wilberforce, 10'000}));
  rows.push_back(twin_row("swinging spring", {swinging_spring, 10'000}));
  rows.push_back(mobile_row(peers));
  rows.push_back(mobile_scaling_row());
  own::add_coil_rows(rows);
  return rows;
}

}  // namespace hooke::bench
