#pragma once

/// \file
/// The inertia of a tree of bodies, by Featherstone's articulated-body method, in linear time.
///
/// All is in world axes, about each body's own origin. A `Wrench` also stands for an acceleration
/// or a velocity. The method factors the mass matrix as M = L Lᵀ, and gives a coordinate z for each
/// freedom in which M is 1: `reduce` takes loads to z = L⁻¹ Q, and `expand` takes z to the motion.

#include <hooke/assembly/detail/carrier.hpp>
#include <numeric>

namespace hooke::assembly::detail {

template <class S>
void add_times(Wrench<S>& sum, const std::type_identity_t<S>& factor, const Wrench<S>& part) {
  sum.force += factor * part.force;
  sum.torque += factor * part.torque;
}

template <class S>
S power_of(const Wrench<S>& load, const Wrench<S>& motion) {
  return dot(load.force, motion.force) + dot(load.torque, motion.torque);
}

/// A member of the tree, in one state.
template <class S>
struct Link {
  Frame<S> frame;
  Vec3<S> arm;                       ///< From its parent's origin to its own
  Vec3<S> centre;                    ///< From there to its centre of mass
  Wrench<S> load;                    ///< All that acts on it, but for the tree's joints
  Wrench<S> passed;                  ///< To its parent
  Wrench<S> coasting;                ///< Its acceleration while its coordinates keep their rates
  Wrench<S> change;                  ///< What `expand` adds to that
  S own_change{};                    ///< The same along a slider, or about a hinge
  std::array<Wrench<S>, 6> inertia;  ///< The load for a unit acceleration in each direction

  [[nodiscard]] Wrench<S> velocity() const { return {frame.velocity, frame.angular_velocity}; }
  [[nodiscard]] Wrench<S> about_parent(const Wrench<S>& w) const {
    return {w.force, w.torque + cross(arm, w.force)};
  }

  /// The load that gives the body alone this acceleration, or its momentum at this velocity.
  [[nodiscard]] Wrench<S> momentum(const Carrier& body, const Wrench<S>& motion) const {
    const Vec3<S> linear = S(body.mass) * (motion.force + cross(motion.torque, centre));
    const Vec3<S> own = rotate(conjugate(frame.attitude), motion.torque);
    return {linear, cross(centre, linear) +
                        rotate(frame.attitude, scaled(body.moments.template as<S>(), own))};
  }
};

template <class S>
class Articulation {
 public:
  std::vector<Link<S>> links;
  std::vector<S> z;

  /// Begins a state, with no loads. The members are the world, the anchors, and then the bodies,
  /// each after its parent. They must outlive this use.
  template <class Time>
  HOOKE_NOINLINE void place(std::span<const Carrier> members, const Vector<S>& y,
                            const Time& time) {
    members_ = members;
    links.resize(members.size());
    for (roots_ = 0; roots_ < members.size() && members[roots_].is_anchor();) ++roots_;
    first_ = members[roots_].coordinate;
    z.resize(static_cast<std::size_t>(members.back().coordinate + members.back().coordinates() -
                                      first_));
    axes_.resize(z.size());
    for (std::size_t i = 0; i < links.size(); ++i) {
      const Carrier& c = members[i];
      Link<S>& link = links[i];
      link.frame = c.base ? c.frame_on(links[c.parent].frame, y) : c.frame(y, time);
      link.arm = link.frame.position - links[c.parent].frame.position;
      link.centre = rotate(link.frame.attitude, c.centre.template as<S>());
      link.load = link.change = {};
    }
  }

  /// Calls `visit(carrier, link)` for each body.
  template <class Visit>
  void for_each_body(const Visit& visit) {
    for (std::size_t i = roots_; i < links.size(); ++i) visit(members_[i], links[i]);
  }

  /// Finds how each link coasts, and adds to its load what that asks of it.
  HOOKE_NOINLINE void coast(double time) {
    for (std::size_t i = 0; i < roots_; ++i) {
      const Carrier& c = members_[i];
      const Vec3<S> along =
          ((c.drive ? c.drive->at(time).acceleration : 0) * c.drive_axis).template as<S>();
      links[i].coasting = c.kind == Carrier::Kind::anchor ? Wrench<S>{along} : Wrench<S>{{}, along};
    }
    for_each_body([&](const Carrier& c, Link<S>& link) {
      const Link<S>& under = links[c.parent];
      const Vec3<S>& turning = under.frame.angular_velocity;
      const Vec3<S>& spin = link.frame.angular_velocity;
      const Vec3<S> sweep =
          S(2) * (link.frame.velocity - under.frame.velocity) - cross(turning, link.arm);
      link.coasting = {
          under.coasting.force + cross(under.coasting.torque, link.arm) + cross(turning, sweep),
          c.tumbles() ? Vec3<S>{} : under.coasting.torque + cross(turning, spin)};
      const Wrench<S> spun = link.momentum(c, {{}, spin});
      add_times(link.load, -1, link.momentum(c, link.coasting));
      add_times(link.load, -1, {cross(spin, spun.force), cross(spin, spun.torque)});
    });
  }

  /// Returns the first body that has no inertia in one of its freedoms, or 0.
  HOOKE_NOINLINE std::size_t factor() {
    std::size_t massless = 0;
    for_each_body(set_inertia);
    for (std::size_t i = links.size(); i-- > roots_;) {
      const Carrier& c = members_[i];
      Link<S>& link = links[i];
      auto& inertia = link.inertia;
      const S mass = inertia[0].force.x + inertia[1].force.y + inertia[2].force.z;
      const S moment = inertia[3].torque.x + inertia[4].torque.y + inertia[5].torque.z;
      for (Index k = c.coordinates(); k-- > 0;) {
        Axis& axis = axes_[at(c, k)];
        const Wrench<S> along = c.freedom(link.frame, k);
        Wrench<S> felt;
        for (int j = 0; j < 3; ++j) {
          add_times(felt, along.force[j], inertia[j]);
          add_times(felt, along.torque[j], inertia[3 + j]);
        }
        const S own = power_of(felt, along);
        if (!(own > S(1e-13) * (squared_norm(along.force) > S(0) ? mass : moment))) massless = i;
        axis = {{}, {}, S(1) / sqrt(own)};
        add_times(axis.along, axis.scale, along);
        add_times(axis.felt, axis.scale, felt);
        for (int j = 0; j < 3; ++j) {
          add_times(inertia[j], -axis.felt.force[j], axis.felt);
          add_times(inertia[3 + j], -axis.felt.torque[j], axis.felt);
        }
      }
      if (c.parent < roots_) continue;
      auto& under = links[c.parent].inertia;
      for (int j = 0; j < 3; ++j) {
        Wrench<S> turned = inertia[3 + j];
        add_times(turned, link.arm[(j + 1) % 3], inertia[(j + 2) % 3]);
        add_times(turned, -link.arm[(j + 2) % 3], inertia[(j + 1) % 3]);
        add_times(under[j], 1, link.about_parent(inertia[j]));
        add_times(under[3 + j], 1, link.about_parent(turned));
      }
    }
    return massless;
  }

  /// Sets z from the loads.
  HOOKE_NOINLINE void reduce() {
    std::ranges::fill(z, S(0));
    inwards([&](const Carrier& c, Link<S>& link) { absorb(c, link.passed, z.data()); });
  }

  /// Adds what one load gives to a list like z.
  HOOKE_NOINLINE void add_reduced(std::size_t i, Wrench<S> load, S* sum) const {
    for (; i >= roots_; i = members_[i].parent) {
      absorb(members_[i], load, sum);
      load = links[i].about_parent(load);
    }
  }

  /// The acceleration along a pair of loads that they give by themselves. It overwrites z.
  HOOKE_COLD S mobility(std::size_t from, const Wrench<S>& on_from, std::size_t to,
                        const Wrench<S>& on_to) {
    std::ranges::fill(z, S(0));
    add_reduced(from, on_from, z.data());
    add_reduced(to, on_to, z.data());
    return std::inner_product(z.begin(), z.end(), z.begin(), S(0));
  }

  /// Sets each link's `change` from z. A freedom whose share of that is below `noise` stays still.
  HOOKE_NOINLINE void expand(double noise = 0) {
    for_each_body([&](const Carrier& c, Link<S>& link) {
      const Wrench<S>& under = links[c.parent].change;
      link.change = {under.force + cross(under.torque, link.arm), under.torque};
      for (Index k = 0; k < c.coordinates(); ++k) {
        const Axis& axis = axes_[at(c, k)];
        S share = z[at(c, k)] - power_of(axis.felt, link.change);
        if (std::same_as<S, double> && abs(share) < S(noise)) share = 0;
        add_times(link.change, share, axis.along);
        link.own_change = share * axis.scale;
      }
    });
  }

  /// That change, along a body's own coordinates.
  static Vector<S, 6> coordinates_of_change(const Carrier& c, const Link<S>& link) {
    Vector<S, 6> move = c.along_coordinates(link.frame, link.change);
    if (c.coordinates() == 1) move[0] = link.own_change;
    return move;
  }

  /// Adds a multiple of that change to the velocities.
  HOOKE_NOINLINE void speed_up(const S& h, Vector<S>& out) {
    for_each_body([&](const Carrier& c, const Link<S>& link) {
      if (c.coordinates() == 1) out[c.first + 1] += h * link.own_change;
      if (!c.is_mounted()) c.views().velocity.add(out, h * link.change.force);
      if (!c.tumbles()) return;
      Vec3<S> gain = h * rotate(conjugate(link.frame.attitude), link.change.torque);
      if (c.kind == Carrier::Kind::bob) gain.z = 0;
      c.views().angular_velocity.add(out, gain);
    });
  }

  /// After `expand`, sets what each link passes through its joint, and all that each anchor gets.
  HOOKE_NOINLINE void transmit() {
    inwards([](const Carrier& c, Link<S>& link) {
      add_times(link.passed, -1, link.momentum(c, link.change));
    });
  }

  /// Adds a multiple of the loads' generalised forces to a list of all the coordinates.
  HOOKE_COLD HOOKE_NOINLINE void generalise(double sign, Vector<S>& sum) {
    inwards([&](const Carrier& c, Link<S>& link) {
      const Vector<S, 6> own = c.along_coordinates(link.frame, link.passed);
      for (Index k = 0; k < c.coordinates(); ++k) sum[c.coordinate + k] += sign * own[k];
      if (c.tumbles()) link.passed.torque = {};
    });
  }

  /// Sets each link's `change` to the velocity that these rates of all the coordinates give it.
  HOOKE_COLD void move_at(const Vector<S>& rates) {
    for_each_body([&](const Carrier& c, Link<S>& link) {
      const Wrench<S>& under = links[c.parent].change;
      link.change = {under.force + cross(under.torque, link.arm),
                     c.tumbles() ? Vec3<S>{} : under.torque};
      for (Index k = 0; k < c.coordinates(); ++k)
        add_times(link.change, rates[c.coordinate + k], c.freedom(link.frame, k));
    });
  }

  void clear_loads() {
    for (Link<S>& link : links) link.load = {};
  }

 private:
  /// A freedom, scaled to unit inertia.
  struct Axis {
    Wrench<S> along, felt;  // its motion, and the load that this takes
    S scale{};
  };

  [[nodiscard]] std::size_t at(const Carrier& c, Index k) const {
    return static_cast<std::size_t>(c.coordinate + k - first_);
  }

  static void set_inertia(const Carrier& c, Link<S>& link) {
    const Quat<S>& q = link.frame.attitude;
    const std::array axes{q.x_axis(), q.y_axis(), q.z_axis()};
    for (int j = 0; j < 3; ++j) {
      const Vec3<S> pull{S(j == 0 ? c.mass : 0), S(j == 1 ? c.mass : 0), S(j == 2 ? c.mass : 0)};
      const Vec3<S> swing = cross(pull, link.centre);
      link.inertia[j] = {pull, -swing};
      link.inertia[3 + j] = {swing, cross(link.centre, swing)};
      for (int k = 0; k < 3; ++k)
        link.inertia[3 + j].torque += (c.moments[k] * axes[k][j]) * axes[k];
    }
  }

  /// Takes from a load what a body's freedoms give way to.
  void absorb(const Carrier& c, Wrench<S>& load, S* sum) const {
    for (Index k = c.coordinates(); k-- > 0;) {
      const Axis& axis = axes_[at(c, k)];
      const S share = power_of(load, axis.along);
      sum[at(c, k)] += share;
      add_times(load, -share, axis.felt);
    }
  }

  /// Passes the loads towards the roots. `take(carrier, link)` changes what each one passes on.
  template <class Take>
  void inwards(const Take& take) {
    for (Link<S>& link : links) link.passed = link.load;
    for (std::size_t i = links.size(); i-- > roots_;) {
      take(members_[i], links[i]);
      add_times(links[members_[i].parent].passed, 1, links[i].about_parent(links[i].passed));
    }
  }

  std::span<const Carrier> members_;
  std::size_t roots_ = 0;
  Index first_ = 0;
  std::vector<Axis> axes_;
};

}  // namespace hooke::assembly::detail
