#pragma once

/// \file
/// The centre line of an unloaded coil's wire, and the mass and flexibility of any length of it.
///
/// The origin is on the axis at the first end. The wire begins on +x, and advances along −z.

#include <algorithm>
#include <hooke/coil/shape.hpp>
#include <hooke/core/band_matrix.hpp>
#include <hooke/geometry/inertia.hpp>

namespace hooke::detail {

class WirePath {
 public:
  struct Place {
    Vec3<> position;  ///< m
    Vec3<> slope;     ///< m a turn
  };

  /// Gauss's rule of two points, on 0 to 1.
  static constexpr std::array<double, 2> gauss{0.21132486540518712, 0.78867513459481288};

  HOOKE_COLD explicit WirePath(const CoilShape& shape)
      : coil_(shape.coil()), rows_(shape.profile()), heights_(rows_.size()) {
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      heights_[i] = heights_[i - 1] +
                    (rows_[i].turn - rows_[i - 1].turn) * (rows_[i].pitch + rows_[i - 1].pitch) / 2;
    }
  }

  [[nodiscard]] const Coil& coil() const { return coil_; }
  [[nodiscard]] double turns() const { return rows_.back().turn; }
  [[nodiscard]] double area() const { return pi / 4 * square(coil_.wire_diameter); }

  /// The turn at which the profile next changes its course, or else its last.
  [[nodiscard]] double next_row(double turn) const { return rows_[row_after(turn)].turn; }

  [[nodiscard]] HOOKE_NOINLINE Place at(double turn) const {
    const std::size_t i = row_after(turn);
    const ProfileRow& before = rows_[i - 1];
    const double span = rows_[i].turn - before.turn;
    const double past = turn - before.turn;
    const double flare = (rows_[i].coil_diameter - before.coil_diameter) / (2 * span);
    const double radius = before.coil_diameter / 2 + flare * past;
    const double pitch = before.pitch + (rows_[i].pitch - before.pitch) * past / span;
    const double way = coil_.hand == Hand::right ? -2 * pi : 2 * pi;
    const double c = cos(way * turn);
    const double s = sin(way * turn);
    return {{radius * c, radius * s, -heights_[i - 1] - past * (before.pitch + pitch) / 2},
            {flare * c - way * radius * s, flare * s + way * radius * c, -pitch}};
  }

  [[nodiscard]] HOOKE_COLD MassProperties mass(double from, double to) const {
    MassProperties sum{0, at(from).position};
    for (const Sample& sample : samples(from, to)) {
      MassProperties disc{coil_.density * area() * sample.length, sample.position};
      const double across = disc.mass * square(coil_.wire_diameter) / 16;
      for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j)
          disc.inertia(i, j) = across * ((i == j ? 1 : 0) + sample.tangent[i] * sample.tangent[j]);
      }
      sum = sum + disc;
    }
    return sum;
  }

  /// The shift and the turn of one end against the other, for a force and a torque about `origin`.
  /// The wire is a Timoshenko rod, with a shear area of A/1.1. The `first_moment` weighs each
  /// place by where it is, from −½ to ½.
  [[nodiscard]] HOOKE_COLD BandMatrix flexibility(double from, double to, const Vec3<>& origin,
                                                  bool first_moment = false) const {
    const double stretch = 1 / (coil_.young_modulus * area());
    const double shear = 1.1 / (coil_.shear_modulus * area());
    const double twist = 1 / coil_.torsion_rigidity();
    const double bend = 1 / coil_.bending_rigidity();
    BandMatrix sum(6, 5);
    for (const auto& [position, t, length, turn] : samples(from, to)) {
      const double weight = first_moment ? length * ((turn - from) / (to - from) - 0.5) : length;
      std::array<Wrench<>, 6> unit;  // What the section carries, for each unit load
      for (std::size_t i = 0; i < 3; ++i) {
        unit[i].force = unit[i + 3].torque = {i == 0 ? 1.0 : 0, i == 1 ? 1.0 : 0, i == 2 ? 1.0 : 0};
        unit[i].torque = cross(origin - position, unit[i].force);
      }
      for (Index i = 0; i < 6; ++i) {
        for (Index j = 0; j <= i; ++j) {
          const auto& [f, m] = unit[static_cast<std::size_t>(i)];
          const auto& [g, n] = unit[static_cast<std::size_t>(j)];
          sum(i, j) += weight * (shear * dot(f, g) + (stretch - shear) * dot(f, t) * dot(g, t) +
                                 bend * dot(m, n) + (twist - bend) * dot(m, t) * dot(n, t));
        }
      }
    }
    return sum;
  }

 private:
  struct Sample {
    Vec3<> position, tangent;
    double length, turn;
  };

  [[nodiscard]] std::size_t row_after(double turn) const {
    auto after = std::ranges::upper_bound(rows_, std::max(turn, 0.0), {}, &ProfileRow::turn);
    if (after == rows_.end()) --after;
    while (after->turn == (after - 1)->turn) --after;
    return static_cast<std::size_t>(after - rows_.begin());
  }

  /// The points of a quadrature, over smooth stretches of at most a twelfth of a turn.
  [[nodiscard]] HOOKE_COLD std::vector<Sample> samples(double from, double to) const {
    const double longest = std::min((to - from) / 2, 1 / 12.0) * (1 + 1e-9);
    std::vector<Sample> all;
    for (double begin = from; begin < std::min(to, turns());) {
      const double end = std::min({begin + longest, to, next_row(begin)});
      for (const double share : gauss) {
        const double turn = begin + share * (end - begin);
        const auto [position, slope] = at(turn);
        all.push_back({position, normalised(slope), norm(slope) * (end - begin) / 2, turn});
      }
      begin = end;
    }
    return all;
  }

  Coil coil_;
  Profile rows_;
  std::vector<double> heights_;  // of the rows, m
};

}  // namespace hooke::detail
