#pragma once

/// \file
/// A coil spring with mass: N `SpringSegment`s between rigid nodes, from a hook at the origin.
///
/// Node 0 is the hook and node N the lower end. With coil radius R, an interior node has the mass
/// m = m_s/N, the inertia m R² about its axis and m (R²/2 + (L_free/N)²/12) across it.
///
/// The spring is a part of a model. It keeps its nodes in the first `size()` numbers of the state.
/// Whatever holds the lower end passes it in as a `Node`, and gets back the load on it.

#include <hooke/core/gather.hpp>
#include <hooke/models/node_layout.hpp>
#include <hooke/solve/bisection.hpp>
#include <optional>
#include <string>

namespace hooke {

/// How an end of a spring is held.
enum class SpringEnd : unsigned char {
  hinged,   ///< It passes twist but no bending moment.
  swivel,   ///< A hinge that turns freely, and passes no couple either.
  clamped,  ///< It passes both.
  loose,    ///< The lower end only: a free node of half the mass, on which something may pull.
};

struct SpringOptions {
  int segments = 12;
  SpringEnd top = SpringEnd::hinged;
  SpringEnd bottom = SpringEnd::hinged;
  double gravity = 0;        ///< m/s², along −Z
  double hook_yaw = 0;       ///< rad, about +Z
  Drag<> axial_damping{};    ///< Of the whole spring, shared among its segments
  double twist_damping = 0;  ///< N m s, likewise
  /// N/m, with the coils closed. By default, 50 times the unloaded spring's stiffness.
  std::optional<double> contact_stiffness{};
};

/// What the spring does to its lower end, and what it reports of itself.
template <class T>
struct SpringResponse {
  Wrench<T> on_end;  ///< Of no use for a loose end, which the spring moves itself
  T power;           ///< What the dashpots take, W
  T overlap;         ///< m, summed over the segments; positive while any coils touch
};

namespace detail {

template <class T>
struct SpringConstants {
  SpringSegment<T> segment;
  T mass, inverse_mass, weight;
  T inertia, inverse_inertia;  // across the axis
  T axial_excess;              // that inertia over the one about the axis, less 1
  Quat<T> hook;
  T hand;
  T filling_length;
};

}  // namespace detail

template <Scalar T = double>
class HelicalSpring {
  template <class State>
  using Of = typename State::Scalar;

 public:
  static constexpr int max_segments = 4096;

  /// \throws BadInput
  HelicalSpring(const Coil& coil, const SpringOptions& options)
      : layout_(describe_nodes(options)), constants_(constants_of(validated(coil), options)) {}

  /// One spring in each lane.
  explicit HelicalSpring(std::span<const HelicalSpring<double>* const> springs)
    requires(!std::same_as<T, double>)
      : layout_(springs[0]->layout_),
        constants_(gather<T>(springs, &HelicalSpring<double>::constants_)) {}
  [[nodiscard]] bool shares_lanes_with(const HelicalSpring& other) const {
    return layout_.singles() == other.layout_.singles();
  }

  [[nodiscard]] int segments() const { return static_cast<int>(layout_.singles().size()); }
  [[nodiscard]] Index size() const { return layout_.size(); }
  [[nodiscard]] const SpringSegment<T>& segment() const { return constants_.segment; }

  /// The nodes that the spring moves are 1 to this: N − 1, or N with a loose end.
  [[nodiscard]] int moving_nodes() const {
    return segments() - (layout_.singles().back().mobility > 0 ? 0 : 1);
  }

  /// Six for each moving node: a shift and a turn, in world axes.
  [[nodiscard]] Index coordinates() const { return Index{6} * moving_nodes(); }

  /// The hook, for 0, or a moving node.
  template <class State>
  [[nodiscard]] Node<Of<State>> node(const State& y, int i) const {
    return i == 0 ? hook<Of<State>>(0) : read<Of<State>>(y, views(i));
  }

  /// Puts a moving node in place, with no rotation.
  template <class State>
  void place(State& y, int i, const Vec3<T>& position, const Quat<T>& attitude,
             const Vec3<T>& velocity = {}) const {
    place(y, views(i), position, attitude, velocity);
  }

  struct Hanging {
    Vector<double> nodes;  ///< The first `size()` numbers of a state
    double length = 0;     ///< m
    double yaw = 0;        ///< How far the load has turned the lower end about +Z, rad
  };

  /// The spring at rest and straight, with a downward `pull` (N) on its lower end and no couple.
  /// \throws NoAnswer if the wire cannot carry the load.
  [[nodiscard]] Hanging hang(double pull) const;

  /// Moves the nodes for a time with no force on them. Each is a symmetric top, so its motion is
  /// exact: a turn about its angular momentum, and one about its own axis.
  template <class State>
  void drift(State& y, const T& h) const {
    using S = detail::Packed<T>;
    const S time = h;
    for (const auto& group : layout_.groups<S, T>()) {
      const detail::NodeViews at = group.views();
      const Vec3<S> spin = at.spin.read<S>(y);
      Quat<S> q = at.attitude.read<S>(y);
      const S half_angle = (h / 2 * constants_.axial_excess) * dot(spin, q.z_axis());
      const auto [c, sinc] = detail::cos_sinc(square(half_angle));
      detail::turn_pair(c, -sinc * half_angle, q.w, q.z);
      detail::turn_pair(c, sinc * half_angle, q.x, q.y);
      at.attitude.write(y, rotation(time * spin) * q);
      at.position.add(y, time * at.velocity.read<S>(y));
    }
  }

  /// Writes out = base + h f(y) for the nodes, in one pass. `out` may be `base`, but not `y`.
  /// `pull` is the force on a loose end.
  template <Forces Which, class State>
  SpringResponse<T> euler(const State& y, const Node<T>& end, const Vec3<T>& pull,
                          const State& base, const T& h, State& out) const {
    using S = detail::Packed<T>;
    return push<Which>(y, end, pull, base, h, out, [&](const auto& group, const Node<S>& node) {
      group.views().position.step(base, S(h), node.velocity, out);
      group.views().attitude.step(base, S(h), world_rate(node.attitude, node.angular_velocity),
                                  out);
    });
  }

  /// Adds to the velocities in `out` what the forces at `y` give in time `h`. `out` may be `y`.
  template <Forces Which, class State>
  SpringResponse<T> kick(const State& y, const Node<T>& end, const Vec3<T>& pull, const T& h,
                         State& out) const {
    return push<Which>(y, end, pull, out, h, out, detail::DoNothing());
  }

  /// Renormalises the attitudes.
  template <class State>
  void project(State& y) const {
    using S = detail::Packed<T>;
    for (const auto& group : layout_.groups<S, T>()) {
      const View<Quat> attitude = group.views().attitude;
      attitude.write(y, renormalised(attitude.read<S>(y)));
    }
  }

  /// Of the moving nodes, J.
  template <class State>
  [[nodiscard]] T kinetic_energy(const State& y) const {
    using S = detail::Packed<T>;
    S twice = 0;
    for (const auto& group : layout_.groups<S, T>()) {
      const Node<S> node = read<S>(y, group.views());
      twice += group.share * (constants_.mass * squared_norm(node.velocity) +
                              constants_.inertia * dot(node.angular_velocity,
                                                       group.views().spin.template read<S>(y)));
    }
    return detail::lane_sum<T>(twice) / 2;
  }

  template <class S>
  struct Potential {
    S strain;   ///< J
    S gravity;  ///< J, of the moving nodes, from the height of the hook
    S twist;    ///< The sum of the segments' ψ, rad
  };

  template <class State>
  [[nodiscard]] Potential<Of<State>> potential(const State& y, const Node<Of<State>>& end) const {
    using U = Of<State>;
    using S = detail::Packed<U>;
    Potential<S> sum{0, 0, 0};
    walk<S>(y, end, [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
      const auto strain = segment().strain(upper, lower, group.template joints_as<S>());
      sum.strain += group.real * segment().energy(strain);
      sum.gravity += group.share * constants_.weight * lower.position.z;
      sum.twist += group.real * strain.twist;
    });
    return {detail::lane_sum<U>(sum.strain), detail::lane_sum<U>(sum.gravity),
            detail::lane_sum<U>(sum.twist)};
  }

  /// Writes the first `coordinates()` entries of the potential's gradient. Returns the load on the
  /// end.
  template <class State, class S = Of<State>>
  Wrench<S> gradient(const State& y, const Node<S>& end, const Vec3<S>& pull,
                     Vector<S>& out) const {
    Index at = 0;
    const auto write = [&](const auto& group, Wrench<S> load) {
      if (group.mobility == 0) return;
      load.force.z -= S(group.share * constants_.weight);
      View<Vec3>{at}.write(out, -load.force);
      View<Vec3>{at + 3}.write(out, -load.torque);
      at += 6;
    };
    return loads<Forces::conservative, S>(y, end, pull, write, detail::DoNothing()).on_end;
  }

  /// Moves the nodes along the first `coordinates()` entries of `move`.
  template <class S>
  void displace(Vector<S>& y, const Vector<S>& move) const {
    for (int i = 1; i <= moving_nodes(); ++i) {
      const detail::NodeViews at = views(i);
      const Index first = Index{6} * (i - 1);
      at.position.add(y, View<Vec3>{first}(move));
      at.attitude.write(y, rotation(View<Vec3>{first + 3}(move)) * at.attitude(y));
    }
  }

  /// Writes the first `coordinates()` rows of the mass matrix.
  template <class State>
  void write_mass(const State& y, BandMatrix& matrix) const;

  /// Says which segment is at the end of the model, and how, if any is.
  template <class State>
  [[nodiscard]] std::optional<std::string> outside_domain(const State& y, const Node<>& end) const;

 private:
  template <Scalar>
  friend class HelicalSpring;
  using Constants = detail::SpringConstants<T>;

  static std::vector<detail::NodeGroup<double>> describe_nodes(const SpringOptions& options);
  static Constants constants_of(const Coil& coil, const SpringOptions& options);

  [[nodiscard]] detail::NodeViews views(int i) const {
    return layout_.singles().at(static_cast<std::size_t>(i - 1)).views();
  }

  /// The hook, or the filling so many places above it.
  template <class S>
  [[nodiscard]] Node<S> hook(std::size_t places_above) const {
    const T height = constants_.filling_length * T(static_cast<double>(places_above));
    return {{S(0), S(0), S(height)}, constants_.hook.template as<S>()};
  }

  template <class S, class State>
  [[nodiscard]] Node<S> read(const State& y, const detail::NodeViews& at) const {
    const Quat<S> attitude = at.attitude.read<S>(y);
    const Vec3<S> axis = attitude.z_axis();
    const Vec3<S> spin = at.spin.read<S>(y);
    return {at.position.read<S>(y), attitude, axis, at.velocity.read<S>(y),
            spin + (constants_.axial_excess * dot(spin, axis)) * axis};
  }

  template <class State>
  static void place(State& y, const detail::NodeViews& at, const Vec3<T>& position,
                    const Quat<T>& attitude, const Vec3<T>& velocity) {
    at.position.write(y, position);
    at.attitude.write(y, attitude);
    at.velocity.write(y, velocity);
    at.spin.write(y, Vec3<T>{});
  }

  /// Calls `visit(group, upper, lower)` for each group of segments, and `also(group, nodes)` with
  /// the
  /// nodes as the state has them.
  template <class S, class State, class Visit, class Also = detail::DoNothing>
  void walk(const State& y, const Node<Of<State>>& end, const Visit& visit,
            const Also& also = {}) const {
    using U = Of<State>;
    const auto& groups = layout_.groups<S, U>();
    const Node<U> top = hook<U>(std::same_as<S, U> ? 0 : layout_.filling());
    Node<S> upper = detail::zip(detail::in_front, read<S>(y, groups.back().views()), top);
    for (const auto& group : groups) {
      Node<S> lower = read<S>(y, group.views());
      also(group, lower);
      if (&group == &groups.back()) {
        lower = detail::zip(detail::as_last, lower, end);
      }
      visit(group, upper, lower);
      upper = detail::zip([](const S& /*old*/, const S& next) { return next; }, upper, lower);
    }
  }

  /// Calls `apply(group, load)` for each group of nodes, with the load of the segments on both
  /// sides.
  template <Forces Which, class S, class State, class Apply, class Also, class U = Of<State>>
  SpringResponse<U> loads(const State& y, const Node<U>& end, const Vec3<U>& pull,
                          const Apply& apply, const Also& also) const {
    const auto& groups = layout_.groups<S, U>();
    Wrench<S> first;  // the opposite of the first group's load on the nodes above it
    Wrench<S> above;  // the load of the segments above the nodes in hand
    S power = 0;
    S overlap = 0;
    walk<S>(
        y, end,
        [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
          const SegmentLoad<S> load =
              segment().template load<Which>(upper, lower, group.template joints_as<S>());
          if (&group == &groups.front()) {
            first = {load.force, load.upper_torque};
          } else {
            apply(*(&group - 1), {above.force - load.force, above.torque - load.upper_torque});
          }
          above = {load.force, load.lower_torque};
          power += load.power;
          overlap += load.overlap;
        },
        also);

    apply(groups.back(), {above.force - detail::zip(detail::behind, first.force, -pull),
                          above.torque - detail::zip(detail::behind, first.torque, Vec3<U>{})});
    return {{detail::last_lane<U>(above.force), detail::last_lane<U>(above.torque)},
            detail::lane_sum<U>(power),
            detail::lane_sum<U>(overlap)};
  }

  template <Forces Which, class State, class Also>
  SpringResponse<T> push(const State& y, const Node<T>& end, const Vec3<T>& pull, const State& base,
                         const T& h, State& out, const Also& also) const {
    using S = detail::Packed<T>;
    const S per_mass = h * constants_.inverse_mass;
    const S per_inertia = h * constants_.inverse_inertia;
    const auto apply = [&](const auto& group, Wrench<S> load) {
      if constexpr (Which != Forces::damping) load.force.z -= group.share * constants_.weight;
      group.views().velocity.step(base, group.mobility * per_mass, load.force, out);
      group.views().spin.step(base, group.mobility * per_inertia, load.torque, out);
    };
    return loads<Which, S>(y, end, pull, apply, also);
  }

  detail::NodeLayout layout_;
  Constants constants_;
};

template <Scalar T>
std::vector<detail::NodeGroup<double>> HelicalSpring<T>::describe_nodes(
    const SpringOptions& options) {
  detail::require("segments", options.segments, "", {2, max_segments}, true);
  if (options.top == SpringEnd::loose) throw BadInput("top", "only the lower end may be loose");
  std::vector<detail::NodeGroup<double>> nodes(static_cast<std::size_t>(options.segments),
                                               {0, {}, 1, 1, 1});
  const auto joints = [](SpringEnd end, double upper, double lower) -> SegmentJoints<> {
    if (end == SpringEnd::clamped || end == SpringEnd::loose) return {};
    return {upper, lower, end == SpringEnd::swivel ? 0.0 : 1.0};
  };
  const bool loose = options.bottom == SpringEnd::loose;
  nodes.front().joints = joints(options.top, 0, 1);
  nodes.back() = {0, joints(options.bottom, 1, 0), loose ? 2.0 : 0.0, loose ? 0.5 : 0.0, 1};
  return nodes;
}

template <Scalar T>
auto HelicalSpring<T>::constants_of(const Coil& coil, const SpringOptions& options) -> Constants {
  if (coil.wire_diameter >= coil.coil_diameter) {
    throw BadInput("wire_diameter",
                   detail::text("wire_diameter is ", coil.wire_diameter,
                                " m, but must be below coil_diameter, ", coil.coil_diameter, " m"));
  }
  const double contact =
      options.contact_stiffness.value_or(50 * LoveHelix<>(coil).free_stiffness(coil.free_length));
  constexpr Range not_negative{0, 1e15};
  detail::require("gravity", options.gravity, "m/s^2", not_negative);
  detail::require("hook_yaw", options.hook_yaw, "rad", {-1e15, 1e15});
  detail::require("axial_damping", options.axial_damping.linear, "kg/s", not_negative);
  detail::require("axial_damping", options.axial_damping.quadratic, "kg/m", not_negative);
  detail::require("twist_damping", options.twist_damping, "N m s", not_negative);
  detail::require("contact_stiffness", contact, "N/m", not_negative);

  const int n = options.segments;
  const double mass = coil.mass() / n;
  const double about_axis = mass * square(coil.coil_diameter / 2);
  const double across = about_axis / 2 + mass * square(coil.free_length / n) / 12;
  return {SpringSegment<T>(coil, n, contact, options.axial_damping, options.twist_damping), T(mass),
          T(1 / mass), T(mass * options.gravity), T(across), T(1 / across),
          T(across / about_axis - 1), rotation(Vec3<>{0, 0, options.hook_yaw}).as<T>(),
          T(coil.hand == Hand::right ? 1 : -1),
          // Any length will do at which the coils are open and the wire is not straight.
          T((coil.solid_length() + coil.wire_length()) / 2 / n)};
}

template <Scalar T>
auto HelicalSpring<T>::hang(double pull) const -> Hanging {
  Hanging rest{Vector<double>(size())};
  for (std::size_t slot = 0; slot < layout_.filling(); ++slot) {
    const Node<> filling = hook<double>(layout_.filling() - 1 - slot);
    place(rest.nodes, detail::NodeViews(layout_.first_of(slot)), filling.position, filling.attitude,
          {});
  }
  const double straight = 0.99 * segment().helix().wire_length();
  for (int i = 1; i <= segments(); ++i) {
    const double tension =
        pull + (segments() - i + layout_.singles().back().share) * constants_.weight;
    const auto excess = [&](double x) {
      return segment().tension(x, segment().helix().free_twist(x)) - tension;
    };
    const Root length = bisect(excess, -straight / 4, straight);
    if (length.status != Status::converged) {
      throw NoAnswer(detail::text("a load of ", tension,
                                  " N would pull the spring's wire straight; "
                                  "use a lighter load or a stiffer spring"));
    }
    rest.length += length.x;
    rest.yaw -= constants_.hand * segment().helix().free_twist(length.x);
    place(rest.nodes, i, {0, 0, -rest.length}, rotation(Vec3<>{0, 0, rest.yaw}) * constants_.hook);
  }
  return rest;
}

template <Scalar T>
template <class State>
void HelicalSpring<T>::write_mass(const State& y, BandMatrix& matrix) const {
  const double axial = 1 / (1 + constants_.axial_excess) - 1;
  Index first = 0;
  for (const detail::NodeGroup<double>& group : layout_.singles()) {
    if (group.mobility == 0) continue;
    const Vec3<> u = group.views().attitude(y).z_axis();
    for (int i = 0; i < 3; ++i) {
      matrix(first + i, first + i) = group.share * constants_.mass;
      for (int j = 0; j <= i; ++j) {
        matrix(first + 3 + i, first + 3 + j) =
            group.share * constants_.inertia * ((i == j ? 1 : 0) + axial * u[i] * u[j]);
      }
    }
    first += 6;
  }
}

template <Scalar T>
template <class State>
std::optional<std::string> HelicalSpring<T>::outside_domain(const State& y,
                                                            const Node<>& end) const {
  using S = detail::Packed<double>;
  const char* cause = nullptr;
  walk<S>(y, end, [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
    const SegmentStrain<S> strain = segment().strain(upper, lower, group.joints);
    const S held = group.joints.upper * group.joints.lower + group.joints.twists;
    if (any(abs(strain.length) > 0.995 * segment().helix().wire_length())) {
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
