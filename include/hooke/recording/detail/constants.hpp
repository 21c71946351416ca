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
    return {{"driven",
             "a drive sets this frequency, so it gives neither gravity nor spring_k; record the "
             "motion after the drive stops"}};
  if (mode.splitting > 0.02)
    return {{"coupled",
             "this mode beats with another, so its frequency is not that of one pendulum or one "
             "spring, and gives neither gravity nor spring_k"}};
  const bool rivalled = std::ranges::any_of(all, [&](const Mode& other) {
    const bool apart =
        std::abs(other.found.frequency.value / mode.found.frequency.value - 1) > 0.02;
    const bool alike = other.kind == mode.kind && is_rotation(other.found.trace.quantity) ==
                                                      is_rotation(mode.found.trace.quantity);
    return apart && alike && !other.found.driven && 3 * other.size > mode.size;
  });
  if (!rivalled) return std::nullopt;
  return {{"several_motions",
           "the file shows several motions, and not which is the swing or the bounce, so this one "
           "gives neither gravity nor spring_k; choose one with `column`, or with from and to"}};
}

inline void add_gravity(Mode& mode, const MeasureOptions& options) {
  Measurement& found = mode.found;
  if (mode.kind == MotionKind::bounce) {
    found.warnings.push_back(
        {"not_a_pendulum",
         "this motion is a bounce, so the length gives no gravity; give the mass for spring_k"});
    return;
  }
  found.gravity =
      times_omega_squared(widened(found.small_frequency, mode.splitting * found.frequency.value),
                          *options.length, options.length_sigma);
  if (std::abs(found.gravity->value / usual_gravity - 1) > 0.1) {
    found.warnings.push_back({"gravity_unusual",
                              "gravity is more than 10% from the Earth's; check the length, the "
                              "unit of the times, and that this motion is the swing"});
  }
}

/// A swing of the amplitude θ₀ lowers the square of a bounce's frequency f. To second order, with s
/// the swing's frequency, it does so by
///
///     θ₀² s² (1/2 − ((2f + s)²/(f + 2s) + (2f − s)²/(f − 2s)) / 4f).
///
/// This is that as a share of f², with the next order as its error.
inline Measured lowering_by(const Mode& swing, double f) {
  const Measurement& found = swing.found;
  const double s = found.frequency.value;
  const double loss = 2 * found.decay.value * (found.window.to - found.window.from);
  const double by_size = square(found.amplitude.value * square(2 * pi * s) / usual_gravity);
  const bool sized = !found.trace.unit.empty();
  const double angle_squared =
      (sized ? by_size : 64 * (std::abs(swing.nome.value) + swing.nome.sigma)) *
      (loss > 1e-6 ? -std::expm1(-loss) / loss : 1);
  const double resonant = square(2 * f - s) / (f - 2 * s) / (4 * f);
  const double scale = angle_squared * square(s / f);
  const double share = scale * (0.5 - square(2 * f + s) / (f + 2 * s) / (4 * f) - resonant);
  const double next = scale * (angle_squared + std::abs(share)) * (0.3 + std::abs(resonant));
  return sized ? Measured{share, std::hypot(next, 0.1 * share)}
               : Measured{0, std::hypot(next, share)};
}

inline void add_spring_k(Mode& mode, const std::vector<Mode>& all, const MeasureOptions& options) {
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
  const Measured frequency =
      nonlinear ? found.small_frequency
                : Measured{std::hypot(found.frequency.value, drag), found.frequency.sigma};
  found.spring_k = times_omega_squared(widened(frequency, mode.splitting * frequency.value),
                                       *options.mass, options.mass_sigma);
  for (const Mode& swing : all) {
    if (swing.kind != MotionKind::swing || swing.found.trace.quantity != Quantity::position)
      continue;
    const auto [share, error] = lowering_by(swing, frequency.value);
    if (!(std::abs(share) + error < 0.25)) {
      found.spring_k.reset();
      found.warnings.push_back({"coupled",
                                "the swing changes the bounce's frequency too much for it to give "
                                "spring_k; record a bounce with less swing"});
      return;
    }
    found.spring_k = widened({found.spring_k->value * (1 + share), found.spring_k->sigma},
                             error * found.spring_k->value);
  }
}

/// Of two positions of one body, the bounce is the faster, since a spring is longer than its
/// stretch.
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

/// A bob also rocks, and a sensor may feel that more than the swing. Their frequencies are far
/// apart, so the length says which is the pendulum's.
inline void tell_swing_from_rocking(std::vector<Mode>& modes, double length) {
  const auto off = [&](const Mode& mode) {
    return std::abs(
        std::log(length * square(2 * pi * mode.found.small_frequency.value) / usual_gravity));
  };
  Mode& swing = *std::ranges::min_element(modes, {}, off);
  if (modes[0].kind != MotionKind::swing || off(modes[0]) < 1 || off(swing) > 0.2 ||
      swing.found.driven)
    return;
  modes[0].kind = MotionKind::rocking;
  swing.kind = MotionKind::swing;
}

inline void add_constants(std::vector<Mode>& modes, const MeasureOptions& options) {
  if (!options.length && !options.mass) return;
  tell_swing_from_bounce(modes);
  if (options.length) tell_swing_from_rocking(modes, *options.length);
  const bool any_free =
      std::ranges::any_of(modes, [](const Mode& mode) { return !mode.found.driven; });
  for (Mode& mode : modes) {
    // Beside a main motion of known kind, one of no known kind is neither.
    if (mode.kind == MotionKind::unknown && modes[0].kind != MotionKind::unknown) continue;
    if (mode.kind == MotionKind::rocking) continue;
    if (const std::optional<Warning> bar = bar_to_constants(mode, modes)) {
      if (!mode.found.driven || !any_free) mode.found.warnings.push_back(*bar);
      continue;
    }
    if (options.length) add_gravity(mode, options);
    if (options.mass) add_spring_k(mode, modes, options);
  }
}

}  // namespace hooke::recording::detail
