#pragma once

/// \file
/// Bare steps of the systems other than the phone.

namespace hooke::bench {

enum class SystemKind : unsigned char {
  chain,            ///< 1 kg and 60 N/m, in the mode of 1 m that is a third of the way up
  spherical,        ///< 1 m and 1 kg under 9.81 m/s², launched sideways at 1 m/s from 0.5 rad
  joint,            ///< 1 kg, 100 N/m and 0.1 kg/s, yielding at 0.1 m, launched at 2 m/s
  wilberforce,      ///< Two coordinates with a quadratic energy
  swinging_spring,  ///< Two coordinates with a square root in the energy
};

struct SystemScenario {
  SystemKind kind;
  int steps;
  int size = 1;              ///< Masses of a chain
  double step = 1e-3;        ///< s
  double tolerance = 1e-10;  ///< m, how far another's motion may be from hooke's
};

}  // namespace hooke::bench
