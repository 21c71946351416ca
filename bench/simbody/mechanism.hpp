#pragma once

/// \file
/// A planar linkage in Simbody. Its headers do not compile as C++20, so this one is C++17.

#include <array>
#include <functional>
#include <vector>

namespace hooke::bench::simbody {

using Triple = std::array<double, 3>;

/// Parts are numbered from the ground, which is 0. The first pins make the tree.
struct Description {
  struct Body {
    double mass;
    Triple moments, position;
    std::array<double, 4> attitude;
  };
  struct Pin {
    std::size_t from, to;
    Triple at, axis;
  };
  struct Spring {
    std::size_t from, to;
    Triple from_point, to_point;
    double stiffness, free_length;
  };

  Triple gravity{};
  std::vector<Body> bodies{};
  std::vector<Pin> pins{};
  std::vector<Spring> springs{};
  std::vector<std::pair<std::size_t, Triple>> torques{};
};

enum class Method : unsigned char { merson, fehlberg };

/// Builds it. Each call of the result makes a run, and gives every body's centre at its end.
std::function<std::vector<double>()> run_of(const Description& rig, Method method, double duration,
                                            double accuracy);

}  // namespace hooke::bench::simbody
