#pragma once

/// \file
/// The impulses of a tree of cords: A λ = b over the taut ones, with A = J M⁻¹ Jᵀ.
///
/// A cord is coupled only to those that share a body with it. Taken from the leaves up, A factors
/// with no fill, so the cost is linear in the size of the tree.

#include <hooke/mobile/detail/body.hpp>
#include <span>

namespace hooke::mobile::detail {

/// Body 0 is the ceiling and body 1 the top. An arm's two children follow one another, so a right
/// child is odd. Cord i hangs body i.
class CordTree {
 public:
  struct Cord {
    /// How fast each body's velocity lengthens the cord: the rows of J.
    Screw own{}, above{};
    /// How fast each body's angular velocity twists it; the one above counts against.
    Vec3<> own_axis{}, above_axis{};
    double impulse = 0;  ///< λ
    double excess = 0;   ///< b, the rate at which it grows too long
    bool taut = false;
  };

  explicit CordTree(std::size_t bodies) : cords_(bodies), rows_(bodies) {}

  Cord& operator[](std::size_t i) { return cords_[i]; }

  void set_taut(std::size_t i, bool taut) {
    if (std::exchange(cords_[i].taut, taut) != taut) factored_ = false;
  }

  /// Takes the cords' directions from where the bodies are.
  void aim(std::span<const Body> bodies, std::span<const Node> nodes) {
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      const Body& body = bodies[i];
      const Node& own = nodes[i];
      const Node& above = nodes[body.parent];
      Cord& cord = cords_[i];
      // A cord matters only at its full length, where this is a unit vector.
      const Vec3<> down = (own.place_of(body.eye) - above.place_of(body.hook)) / body.cord_length;
      const Vec3<> from_own = own.axes.to_body(down);
      const Vec3<> from_above = above.axes.to_body(-down);
      cord.own = {from_own, cross(body.eye, from_own)};
      cord.above = {from_above, cross(body.hook, from_above)};

      // The twist between two frames, as in the spring; tamed where one is nearly upside down.
      const Vec3<> u = own.axes.to_world(body.up);
      const Vec3<> w = above.axes.to_world(bodies[body.parent].up);
      const Vec3<> axis = (u + w) / std::max(1 + dot(u, w), 0.1);
      cord.own_axis = own.axes.to_body(axis);
      cord.above_axis = above.axes.to_body(axis);
    }
    factored_ = false;
  }

  /// Finds impulses with which no cord pushes, and none that pulls has an excess. `measure()` must
  /// set each cord's excess for the impulses as they stand. Returns false if it does not converge.
  template <class Measure>
  [[nodiscard]] bool settle(std::span<const Body> bodies, double tolerance,
                            const Measure& measure) {
    constexpr int hasty = 12;  // Changing one cord at a time cannot go round in circles.
    for (int round = 0; round < 60; ++round) {
      measure();
      bool settled = round > 0;
      bool may_change = true;
      for (Cord& cord : std::span(cords_).subspan(1)) {
        if (cord.excess > 1e6 || !std::isfinite(cord.excess)) return false;  // It diverges.
        const bool wrong = cord.taut ? cord.impulse < 0 : cord.excess > tolerance;
        settled = settled && !wrong && (!cord.taut || abs(cord.excess) <= tolerance);
        if (!wrong || !may_change) continue;
        cord.taut = !cord.taut;
        factored_ = false;
        may_change = round < hasty;
      }
      if (settled) return true;
      if (!factored_) {
        factor(bodies);
        if (release()) measure();
      }
      solve(bodies);
    }
    return false;
  }

 private:
  /// A row of the factors L D Lᵀ.
  struct Row {
    double pivot = 0;
    double inverse_pivot = 0;  // 0 for a slack cord
    double to_parent = 0;
    double to_sibling = 0;
  };

  /// Takes away the impulses of slack cords. Returns whether there were any.
  bool release() {
    bool any_left = false;
    for (Cord& cord : cords_) {
      if (!cord.taut && std::exchange(cord.impulse, 0) != 0) any_left = true;
    }
    return any_left;
  }

  void factor(std::span<const Body> bodies) {
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      const Cord& cord = cords_[i];
      const Screw give = scaled(bodies[bodies[i].parent].inverse_mass, cord.above);
      rows_[i] = {dot(cord.own, scaled(bodies[i].inverse_mass, cord.own)) + dot(give, cord.above),
                  0, dot(give, cords_[bodies[i].parent].own),
                  i % 2 == 1 ? dot(give, cords_[i - 1].above) : 0};
    }
    for (std::size_t i = bodies.size() - 1; i > 0; --i) {
      Row& row = rows_[i];
      row.inverse_pivot = cords_[i].taut ? 1 / row.pivot : 0;
      rows_[bodies[i].parent].pivot -= row.inverse_pivot * row.to_parent * row.to_parent;
      rows_[i - 1].pivot -= row.inverse_pivot * row.to_sibling * row.to_sibling;
      rows_[i - 1].to_parent -= row.inverse_pivot * row.to_sibling * row.to_parent;
    }
    factored_ = true;
  }

  /// Adds to the impulses what removes the excesses, and spends those.
  void solve(std::span<const Body> bodies) {
    for (std::size_t i = bodies.size() - 1; i > 0; --i) {
      const double share = rows_[i].inverse_pivot * cords_[i].excess;
      cords_[bodies[i].parent].excess -= rows_[i].to_parent * share;
      cords_[i - 1].excess -= rows_[i].to_sibling * share;
    }
    for (std::size_t i = 1; i < bodies.size(); ++i) {
      const Row& row = rows_[i];
      Cord& cord = cords_[i];
      cord.excess =
          row.inverse_pivot * (cord.excess - row.to_parent * cords_[bodies[i].parent].excess -
                               row.to_sibling * cords_[i - 1].excess);
      cord.impulse += cord.excess;
    }
  }

  std::vector<Cord> cords_;
  std::vector<Row> rows_;
  bool factored_ = false;
};

}  // namespace hooke::mobile::detail
