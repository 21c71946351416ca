#pragma once

/// \file
/// From an assembly's joints to its mechanism's linkage.

#include <hooke/assembly/detail/chart.hpp>
#include <hooke/assembly/detail/drawing.hpp>

namespace hooke::assembly::detail {

inline std::size_t carrier_in(const Assembly& rig, const Attachment& at) {
  return at.anchor ? at.anchor->index : rig.anchors.size() + at.body->index;
}

HOOKE_COLD inline Grip grip_in(std::size_t carrier, const Pose<>& frame, const Pose<>& pose) {
  const Quat<> back = conjugate(frame.attitude);
  return {carrier, rotate(back, pose.position - frame.position), back * pose.attitude};
}

/// Its steps go between those of the `Builder`, in this order. Each may throw `BadInput`.
class LinkUp {
 public:
  /// `frames` are those of the carriers, as drawn. The arguments must outlive it.
  HOOKE_COLD LinkUp(const Assembly& rig, const Tree& tree, const std::vector<Pose<>>& frames,
                    Mechanism& m)
      : rig_(&rig), tree_(&tree), frames_(&frames), m_(&m), links_(m.carriers.size()) {
    std::size_t count = 1;
    for (const Joint& joint : tree.joints) {
      if (!is_linked(joint) || !joint.from) continue;
      m.linkage.ties.push_back({carrier_in(rig, joint.from), carrier_in(rig, joint.to)});
      for (const std::size_t i : m.linkage.ties.back()) {
        if (i >= rig.anchors.size() || links_[i] > 0) continue;
        links_[i] = count++;
        carriers_.push_back(i);
        m.linkage.anchors.push_back(i);
      }
    }
    if (m.linkage.ties.size() > Assembly::max_joints)
      throw BadInput("joints", text("the assembly has ", m.linkage.ties.size(),
                                    " joints, but the limit is ", Assembly::max_joints));
    for (const std::size_t body : tree.order) {
      if (!tree.branches[body].is_linked) continue;
      carriers_.push_back(rig.anchors.size() + body);
      hang(body, count++);
    }
  }

  /// Takes their numbers of the state, from `numbers` on.
  HOOKE_COLD void add_joints(Index& numbers) {
    Linkage& linkage = m_->linkage;
    for (std::size_t j = 0; j < tree_->joints.size(); ++j) {
      const std::optional<std::size_t> child = tree_->child_of(j);
      if (j >= rig_->joints.size() && child) continue;
      const Joint& given = tree_->joints[j];
      JointLink& joint =
          linkage.joints.emplace_back(naming(given, [&] { return link_of(given, child); }));
      const auto take = [&] { return Entry{numbers++}; };
      joint.own = child ? Entry{m_->carriers[rig_->anchors.size() + *child].first} : take();
      if (!child) joint.held = take();
      if (joint.spring.yield_displacement > 0) joint.set = take();
      for (Entry* entry : {&joint.slip, &joint.broke, &joint.last_rate})
        *entry = joint.catches() ? take() : Entry{};
      linkage.most_rows += (child ? 0 : 6) + (joint.catches() ? 1 : 0);
      linkage.has_loops = linkage.has_loops || !child;
    }
  }

  /// Numbers their coordinates, after all the others.
  HOOKE_COLD void add_members() {
    if (carriers_.empty()) return;
    Linkage& linkage = m_->linkage;
    linkage.first = m_->coordinates();
    linkage.members.emplace_back();
    const Vec3<> near = (*frames_)[carriers_.back()].position;
    for (const std::size_t i : carriers_) {
      Carrier& c = m_->carriers[i];
      c.coordinate = m_->coordinates();
      m_->skyline.resize(static_cast<std::size_t>(c.coordinate + c.coordinates()));
      linkage.members.push_back(c);
      linkage.is_driven = linkage.is_driven || c.drive;
      if (c.is_anchor()) continue;
      linkage.mass += c.mass;
      linkage.size = std::max({linkage.size, norm((*frames_)[i].position - near), norm(c.centre),
                               c.mass > 0 ? sqrt(norm(c.moments) / c.mass) : 0});
    }
    for (const JointLink& joint : linkage.joints)
      linkage.size = std::max(linkage.size, joint.length);
    for (const JointLink& joint : linkage.joints) {
      for (const double limit : joint.limits) {
        if (joint.kind == Joint::slider && std::isfinite(limit) && linkage.size == 0)
          linkage.size = abs(limit);
      }
    }
    if (linkage.size == 0) linkage.size = 1;  // Particles on sliders have no size.
    for (JointLink& joint : linkage.joints)
      joint.play = 1e-11 * (joint.kind == Joint::hinge ? 1 : linkage.size);
  }

  /// Closes the drawing, and finds how easily each body moves there.
  HOOKE_COLD void assemble() {
    if (carriers_.empty()) return;
    Linkage& linkage = m_->linkage;
    if (const Placed<double> work(linkage, m_->drawn); work) {
      if (const std::size_t link = work->tree.factor(); link > 0) {
        naming(rig_->bodies[carriers_[link - 1] - rig_->anchors.size()], [] {
          throw BadInput("moments",
                         "it has no inertia in a motion that its joints allow; give it a mass and "
                         "three moments above 0, or use a rod");
        });
      }
      for (const std::size_t i : carriers_) {
        for (const Vec3<>& unit : {Vec3<>{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
          m_->carriers[i].give[0] += work->tree.mobility(0, {}, links_[i], {unit});
          m_->carriers[i].give[1] += work->tree.mobility(0, {}, links_[i], {{}, unit});
        }
      }
    }
    if (close_joints(*m_, m_->drawn)) return;
    const Closing::Gap gap = Closing(linkage, m_->drawn).measure(m_->drawn);
    naming(Joint{.name = linkage.joints[gap.joint].name}, [&] {
      throw BadInput(
          gap.is_limit ? "limits" : "to",
          gap.is_limit
              ? "the other joints keep it outside its limits"
              : "the loop cannot be closed; check each rod's length, and each anchor's travel");
    });
  }

 private:
  [[nodiscard]] bool is_linked(const Joint& joint) const {
    return tree_->branches[(joint.to.body ? joint.to : joint.from).body->index].is_linked;
  }

  /// Gives a body's place in the frame of its base.
  HOOKE_COLD void hang(std::size_t body, std::size_t link) {
    const std::size_t i = rig_->anchors.size() + body;
    Carrier& c = m_->carriers[i];
    c.link = links_[i] = link;
    c.body = {1, {1, 1, 1}};
    c.origin = (*frames_)[i].position;
    const Attachment& base = tree_->branches[body].base;
    if (!base) return;
    const std::size_t under = carrier_in(*rig_, base);
    const Grip own = grip_in(under, (*frames_)[under], (*frames_)[i]);
    c.parent = links_[under];
    c.base = std::make_shared<const Carrier>(m_->carriers[under]);
    c.origin = own.point;
    c.attitude = own.attitude;
    c.own_axis = rotate(conjugate((*frames_)[i].attitude), c.axis);
    c.axis = rotate(conjugate((*frames_)[under].attitude), c.axis);
  }

  [[nodiscard]] HOOKE_COLD JointLink link_of(const Joint& joint,
                                             std::optional<std::size_t> child) const {
    const auto grip = [&](const Attachment& end) {
      if (end.body && end.body->index != child && is_point(*rig_, end.body->index) &&
          !is_central(*rig_, joint, end.body->index)) {
        throw BadInput("at", title_of((*rig_)[*end.body]) +
                                 " is a particle and cannot carry a couple; give it moments of "
                                 "inertia, or join it at its centre");
      }
      const std::size_t i = carrier_in(*rig_, end);
      return grip_in(links_[i], (*frames_)[i],
                     travelled(*rig_, end,
                               {point_of(*rig_, joint, end), turn_between({0, 0, 1}, joint.axis)}));
    };
    JointLink made{joint.name,
                   joint.kind,
                   grip(joint.from),
                   grip(joint.to),
                   child ? links_[rig_->anchors.size() + *child] : 0,
                   {joint.stiffness, joint.yield_displacement},
                   joint.damping,
                   joint.rest_offset,
                   joint.friction,
                   joint.limits};
    if (joint.kind == Joint::rod) {
      made.length = joint.length.value_or(
          drawn_length(as_drawn(*rig_, joint.from).position, as_drawn(*rig_, joint.to).position));
    }
    return made;
  }

  const Assembly* rig_;
  const Tree* tree_;
  const std::vector<Pose<>>* frames_;
  Mechanism* m_;
  std::vector<std::size_t> links_;     // of each carrier, among the members
  std::vector<std::size_t> carriers_;  // of each member but the world
};

}  // namespace hooke::assembly::detail
