#pragma once

/// \file
/// The bodies that joints tie together, and how they accelerate.
///
/// A tree's coordinates meet its joints exactly. Loops, limits and stuck friction are rows, whose
/// forces keep their rates from changing. closing.hpp takes away what the steps add to those.

#include <hooke/assembly/detail/joint.hpp>

namespace hooke::assembly::detail {

/// A stiff spring that takes a body to its start.
struct Grasp {
  std::size_t body = 0;
  Grip grip{};  ///< Its carrier is a member of the linkage.
  Pose<> aim{};
  double stiffness = 0;  ///< N/m; 0 if it leaves the body's place free
  double torsion = 0;    ///< N m/rad; likewise for its attitude

  /// The energy, and the load about the grip.
  template <class S>
  [[nodiscard]] std::pair<S, Wrench<S>> pull(const Pose<S>& at) const {
    const Vec3<S> way = aim.position.template as<S>() - at.position;
    const Quat<S> q = aim.attitude.template as<S>() * conjugate(at.attitude);
    const Vec3<S> turn = S(2) * Vec3<S>{q.x, q.y, q.z};
    return {(stiffness * squared_norm(way) + torsion * squared_norm(turn)) / 2,
            {S(stiffness) * way, torsion * q.w * turn}};
  }
};

struct Linkage {
  std::vector<Carrier> members;   ///< The world, the anchors, and then each body after its parent
  std::vector<JointLink> joints;  ///< The assembly's own come first.
  std::vector<Grasp> hands;
  std::vector<std::size_t> anchors;  ///< The carrier of each member that is one, from member 1 on
  std::vector<std::array<std::size_t, 2>> ties;  ///< The carriers that each joint or mount joins
  Index first = 0;                               ///< Of its coordinates, which are the last
  double size = 0;                               ///< m
  double mass = 0;                               ///< kg
  std::size_t most_rows = 0;
  bool has_loops = false;
  bool is_driven = false;  ///< One of its anchors moves.

  [[nodiscard]] bool is_empty() const { return members.empty(); }

  /// The position and the rate of a slider or a hinge.
  [[nodiscard]] HOOKE_NOINLINE std::array<double, 2> reading(const Vector<double>& y,
                                                             const JointLink& joint) const {
    if (!joint.closes_loop()) return {joint.own(y), y[joint.own.end()]};
    const Frame<double> from = members[joint.from.carrier].frame(y);
    const Frame<double> to = members[joint.to.carrier].frame(y);
    const JointPose<double> at(joint, from, to);
    return {at.position(y), at.rate(at.row(joint.freedom()))};
  }
};

/// A linkage in one state.
template <class S>
class LinkageWork {
 public:
  Articulation<S> tree;
  RowSolver<S> solver;
  std::vector<Wrench<S>> direct;  ///< What each joint's rows put on its `to` link, about its origin
  std::vector<int> seats;         ///< The limit onto which each joint is being put back, as a side

  template <class Time>
  void place(const Linkage& linkage, const Vector<S>& y, const Time& time) {
    linkage_ = &linkage;
    tree.place(linkage.members, y, time);
    solver.reserve(linkage.most_rows, tree.z.size());
    solver.rows.clear();
    direct.assign(linkage.joints.size(), {});
  }

  [[nodiscard]] JointPose<S> pose(std::size_t joint) const {
    return out_of_line<S>([&] {
      const JointLink& j = linkage_->joints[joint];
      return JointPose<S>{j, tree.links[j.from.carrier].frame, tree.links[j.to.carrier].frame};
    });
  }

  [[nodiscard]] Row<S> row(std::size_t joint, const JointPose<S>& at, int direction) const {
    return out_of_line<S>([&] {
      Row<S> made = at.row(direction);
      made.joint = joint;
      made.size = 1 / (sqrt(linkage_->mass) * (direction < 3 ? 1 : linkage_->size));
      return made;
    });
  }

  HOOKE_NOINLINE void apply(const Row<S>& row, const S& force) {
    add_times(tree.links[row.from].load, force, row.on_from);
    add_times(tree.links[row.to].load, force, row.on_to);
    add_times(direct[row.joint], force, row.on_to);
  }

  /// Adds the rows of the loops, each with `miss(pose, row)`: all of them, or those that are held.
  template <class Miss>
  void add_loops(const Vector<S>& y, bool all, const Miss& miss) {
    for (std::size_t j = 0; j < linkage_->joints.size() && linkage_->has_loops; ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (!joint.closes_loop()) continue;
      const unsigned wanted =
          all ? joint.forbidden() : static_cast<unsigned>(std::lround(value_of(joint.held(y))));
      const JointPose<S> at = pose(j);
      for (unsigned k = 0; k < 6; ++k) {
        if ((wanted >> k & 1U) == 0) continue;
        Row<S>& added = solver.rows.emplace_back(row(j, at, static_cast<int>(k)));
        added.miss = miss(at, added);
      }
    }
  }

  /// Adds a joint's own row, whose force has these bounds, but no bound against a limit.
  Row<S>& add_catch(std::size_t joint, const JointPose<S>& at, int side, double low, double high) {
    Row<S>& added = solver.rows.emplace_back(row(joint, at, linkage_->joints[joint].freedom()));
    added.low = side > 0 ? -HUGE_VAL : low;
    added.high = side < 0 ? HUGE_VAL : high;
    return added;
  }

  /// Adds the weights, and the loads of the joints' springs and of the hands.
  HOOKE_NOINLINE void add_conservative(const Vector<S>& y, const Vec3<>& gravity) {
    tree.for_each_body([&](const Carrier& c, Link<S>& link) {
      const Vec3<S> weight = (c.mass * gravity).template as<S>();
      add_times(link.load, 1, {weight, cross(link.centre, weight)});
    });
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (joint.spring.stiffness == 0) continue;
      const JointPose<S> at = pose(j);
      apply(row(j, at, joint.freedom()), joint.spring.force(joint.extension(y, at.position(y))));
    }
    for (const Grasp& hand : linkage_->hands) {
      Link<S>& link = tree.links[hand.grip.carrier];
      const Pose<S> at = link.frame.at(hand.grip);
      add_times(link.load, 1, link.frame.moved(hand.pull(at).second, at.position));
    }
  }

  [[nodiscard]] HOOKE_NOINLINE S potential(const Vector<S>& y, const Vec3<>& gravity) {
    S sum = 0;
    tree.for_each_body([&](const Carrier& c, const Link<S>& link) {
      sum -= c.mass * dot(gravity.template as<S>(), link.frame.position + link.centre);
    });
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (joint.spring.stiffness > 0) sum += joint.potential(y, pose(j).position(y));
    }
    for (const Grasp& hand : linkage_->hands)
      sum += hand.pull(tree.links[hand.grip.carrier].frame.at(hand.grip)).first;
    return sum;
  }

  [[nodiscard]] S kinetic_energy() {
    S sum = 0;
    tree.for_each_body([&](const Carrier& c, const Link<S>& link) {
      sum += power_of(link.momentum(c, link.velocity()), link.velocity()) / 2;
    });
    return sum;
  }

  /// Once the connectors have loaded the links, adds to `out` what all the forces do in time `h`.
  HOOKE_NOINLINE void accelerate(const Vector<S>& y, double time, const Vec3<>& gravity, const S& h,
                                 Vector<S>& out) {
    add_conservative(y, gravity);
    tree.coast(time);
    const auto coasting = [&](const JointPose<S>& at, const Row<S>& r) {
      return at.sweep(r) + power_of(r.on_from, tree.links[r.from].coasting) +
             power_of(r.on_to, tree.links[r.to].coasting);
    };
    add_loops(y, false, coasting);
    const std::size_t loops = solver.rows.size();
    S power = 0;
    tree.for_each_body([&](const Carrier& c, Link<S>& link) {
      if (c.damping + c.spin_damping > 0) add_times(link.load, 1, c.drag(link.frame, power));
    });
    for (std::size_t j = 0; j < linkage_->joints.size(); ++j) {
      const JointLink& joint = linkage_->joints[j];
      if (joint.damping == 0 && !joint.catches()) continue;
      const JointPose<S> at = pose(j);
      const Row<S> own = row(j, at, joint.freedom());
      const S drag = joint.damping * at.rate(own) + joint.friction * joint.sliding(y);
      apply(own, -drag);
      power += drag * at.rate(own);
      // Within a step a loop is slightly open, so one of its joints goes by the last step.
      const int side = joint.side(value_of(joint.own(y)));
      if (joint.sliding(y) == 0 && (joint.friction > 0 || side != 0))
        add_catch(j, at, side, -joint.friction, joint.friction).miss = coasting(at, own);
    }

    tree.factor();
    tree.reduce();
    solver.solve(tree);
    tree.expand(solver.rows.size() > loops ? solver.rounding() : 0);
    tree.speed_up(h, out);
    for (std::size_t k = 0; k < solver.rows.size(); ++k) {
      const Row<S>& r = solver.rows[k];
      apply(r, r.force);
      if (k < loops || !r.is_bound) continue;
      linkage_->joints[r.joint].broke.add(out, h * solver.miss(k));
      power -= r.force * pose(r.joint).rate(r);
    }
    Tally::dissipated.add(out, h * power);
    if (linkage_->is_driven) Tally::supplied.add(out, h * anchors_power());
  }

  /// Once the rows' forces have been applied.
  S anchors_power() {
    tree.transmit();
    S sum = 0;
    for (std::size_t i = 0; linkage_->members[i].is_anchor(); ++i)
      sum -= power_of(tree.links[i].passed, tree.links[i].velocity());
    return sum;
  }

 private:
  const Linkage* linkage_ = nullptr;
};

/// A linkage that has been placed, or nothing if it is empty. A model is constant, so the memory
/// for that belongs to the thread, and is lent to one user at a time.
template <class S>
class Placed {
 public:
  template <class Time>
  Placed(const Linkage& linkage, const Vector<S>& y, const Time& time) {
    if (!linkage.is_empty()) borrow().place(linkage, y, time);
  }
  Placed(const Linkage& linkage, const Vector<S>& y) : Placed(linkage, y, Tally::reached(y)) {}
  Placed(const Placed&) = delete;
  Placed& operator=(const Placed&) = delete;
  ~Placed() {
    if (work_) give_back();
  }

  explicit operator bool() const { return work_ != nullptr; }
  LinkageWork<S>* operator->() const { return work_.get(); }

 private:
  static std::unique_ptr<LinkageWork<S>>& spare() {
    thread_local std::unique_ptr<LinkageWork<S>> kept;
    return kept;
  }
  HOOKE_NOINLINE LinkageWork<S>& borrow() {
    work_ = spare() ? std::move(spare()) : std::make_unique<LinkageWork<S>>();
    return *work_;
  }
  HOOKE_NOINLINE void give_back() { spare() = std::move(work_); }

  std::unique_ptr<LinkageWork<S>> work_;
};

}  // namespace hooke::assembly::detail
