#pragma once

/// \file
/// What is known of a motion before it is fitted: whether it is a pendulum's, and how a trace would
/// follow one.

#include <hooke/core/state.hpp>
#include <hooke/recording/detail/pendulum.hpp>
#include <hooke/recording/measurement.hpp>

namespace hooke::recording::detail {

using namespace hooke::detail;

inline constexpr double usual_gravity = 9.81;  // m/s²

/// What other traces, or a sensor's other axes, say of a motion.
enum class MotionKind : unsigned char { unknown, swing, bounce, rocking };

/// What is known of a trace beyond its readings.
struct Prospect {
  double frequency = 0;  ///< Hz, of its chief harmonic, roughly
  Waveform waveform{};
  bool pendulum = false;  ///< It is known to be one.
  /// If it is a pendulum, the reading for θ, sin θ or cos θ = 1 is `gain` ω₀^`gain_power`; 0 if
  /// unknown.
  double gain = 0;
  int gain_power = 0;
  double gain_error = 0;  ///< As a share of it
  Index harmonics = 6;    ///< The most to fit
};

inline bool is_rotation(Quantity quantity) {
  return quantity == Quantity::angle || quantity == Quantity::angular_velocity;
}

/// A height or a tension shows a pendulum at twice its frequency, which would make g four times
/// too large. That tells it from the swing itself, if the pendulum's length is given.
inline bool is_twice_the_swing(double frequency, const MeasureOptions& options) {
  const double implied = options.length.value_or(0) * square(2 * pi * frequency) / usual_gravity;
  return !options.mass && implied > 2.8 && implied < 4.4;
}

/// How a quantity would follow a pendulum, and how large it would be.
inline Prospect prospect_of(const Trace& trace, const MeasureOptions& options, bool doubled) {
  // An angle has 0 derivatives and power 0. A position follows sin θ or cos θ, which has power 2,
  // and so does an accelerometer that turns with the bob.
  constexpr std::array<Waveform, 8> waveforms{
      {{0, 0}, {2, 0}, {0, 0}, {3, 1}, {2, 2}, {1, 1}, {2, 0}, {3, 1}}};
  Prospect prospect{.waveform = waveforms.at(static_cast<std::size_t>(trace.quantity)),
                    .pendulum = options.length.has_value()};
  prospect.waveform.doubled = doubled;
  if (doubled) prospect.waveform.power = std::max(prospect.waveform.power, 2);
  const bool turning = is_rotation(trace.quantity);
  const bool of_force =
      trace.quantity == Quantity::force || trace.quantity == Quantity::acceleration;
  if (of_force && doubled) prospect.waveform.derivatives = 0;
  if (trace.unit.empty() || of_force || (turning && doubled)) return prospect;
  const int derivatives = prospect.waveform.derivatives;
  prospect.gain = (turning ? 1 : options.length.value_or(usual_gravity)) *
                  std::pow(doubled ? 2 : 1, derivatives);
  prospect.gain_power = turning || options.length ? derivatives : derivatives - 2;
  prospect.gain_error =
      turning ? 0.002 : std::hypot(0.005, options.length_sigma / options.length.value_or(1));
  return prospect;
}

}  // namespace hooke::recording::detail
