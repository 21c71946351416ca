#pragma once

/// \file
/// What a mode means for the rig: g comes only from a swing, and k only from a bounce.

#include <hooke/recording/detail/modes.hpp>

namespace hooke::recording::detail {

/// factor · ω²
inline Measured times_omega_squared(Measured frequency, double factor, double of_factor) {
  const double value = factor * square(2 * pi * frequency.value);
  return {value, value * std::hypot(2 * frequency.sigma / frequency.value, of_factor / factor)};
}

/// Why a mode gives neither constant; empty if it may.
inline std::optional<Warning> bar_to_constants(const Mode& mode, const std::vector<Mode>& all) {
  if (mode.found.driven)
    return {{"driven", "a drive sets this frequency, so it gives neither gravity nor spring_k; record the motion after the drive stops"}};
  if (mode.splitting > 0.02)
    return {{"coupled", "this mode beats with another, so its frequency is not that of one pendulum or one spring, and gives neither gravity nor spring_k"}};
  const bool rivalled = std::ranges::any_of(all, [&](const Mode& other) {
    const bool apart = std::abs(other.found.frequency.value / mode.found.frequency.value - 1) > 0.02;
    const bool alike = other.kind == mode.kind && is_rotation(other.found.trace.quantity) == is_rotation(mode.found.trace.quantity);
    return apart && alike && !other.found.driven && 3 * other.size > mode.size;
  });
  if (!rivalled) return std::nullopt;
  return {{"several_motions", "the file shows several motions, and not which is the swing or the bounce, so this one gives neither gravity nor spring_k; choose one with `column`, or with from and to"}};
}

inline void add_gravity(Mode& mode, const MeasureOptions& options) {
  Measurement& found = mode.found;
  if (mode.kind == MotionKind::bounce) {
    found.warnings.push_back(
        {"not_a_pendulum",
         "this motion is a bounce, so the length gives no gravity; give the mass for spring_k"});
    return;
  }
  found.gravity = times_omega_squared(widened(found.small_frequency, mode.splitting * found.frequency.value),
                                      *options.length, options.length_sigma);
  if (std::abs(found.gravity->value / usual_gravity - 1) > 0.1) {
    found.warnings.push_back({"gravity_unusual",
                              "gravity is more than 10% from the Earth's; check the length, the "
                              "unit of the times, and that this motion is the swing"});
  }
}

inline void add_spring_k(Mode& mode, const MeasureOptions& options) {
  Measurement& found = mode.found;
  if (mode.kind == MotionKind::swing || found.swing_angle || is_rotation(found.trace.quantity)) {
    found.warnings.push_back({"not_a_spring",
                              "this motion is a swing or a turn, so the mass gives no spring_k; "
                              "give a pendulum's length for gravity"});
    return;
  }
  // A spring is taken as linear, unless its frequency clearly changes as the motion decays.
  const double duration = found.window.to - found.window.from;
  const bool nonlinear = std::abs(mode.nome.value) > 4 * mode.nome.sigma &&
                         found.decay.value * duration > 0.5 && found.explained > 0.99;
  const double drag = found.damping_law == DampingLaw::dry ? 0 : found.decay.value / (2 * pi);
  const Measured frequency = nonlinear ? found.small_frequency
                                       : Measured{std::hypot(found.frequency.value, drag), found.frequency.sigma};
  found.spring_k = times_omega_squared(widened(frequency, mode.splitting * frequency.value), *options.mass, options.mass_sigma);
}

/// Of two positions of one body, the bounce is the faster, since a spring is longer than its stretch.
inline void tell_swing_from_bounce(std::vector<Mode>& modes) {
  if (modes.size() != 2 || modes[0].column == modes[1].column) return;
  for (const Mode& mode : modes) {
    if (mode.kind != MotionKind::unknown || mode.found.driven || mode.splitting > 0 ||
        mode.found.trace.quantity != Quantity::position)
      return;
  }
  const double ratio = modes[0].found.frequency.value / modes[1].found.frequency.value;
  if (std::abs(ratio - 1) < 0.05 || !are_axes(modes[0].found.trace, modes[1].found.trace)) return;
  // A slow swing's faster companion may as well be a rocking, so only the larger is named.
  modes[0].kind = ratio > 1 ? MotionKind::bounce : MotionKind::swing;
  if (ratio > 1) modes[1].kind = MotionKind::swing;
}

inline void add_constants(std::vector<Mode>& modes, const MeasureOptions& options) {
  if (!options.length && !options.mass) return;
  tell_swing_from_bounce(modes);
  const bool any_free = std::ranges::any_of(modes, [](const Mode& mode) { return !mode.found.driven; });
  for (Mode& mode : modes) {
    // Beside a main motion of known kind, one of no known kind is neither.
    if (mode.kind == MotionKind::unknown && modes[0].kind != MotionKind::unknown) continue;
    if (const std::optional<Warning> bar = bar_to_constants(mode, modes)) {
      if (!mode.found.driven || !any_free) mode.found.warnings.push_back(*bar);
      continue;
    }
    if (options.length) add_gravity(mode, options);
    if (options.mass) add_spring_k(mode, options);
  }
}

}  // namespace hooke::recording::detail
