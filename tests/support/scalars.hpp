#pragma once

#include <hooke/core/dual.hpp>
#include <hooke/core/lanes.hpp>
#include <limits>
#include <tuple>

namespace support {

/// One of each kind of scalar, for laws that hold over all of them.
using Scalars = std::tuple<double, float, hooke::Dual<>, hooke::Lanes<4>>;

template <class T>
T constant(double value) {
  return T(static_cast<hooke::detail::Real<T>>(value));
}

/// The value of a scalar; of lanes, the last one's.
inline double value_of(double x) { return x; }
inline double value_of(const hooke::Dual<>& x) { return x.value; }
inline double value_of(const hooke::Lanes<4>& x) { return x[3]; }

template <class T>
inline constexpr double epsilon = std::numeric_limits<hooke::detail::Real<T>>::epsilon();

}  // namespace support
