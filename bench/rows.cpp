#include "rows.hpp"

#include <algorithm>
#include <hooke/analysis/modes.hpp>
#include <hooke/integrate/rk4.hpp>
#include <hooke/phone/experiment.hpp>

#include "hooke_steps.hpp"
#include "scenario.hpp"

namespace hooke::bench {
namespace {

/// 1.5/ω_max, and at most 1 ms.
template <class Model>
double stable_step(const phone::Experiment<Model>& lab) {
  return std::min(1e-3, 1.5 / (2 * pi * highest_frequency(linearise(lab.model(), lab.rest()))));
}

template <class Model>
Scenario scenario_of(const phone::Experiment<Model>& lab, const StateOf<Model>& start) {
  const Model& model = lab.model();
  Scenario scenario{ModelKind::point, lab.rig(), stable_step(lab), pose_of(model.motion(start))};
  if constexpr (std::same_as<Model, phone::RigidModel>) scenario.model = ModelKind::rigid;
  if constexpr (std::same_as<Model, phone::ElasticModel>) {
    scenario.model = ModelKind::elastic;
    scenario.coil = model.coil();
    for (int i = 0; i < lab.rig().segments; ++i) {
      scenario.nodes.push_back(pose_of(model.spring().node(start, i)));
    }
  }
  return scenario;
}

/// A second of motion, or less where a finely cut spring would make the run slow.
int steps_in_a_run(const Scenario& scenario) {
  const int second = static_cast<int>(std::lround(1 / scenario.step));
  return std::min(second, 500'000 / scenario.rig.segments);
}

void add_peers(Row& row, const std::vector<Peer>& peers, Peer::Maker Peer::* work,
               const Scenario& scenario) {
  for (const Peer& peer : peers) {
    std::unique_ptr<Job> job = peer.*work != nullptr ? (peer.*work)(scenario) : nullptr;
    if (job) row.entries.push_back({peer.name, std::move(job), peer.tolerance});
  }
}

/// Steps of `Method` from the default start, beside the peers' RK4 steps.
template <template <class> class Method, class Model>
Row step_row(std::string name, const phone::Rig& rig, const std::vector<Peer>& peers) {
  const phone::Experiment<Model> lab(rig);
  const StateOf<Model> start = lab.state_at(phone::Start{});
  const Scenario scenario = scenario_of(lab, start);
  Row row{std::move(name), steps_in_a_run(scenario)};
  row.entries.push_back(
      {"hooke", std::make_unique<HookeSteps<Method, Model>>(lab.model(), start, scenario.step)});
  add_peers(row, peers, &Peer::rk4_steps, scenario);
  return row;
}

}  // namespace

std::vector<Row> make_rows(const std::vector<Peer>& peers) {
  std::vector<Row> rows;
  rows.push_back(step_row<Rk4, phone::PointModel>("rk4_step/point", {}, peers));
  rows.push_back(step_row<Rk4, phone::RigidModel>("rk4_step/rigid", {}, peers));
  for (const int segments : {6, 12, 40, 400}) {
    rows.push_back(step_row<Rk4, phone::ElasticModel>(
        "rk4_step/elastic_" + std::to_string(segments), {.segments = segments}, peers));
  }
  return rows;
}

}  // namespace hooke::bench
