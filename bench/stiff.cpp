#include "stiff.hpp"

#include "peer.hpp"
#include "validation/mechanisms.hpp"

namespace hooke::bench {

std::vector<Row> stiff_rows(const std::vector<Peer>& peers) {
  const double duration = 20;  // s. The peers take longer than in proportion for more.
  std::vector<Row> rows;
  for (const Peer& peer : peers) {
    if (peer.stiff_methods == nullptr) continue;
    StiffScenario scenario{
        .rig = validation::mirror_suspension(1e-4), .duration = duration, .rate = 5};
    const assembly::Model model(scenario.rig);
    for (std::size_t i = 0; i < scenario.rig.bodies.size(); ++i) {
      const assembly::Pose<> pose = model.pose(model.start(), assembly::Handle<assembly::Body>{i});
      scenario.places.push_back(pose.position);
      scenario.velocities.push_back(pose.velocity);
    }
    RunOptions options{.duration = duration, .rate = scenario.rate};
    const Trial by_default = centres_of(model, options);
    options.accuracy = 1e-7;
    Goal goal{centres_of(model, options)()};
    for (std::size_t i = 0; i < goal.truth.size(); i += 3)  // Nothing moves farther than along x.
      goal.allowed = std::max(goal.allowed, 1e-3 * abs(goal.truth[i]) / 2);
    const TunableMethod own{"by default",
                            [&](double /*fineness*/) -> const Trial& { return by_default; }};
    rows.push_back(
        race(detail::text("A mirror's suspension, ", duration, " s to 1e-3"), {own}, goal));
    enter(rows.back(), peer.name, peer.stiff_methods(scenario), goal);
  }
  return rows;
}

}  // namespace hooke::bench
