#pragma once

/// \file
/// A coil's wire as a curved Timoshenko rod, in finite elements that are exact at rest.
///
/// An element that is loaded only at its ends carries one wrench W all along. Take W, and each
/// section's small motion ξ, about the element's first end. Then ξ(s) = ξ(0) + G(s) W, where G(s)
/// is the flexibility of the wire up to s, integrated along the true curve. So the element's
/// stiffness is G(ℓ)⁻¹, and the same shapes give its mass matrix.

#include <hooke/analysis/modes.hpp>
#include <hooke/coil/design.hpp>
#include <hooke/solve/detail/dense.hpp>
#include <hooke/solve/linearise.hpp>

namespace hooke {
namespace detail {

class CurvedRod {
 public:
  explicit CurvedRod(const CoilShape& shape) : coil_(shape.coil()), rows_(shape.profile()) {
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      heights_.push_back(heights_.back() + (rows_[i].turn - rows_[i - 1].turn) *
                                               (rows_[i].pitch + rows_[i - 1].pitch) / 2);
    }
  }

  /// With both ends clamped. Each node between elements has a shift and a turn, in world axes.
  [[nodiscard]] Linearisation clamped(Index elements) const {
    const Index size = 6 * (elements - 1);
    const BandMatrix zero =
        BandMatrix::skyline(size, [](Index i) { return 6 * std::max<Index>(i / 6 - 1, 0); });
    Linearisation whole{zero, zero};
    const double span = rows_.back().turn / static_cast<double>(elements);
    for (Index e = 0; e < elements; ++e) {
      const Element part =
          element(static_cast<double>(e) * span, static_cast<double>(e + 1) * span);
      const Index first = 6 * (e - 1);
      for (Index i = std::max<Index>(first, 0); i < std::min(first + 12, size); ++i) {
        for (Index j = std::max<Index>(first, 0); j <= i; ++j) {
          whole.stiffness(i, j) += part.stiffness(i - first, j - first);
          whole.mass(i, j) += part.mass(i - first, j - first);
        }
      }
    }
    return whole;
  }

 private:
  using Matrix6 = Eigen::Matrix<double, 6, 6>;
  using Shapes = Eigen::Matrix<double, 6, 12>;  // six numbers, from those of the two nodes
  using Matrix12 = Eigen::Matrix<double, 12, 12>;

  struct Element {
    Matrix12 stiffness, mass;
  };

  struct Place {
    Eigen::Vector3d position;
    Eigen::Vector3d slope;  // m a turn
  };

  /// A point at which the mass is summed.
  struct Station {
    Place place;
    double turns;
    Matrix6 flexibility;
  };

  static constexpr double gauss = 0.21132486540518712;  // The rule of two points, on 0 to 1

  [[nodiscard]] Place at(double turn) const {
    auto after = std::ranges::upper_bound(rows_, turn, {}, &ProfileRow::turn);
    if (after == rows_.end())
      after = std::ranges::lower_bound(rows_, rows_.back().turn, {}, &ProfileRow::turn);
    const ProfileRow& before = *(after - 1);
    const double span = after->turn - before.turn;
    const double past = turn - before.turn;
    const double flare = (after->coil_diameter - before.coil_diameter) / (2 * span);
    const double radius = before.coil_diameter / 2 + flare * past;
    const double pitch = std::lerp(before.pitch, after->pitch, past / span);
    const double height = heights_[static_cast<std::size_t>(after - rows_.begin() - 1)] +
                          past * (before.pitch + pitch) / 2;
    const double c = cos(2 * pi * turn);
    const double s = sin(2 * pi * turn);
    return {{radius * c, radius * s, height},
            {flare * c - 2 * pi * radius * s, flare * s + 2 * pi * radius * c, pitch}};
  }

  /// Turns the shift and the turn of a section at `arm` into its motion about the origin.
  static Matrix6 about_origin(const Eigen::Vector3d& arm) {
    Matrix6 change = Matrix6::Identity();
    change.topRightCorner<3, 3>() << 0, -arm.z(), arm.y(), arm.z(), 0, -arm.x(), -arm.y(), arm.x(),
        0;
    return change;
  }

  /// A property of the round section, for each turn of wire. It is given along the wire and across
  /// it, for shifts and then for turns.
  static Matrix6 per_turn(const Place& place, const std::array<double, 4>& values) {
    const double length = place.slope.norm();
    const Eigen::Matrix3d along = place.slope * place.slope.transpose() / square(length);
    const Eigen::Matrix3d across = Eigen::Matrix3d::Identity() - along;
    Matrix6 property = Matrix6::Zero();
    property.topLeftCorner<3, 3>() = values[0] * along + values[1] * across;
    property.bottomRightCorner<3, 3>() = values[2] * along + values[3] * across;
    return length * property;
  }

  [[nodiscard]] double area() const { return pi / 4 * square(coil_.wire_diameter); }

  /// Of a short and smooth stretch.
  [[nodiscard]] Matrix6 flexibility(double from, double to, const Eigen::Vector3d& origin) const {
    const std::array compliances{1 / (coil_.young_modulus * area()),
                                 1.1 / (coil_.shear_modulus * area()), 1 / coil_.torsion_rigidity(),
                                 1 / coil_.bending_rigidity()};
    Matrix6 sum = Matrix6::Zero();
    for (const double share : {gauss, 1 - gauss}) {
      const Place place = at(std::lerp(from, to, share));
      const Matrix6 change = about_origin(place.position - origin);
      const Matrix6 half = change.lazyProduct(per_turn(place, compliances));
      sum += half.lazyProduct(change.transpose());
    }
    return (to - from) / 2 * sum;
  }

  [[nodiscard]] Element element(double from, double to) const {
    const Eigen::Vector3d origin = at(from).position;
    const double longest = std::min((to - from) / 3, 1 / 12.0) * (1 + 1e-9);
    std::vector<Station> stations;
    Matrix6 whole = Matrix6::Zero();
    for (double begin = from; begin < to;) {
      const auto row = std::ranges::upper_bound(rows_, begin, {}, &ProfileRow::turn);
      const double end = std::min({begin + longest, to, row == rows_.end() ? to : row->turn});
      double reached = begin;
      for (const double share : {gauss, 1 - gauss}) {
        const double turn = std::lerp(begin, end, share);
        whole += flexibility(std::exchange(reached, turn), turn, origin);
        stations.push_back({at(turn), (end - begin) / 2, whole});
      }
      whole += flexibility(reached, end, origin);
      begin = end;
    }

    Shapes strain;  // ξ(ℓ) − ξ(0)
    strain << -Matrix6::Identity(), about_origin(at(to).position - origin);
    const Shapes wrench = Matrix6(inverse_of(whole)).lazyProduct(strain);
    Element part{strain.transpose().lazyProduct(wrench), Matrix12::Zero()};
    const double line = coil_.density * area();
    const double polar = line * square(coil_.wire_diameter) / 8;
    for (const Station& station : stations) {
      Shapes motion = station.flexibility.lazyProduct(wrench);
      motion.leftCols<6>() += Matrix6::Identity();
      const Shapes own = about_origin(origin - station.place.position).lazyProduct(motion);
      const Shapes momentum =
          per_turn(station.place, {line, line, polar, polar / 2}).lazyProduct(own);
      part.mass += station.turns * own.transpose().lazyProduct(momentum);
    }
    return part;
  }

  Coil coil_;
  Profile rows_;
  std::vector<double> heights_{0.0};  // of the rows, m
};

}  // namespace detail

HOOKE_INLINE std::vector<double> wire_frequencies(const CoilShape& shape, int count) {
  detail::require("count", count, "", {1, 40});
  detail::require("turns", shape.turns(), "", {0.1, 2000});
  // An element of any length is exact at rest, so a long coil needs no more than its waves do.
  const double waves = std::max(count, 10);
  const Linearisation rod = detail::CurvedRod(shape).clamped(
      std::lround(std::clamp(6 * shape.turns(), 8 * waves, 60 * waves)));
  const std::vector<Mode> found = modes(rod, {.count = count});
  if (!(found[0].omega_squared > 100 * detail::eigenvalue_noise(rod.stiffness, rod.mass))) {
    throw NoAnswer(
        "no modes: the wire is so slender that rounding would spoil the lowest; ask for fewer, "
        "or use the segments of an assembly");
  }
  std::vector<double> frequencies(found.size());
  std::ranges::transform(found, frequencies.begin(), &Mode::frequency);
  return frequencies;
}

}  // namespace hooke
