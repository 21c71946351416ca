#pragma once

/// \file
/// Which numbers of a state are its motion. The others are running totals or padding, and
/// the four numbers of a quaternion can move in only three directions.

#include <functional>
#include <hooke/core/state.hpp>
#include <optional>
#include <vector>

namespace hooke {

/// What a model's `phase_space()` returns, for hooke/dynamics.hpp. Without it every number counts,
/// except those that `dissipated` and `supplied` read, and what `project` takes away.
struct PhaseSpace {
  /// A number of the state that is free to change.
  struct Number {
    Index index = 0;
    double size = 1;       ///< Its typical scale, in its own unit
    bool is_rate = false;  ///< Its scale is then `size` times the motion's angular frequency.
  };

  /// A body, or a node of a spring.
  struct Part {
    std::vector<Number> numbers{};
    /// Where an angular velocity in the body's own axes begins. It needs `attitude`.
    std::optional<Index> body_spin{};
    std::optional<Index> attitude{};  ///< Where a unit quaternion (w, x, y, z) begins
    Index stride = 1;                 ///< From one component of those two to the next
    bool axis_only = false;           ///< It has no freedom to turn about its own z axis.
    /// The parts that it exchanges forces with. It is enough that one of the two names the other.
    std::vector<std::size_t> neighbours{};

    /// Adds the three components of a vector.
    template <class Vector3>
    void add(const Vector3& view, double size, bool is_rate = false) {
      for (Index i = 0; i < 3; ++i)
        numbers.push_back({view.first + i * view.stride, size, is_rate});
    }

    /// How many directions it can move in.
    [[nodiscard]] Index dimension() const {
      return std::ssize(numbers) + (axis_only ? 2 : 3) * ((attitude ? 1 : 0) + (body_spin ? 1 : 0));
    }
  };

  std::vector<Part> parts{};
  /// Once the parts have been moved from `before`, it sets the numbers that follow from them.
  std::function<void(const Vector<double>& before, Vector<double>& moved)> complete{};
};

namespace detail {

/// A free rigid body at these `BodyViews`, in a rig of this length.
template <class Views>
PhaseSpace::Part body_part(const Views& at, double length) {
  PhaseSpace::Part part{.body_spin = at.angular_velocity.first, .attitude = at.attitude.first};
  part.add(at.position, length);
  part.add(at.velocity, length, true);
  return part;
}

/// Adds the moving nodes of a `HelicalSpring`, each the neighbour of the one before.
template <class Spring>
void add_nodes(const Spring& spring, double length, PhaseSpace& space) {
  for (int i = 1; i <= spring.moving_nodes(); ++i) {
    const auto at = spring.views(i);
    PhaseSpace::Part part{.attitude = at.attitude.first, .stride = at.attitude.stride};
    part.add(at.position, length);
    part.add(at.velocity, length, true);
    part.add(at.spin, 1, true);
    if (i > 1) part.neighbours.push_back(space.parts.size() - 1);
    space.parts.push_back(std::move(part));
  }
}

}  // namespace detail
}  // namespace hooke
