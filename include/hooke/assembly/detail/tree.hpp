#pragma once

/// \file
/// Which body hangs from which. Each mount becomes a joint. The joints of a spanning tree give the
/// bodies their coordinates, and each other joint closes a loop.

#include <hooke/assembly/parts.hpp>

namespace hooke::assembly::detail {

inline bool is_body(const Attachment& at, std::size_t body) {
  return at.body && at.body->index == body;
}

inline bool is_turned(const Anchor& anchor) { return anchor.turns || norm(anchor.turn) > 0; }

/// An attachment's point and its part's axes, with no anchor's travel.
HOOKE_COLD inline Pose<> as_drawn(const Assembly& rig, const Attachment& at) {
  Pose<> pose;
  if (at.anchor) pose.position = rig[*at.anchor].position;
  if (at.body) pose = {rig[*at.body].position, rig[*at.body].attitude};
  pose.position += rotate(pose.attitude, at.point);
  return pose;
}

/// A particle that nothing keeps from turning.
HOOKE_COLD inline bool is_point(const Assembly& rig, std::size_t index) {
  const Body& body = rig.bodies[index];
  const auto guides = [](const Body& b) {
    return b.mount == Mount::slider || b.mount == Mount::hinge;
  };
  return body.mass.mass > 0 && body.mass.inertia.isZero(0) && !guides(body) &&
         std::ranges::none_of(
             rig.bodies,
             [&](const Body& other) { return guides(other) && is_body(other.on, index); }) &&
         std::ranges::none_of(rig.joints, [&](const Joint& joint) {
           return joint.kind != Joint::ball && joint.kind != Joint::rod &&
                  (is_body(joint.from, index) || is_body(joint.to, index));
         });
}

/// Where a joint holds one of its parts, as drawn.
inline Vec3<> point_of(const Assembly& rig, const Joint& joint, const Attachment& end) {
  return joint.kind == Joint::rod ? as_drawn(rig, end).position : joint.at;
}

/// Whether a joint holds a body at its centre, but for rounding.
HOOKE_COLD inline bool is_central(const Assembly& rig, const Joint& joint, std::size_t body) {
  const Vec3<> centre = as_drawn(rig, {Handle<Body>{body}, rig.bodies[body].mass.centre}).position;
  const Vec3<> point = point_of(rig, joint, is_body(joint.to, body) ? joint.to : joint.from);
  return norm(point - centre) <= 1e-12 * norm(centre);
}

class Tree {
 public:
  /// How a body hangs.
  struct Branch {
    std::optional<std::size_t> joint{};
    Attachment base{};                     ///< The other end of that joint
    std::optional<Handle<Anchor>> root{};  ///< Whose travel it shares
    bool is_linked = false;                ///< Otherwise it is free, or alone on a plain mount.
  };

  std::vector<Joint> joints;       ///< The assembly's own, and then its mounts
  std::vector<Branch> branches;    ///< Of each body
  std::vector<std::size_t> order;  ///< Of the bodies, each after its base

  HOOKE_COLD explicit Tree(const Assembly& rig)
      : joints(rig.joints),
        branches(rig.bodies.size()),
        met_(rig.bodies.size()),
        reached_(rig.bodies.size()) {
    add_mounts(rig);
    for (std::size_t j = 0; j < joints.size(); ++j) {
      const Joint& joint = joints[j];
      const bool links = j < rig.joints.size() || joint.from.body ||
                         (joint.from.anchor && is_turned(rig[*joint.from.anchor]));
      for (const Attachment* end : {&joint.from, &joint.to}) {
        if (!end->body) continue;
        met_[end->body->index].push_back(j);
        if (links) branches[end->body->index].is_linked = true;
      }
    }
    for (std::size_t k = 0; k < joints.size(); ++k) {
      const std::size_t j = (k + rig.joints.size()) % joints.size();  // The mounts come first.
      if (!joints[j].from.body || !joints[j].to.body) offer(j);
    }
    grow(rig);
    // What is left floats. A tree of that is rooted in its most massive body.
    std::vector<std::pair<double, std::size_t>> left;
    for (std::size_t i = 0; i < branches.size(); ++i) {
      const Mass& mass = rig.bodies[i].mass;
      if (!reached_[i])
        left.emplace_back(mass.inertia.isZero(0) ? 1 / (1 + mass.mass) : -mass.mass, i);
    }
    std::ranges::sort(left);
    for (const auto& [rank, body] : left) {
      if (reached_[body]) continue;
      reach(body);
      grow(rig);
    }
  }

  /// The body to which a joint gives its coordinates, unless it closes a loop.
  [[nodiscard]] std::optional<std::size_t> child_of(std::size_t joint) const {
    for (const Attachment* end : {&joints[joint].from, &joints[joint].to}) {
      if (end->body && branches[end->body->index].joint == joint) return end->body->index;
    }
    return std::nullopt;
  }

 private:
  HOOKE_COLD void add_mounts(const Assembly& rig) {
    for (std::size_t i = 0; i < rig.bodies.size(); ++i) {
      const Body& body = rig.bodies[i];
      if (body.mount == Mount::free) continue;
      Attachment base = body.on;
      base.point = {};
      const std::array kinds{Joint::slider, Joint::hinge, Joint::ball};
      joints.push_back(
          {body.name, kinds.at(static_cast<std::size_t>(body.mount) - 1), base, Handle<Body>{i},
           body.mount == Mount::slider ? body.position : as_drawn(rig, body.on).position,
           body.axis});
    }
  }

  void offer(std::size_t joint) {
    (joints[joint].kind == Joint::rod ? rods_ : offered_).push_back(joint);
  }

  HOOKE_COLD void reach(std::size_t body) {
    reached_[body] = true;
    order.push_back(body);
    for (const std::size_t joint : met_[body]) offer(joint);
  }

  /// Breadth first, so that loops are short.
  HOOKE_COLD void grow(const Assembly& rig) {
    std::size_t rods = 0;
    for (std::size_t taken = 0; taken < offered_.size() || rods < rods_.size();) {
      const std::size_t j = taken < offered_.size() ? offered_[taken++] : rods_[rods++];
      const auto is_new = [&](const Attachment& end) {
        return end.body && !reached_[end.body->index];
      };
      const bool forwards = is_new(joints[j].to);
      const Attachment& end = forwards ? joints[j].to : joints[j].from;
      const Attachment& base = forwards ? joints[j].from : joints[j].to;
      if (!is_new(end) || !can_hang(rig, joints[j], end.body->index)) continue;
      Branch& branch = branches[end.body->index];
      branch = {j, base, base.body ? branches[base.body->index].root : base.anchor,
                branch.is_linked};
      reach(end.body->index);
    }
    offered_.clear();
    rods_.clear();
  }

  /// A particle on a rod is a particle on a ball, unless it needs a ball of its own.
  [[nodiscard]] HOOKE_COLD bool can_hang(const Assembly& rig, const Joint& joint,
                                         std::size_t body) const {
    if (joint.kind != Joint::rod) return true;
    return !joint.length && is_point(rig, body) &&
           std::ranges::all_of(met_[body],
                               [&](std::size_t j) { return is_central(rig, joints[j], body); });
  }

  std::vector<std::vector<std::size_t>> met_;  // the joints of each body
  std::vector<bool> reached_;
  std::vector<std::size_t> offered_, rods_;
};

}  // namespace hooke::assembly::detail
