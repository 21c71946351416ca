#pragma once

/// \file
/// The fatigue of spring wire, by Goodman's line: τ_a/τ_e + τ_m/τ_u = 1 for a stress that swings by
/// τ_a about τ_m. Each limit is one cycle that wire is known to bear, which sets τ_e.
///
/// The shares of the tensile strength are interpolated in the logarithm of the life.

#include <algorithm>
#include <hooke/elements/coil.hpp>

namespace hooke::detail {

/// The limits of one wire, for a life in cycles. Each function gives the factor by which two
/// stresses (Pa) may both grow before their cycle reaches a limit.
class Fatigue {
 public:
  Fatigue(const WireMaterial& material, double tensile_strength, double cycles)
      : material_(material),
        strength_(tensile_strength),
        decades_(std::clamp(std::log10(cycles) - 5, 0.0, 2.0)) {}

  /// False for a wire too weak to be spring steel: it would break at once at Zimmerli's limit.
  [[nodiscard]] bool is_known() const { return plain.amplitude + plain.mean < shear_strength(); }

  [[nodiscard]] double in_body(double first, double second, bool is_peened) const {
    return in_shear(first, second, is_peened ? material_.peened_shares : material_.fatigue_shares,
                    is_peened ? peened : plain);
  }

  [[nodiscard]] double in_hook_torsion(double first, double second) const {
    return in_shear(first, second, {0.34, 0.30, 0.28}, plain);
  }

  [[nodiscard]] double in_hook_bending(double first, double second) const {
    return safety(first, second, from_zero({0.51, 0.47, 0.45}), strength_);
  }

 private:
  using Shares = std::array<double, 3>;  // of the tensile strength, for 10⁵, 10⁶ and 10⁷ cycles
  struct Cycle {
    double amplitude, mean;
  };

  /// Zimmerli's limits, which are the same for every spring steel of up to 10 mm.
  static constexpr Cycle plain{241e6, 379e6};
  static constexpr Cycle peened{398e6, 534e6};

  [[nodiscard]] double shear_strength() const { return 0.67 * strength_; }

  [[nodiscard]] Cycle from_zero(const Shares& shares) const {
    const double share = decades_ < 1 ? std::lerp(shares[0], shares[1], decades_)
                                      : std::lerp(shares[1], shares[2], decades_ - 1);
    return {share * strength_ / 2, share * strength_ / 2};
  }

  [[nodiscard]] double in_shear(double first, double second, const Shares& shares,
                                const Cycle& zimmerli) const {
    return std::min(safety(first, second, from_zero(shares), shear_strength()),
                    safety(first, second, zimmerli, shear_strength()));
  }

  /// A mean below the limit's earns no larger amplitude. The line pivots about the limit, so on
  /// that side it would rise as the wire got weaker.
  static double safety(double first, double second, const Cycle& limit, double ultimate) {
    const double swing = abs(first - second) / 2 / limit.amplitude;
    const double mean = abs(first + second) / 2;
    return 1 / (swing + positive_part(mean - swing * limit.mean) / ultimate);
  }

  WireMaterial material_;
  double strength_;
  double decades_;
};

}  // namespace hooke::detail
