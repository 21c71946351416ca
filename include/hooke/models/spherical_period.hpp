#pragma once

/// \file
/// The exact period of a spherical pendulum, at any amplitude.
///
/// With s the bob's depth below the top of its sphere, in units of its length, ṡ² is a cubic with
/// roots s₁ ≥ s₂ ≥ 0 ≥ s₃, and s moves between the first two. A whole swing holds two such rises
/// and falls, and takes T = 4π √(L/2g) / M(√(s₁ − s₃), √(s₂ − s₃)), where M is Gauss's
/// arithmetic–geometric mean. In a plane this is the usual 4 √(L/g) K(sin ½θ).

#include <algorithm>
#include <hooke/models/spherical_pendulum.hpp>

namespace hooke {

/// s, of one whole swing, or in conical mode of one circle. It leaves out the Earth's rotation.
/// Empty if a string goes slack, or the bob comes to rest at the top. \throws BadInput
inline std::optional<double> period(const SphericalPendulum& pendulum,
                                    const SphericalStart& start) {
  const SphericalRig& rig = pendulum.rig();
  const SphericalPendulum::State y = pendulum.state_at(start);
  const Vec3<> at = SphericalPendulum::position(y) / rig.length;
  const double unit = sqrt(rig.length / rig.gravity);
  if (rig.mode == SphericalRig::Mode::conical) return 2 * pi * unit * sqrt(-at.z);

  // Every start moves level, so it is one root. The others solve s² + (b − 2) s + b (s₀ − 2) = 0.
  const double s0 = at.z > 0 ? square(at.x) / (1 + at.z) : 1 - at.z;
  const double b = squared_norm(SphericalPendulum::velocity(y)) / (2 * rig.gravity * rig.length);
  const double product = b * (s0 - 2);
  const double larger = (2 - b + std::copysign(sqrt(square(b - 2) - 4 * product), 2 - b)) / 2;
  std::array roots{s0, larger, larger == 0 ? 0 : product / larger};
  std::ranges::sort(roots);
  const auto [s3, s2, s1] = roots;

  const double least_tension = 2 * (b + s2 - s0) + s2 - 1;  // in weights, at the highest point
  if (s2 == s3 || (rig.line == SphericalRig::Line::string && least_tension < -1e-14))
    return std::nullopt;
  double arithmetic = sqrt(s1 - s3);
  double geometric = sqrt(s2 - s3);
  while (arithmetic - geometric > 1e-15 * arithmetic) {
    const double next = sqrt(arithmetic * geometric);
    arithmetic = (arithmetic + geometric) / 2;
    geometric = next;
  }
  return 2 * std::numbers::sqrt2 * pi * unit / arithmetic;
}

}  // namespace hooke
