#pragma once

// The sprung joint, for src/joint/tab.ts.

#include <hooke/models/sprung_joint.hpp>

#include "live.hpp"

namespace web {

/// The farthest that the joint or its rest position gets from 0 in its first swing.
inline double reach_of(const hooke::SprungJoint& joint, const hooke::SprungJoint::State& start) {
  using hooke::SprungJoint;
  const double duration = std::min(joint.period(), 2.0);
  double reach = 0;
  hooke::simulate(joint, start, hooke::RunOptions{.duration = duration, .rate = 50 / duration},
                  [&](double /*time*/, const SprungJoint::State& y) {
                    reach = std::max({reach, std::abs(SprungJoint::position(y)),
                                      std::abs(SprungJoint::rest(y))});
                  });
  return reach;
}

template <hooke::JointKind Kind>
Json start_joint(const Request& request) {
  using namespace hooke;
  const auto rig = read<JointRig<Kind>>(request);
  const auto start = read<JointStart<Kind>>(request);
  const auto options = read<RunOptions>(request, {.duration = live_duration, .rate = 500});
  const SprungJoint joint(rig);
  const SprungJoint::State y0 = joint.state_at(start);
  require_watchable(y0, schedule(pace(joint, y0), RunOptions{}));
  const double reach = reach_of(joint, y0);
  play(joint, y0, options,
       {.row =
            [](const SprungJoint& model, const SprungJoint::State& y) {
              put(SprungJoint::position(y), SprungJoint::velocity(y), SprungJoint::rest(y),
                  model.force(y), model.energy(y), SprungJoint::damping_work(y),
                  SprungJoint::plastic_work(y));
            },
        .interval = std::min(0.009, joint.period() / 100)});
  return started(
      {{"period", joint.period()}, {"critical", joint.critical_damping()}, {"reach", reach}}, rig,
      start, options);
}

}  // namespace web
