#pragma once

/// \file
/// What a rig puts on its anchors. A body that is alone on a mount passes on all that acts on it,
/// less what accelerates it.

#include <hooke/assembly/detail/end_loads.hpp>
#include <hooke/assembly/detail/joint_loads.hpp>

namespace hooke::assembly::detail {

HOOKE_COLD inline std::vector<Wrench<>> anchor_loads(const Mechanism& m, const Assembly& rig,
                                                     const std::vector<DrawnCoil>& coils,
                                                     const Vector<double>& y) {
  const std::size_t anchors = rig.anchors.size();
  std::vector<Wrench<>> all(anchors);
  const auto anchor_under = [&](std::size_t i) -> std::optional<Handle<Anchor>> {
    if (i < anchors) return Handle<Anchor>{i};
    if (i >= anchors + rig.bodies.size() || m.carriers[i].link > 0) return std::nullopt;
    return rig.bodies[i - anchors].on.anchor;
  };
  const auto add = [&](const Grip& at, const Wrench<>& load) {
    const std::optional<Handle<Anchor>> anchor = anchor_under(at.carrier);
    if (!anchor) return;
    add_times(all[anchor->index], 1,
              m.carriers[anchor->index].frame(y).moved(load, m.pose(y, at).position));
  };
  const auto add_both = [&](const auto& link, const EndLoads<>& loads) {
    add(link.from, loads.from);
    add(link.to, loads.to);
  };

  EndLoadReader reader(m, rig, y);
  for (std::size_t i = 0; i < coils.size(); ++i) add_both(m.coils[i], reader.of(i, coils[i]));
  double power = 0;
  m.for_each_massless([&](const auto& link) {
    add_both(link,
             link.template loads<Forces::all>(y, m.pose(y, link.from), m.pose(y, link.to), power));
  });
  for (const AppliedLoad& load : m.applied) {
    add(load.on, load.at(time_of(y)));
    add(load.on, {load.steady.force});
  }
  for (std::size_t i = anchors; i < anchors + rig.bodies.size(); ++i) {
    if (!anchor_under(i)) continue;
    const Pose<> pose = m.pose(y, m.origins[i]);
    add(m.origins[i], reader.with_share({}, m.origins[i], pose,
                                        placed(rig.bodies[i - anchors].mass, pose), End::clamped));
    add({i}, m.carriers[i].drag(m.carriers[i].frame(y), power));
  }
  if (m.linkage.anchors.empty()) return all;
  const JointLoadReader joints(m, y);
  for (std::size_t k = 0; const std::size_t i : m.linkage.anchors)
    add_times(all[i], 1, joints.on_anchor(k++));
  return all;
}

}  // namespace hooke::assembly::detail
