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

// GCC would pack neighbouring numbers into vectors, whose loads then wait on scalar stores. That
// takes a quarter more time.
template <class Work>
#if defined(HOOKE_HAS_EXTENSIONS) && !defined(__clang__)
[[gnu::optimize("no-tree-slp-vectorize")]]
#endif
HOOKE_NOINLINE HOOKE_FLATTEN auto flattened(const Work& work) {
  return work();
}

/// Does some work in a function of its own. For doubles, all that it calls is inlined there.
template <class S, class Work>
auto out_of_line(const Work& work) {
  if constexpr (std::same_as<S, double>) {
    return flattened(work);
  } else {
    return work();
  }
}

/// A 3 × 3 matrix, by its columns.
template <class S>
struct Columns {
  Vec3<S> x, y, z;

  [[nodiscard]] Vec3<S> times(const Vec3<S>& v) const { return v.x * x + v.y * y + v.z * z; }
  [[nodiscard]] Columns transposed() const {
    return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
  }
  /// The matrix that takes v to this one's product with v × r.
  [[nodiscard]] Columns after_cross(const Vec3<S>& r) const {
    return {r.y * z - r.z * y, r.z * x - r.x * z, r.x * y - r.y * x};
  }
  void add(const Columns& other) { *this = {x + other.x, y + other.y, z + other.z}; }
  /// Adds a bᵀ.
  void add(const Vec3<S>& a, const Vec3<S>& b) { add({b.x * a, b.y * a, b.z * a}); }
};

/// The force and the torque that an acceleration takes. The fourth block is `coupling` transposed.
template <class S>
struct Inertia {
  Columns<S> linear, coupling, angular;

  /// Adds another, whose origin is at `arm` from its own.
  void add(Inertia other, const Vec3<S>& arm) {
    other.angular.add(other.coupling.transposed().after_cross(arm));
    other.coupling.add(other.linear.after_cross(arm));
    const auto& [x, y, z] = other.coupling;
    other.angular.add({cross(arm, x), cross(arm, y), cross(arm, z)});
    linear.add(other.linear);
    coupling.add(other.coupling);
    angular.add(other.angular);
  }
};

/// A member of the tree, in one state.
template <class S>
struct Link {
  Frame<S> frame;
  Vec3<S> was;         ///< Its origin before a correction
  Vec3<S> arm;         ///< From its parent's origin to its own
  Vec3<S> centre;      ///< From there to its centre of mass
  Wrench<S> load;      ///< All that acts on it, but for the tree's joints
  Wrench<S> passed;    ///< To its parent
  Wrench<S> coasting;  ///< Its acceleration while its coordinates keep their rates
  Wrench<S> change;    ///< What `expand` adds to that
  S own_change{};      ///< The same along a slider, or about a hinge
  Columns<S> moments;  ///< Of its own mass, about its origin
  Inertia<S> inertia;  ///< With all that hangs from it

  [[nodiscard]] Wrench<S> velocity() const { return {frame.velocity, frame.angular_velocity}; }
  [[nodiscard]] Wrench<S> about_parent(const Wrench<S>& w) const {
    return {w.force, w.torque + cross(arm, w.force)};
  }

  /// The load that gives the body alone this acceleration, or its momentum at this velocity.
  [[nodiscard]] Wrench<S> momentum(const Carrier& body, const Wrench<S>& motion) const {
    const Vec3<S> lever = S(body.mass) * centre;
    return {S(body.mass) * motion.force + cross(motion.torque, lever),
            cross(lever, motion.force) + moments.times(motion.torque)};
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
  void place(std::span<const Carrier> members, const Vector<S>& y, const Time& time) {
    out_of_line<S>([&] {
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
        link.frame = c.base ? c.frame_on(links[c.parent].frame, y) : c.own_frame(y, time);
        link.arm = link.frame.position - links[c.parent].frame.position;
        link.load = link.change = {};
        if (i >= roots_) set_moments(c, link);
      }
    });
  }

  /// Calls `visit(carrier, link)` for each body.
  template <class Visit>
  void for_each_body(const Visit& visit) {
    for (std::size_t i = roots_; i < links.size(); ++i) visit(members_[i], links[i]);
  }

  /// Finds how each link coasts, and adds to its load what that asks of it.
  void coast(double time) {
    out_of_line<S>([&] {
      for (std::size_t i = 0; i < roots_; ++i) {
        const Carrier& c = members_[i];
        const Vec3<S> along =
            ((c.drive ? c.drive->at(time).acceleration : 0) * c.drive_axis).template as<S>();
        links[i].coasting =
            c.kind == Carrier::Kind::anchor ? Wrench<S>{along} : Wrench<S>{{}, along};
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
        const Vec3<S> whirl = cross(spin, cross(spin, S(c.mass) * link.centre));
        add_times(link.load, -1, link.momentum(c, link.coasting));
        add_times(link.load, -1, {whirl, cross(spin, link.moments.times(spin))});
      });
    });
  }

  /// Returns the first body that has no inertia in one of its freedoms, or 0.
  std::size_t factor() {
    return out_of_line<S>([&] {
      std::size_t massless = 0;
      for_each_body(set_inertia);
      for (std::size_t i = links.size(); i-- > roots_;) {
        const Carrier& c = members_[i];
        Link<S>& link = links[i];
        Inertia<S> left = link.inertia;
        auto& [linear, coupling, angular] = left;
        const S mass = linear.x.x + linear.y.y + linear.z.z;
        const S moment = angular.x.x + angular.y.y + angular.z.z;
        for (Index k = c.coordinates(); k-- > 0;) {
          const Wrench<S> along = c.freedom(link.frame, k);
          const Wrench<S> felt =
              c.turns_along(k)
                  ? Wrench<S>{coupling.times(along.torque), angular.times(along.torque)}
                  : Wrench<S>{linear.times(along.force), coupling.transposed().times(along.force)};
          const S own = power_of(felt, along);
          if (!(own > S(1e-13) * (c.turns_along(k) ? moment : mass))) massless = i;
          const S scale = S(1) / sqrt(own);
          const Wrench<S> unit{scale * felt.force, scale * felt.torque};
          axes_[at(c, k)] = {{scale * along.force, scale * along.torque}, unit, scale};
          linear.add(-unit.force, unit.force);
          coupling.add(-unit.force, unit.torque);
          angular.add(-unit.torque, unit.torque);
        }
        if (c.parent >= roots_) links[c.parent].inertia.add(left, link.arm);
      }
      return massless;
    });
  }

  /// Sets z from the loads.
  void reduce() {
    out_of_line<S>([&] {
      std::ranges::fill(z, S(0));
      inwards([&](const Carrier& c, Link<S>& link) { absorb(c, link.passed, z.data()); });
    });
  }

  /// Adds what one load gives to a list like z.
  void add_reduced(std::size_t i, Wrench<S> load, S* sum) const {
    out_of_line<S>([&] {
      for (; i >= roots_; i = members_[i].parent) {
        absorb(members_[i], load, sum);
        load = links[i].about_parent(load);
      }
    });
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
  void expand(double noise = 0) {
    out_of_line<S>([&] {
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

  static void set_moments(const Carrier& c, Link<S>& link) {
    const Quat<S>& q = link.frame.attitude;
    const Columns<S> axes{q.x_axis(), q.y_axis(), q.z_axis()};
    const Vec3<S> r = link.centre = axes.times(c.centre.template as<S>());
    const S even = c.moments.z + c.mass * squared_norm(c.centre);
    Columns<S> sum{{even, 0, 0}, {0, even, 0}, {0, 0, even}};
    sum.add(S(c.moments.x - c.moments.z) * axes.x, axes.x);
    sum.add(S(c.moments.y - c.moments.z) * axes.y, axes.y);
    sum.add(S(-c.mass) * r, r);
    link.moments = sum;
  }

  static void set_inertia(const Carrier& c, Link<S>& link) {
    const Columns<S> mass{{c.mass, 0, 0}, {0, c.mass, 0}, {0, 0, c.mass}};
    const auto [x, y, z] = S(c.mass) * link.centre;
    link.inertia = {mass, {{0, -z, y}, {z, 0, -x}, {-y, x, 0}}, link.moments};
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
