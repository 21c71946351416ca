#pragma once

/// \file
/// The one pass along a `HelicalSpring`, from which its forces, energy and gradient all come.

#include <hooke/models/spring_options.hpp>

namespace hooke {

/// What the spring does to its lower end, and what it reports of itself.
template <class T>
struct SpringResponse {
  Wrench<T> on_end;  ///< Of no use for a loose end, which the spring moves itself
  T power;           ///< What the dashpots take, W
  T touching;        ///< 1 while any coils touch, and otherwise 0
};

namespace detail {

template <Scalar T>
struct SpringWalk {
  NodeLayout layout;
  SpringConstants<T> constants;

  /// The hook, or the filling so many places above it.
  template <class S>
  [[nodiscard]] Node<S> hook(std::size_t places_above) const {
    const T height = constants.filling_length * T(static_cast<double>(places_above));
    return {{S(0), S(0), S(height)}, constants.hook.template as<S>(), {S(0), S(0), S(1)}};
  }

  template <class S, class State>
  [[nodiscard]] Node<S> read(const State& y, const NodeViews& at) const {
    const Quat<S> attitude = at.attitude.read<S>(y);
    const Vec3<S> axis = attitude.z_axis();
    const Vec3<S> spin = at.spin.read<S>(y);
    return {at.position.read<S>(y), attitude, axis, at.velocity.read<S>(y),
            spin + (constants.axial_excess * dot(spin, axis)) * axis};
  }

  /// Calls `visit(group, upper, lower)` for each group of segments, and `also(group, nodes)` with
  /// the nodes as the state has them.
  template <class S, class State, class Visit, class Also = DoNothing>
  void walk(const State& y, const Node<typename State::Scalar>& end, const Visit& visit,
            const Also& also = {}) const {
    using U = typename State::Scalar;
    const auto& groups = layout.groups<S, U>();
    const Node<U> top = hook<U>(std::same_as<S, U> ? 0 : layout.filling());
    Node<S> upper = zip(in_front, read<S>(y, groups.back().views()), top);
    for (const auto& group : groups) {
      Node<S> lower = read<S>(y, group.views());
      also(group, lower);
      if (&group == &groups.back()) {
        lower = zip(as_last, lower, end);
      }
      visit(group, upper, lower);
      // Copied lane by lane, because GCC would send the whole struct through memory.
      upper = zip([](const S& /*old*/, const S& next) { return next; }, upper, lower);
    }
  }

  /// Calls `apply(group, load)` for each group of nodes, with the load of the segments on both
  /// sides.
  template <Forces Which, class S, class State, class Apply, class Also,
            class U = typename State::Scalar>
  SpringResponse<U> loads(const State& y, const Node<U>& end, const Vec3<U>& pull,
                          const Apply& apply, const Also& also) const {
    const auto& groups = layout.groups<S, U>();
    Wrench<S> first;  // the opposite of the first group's load on the nodes above it
    Wrench<S> above;  // the load of the segments above the nodes in hand
    S power = 0;
    S overlap = 0;
    const auto visit = [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
      const SegmentLoad<S> load =
          constants.segment.template load<Which>(upper, lower, group.template joints_as<S>());
      if (&group == &groups.front()) {
        first = {load.force, load.upper_torque};
      } else {
        apply(*(&group - 1), {above.force - load.force, above.torque - load.upper_torque});
      }
      above = {load.force, load.lower_torque};
      power += load.power;
      overlap += load.overlap;
    };
    walk<S>(y, end, visit, also);

    apply(groups.back(), {above.force - zip(behind, first.force, -pull),
                          above.torque - zip(behind, first.torque, Vec3<U>{})});
    return {{last_lane<U>(above.force), last_lane<U>(above.torque)},
            Which == Forces::conservative ? U(0) : lane_sum<U>(power),
            any_positive<U>(overlap)};
  }
};

}  // namespace detail
}  // namespace hooke
