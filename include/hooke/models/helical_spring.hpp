#pragma once

/// \file
/// A coil spring with mass: N `SpringSegment`s between rigid nodes.
///
/// Node 0 is the top and node N the lower end. With coil radius R, an interior node has the mass
/// m = m_s/N, the inertia m R² about its axis and m (R²/2 + (L_free/N)²/12) across it.
///
/// The spring is a part of a model. It keeps its nodes in `size()` numbers of the state, from
/// `SpringOptions::first`. Whatever holds an end passes it in as a `Node`, and gets back the load
/// on it. Where no top is passed in, the spring hangs from a fixed hook at the origin.

#include <hooke/core/gather.hpp>
#include <hooke/models/detail/spring_walk.hpp>
#include <hooke/solve/bisection.hpp>
#include <optional>
#include <string>

namespace hooke {

/// A coil spring with mass, as a chain of segments. If it is `Shaped`, each segment has constants
/// of its own, and turns that clash lose energy; `shaped_spring` makes one.
template <Scalar T = double, bool Shaped = false>
class HelicalSpring {
  template <class State>
  using Of = typename State::Scalar;

 public:
  /// The same spring over another scalar.
  template <class S>
  using Over = HelicalSpring<S, Shaped>;

  /// Of the stiffness and the mass matrix: a node's coordinates meet only the next node's.
  static constexpr Index bandwidth = 11;
  static constexpr Index mass_bandwidth = 2;

  /// \throws BadInput
  HelicalSpring(const Coil& coil, const SpringOptions& options)
    requires(!Shaped)
      : chain_{detail::NodeLayout(detail::describe_nodes(options), options.first),
               detail::spring_constants<T>(validated(coil), options)},
        first_coordinate_(options.first_coordinate) {}

  /// \cond
  HelicalSpring(std::span<const detail::Stretch> stretches, Hand hand, const SpringOptions& options)
    requires Shaped
      : chain_([&] {
          detail::NodeLayout layout(detail::describe_nodes(options), options.first);
          detail::LinkTable table(stretches, layout, options);
          const auto constants = detail::spring_constants(table.singles[0], hand, options);
          return detail::SpringWalk<T, true>{std::move(layout), constants, std::move(table)};
        }()),
        first_coordinate_(options.first_coordinate) {}
  /// \endcond

  /// One spring in each lane.
  explicit HelicalSpring(std::span<const HelicalSpring<double>* const> springs)
    requires(!std::same_as<T, double> && !Shaped)
      : chain_{springs[0]->chain_.layout,
               gather<T>(springs, [](const auto& spring) { return spring.chain_.constants; })} {}
  [[nodiscard]] bool shares_lanes_with(const HelicalSpring& other) const {
    return chain_.layout.singles() == other.chain_.layout.singles();
  }

  [[nodiscard]] int segments() const { return static_cast<int>(chain_.layout.singles().size()); }
  [[nodiscard]] Index size() const { return chain_.layout.size(); }
  /// The segment above node `i`.
  [[nodiscard]] const SpringSegment<T>& segment(int i = 1) const {
    return chain_.link(group_of(i)).segment;
  }

  /// The nodes that the spring moves are 1 to this: N − 1, or N with a free end.
  [[nodiscard]] int moving_nodes() const {
    return segments() - (chain_.layout.singles().back().mobility > 0 ? 0 : 1);
  }

  /// Six for each moving node: a shift and a turn, in world axes.
  [[nodiscard]] Index coordinates() const { return Index{6} * moving_nodes(); }

  /// The hook, for 0, or a moving node.
  template <class State>
  [[nodiscard]] Node<Of<State>> node(const State& y, int i) const {
    return i == 0 ? chain_.template hook<Of<State>>(0)
                  : chain_.template read<Of<State>>(y, group_of(i));
  }

  /// \cond
  [[nodiscard]] detail::NodeViews views(int i) const { return group_of(i).views(); }
  /// \endcond

  /// Puts a moving node in place, with no spin. A state is whole once each has been placed.
  template <class State>
  void place(State& y, int i, const Vec3<T>& position, const Quat<T>& attitude,
             const Vec3<T>& velocity = {}) const {
    place(y, views(i), position, attitude, velocity);
    if (i > 1) return;
    for (std::size_t slot = 0; slot < chain_.layout.padding(); ++slot) {
      const Node<T> dummy = chain_.template hook<T>(chain_.layout.padding() - 1 - slot);
      place(y, detail::NodeViews(chain_.layout.first_of(slot)), dummy.position, dummy.attitude, {});
    }
  }

  struct Hanging {
    Vector<double> nodes;  ///< A state, as far as the spring's last number
    double length = 0;     ///< m
    double yaw = 0;        ///< How far the load has turned the lower end about +Z, rad
  };

  /// The spring at rest and straight, with a downward `pull` (N) on its lower end and no couple.
  /// \throws NoAnswer if the wire cannot carry the load, or the segments are too few for it.
  [[nodiscard]] Hanging hang(double pull) const;

  /// Moves the nodes for a time with no force on them. Each is a symmetric top, so its motion is
  /// exact: a turn about its angular momentum, and one about its own axis.
  template <class State>
  void drift(State& y, const T& h) const {
    using S = detail::Packed<T>;
    const S time = h;
    for (const auto& group : chain_.layout.template groups<S, T>()) {
      const detail::NodeViews at = group.views();
      const Vec3<S> spin = at.spin.read<S>(y);
      Quat<S> q = at.attitude.read<S>(y);
      const S half_angle = (h / 2 * chain_.link(group).axial_excess) * dot(spin, q.z_axis());
      const auto [c, sinc] = detail::cos_sinc(square(half_angle));
      detail::turn_pair(c, -sinc * half_angle, q.w, q.z);
      detail::turn_pair(c, sinc * half_angle, q.x, q.y);
      at.attitude.write(y, rotation(time * spin) * q);
      at.position.add(y, time * at.velocity.read<S>(y));
    }
  }

  /// Writes out = base + h f(y) for the nodes, in one pass. `out` may be `base`, but not `y`.
  /// `pull` is the force on a free end.
  template <Forces Which, class State, class Top, class U = Of<State>>
  SpringResponse<U> euler(const State& y, const Top& top, const Node<Of<State>>& end,
                          const Vec3<Of<State>>& pull, const State& base, const Of<State>& h,
                          State& out) const {
    using S = detail::Packed<U>;
    return push<Which>(y, top, end, pull, base, h, out,
                       [&](const auto& group, const Node<S>& node) {
                         group.views().position.step(base, S(h), node.velocity, out);
                         group.views().attitude.step(
                             base, S(h), world_rate(node.attitude, node.angular_velocity), out);
                       });
  }

  /// Adds to the velocities in `out` what the forces at `y` give in time `h`. `out` may be `y`.
  template <Forces Which, class State, class Top, class U = Of<State>>
  SpringResponse<U> kick(const State& y, const Top& top, const Node<Of<State>>& end,
                         const Vec3<Of<State>>& pull, const Of<State>& h, State& out) const {
    return push<Which>(y, top, end, pull, out, h, out, detail::DoNothing());
  }

  /// Adds to `out` and to the `response` what a Kelvin–Voigt material with this time constant (s)
  /// does in time `h`. Both ends are held.
  template <class S>
  HOOKE_NOINLINE void viscous_kick(const Vector<S>& y, const Node<S>& top, const Node<S>& end,
                                   double retardation, const S& h, Vector<S>& out,
                                   SpringResponse<S>& response) const {
    const auto push = [&](int i, const Wrench<S>& load) {
      if (i == 0 || i == segments()) {
        Wrench<S>& sum = i == 0 ? response.on_top : response.on_end;
        sum = {sum.force + load.force, sum.torque + load.torque};
        return;
      }
      views(i).velocity.add(out, (h * chain_.link(group_of(i)).inverse_mass) * load.force);
      views(i).spin.add(out, (h * chain_.link(group_of(i)).inverse_inertia) * load.torque);
    };
    Node<S> upper = top;
    for (int i = 1; i <= segments(); ++i) {
      const Node<S> lower = i < segments() ? node(y, i) : end;
      const SegmentLoad<S> load =
          segment(i).viscous_load(upper, lower, group_of(i).template joints_as<S>(), retardation);
      push(i - 1, {-load.force, -load.upper_torque});
      push(i, {load.force, load.lower_torque});
      response.power += load.power;
      upper = lower;
    }
  }

  /// Renormalises the attitudes.
  template <class State>
  void project(State& y) const {
    using S = detail::Packed<T>;
    for (const auto& group : chain_.layout.template groups<S, T>()) {
      const View<Quat> attitude = group.views().attitude;
      attitude.write(y, renormalised(attitude.read<S>(y)));
    }
  }

  /// Of the moving nodes, J.
  template <class State>
  [[nodiscard]] T kinetic_energy(const State& y) const {
    using S = detail::Packed<T>;
    S twice = 0;
    for (const auto& group : chain_.layout.template groups<S, T>()) {
      const Node<S> node = chain_.template read<S>(y, group);
      twice +=
          group.share * (chain_.link(group).mass * squared_norm(node.velocity) +
                         chain_.link(group).inertia *
                             dot(node.angular_velocity, group.views().spin.template read<S>(y)));
    }
    return detail::lane_sum<T>(twice) / 2;
  }

  template <class S>
  struct Potential {
    S strain;   ///< J
    S gravity;  ///< J, of the moving nodes, from the origin
    S twist;    ///< The sum of the segments' ψ, rad
  };

  template <class State, class Top>
  [[nodiscard]] Potential<Of<State>> potential(const State& y, const Top& top,
                                               const Node<Of<State>>& end) const {
    using U = Of<State>;
    using S = detail::Packed<U>;
    Potential<S> sum{0, 0, 0};
    chain_.template walk<S>(
        y, top, end, [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
          const auto& link = chain_.link(group);
          const auto strain = link.segment.strain(upper, lower, group.template joints_as<S>());
          sum.strain += group.real * link.segment.energy(strain);
          sum.gravity -= group.share * dot(link.weight.template as<S>(), lower.position);
          sum.twist += group.real * strain.twist;
        });
    return {detail::lane_sum<U>(sum.strain), detail::lane_sum<U>(sum.gravity),
            detail::lane_sum<U>(sum.twist)};
  }

  /// Writes the nodes' entries of the potential's gradient.
  template <class State, class Top, class S = Of<State>>
  SpringResponse<S> gradient(const State& y, const Top& top, const Node<S>& end,
                             const Vec3<S>& pull, Vector<S>& out) const {
    Index at = first_coordinate_;
    const auto write = [&](const auto& group, const Wrench<S>& load) {
      if (group.mobility == 0) return;
      View<Vec3>{at}.write(out, -(load.force + weight_of<S>(group)));
      View<Vec3>{at + 3}.write(out, -load.torque);
      at += 6;
    };
    return chain_.template loads<Forces::conservative, S>(y, top, end, pull, write,
                                                          detail::DoNothing());
  }

  /// How the segment above node `i` is deformed, between these two nodes.
  [[nodiscard]] SegmentStrain<T> strain(int i, const Node<T>& upper, const Node<T>& lower) const {
    return segment(i).strain(upper, lower, group_of(i).template joints_as<T>());
  }

  /// Moves the nodes along their entries of `move`.
  template <class S>
  void displace(Vector<S>& y, const Vector<S>& move) const {
    for (int i = 1; i <= moving_nodes(); ++i) {
      const detail::NodeViews at = views(i);
      const Index first = first_coordinate_ + Index{6} * (i - 1);
      at.position.add(y, View<Vec3>{first}(move));
      at.attitude.write(y, rotation(View<Vec3>{first + 3}(move)) * at.attitude(y));
    }
  }

  /// Gives the nodes these rates of their coordinates.
  void launch(Vector<double>& y, const Vector<double>& rates) const {
    for (int i = 1; i <= moving_nodes(); ++i) {
      const Index first = first_coordinate_ + Index{6} * (i - 1);
      const Vec3<> turning = View<Vec3>{first + 3}(rates);
      const Vec3<> axis = views(i).attitude(y).z_axis();
      const double excess = chain_.link(group_of(i)).axial_excess;
      views(i).velocity.write(y, View<Vec3>{first}(rates));
      views(i).spin.write(y, turning - (excess / (1 + excess) * dot(turning, axis)) * axis);
    }
  }

  /// Writes the nodes' rows of the mass matrix.
  template <class State>
  void write_mass(const State& y, BandMatrix& matrix) const;

  /// Says how a segment has reached the end of the model, if any has.
  template <class State, class Top>
  [[nodiscard]] std::optional<std::string> outside_domain(const State& y, const Top& top,
                                                          const Node<>& end) const;

  /// \name The same, hung from the fixed hook
  /// \{
  template <Forces Which, class State>
  SpringResponse<T> euler(const State& y, const Node<T>& end, const Vec3<T>& pull,
                          const State& base, const T& h, State& out) const {
    return euler<Which>(y, detail::FixedHook(), end, pull, base, h, out);
  }
  template <Forces Which, class State>
  SpringResponse<T> kick(const State& y, const Node<T>& end, const Vec3<T>& pull, const T& h,
                         State& out) const {
    return kick<Which>(y, detail::FixedHook(), end, pull, h, out);
  }
  template <class State>
  [[nodiscard]] Potential<Of<State>> potential(const State& y, const Node<Of<State>>& end) const {
    return potential(y, detail::FixedHook(), end);
  }
  /// Returns the load on the end.
  template <class State, class S = Of<State>>
  Wrench<S> gradient(const State& y, const Node<S>& end, const Vec3<S>& pull,
                     Vector<S>& out) const {
    return gradient(y, detail::FixedHook(), end, pull, out).on_end;
  }
  template <class State>
  [[nodiscard]] std::optional<std::string> outside_domain(const State& y, const Node<>& end) const {
    return outside_domain(y, detail::FixedHook(), end);
  }
  /// \}

 private:
  template <Scalar, bool>
  friend class HelicalSpring;
  [[nodiscard]] const detail::NodeGroup<double>& group_of(int i) const {
    return chain_.layout.singles().at(static_cast<std::size_t>(i - 1));
  }

  template <class State>
  static void place(State& y, const detail::NodeViews& at, const Vec3<T>& position,
                    const Quat<T>& attitude, const Vec3<T>& velocity) {
    at.position.write(y, position);
    at.attitude.write(y, attitude);
    at.velocity.write(y, velocity);
    at.spin.write(y, Vec3<T>{});
  }

  template <class S, class Group>
  [[nodiscard]] Vec3<S> weight_of(const Group& group) const {
    return S(group.share) * chain_.link(group).weight.template as<S>();
  }

  template <Forces Which, class State, class Top, class Also, class U = Of<State>>
  SpringResponse<U> push(const State& y, const Top& top, const Node<U>& end, const Vec3<U>& pull,
                         const State& base, const U& h, State& out, const Also& also) const {
    using S = detail::Packed<U>;
    // A uniform spring's are the same for every group.
    const S per_mass = Shaped ? h : h * chain_.constants.link.inverse_mass;
    const S per_inertia = Shaped ? h : h * chain_.constants.link.inverse_inertia;
    const auto apply = [&](const auto& group, Wrench<S> load) {
      if constexpr (Which != Forces::damping) load.force += weight_of<S>(group);
      S linear = group.mobility * per_mass;
      S angular = group.mobility * per_inertia;
      if constexpr (Shaped) {
        linear = linear * chain_.link(group).inverse_mass;
        angular = angular * chain_.link(group).inverse_inertia;
      }
      group.views().velocity.step(base, linear, load.force, out);
      group.views().spin.step(base, angular, load.torque, out);
    };
    return chain_.template loads<Which, S>(y, top, end, pull, apply, also);
  }

  detail::SpringWalk<T, Shaped> chain_;
  Index first_coordinate_ = 0;
};

template <Scalar T, bool Shaped>
auto HelicalSpring<T, Shaped>::hang(double pull) const -> Hanging {
  Hanging rest{Vector<double>::Zero(chain_.layout.first_of(0) + size())};
  std::vector<double> tensions(static_cast<std::size_t>(segments()) + 1, pull);
  for (auto i = tensions.size() - 1; i > 0; --i) {
    const auto& group = chain_.layout.singles()[i - 1];
    tensions[i - 1] = tensions[i] - group.share * chain_.link(group).weight.z;
  }
  for (int i = 1; i <= segments(); ++i) {
    const double straight = 0.99 * segment(i).helix().wire_length();
    const double tension = tensions[static_cast<std::size_t>(i - 1)];
    const auto excess = [&](double x) {
      return segment(i).tension(x, segment(i).helix().free_twist(x)) - tension;
    };
    const Root length = bisect(excess, -straight / 4, straight);
    if (length.status != Status::converged) {
      throw NoAnswer(detail::text("a load of ", tension,
                                  " N would pull the spring's wire straight; "
                                  "use a lighter load or a stiffer spring"));
    }
    const double twist = segment(i).helix().free_twist(length.x);
    if (abs(twist) > 1.5 * pi) {
      throw NoAnswer(detail::text("a load of ", tension, " N would twist each of the ", segments(),
                                  " segments by nearly a full turn or more; use more segments"));
    }
    rest.length += length.x;
    rest.yaw -= chain_.constants.hand * twist;
    place(rest.nodes, i, {0, 0, -rest.length},
          rotation(Vec3<>{0, 0, rest.yaw}) * chain_.constants.hook);
  }
  return rest;
}

template <Scalar T, bool Shaped>
template <class State>
void HelicalSpring<T, Shaped>::write_mass(const State& y, BandMatrix& matrix) const {
  Index first = first_coordinate_;
  for (const detail::NodeGroup<double>& group : chain_.layout.singles()) {
    if (group.mobility == 0) continue;
    const double axial = 1 / (1 + chain_.link(group).axial_excess) - 1;
    const Vec3<> u = group.views().attitude(y).z_axis();
    for (int i = 0; i < 3; ++i) {
      matrix(first + i, first + i) = group.share * chain_.link(group).mass;
      for (int j = 0; j <= i; ++j) {
        matrix(first + 3 + i, first + 3 + j) =
            group.share * chain_.link(group).inertia * ((i == j ? 1 : 0) + axial * u[i] * u[j]);
      }
    }
    first += 6;
  }
}

template <Scalar T, bool Shaped>
template <class State, class Top>
std::optional<std::string> HelicalSpring<T, Shaped>::outside_domain(const State& y, const Top& top,
                                                                    const Node<>& end) const {
  using S = detail::Packed<double>;
  const char* cause = nullptr;
  chain_.template walk<S>(
      y, top, end, [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
        const auto& piece = chain_.link(group).segment;
        const SegmentStrain<S> strain = piece.strain(upper, lower, group.joints);
        const S held = group.joints.upper * group.joints.lower + group.joints.twists;
        if (any(abs(strain.length) > 0.995 * piece.helix().wire_length())) {
          cause = "the spring's wire is pulled straight";
        }
        if (any(group.joints.twists * abs(strain.twist) > 1.8 * pi)) {
          cause = "one segment of the spring is twisted by a full turn";
        }
        if (any(held > 0 && dot(upper.axis, lower.axis) < std::cos(degrees(170)))) {
          cause = "the spring folds back on itself (a 180° kink)";
        }
      });
  if (cause == nullptr) return std::nullopt;
  return cause;
}

}  // namespace hooke
