#pragma once

/// \file
/// What a phone model keeps count of as it runs. The counts are part of the state, so they have the
/// integrator's accuracy and miss nothing between samples.

#include <hooke/core/model.hpp>

namespace hooke::phone::detail {

struct Tallies {
  Entry dissipated;    ///< J, taken by damping
  Entry slack_time;    ///< s, with no tension in the line
  Entry contact_time;  ///< s, with coils touching

  constexpr explicit Tallies(Index first)
      : dissipated{first}, slack_time{first + 1}, contact_time{first + 2} {}

  [[nodiscard]] constexpr Index end() const { return contact_time.end(); }

  template <class State>
  void clear(State& y) const {
    dissipated.write(y, 0);
    slack_time.write(y, 0);
    contact_time.write(y, 0);
  }

  /// Adds a time `h` at this power and tension. `touching` is 1 while coils touch.
  template <Forces Which, class State, class T>
  void add(State& out, const T& h, const T& power, const T& tension,
           const T& touching = T(0)) const {
    if constexpr (Which != Forces::conservative) dissipated.add(out, h * power);
    if constexpr (Which != Forces::damping) {
      slack_time.add(out, select(tension > T(0), T(0), h));
      contact_time.add(out, h * touching);
    }
  }
};

}  // namespace hooke::phone::detail
