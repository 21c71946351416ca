#include "linkages.hpp"

#include <ctime>

#include "peer.hpp"
#include "validation/mechanisms.hpp"

namespace hooke::bench {
namespace {

using Run = std::function<std::vector<double>()>;

class Repeated final : public Job {
 public:
  explicit Repeated(Run work) : work_(std::move(work)) {}
  void run() override { outcome_ = work_(); }
  [[nodiscard]] Findings examine() override { return {work_()}; }

 private:
  Run work_;
  std::vector<double> outcome_;
};

/// A whole run with its audit. Like the peers', it makes no estimate of its own error.
Run own_run(const LinkageScenario& scenario, const assembly::Model& model, RunOptions options) {
  const assembly::Model::State start = model.start();
  options.duration = scenario.duration;
  options.rate = 1 / scenario.duration;
  options.tolerance = 0.5;
  options.check = PathCheck::none;
  options.pace = pace(model, start);
  return [=] {
    std::vector<double> centres;
    simulate(model, start, options, [&](double t, const auto& y) {
      for (std::size_t i = 0; t > 0 && i < model.assembly().bodies.size(); ++i) {
        const Vec3<> at = model.pose(y, assembly::Handle<assembly::Body>{i}).position;
        centres.insert(centres.end(), {at.x, at.y, at.z});
      }
    });
    return centres;
  };
}

/// Tries each method from its coarsest setting, until it is within the error or has become
/// hopeless.
std::optional<Entry> quickest(const std::string& library, const std::vector<LinkageMethod>& methods,
                              const std::vector<double>& truth, double allowed) {
  std::optional<Entry> best;
  std::clock_t least = CLOCKS_PER_SEC / 4;
  for (const auto& [name, at] : methods) {
    std::clock_t time = 0;
    for (int i = 0; i <= 36 && time < 2 * least; ++i) {
      try {
        const Run run = at(i / 36.0);
        const std::clock_t before = std::clock();
        const std::vector<double> found = run();
        time = std::clock() - before;
        if (!std::ranges::equal(found, truth,
                                [&](double a, double b) { return std::abs(a - b) <= allowed; }))
          continue;
        if (time < least)
          best = {std::string(library).append(", ").append(name), std::make_unique<Repeated>(run),
                  1, 2 * allowed};
        least = std::min(least, time);
        break;
      } catch (const std::exception&) {
        time = 0;  // It was too coarse to run at all.
      }
    }
  }
  return best;
}

Row row_of(std::string name, const LinkageScenario& scenario, double allowed,
           const std::vector<Peer>& peers) {
  const assembly::Model model(scenario.rig);
  const std::vector<double> truth =
      own_run(scenario, model, {.integrator = Integrator::gauss, .accuracy = 1e-11})();
  const std::vector<LinkageMethod> own{
      {"gauss",
       [&](double fineness) {
         return own_run(scenario, model,
                        {.integrator = Integrator::gauss, .accuracy = tolerance_at(fineness)});
       }},
      {"RK4", [&](double fineness) {
         return own_run(scenario, model, {.step = scenario.duration / steps_at(fineness)});
       }}};
  Row row{std::move(name)};
  row.entries.push_back(quickest("hooke", own, truth, allowed).value());
  row.entries[0].tolerance.reset();
  for (const Peer& peer : peers) {
    if (peer.linkage_methods == nullptr) continue;
    if (auto entry = quickest(peer.name, peer.linkage_methods(scenario), truth, allowed))
      row.entries.push_back(std::move(*entry));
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
