#pragma once

// What src/assembly/view.ts needs to draw an assembly.

#include "../bridge.hpp"
#include "assembly/outline.hpp"

namespace web {

using Rig = hooke::assembly::Model;

/// The `Figure` of src/assembly/types.ts: what stays the same from one state to the next.
inline Json figure_of(const Rig& model, const Rig::State& y) {
  using namespace hooke::assembly;
  const Assembly& rig = model.assembly();
  const double mark = rigs::mark_size(rig);
  const auto body = [&](const Body& one) {
    return Json::object({{"name", one.name}, {"half", rigs::half_edges(one.mass, mark)}});
  };
  std::vector<Json> coils;
  for (const CoilSpring& coil : rig.coils) {
    const std::vector<rigs::Outline> wire = rigs::wire_of(model, y, {coils.size()});
    coils.push_back(
        Json::object({{"name", coil.name},
                      {"wire", hooke::CoilShape(coil.coil, coil.profile).coil().wire_diameter},
                      {"points", array_of(wire, std::ranges::size)}}));
  }
  return Json::object({{"mark", mark},
                       {"anchors", rig.anchors.size()},
                       {"bodies", array_of(rig.bodies, body)},
                       {"coils", array_of(coils)}});
}

/// Puts the pose of each anchor and body; for each segment of each coil, its stress and the points
/// of its wire; and the points of the links.
inline void put_figure(const Rig& model, const Rig::State& y) {
  using namespace hooke::assembly;
  const Assembly& rig = model.assembly();
  const auto put_pose = [&](const Attachment& part) {
    const auto pose = model.pose(y, part);
    put(pose.position, pose.attitude);
  };
  for (std::size_t i = 0; i < rig.anchors.size(); ++i) put_pose(Handle<Anchor>{i});
  for (std::size_t i = 0; i < rig.bodies.size(); ++i) put_pose(Handle<Body>{i});
  for (std::size_t i = 0; i < rig.coils.size(); ++i) {
    const std::vector<CoilSection> sections = model.sections(y, {i});
    for (std::size_t k = 0; const rigs::Outline& piece : rigs::wire_of(model, y, {i})) {
      put(sections[k++].stress);
      for (const hooke::Vec3<>& point : piece) put(point);
    }
  }
  for (const hooke::Vec3<>& point : rigs::links_of(model, y)) put(point);
}

}  // namespace web
