#pragma once

/// \file
/// The stiffness of whatever joins two rigid nodes, by dual numbers through its loads.

#include <hooke/core/dual.hpp>
#include <hooke/core/lanes.hpp>
#include <hooke/elements/detail/wire_arc.hpp>

namespace hooke::detail {

/// Along a shift and a turn of node a, and then of node b.
class PairStiffness {
 public:
  /// Each of b's six coordinates has a lane.
  using Scalar = Dual<Lanes<std::max<std::size_t>(widest_register, 6)>>;

  /// `load_of(a, b)` gives the elastic `PairLoad`. Moving both nodes as one only turns that, so the
  /// slopes along a follow from those along b.
  template <class Load>
  PairStiffness(const Node<>& a, const Node<>& b, const Load& load_of) {
    const auto seeds = [](std::size_t first) {
      std::array<Scalar, 3> unit{0.0, 0.0, 0.0};
      for (std::size_t k = 0; k < 3; ++k) unit[k].slope[0].set(first + k, 1);
      return Vec3<Scalar>{unit[0], unit[1], unit[2]};
    };
    const Quat<Scalar> attitude = b.attitude.as<Scalar>();
    const PairLoad<Scalar> load = load_of(
        {a.position.as<Scalar>(), a.attitude.as<Scalar>(), {}},
        {b.position.as<Scalar>() + seeds(0), attitude + world_rate(attitude, seeds(3)), {}});
    add_rows(0, -load.force, b.position - a.position);
    add_rows(3, load.torque_a, b.position - a.position);
    add_rows(6, load.force, b.position - a.position);
    add_rows(9, load.torque_b, b.position - a.position);
  }

  /// Adds it to the rows of two nodes, which begin at `first`. A negative one is held. Turns do not
  /// commute, so away from equilibrium only the symmetric part is the Hessian.
  HOOKE_NOINLINE void add_to(BandMatrix& matrix, std::array<Index, 2> first) const {
    for (std::size_t p = 0; p < 12; ++p) {
      for (std::size_t q = 0; q <= p && first[p / 6] >= 0; ++q) {
        if (first[q / 6] < 0) continue;
        matrix(first[p / 6] + static_cast<Index>(p % 6),
               first[q / 6] + static_cast<Index>(q % 6)) += (k_[p][q] + k_[q][p]) / 2;
      }
    }
  }

 private:
  HOOKE_NOINLINE void add_rows(std::size_t first, const Vec3<Scalar>& load, const Vec3<>& apart) {
    const Vec3<> value{load.x.value[0], load.y.value[0], load.z.value[0]};
    for (int i = 0; i < 3; ++i) {
      const auto slope = load[i].slope[0];
      const Vec3<> shift{-slope[0], -slope[1], -slope[2]};
      const Vec3<> turn{-slope[3], -slope[4], -slope[5]};
      const Vec3<> axis{i == 0 ? 1.0 : 0, i == 1 ? 1.0 : 0, i == 2 ? 1.0 : 0};
      const Vec3<> other = cross(axis, value) - turn - cross(apart, shift);
      k_[first++] = {-shift.x, -shift.y, -shift.z, other.x, other.y, other.z,
                     shift.x,  shift.y,  shift.z,  turn.x,  turn.y,  turn.z};
    }
  }

  std::array<std::array<double, 12>, 12> k_{};
};

}  // namespace hooke::detail
