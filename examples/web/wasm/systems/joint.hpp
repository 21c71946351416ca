#pragma once

// The sprung joint, for src/joint/tab.ts.

#include <hooke/models/sprung_joint.hpp>

#include "live.hpp"

namespace web {

/// What earlier yielding has left of a joint, so that a drag can go on from it.
template <hooke::JointKind Kind>
struct Yielded {
  std::optional<double> set{};  ///< m or rad
};

}  // namespace web

template <hooke::JointKind Kind>
inline constexpr auto hooke::parameters<web::Yielded<Kind>> =
    std::array{Parameter<web::Yielded<Kind>>{"permanent_set",
                                             member<&web::Yielded<Kind>::set>,
                                             Kind == JointKind::prismatic ? "m" : "rad",
                                             {-1e3, 1e3},
                                             {-1, 1},
                                             "the rest position that earlier yielding has left"}};

namespace web {

template <hooke::JointKind Kind>
Json joint_tables() {
  return tables<hooke::JointRig<Kind>, hooke::JointStart<Kind>, Yielded<Kind>, hooke::RunOptions>();
}

/// A joint that has taken a set is a new joint, moved along by that set.
template <hooke::JointKind Kind>
hooke::SprungJoint::State start_with_set(hooke::JointRig<Kind> rig, hooke::JointStart<Kind> start,
                                         double set) {
  using hooke::SprungJoint;
  rig.rest_offset = 0;
  const SprungJoint fresh(rig);
  start.velocity = SprungJoint::velocity(fresh.state_at(start));
  start.position -= set;
  SprungJoint::State y = fresh.state_at(start);
  SprungJoint::rest.add(y, set);
  return y;
}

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
  const auto yielded = read<Yielded<Kind>>(request);
  const SprungJoint::State y0 =
      yielded.set ? start_with_set(rig, start, *yielded.set) : joint.state_at(start);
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
      start, yielded, options);
}

}  // namespace web
