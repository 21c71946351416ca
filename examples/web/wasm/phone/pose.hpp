#pragma once

// What src/phone/pose.ts needs to draw one state.

#include <hooke/phone/experiment.hpp>
#include <hooke/phone/setup.hpp>

#include "../bridge.hpp"

namespace web {

namespace phone = hooke::phone;

/// Slack, the phone's position and attitude, the eyebolt, the hook, and then each node's position
/// and attitude from the hook down. All but the hook are as seen from it. An ideal spring has a
/// node at each end.
template <class Model>
void put_pose(const phone::Experiment<Model>& lab, const hooke::StateOf<Model>& y,
              const hooke::Vec3<>& hook) {
  const Model& model = lab.model();
  const phone::Motion<> motion = model.motion(y);
  put(model.is_slack(y) ? 1.0 : 0.0, motion.position, motion.attitude, motion.eyebolt, hook);
  if constexpr (std::same_as<Model, phone::ElasticModel>) {
    for (int i = 0; i <= model.spring().segments(); ++i) {
      const auto node =
          i < model.spring().segments() ? model.spring().node(y, i) : model.lower_end(y);
      put(node.position, node.attitude);
    }
  } else {
    const phone::Rig& rig = lab.rig();
    const double shortest = requires { model.coil(); } ? 0 : rig.spring_length;
    const double taut = std::max(motion.reach - rig.cord_length, shortest);
    const double length = rig.cord_length > 0 ? taut : motion.reach;
    put(hooke::Vec3<>{}, hooke::Quat<>{}, length * normalised(motion.eyebolt), hooke::Quat<>{});
  }
}

}  // namespace web
