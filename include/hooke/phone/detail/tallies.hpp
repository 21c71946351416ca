#pragma once

/// \file
/// What a phone model keeps count of as it runs. The counts are part of the state, so they have the
/// integrator's accuracy and miss nothing between samples.

#include <hooke/core/model.hpp>

namespace hooke::phone::detail {

struct Tallies {
  Entry dissipated;  ///< J, taken by damping
  Entry slack_time;  ///< s, with no tension in the line
  Entry supplied;    ///< J, by a shaken hook

  constexpr explicit Tallies(Index first)
      : dissipated{first}, slack_time{first + 1}, supplied{first + 2} {}

  [[nodiscard]] constexpr Index end() const { return supplied.end(); }

  template <class State>
  void clear(State& y) const {
    dissipated.write(y, 0);
    slack_time.write(y, 0);
    supplied.write(y, 0);
  }

  /// Adds a time `h` at this power and tension.
  template <Forces Which, class State, class T>
  void add(State& out, const T& h, const T& power, const T& tension) const {
    if constexpr (Which != Forces::conservative) dissipated.add(out, h * power);
    if constexpr (Which != Forces::damping) slack_time.add(out, select(tension > T(0), T(0), h));
  }
};

}  // namespace hooke::phone::detail
