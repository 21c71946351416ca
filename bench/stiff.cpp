#include "stiff.hpp"

#include "peer.hpp"
#include "validation/mechanisms.hpp"

namespace hooke::bench {
namespace {

Trial stiff_run(const StiffScenario& scenario, const assembly::Model& model, RunOptions options) {
  const assembly::Model::State start = model.start();
  options.duration = scenario.duration;
  options.rate = scenario.rate;
  options.pace = pace(model, start);
  return [=] {
    std::vector<double> places;
    simulate(model, start, options, [&](double t, const auto& y) {
      for (std::size_t i = 0; t > 0 && i < model.assembly().bodies.size(); ++i) {
        const Vec3<> at = model.pose(y, assembly::Handle<assembly::Body>{i}).position;
        places.insert(places.end(), {at.x, at.y, at.z});
      }
    });
    return places;
  };
}

}  // namespace

std::vector<Row> stiff_rows(const std::vector<Peer>& peers, double duration) {
  std::vector<Row> rows;
  for (const Peer& peer : peers) {
    if (peer.stiff_methods == nullptr) continue;
    StiffScenario scenario{
        .rig = validation::mirror_suspension(1e-4), .duration = duration, .rate = 5};
    const assembly::Model model(scenario.rig);
    for (std::size_t i = 0; i < scenario.rig.bodies.size(); ++i) {
      const Pose<> pose = model.pose(model.start(), assembly::Handle<assembly::Body>{i});
      scenario.places.push_back(pose.position);
      scenario.velocities.push_back(pose.velocity);
    }
    Goal goal{stiff_run(scenario, model, {.integrator = Integrator::implicit, .accuracy = 1e-5})()};
    for (std::size_t i = 0; i < goal.truth.size(); i += 3)  // Nothing moves farther than along x.
      goal.allowed = std::max(goal.allowed, 1e-3 * abs(goal.truth[i]) / 2);
    goal.patience = duration / 100;
    const TunableMethod own{"by default",
                            [&](double /*fineness*/) { return stiff_run(scenario, model, {}); }};
    rows.push_back(
        race(detail::text("A mirror's suspension, ", duration, " s to 1e-3"), {own}, goal));
    enter(rows.back(), peer.name, peer.stiff_methods(scenario), goal);
  }
  return rows;
}

}  // namespace hooke::bench
