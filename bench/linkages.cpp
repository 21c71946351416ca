#include "linkages.hpp"

#include "peer.hpp"
#include "validation/mechanisms.hpp"

namespace hooke::bench {
namespace {

/// A whole run with its audit. Like the peers', it makes no estimate of its own error.
Trial own_run(const LinkageScenario& scenario, const assembly::Model& model, RunOptions options) {
  options.duration = scenario.duration;
  options.rate = 1 / scenario.duration;
  options.tolerance = 0.5;
  options.check = PathCheck::none;
  return centres_of(model, options);
}

Row row_of(std::string name, const LinkageScenario& scenario, double allowed,
           const std::vector<Peer>& peers) {
  const assembly::Model model(scenario.rig);
  const std::vector<double> truth =
      own_run(scenario, model, {.integrator = Integrator::gauss, .accuracy = 1e-11})();
  const std::vector<TunableMethod> own{
      {"gauss",
       [&](double fineness) {
         return own_run(scenario, model,
                        {.integrator = Integrator::gauss, .accuracy = tolerance_at(fineness)});
       }},
      {"RK4", [&](double fineness) {
         return own_run(scenario, model, {.step = scenario.duration / steps_at(fineness)});
       }}};
  Row row = race(std::move(name), own, {truth, allowed});
  for (const Peer& peer : peers) {
    if (peer.linkage_methods != nullptr)
      enter(row, peer.name, peer.linkage_methods(scenario), {truth, allowed});
  }
  return row;
}

}  // namespace

std::vector<Row> linkage_rows(const std::vector<Peer>& peers) {
  std::vector<Row> rows;
  rows.push_back(row_of("Linkage: Andrews' mechanism to 0.1 µm",
                        {validation::andrews_mechanism(), 0.03}, 1e-7, peers));
  rows.push_back(row_of("Linkage: a chain of 10, 2 s to 1 µm",
                        {validation::hinged_chain(10, 0.5), 2}, 1e-6, peers));
  return rows;
}

}  // namespace hooke::bench
