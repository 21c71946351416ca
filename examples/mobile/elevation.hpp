#pragma once

#include <hooke/mobile/plan.hpp>

#include "common/point.hpp"

namespace builder {

/// A mobile at rest, seen from the front with every `turn` at zero, so that each arm shows its true
/// length. Points are in metres from the ceiling's hook, and y grows downwards.
struct Elevation {
  struct Outline {
    common::Point hook{};              ///< Where its cord starts
    common::Point eye{};               ///< Where its cord ends
    common::Point origin{};            ///< A piece's centre, or an arm's axis under its loop
    common::Point size{};              ///< Of a piece, with its broad side to the viewer
    std::vector<common::Point> rod{};  ///< Of an arm, from left to right, with `origin` midway
  };

  std::vector<Outline> parts;  ///< In the design's order
  double left = 0;
  double right = 0;
  double height = 0;
  double sweep = 0;  ///< The diameter of the circle that it can reach as its parts turn
};

Elevation elevation_of(const hooke::mobile::Plan& plan);

}  // namespace builder
