#pragma once

/// \file
/// A model composed from `HelicalSpring` alone: a weightless spring between two clamps.

#include <hooke/models/helical_spring.hpp>

namespace validation {

/// It is `Conservative`, so it has an equilibrium and modes.
class ClampedSpring {
 public:
  using State = hooke::Vector<double>;

  /// The lower clamp is `length` below the upper one, and is not turned.
  ClampedSpring(const hooke::Coil& coil, int segments, double length)
      : spring_(coil,
                {.segments = segments, .top = hooke::End::clamped, .bottom = hooke::End::clamped}),
        length_(length) {}

  [[nodiscard]] hooke::Index coordinates() const { return spring_.coordinates(); }
  static hooke::Index bandwidth() { return hooke::HelicalSpring<>::bandwidth; }

  /// Straight, with the nodes evenly spaced.
  [[nodiscard]] State rest_guess() const {
    State y = spring_.hang(0).nodes;
    for (int i = 1; i <= spring_.moving_nodes(); ++i) {
      spring_.place(y, i, {0, 0, -length_ * i / spring_.segments()}, {});
    }
    return y;
  }

  template <class S>
  [[nodiscard]] hooke::Vector<S> displaced(const State& y, const hooke::Vector<S>& move) const {
    hooke::Vector<S> moved = y.cast<S>();
    spring_.displace(moved, move);
    return moved;
  }

  template <class S>
  [[nodiscard]] S potential(const hooke::Vector<S>& y) const {
    return spring_.potential(y, lower_clamp<S>()).strain;
  }

  template <class S>
  [[nodiscard]] hooke::Vector<S> gradient(const hooke::Vector<S>& y) const {
    hooke::Vector<S> result(coordinates());
    spring_.gradient(y, lower_clamp<S>(), hooke::Vec3<S>{}, result);
    return result;
  }

  [[nodiscard]] hooke::BandMatrix mass_matrix(const State& y) const {
    hooke::BandMatrix matrix(coordinates(), hooke::HelicalSpring<>::mass_bandwidth);
    spring_.write_mass(y, matrix);
    return matrix;
  }

 private:
  template <class S>
  [[nodiscard]] hooke::Node<S> lower_clamp() const {
    return hooke::Node<S>::at({0, 0, -length_}, {});
  }

  hooke::HelicalSpring<> spring_;
  double length_;
};

}  // namespace validation
