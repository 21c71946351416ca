#pragma once

/// \file
/// The handbooks' formulas for a close-coiled spring, and for the fatigue of its wire.

#include <hooke/coil/shape.hpp>
#include <optional>

namespace hooke::detail {

/// G d⁴/(8 n D³), N/m. With the mean of D³ it holds for a cone too.
inline double handbook_rate(const Coil& coil) {
  return coil.shear_modulus * std::pow(coil.wire_diameter, 4) /
         (8 * coil.turns * std::pow(coil.coil_diameter, 3));
}

/// That of a ring of wire for each turn, kg.
inline double handbook_mass(const CoilShape& shape) {
  const Profile& rows = shape.profile();
  double wire = 0;
  for (std::size_t i = 1; i < rows.size(); ++i)
    wire += pi * (rows[i].turn - rows[i - 1].turn) *
            (rows[i].coil_diameter + rows[i - 1].coil_diameter) / 2;
  return shape.coil().density * pi / 4 * square(shape.coil().wire_diameter) * wire;
}

/// Wahl's stress in the widest turn, Pa.
inline double handbook_stress(const CoilShape& shape, double load) {
  Coil widest = shape.coil();
  widest.coil_diameter =
      std::ranges::max(shape.profile(), {}, &ProfileRow::coil_diameter).coil_diameter;
  return widest.shear_stress(load);
}

/// Haringx's δ = L/(2 (1 − G/E)) [1 − √(1 − (1 − G/E)/(½ + G/E) (πD/(νL))²)], for a seating factor
/// ν. It is empty if the coil cannot buckle. m
inline std::optional<double> haringx_deflection(const Coil& coil, double length, double factor) {
  const double ratio = coil.shear_modulus / coil.young_modulus;
  const double stubby = square(pi * coil.coil_diameter / (factor * length)) / (0.5 + ratio);
  const double radicand = 1 - (1 - ratio) * stubby;
  if (radicand < 0) return std::nullopt;
  return length / 2 * stubby / (1 + sqrt(radicand));
}

/// Goodman's line from the shear strength, 0.67 of the tensile, through Zimmerli's limit for
/// unlimited life. That limit is nearly the same for every spring steel of up to 10 mm.
class GoodmanLine {
 public:
  GoodmanLine(double tensile_strength, bool peened)
      : ultimate_(0.67 * tensile_strength),
        amplitude_(peened ? 398e6 : 241e6),
        mean_(peened ? 534e6 : 379e6) {}

  /// False for a wire that would break at once under Zimmerli's stresses.
  [[nodiscard]] bool holds() const { return mean_ + amplitude_ < ultimate_; }

  /// The factor by which two stresses may both grow before their cycle reaches the line.
  [[nodiscard]] double safety(double first, double second) const {
    const double reversed = amplitude_ / (1 - mean_ / ultimate_);
    return 2 / (abs(first - second) / reversed + abs(first + second) / ultimate_);
  }

 private:
  double ultimate_, amplitude_, mean_;
};

}  // namespace hooke::detail
