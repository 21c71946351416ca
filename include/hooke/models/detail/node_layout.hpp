#pragma once

/// \file
/// Where a spring's nodes stand in a state, so that one instruction serves several segments.
///
/// With W lanes, the chain is cut into W runs and each lane takes one. Group j holds node j of
/// every run, each component contiguous. For twelve nodes and four lanes:
///
///     group 0:  1  4  7 10
///     group 1:  2  5  8 11
///     group 2:  3  6  9 12
///
/// The nodes above a group are simply the group before it. Only the first group needs a shuffle: of
/// the last group, with the hook shifted into its first lane. Where W does not divide the count,
/// the chain is padded at its top with fixed dummy nodes. A top that moves replaces the last of
/// these, in the first segment's lane. Every other scalar uses the same loop, over groups of one.

#include <hooke/core/lanes.hpp>
#include <hooke/elements/spring_segment.hpp>
#include <vector>

namespace hooke::detail {

inline constexpr std::size_t segment_lanes = widest_register;

/// The scalar in which to compute across the segments of a state of `T`.
template <class T>
using Packed = std::conditional_t<std::same_as<T, double>, Lanes<segment_lanes>, T>;

/// A node's 13 numbers, all in world axes.
struct NodeViews {
  static constexpr auto stride = static_cast<Index>(segment_lanes);

  View<Vec3> position;  ///< m
  View<Quat> attitude;
  View<Vec3> velocity;  ///< m/s
  View<Vec3> spin;      ///< The angular momentum over the inertia across the axis, rad/s

  constexpr explicit NodeViews(Index first)
      : position{first, stride},
        attitude{position.end(), stride},
        velocity{attitude.end(), stride},
        spin{velocity.end(), stride} {}
};

/// A node with the segment above it, or one such in each lane.
template <class S>
struct NodeGroup {
  Index first = 0;
  SegmentJoints<S> joints;
  S mobility = 0;  ///< An interior node's mass over this one's; 0 if the spring does not move it.
  S share = 0;     ///< This node's mass over an interior one's, or 0 likewise.
  S real = 0;      ///< 0 for the padding above the hook.

  bool operator==(const NodeGroup&) const = default;

  [[nodiscard]] NodeViews views() const { return NodeViews(first); }

  template <class U>
  [[nodiscard]] SegmentJoints<U> joints_as() const {
    return {U(joints.upper), U(joints.lower), U(joints.twists)};
  }
};

struct DoNothing {
  void operator()(const auto&... /*unused*/) const {}
};

/// Applies `f` to the corresponding components of two values.
template <class F, class A, class B>
auto zip(const F& f, const A& a, const B& b) {
  return f(a, b);
}
template <class F, class A, class B>
auto zip(const F& f, const Vec3<A>& a, const Vec3<B>& b) {
  return Vec3{f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)};
}
template <class F, class A, class B>
auto zip(const F& f, const Quat<A>& a, const Quat<B>& b) {
  return Quat{f(a.w, b.w), f(a.x, b.x), f(a.y, b.y), f(a.z, b.z)};
}
template <class F, class A, class B>
Node<A> zip(const F& f, const Node<A>& a, const Node<B>& b) {
  return {zip(f, a.position, b.position), zip(f, a.attitude, b.attitude), zip(f, a.axis, b.axis),
          zip(f, a.velocity, b.velocity), zip(f, a.angular_velocity, b.angular_velocity)};
}

/// Shifts a value into a group with a shuffle of `Lanes`. A group of one just becomes that
/// value.
template <class Move>
constexpr auto letting_in(Move move) {
  return [move]<class S, class T>(const S& group, const T& value) -> S {
    if constexpr (std::same_as<S, T>) {
      return value;
    } else {
      return move(group, value);
    }
  };
}

inline constexpr auto in_front =
    letting_in([](const auto& group, double x) { return group.shifted_up(x); });
inline constexpr auto behind =
    letting_in([](const auto& group, double x) { return group.shifted_down(x); });
inline constexpr auto as_last =
    letting_in([](const auto& group, double x) { return group.with_last(x); });

template <std::size_t Width>
Vec3<> in_lane(const Vec3<Lanes<Width>>& v, std::size_t lane) {
  return {v.x[lane], v.y[lane], v.z[lane]};
}

template <class T, class S>
Vec3<T> last_lane(const Vec3<S>& v) {
  if constexpr (std::same_as<S, T>) {
    return v;
  } else {
    return {v.x[S::width - 1], v.y[S::width - 1], v.z[S::width - 1]};
  }
}

template <class T, class S>
T lane_sum(const S& x) {
  if constexpr (std::same_as<S, T>) {
    return x;
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (x[I] + ...);
    }(std::make_index_sequence<S::width>());
  }
}

/// 1 if `x` is positive in any segment, and otherwise 0.
template <class T, class S>
T any_positive(const S& x) {
  if constexpr (std::same_as<S, T>) {
    return select(x > T(0), T(1), T(0));
  } else {
    return any(x > 0) ? 1 : 0;
  }
}

class NodeLayout {
 public:
  NodeLayout() = default;

  /// Places nodes 1 to N, each described with the segment above it, from the number `first` of a
  /// state.
  explicit NodeLayout(std::vector<NodeGroup<double>> nodes, Index first = 0)
      : singles_(std::move(nodes)),
        packed_((singles_.size() + segment_lanes - 1) / segment_lanes),
        size_(static_cast<Index>(packed_.size()) * group_size),
        first_(first) {
    top_group_ = padding() % packed_.size();
    top_lane_ = padding() / packed_.size();
    top_.set(top_lane_, 1);
    for (std::size_t slot = 0; slot < packed_.size() * segment_lanes; ++slot) {
      NodeGroup<Packed<double>>& group = packed_[slot % packed_.size()];
      const std::size_t lane = slot / packed_.size();
      if (lane == 0) group.first = first_of(slot);
      if (slot < padding()) continue;
      NodeGroup<double>& node = singles_[slot - padding()];
      node.first = first_of(slot);
      group.joints.upper.set(lane, node.joints.upper);
      group.joints.lower.set(lane, node.joints.lower);
      group.joints.twists.set(lane, node.joints.twists);
      group.mobility.set(lane, node.mobility);
      group.share.set(lane, node.share);
      group.real.set(lane, node.real);
    }
  }

  /// The numbers that the nodes take in a state.
  [[nodiscard]] Index size() const { return size_; }

  /// The slots before node 1. The last of them is the hook.
  [[nodiscard]] std::size_t padding() const {
    return packed_.size() * segment_lanes - singles_.size();
  }

  [[nodiscard]] Index first_of(std::size_t slot) const {
    return first_ + static_cast<Index>(slot % packed_.size()) * group_size +
           static_cast<Index>(slot / packed_.size());
  }

  /// The group of the first segment, its lane, and a 1 in that lane.
  [[nodiscard]] const auto& top_group() const { return packed_[top_group_]; }
  [[nodiscard]] std::size_t top_lane() const { return top_lane_; }
  [[nodiscard]] const Packed<double>& top_flag() const { return top_; }

  [[nodiscard]] const std::vector<NodeGroup<double>>& singles() const { return singles_; }

  /// The groups in which to compute with `S` over a state of `T`.
  template <class S, class T>
  [[nodiscard]] const auto& groups() const {
    if constexpr (std::same_as<S, T>) {
      return singles_;
    } else {
      return packed_;
    }
  }

 private:
  static constexpr Index group_size = NodeViews(0).spin.end();

  std::vector<NodeGroup<double>> singles_;
  std::vector<NodeGroup<Packed<double>>> packed_;
  Index size_ = 0;
  Index first_ = 0;
  std::size_t top_group_ = 0;
  std::size_t top_lane_ = 0;
  Packed<double> top_ = 0;
};

}  // namespace hooke::detail
