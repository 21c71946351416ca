#pragma once

/// \file
/// The one pass along a `HelicalSpring`, from which its forces, energy and gradient all come.

#include <hooke/core/gather.hpp>
#include <hooke/models/spring_options.hpp>

namespace hooke {

/// What the spring does to its ends, and what it reports of itself.
template <class T>
struct SpringResponse {
  Wrench<T> on_end;    ///< Unused for a free end, which the spring moves itself
  T power;             ///< What the dashpots take, W
  T touching;          ///< 1 while any coils touch, and otherwise 0
  Wrench<T> on_top{};  ///< Only if the top was passed in
};

namespace detail {

/// In place of a top node: the fixed hook at the origin, whose load is not wanted.
struct FixedHook {};

/// The links of a spring that is not uniform, one by one and in the layout's groups.
struct LinkTable {
  std::vector<Link<double>> singles;
  std::vector<Link<Packed<double>>> packed;
  bool has_dashpots = false;

  LinkTable(std::span<const Stretch> stretches, const NodeLayout& layout,
            const SpringOptions& options)
      : has_dashpots(options.axial_damping.linear + options.axial_damping.quadratic +
                         options.twist_damping >
                     0) {
    for (std::size_t i = 0; i < stretches.size(); ++i) {
      const Tube& below = stretches[std::min(i + 1, stretches.size() - 1)].tube;
      singles.push_back(link_of(stretches[i].segment, stretches[i].tube, below, options));
    }
    const std::size_t groups = (singles.size() + layout.padding()) / segment_lanes;
    for (std::size_t group = 0; group < groups; ++group) {
      std::array<const Link<double>*, segment_lanes> lanes{};
      for (std::size_t lane = 0; lane < segment_lanes; ++lane)
        lanes.at(lane) =
            &singles[std::max(lane * groups + group, layout.padding()) - layout.padding()];
      packed.push_back(gather<Packed<double>>(std::span<const Link<double>* const>(lanes)));
    }
  }
};

struct NoLinkTable {
  static constexpr bool has_dashpots = true;
};

template <Scalar T, bool Shaped = false>
struct SpringWalk {
  NodeLayout layout;
  SpringConstants<T> constants;
  std::conditional_t<Shaped, LinkTable, NoLinkTable> table{};

  /// The constants of one of the layout's groups.
  template <class S>
  [[nodiscard]] const auto& link([[maybe_unused]] const NodeGroup<S>& group) const {
    if constexpr (!Shaped) {
      return constants.link;
    } else if constexpr (std::same_as<S, double>) {
      return table.singles.data()[&group - layout.singles().data()];
    } else {
      return table.packed.data()[&group - layout.groups<S, double>().data()];
    }
  }

  /// The hook, or the dummy node that pads the chain so many places above it.
  template <class S>
  [[nodiscard]] Node<S> hook(std::size_t places_above) const {
    const T height = constants.padding_length * T(static_cast<double>(places_above));
    return {{S(0), S(0), S(height)}, constants.hook.template as<S>(), {S(0), S(0), S(1)}};
  }

  template <class S, class State, class Group>
  [[nodiscard]] Node<S> read(const State& y, const Group& group) const {
    const NodeViews at = group.views();
    const Quat<S> attitude = at.attitude.read<S>(y);
    const Vec3<S> axis = attitude.z_axis();
    const Vec3<S> spin = at.spin.read<S>(y);
    return {at.position.read<S>(y), attitude, axis, at.velocity.read<S>(y),
            spin + (link(group).axial_excess * dot(spin, axis)) * axis};
  }

  /// Calls `visit(group, upper, lower)` for each group of segments, and `also(group, nodes)` with
  /// the nodes as the state has them. `top` is a `Node` or the `FixedHook`.
  template <class S, class State, class Top, class Visit, class Also = DoNothing>
  void walk(const State& y, const Top& top, const Node<typename State::Scalar>& end,
            const Visit& visit, const Also& also = {}) const {
    using U = typename State::Scalar;
    constexpr bool fixed = std::same_as<Top, FixedHook>;
    const auto& groups = layout.groups<S, U>();
    const std::size_t padding = std::same_as<S, U> ? 0 : layout.padding();
    Node<U> first = hook<U>(padding);
    if constexpr (!fixed) {
      if (padding == 0) first = top;
    }
    Node<S> upper = zip(in_front, read<S>(y, groups.back()), first);
    for (const auto& group : groups) {
      Node<S> lower = read<S>(y, group);
      also(group, lower);
      if (&group == &groups.back()) {
        lower = zip(as_last, lower, end);
      }
      if constexpr (!fixed && !std::same_as<S, U>) {
        if (padding > 0 && &group == &layout.top_group()) {
          const auto is_top = layout.top_flag() > 0;
          upper =
              zip([&](const S& kept, double x) { return select(is_top, S(x), kept); }, upper, top);
        }
      }
      visit(group, upper, lower);
      // Copied lane by lane, because GCC would send the whole struct through memory.
      upper = zip([](const S& /*old*/, const S& next) { return next; }, upper, lower);
    }
  }

  /// Calls `apply(group, load)` for each group of nodes, with the load of the segments on both
  /// sides.
  template <Forces Which, class S, class State, class Top, class Apply, class Also,
            class U = typename State::Scalar>
  SpringResponse<U> loads(const State& y, const Top& top, const Node<U>& end, const Vec3<U>& pull,
                          const Apply& apply, const Also& also) const {
    const auto& groups = layout.groups<S, U>();
    Wrench<S> first;  // the opposite of the first group's load on the nodes above it
    Wrench<S> above;  // the load of the segments above the nodes in hand
    Wrench<U> on_top;
    S power = 0;
    S overlap = 0;
    const auto visit = [&](const auto& group, const Node<S>& upper, const Node<S>& lower) {
      const SegmentLoad<S> load = link(group).segment.template load<Which, Shaped>(
          upper, lower, group.template joints_as<S>(), table.has_dashpots);
      if (&group == &groups.front()) {
        first = {load.force, load.upper_torque};
      } else {
        apply(*(&group - 1), {above.force - load.force, above.torque - load.upper_torque});
      }
      if constexpr (!std::same_as<Top, FixedHook> && !std::same_as<S, U>) {
        if (&group == &layout.top_group())
          on_top = {-in_lane(load.force, layout.top_lane()),
                    -in_lane(load.upper_torque, layout.top_lane())};
      }
      above = {load.force, load.lower_torque};
      power += load.power;
      overlap += load.overlap;
    };
    walk<S>(y, top, end, visit, also);
    if constexpr (!std::same_as<Top, FixedHook> && std::same_as<S, U>)
      on_top = {-first.force, -first.torque};

    apply(groups.back(), {above.force - zip(behind, first.force, -pull),
                          above.torque - zip(behind, first.torque, Vec3<U>{})});
    return {{last_lane<U>(above.force), last_lane<U>(above.torque)},
            Which == Forces::conservative ? U(0) : lane_sum<U>(power),
            any_positive<U>(overlap),
            on_top};
  }
};

}  // namespace detail
}  // namespace hooke
