#pragma once

#include <hooke/core/model.hpp>

namespace support {

/// x″ = −ω² x, with the state (x, v).
template <class T = double>
struct Oscillator {
  using State = hooke::Vector<T, 2>;
  T omega = 1;

  void derivative(const State& y, State& dy) const { dy = {y[1], -omega * omega * y[0]}; }
};

}  // namespace support
