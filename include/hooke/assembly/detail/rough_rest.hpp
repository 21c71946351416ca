#pragma once

/// \file
/// A first guess at the rest of a rig with wires: that of the same rig with its coils averaged.
///
/// A wire is so stiff along itself that Newton's method can move it only a little at a time. An
/// average gets from a rough drawing to its rest in a few steps.

#include <hooke/assembly/detail/build.hpp>
#include <hooke/assembly/detail/rest.hpp>

namespace hooke::assembly::detail {

/// Puts the nodes of a wire along those of its average, which are `along`.
HOOKE_COLD inline void follow_average(const Mechanism& m, const CoilLink& coil,
                                      const CoilSpring& part, const DrawnCoil& wire,
                                      const DrawnCoil& average, std::vector<Node<>> along,
                                      Vector<double>& y) {
  const Quat<> clocked = conjugate(average.nodes[0].attitude) * wire.nodes[0].attitude;
  if (is_jointed(part, true)) along.front().attitude = along[1].attitude;
  if (is_jointed(part, false)) along.back().attitude = along[along.size() - 2].attitude;
  const WirePath path(wire.shape);
  const WireCut& cut = coil.wire->cut();
  std::size_t k = 0;
  for (int i = 0; i <= cut.arcs; ++i) {
    const double turn = path.turns() * i / cut.arcs;
    while (k + 1 < average.pieces.size() && average.pieces[k + 1].from < turn) ++k;
    const Coil& piece = average.pieces[k].coil;
    const double share = (turn - average.pieces[k].from) / piece.turns;
    const Vec3<> line = along[k + 1].position - along[k].position;
    Pose<> pose{
        along[k].position + share * line,
        normalised((1 - share) * along[k].attitude + share * along[k + 1].attitude) * clocked};
    const int node = i + cut.first_seat;
    if (node == 0 || node == coil.links()) {
      const Grip& end = node == 0 ? coil.from : coil.to;
      if (!(node == 0 ? part.from : part.to)) m.carriers[end.carrier].place(y, end, pose);
      continue;
    }
    if (i > 0 && i < cut.arcs) {  // A steeper helix is a narrower one.
      const double free = std::asin(piece.free_length / piece.wire_length());
      const double steep = std::asin(std::min(norm(line) / piece.wire_length(), 1.0));
      const auto [place, slope] = path.at(turn);
      pose.position +=
          rotate(pose.attitude, (cos(steep) / cos(free) - 1) * Vec3<>{place.x, place.y, 0});
      pose.attitude =
          pose.attitude * rotation((steep - free) * normalised(cross(slope, Vec3<>{0, 0, -1})));
    }
    coil.place(y, node, pose);
  }
}

/// The equilibrium of any rig. Where even the average buckles, the wires do.
HOOKE_COLD inline Rest rest_of(const Mechanism& m, const Assembly& rig,
                               const std::vector<DrawnCoil>& coils) {
  if (std::ranges::none_of(m.coils, [](const CoilLink& coil) { return coil.wire != nullptr; }))
    return {m, rig, m.drawn};
  Assembly rough = rig;
  std::vector<DrawnCoil> averages;
  averages.reserve(coils.size());
  for (CoilSpring& part : rough.coils) {
    if (std::exchange(part.model, CoilModel::averaged) == CoilModel::wire) {
      const int a_turn = m.coils[averages.size()].wire->cut().stride;
      part.segments = std::min(part.segments, std::clamp(part.segments / a_turn, 4, 32) +
                                                  static_cast<int>(abs(part.twist)));
    }
    averages.emplace_back(std::as_const(rough), std::as_const(part));
  }
  const Mechanism average = Builder(rough, averages, -1).build();
  const Rest found(average, rough, average.drawn);
  if (!found.trouble.empty()) return {m, rig, m.drawn, found.buckles ? found.trouble : ""};

  Vector<double> y = m.drawn;
  for (std::size_t i = rig.anchors.size(); i < rig.anchors.size() + rig.bodies.size(); ++i) {
    y[m.carriers[i].first] = found.state[average.carriers[i].first];  // A slider's, or a hinge's
    m.carriers[i].place(y, m.origins[i], average.pose(found.state, average.origins[i]));
  }
  for (const JointLink& joint : m.linkage.joints) {
    if (joint.closes_loop()) joint.own.write(y, joint.own(found.state));
  }
  close_joints(m, y);
  for (std::size_t i = 0; i < coils.size(); ++i) {
    const CoilLink& coil = m.coils[i];
    const std::vector<Node<>> along = average.nodes(found.state, average.coils[i]);
    if (coil.wire) {
      follow_average(m, coil, rig.coils[i], coils[i], averages[i], along, y);
      continue;
    }
    const auto pose = [&](int k) {
      const Node<>& node = along[static_cast<std::size_t>(k)];
      return Pose<>{node.position, node.attitude};
    };
    for (int k = 1; k < coil.links(); ++k) coil.place(y, k, pose(k));
    if (!rig.coils[i].from) m.carriers[coil.from.carrier].place(y, coil.from, pose(0));
    if (!rig.coils[i].to) m.carriers[coil.to.carrier].place(y, coil.to, pose(coil.links()));
  }
  return {m, rig, y};
}

}  // namespace hooke::assembly::detail
