#pragma once

#include <hooke/core/parameter.hpp>
#include <hooke/core/state.hpp>
#include <hooke/geometry/vec3.hpp>
#include <random>

namespace support {

/// Seeded draws that are the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * std::ldexp(static_cast<double>(engine_() >> 11U), -53);
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  hooke::Vec3<> vec3(double size) {
    return {between(-size, size), between(-size, size), between(-size, size)};
  }

  /// Shifts and turns, in alternating threes.
  hooke::Vector<double> move(hooke::Index size, double shift, double turn) {
    hooke::Vector<double> result(size);
    for (hooke::Index i = 0; i < size; ++i) result[i] = between(-1, 1) * (i % 6 < 3 ? shift : turn);
    return result;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace support
