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
#include <hooke/coil/detail/seated_wire.hpp>
#include <hooke/solve/detail/dense.hpp>
#include <hooke/solve/linearise.hpp>

namespace hooke {
namespace detail {

class CurvedRod {
 public:
  explicit CurvedRod(const CoilShape& shape) : path_(shape) {}

  /// With both ends clamped. Each node between elements has a shift and a turn, in world axes.
  [[nodiscard]] Linearisation clamped(Index elements) const {
    const Index size = 6 * (elements - 1);
    const BandMatrix zero =
        BandMatrix::skyline(size, [](Index i) { return 6 * std::max<Index>(i / 6 - 1, 0); });
    Linearisation whole{zero, zero};
    const double span = path_.turns() / static_cast<double>(elements);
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

  using Place = WirePath::Place;

  /// A point at which the mass is summed.
  struct Station {
    Place place;
    double turns;
    Matrix6 flexibility;
  };

  /// Turns the shift and the turn of a section at `arm` into its motion about the origin.
  static Matrix6 about_origin(const Vec3<>& arm) {
    Matrix6 change = Matrix6::Identity();
    change.topRightCorner<3, 3>() << 0, -arm.z, arm.y, arm.z, 0, -arm.x, -arm.y, arm.x, 0;
    return change;
  }

  /// A property of the round section, for each turn of wire. It is given along the wire and across
  /// it, for shifts and then for turns.
  static Matrix6 per_turn(const Place& place, const std::array<double, 4>& values) {
    const double length = norm(place.slope);
    const Eigen::Vector3d slope = place.slope;
    const Eigen::Matrix3d along = slope * slope.transpose() / square(length);
    const Eigen::Matrix3d across = Eigen::Matrix3d::Identity() - along;
    Matrix6 property = Matrix6::Zero();
    property.topLeftCorner<3, 3>() = values[0] * along + values[1] * across;
    property.bottomRightCorner<3, 3>() = values[2] * along + values[3] * across;
    return length * property;
  }

  [[nodiscard]] Matrix6 flexibility(double from, double to, const Vec3<>& origin) const {
    return path_.flexibility(from, to, origin).dense<Matrix6>();
  }

  [[nodiscard]] Element element(double from, double to) const {
    const Vec3<> origin = path_.at(from).position;
    const double longest = std::min((to - from) / 3, 1 / 12.0) * (1 + 1e-9);
    std::vector<Station> stations;
    Matrix6 whole = Matrix6::Zero();
    for (double begin = from; begin < std::min(to, path_.turns());) {
      const double end = std::min({begin + longest, to, path_.next_row(begin)});
      double reached = begin;
      for (const double share : WirePath::gauss) {
        const double turn = std::lerp(begin, end, share);
        whole += flexibility(std::exchange(reached, turn), turn, origin);
        stations.push_back({path_.at(turn), (end - begin) / 2, whole});
      }
      whole += flexibility(reached, end, origin);
      begin = end;
    }

    Shapes strain;  // ξ(ℓ) − ξ(0)
    strain << -Matrix6::Identity(), about_origin(path_.at(to).position - origin);
    const Shapes wrench = Matrix6(inverse_of(whole)).lazyProduct(strain);
    Element part{strain.transpose().lazyProduct(wrench), Matrix12::Zero()};
    const double line = path_.coil().density * path_.area();
    const double polar = line * square(path_.coil().wire_diameter) / 8;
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

  WirePath path_;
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

HOOKE_INLINE std::vector<double> wire_frequencies(const CoilShape& shape, int count,
                                                  double length) {
  detail::require("count", count, "", {1, 40});
  static_cast<void>(LoadCurve(shape).at(length));  // It refuses a length that cannot be.
  detail::SeatedWire wire(shape, std::max(count, 8), abs(length - shape.coil().free_length), true);
  wire.press_to(length);
  std::vector<double> frequencies;
  for (const Mode& mode : modes(linearise(wire, wire.rest_guess()), {.count = count}))
    frequencies.push_back(mode.frequency());
  return frequencies;
}

}  // namespace hooke
