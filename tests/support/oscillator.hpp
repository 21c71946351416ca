#pragma once

#include <hooke/core/model.hpp>

namespace support {

/// x″ = −ω² x − b x′, with the state (x, v).
template <class T = double>
struct Oscillator {
  using State = hooke::Vector<T, 2>;
  T omega = 1;
  T friction = 0;

  void derivative(const State& y, State& dy) const {
    dy = {y[1], -omega * omega * y[0] - friction * y[1]};
  }
  static void drift(State& y, const T& h) { y[0] += h * y[1]; }
  void kick(State& y, const T& h) const { y[1] -= h * omega * omega * y[0]; }
  bool is_damped() const {
    using hooke::any;
    return any(friction > 0);
  }
  void damp(const State& y, const T& h, State& out) const { out[1] -= h * friction * y[1]; }
};

}  // namespace support
