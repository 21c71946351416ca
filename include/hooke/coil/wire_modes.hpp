#pragma once

/// \file
/// The modes of the wire itself, as a curved Timoshenko rod with a shear area of A/1.1 and rotary
/// inertia. The segment model averages over each turn, which costs it several percent on a spring
/// of few turns. The rod does not.

#include <hooke/analysis/modes.hpp>
#include <hooke/coil/detail/rod.hpp>

namespace hooke {

/// The lowest `count` frequencies (Hz, rising), with both ends clamped and no load. Turns do not
/// touch. The cost is linear in the turns at most.
/// \throws BadInput for more than 40 modes or 2000 turns, or NoAnswer.
inline std::vector<double> wire_frequencies(const CoilShape& shape, int count = 6) {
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
