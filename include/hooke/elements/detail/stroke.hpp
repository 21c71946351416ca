#pragma once

/// \file
/// A support that moves along a line: an assembly's anchor, or the phone's hook.

#include <hooke/core/scalar.hpp>

namespace hooke::detail {

/// A travel and its first two derivatives.
struct Stroke {
  double travel = 0;
  double rate = 0;
  double acceleration = 0;

  /// amplitude · sin(2π frequency t)
  static Stroke sine(double amplitude, double frequency, double time) {
    if (amplitude == 0) return {};
    const double omega = 2 * pi * frequency;
    const double travel = amplitude * sin(omega * time);
    return {travel, omega * amplitude * cos(omega * time), -omega * omega * travel};
  }
};

}  // namespace hooke::detail
