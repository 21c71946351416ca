#pragma once

/// \file
/// The real 2:1 resonance: where bounce and swing trade their energy best, from a given start.
///
/// Unless the options name a method, the elastic model runs under Verlet. The others run under RK4
/// with a step of a third of a radian of their fastest mode, which for them is both more accurate
/// and quicker. There is no exchange to speak of below an η of 0.2, or a transfer of 0.02.
///
/// An elastic search scans on the light model, and repeats the peak, the best and the plateau's
/// edges on the elastic one. It searches on the elastic model alone if the light one does not hold,
/// if the scan has a warning, or if the two differ by a tenth of `tie` in η or by 1% in the best
/// time.
///
/// The peak is found to a twentieth of `tie` in η, and the best to 0.05% in its time.

#include <hooke/analysis/resonance.hpp>
#include <hooke/phone/tuning.hpp>

namespace hooke::phone {

/// Where and how the phone's `find_resonance` looks.
struct SearchOptions {
  /// By default, the range is about as wide as the start's amplitude makes the resonance.
  std::optional<double> from{};
  std::optional<double> to{};
  double tie =
      0.01;  ///< An η, or with damping a transfer, this close to the peak's counts as equal.
  /// Its `duration` is the most that one run may take. The `rate` follows from the modes instead.
  RunOptions run{.duration = 90};
  int threads = 0;  ///< 0 for one a core
  Progress progress{};
  /// Whether an elastic search may scan on the light model, and only confirm on the elastic one
  bool light_scan = true;
};

/// Its warnings may also have the code `nudged`.
struct [[nodiscard]] Search : Resonance {
  std::optional<double> linear_knob{};  ///< What `tune` gives, if the knob reaches 2:1
  /// The scan is the light model's. The peak, the best and the plateau's edges are the elastic
  /// one's.
  bool light_scan = false;
  Start start{};  ///< That of the runs: the one given, with the nudge if it needed one
};

/// Runs until the first exchange is over, or to the time limit. \throws BadInput, or RunError.
template <class Model>
Exchange exchange(const Experiment<Model>& lab, const Start& start,
                  const RunOptions& options = {.duration = 90});

/// With damping, the search goes by the transfer and not by η.
/// \throws BadInput, Cancelled, or NoAnswer if the knob cannot come near 2:1 or every run fails.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, const Parameter<Rig>& knob,
                      const SearchOptions& options = {});

/// The same for one of the usual knobs.
template <class Model>
Search find_resonance(const Experiment<Model>& lab, Start start, Knob knob,
                      const SearchOptions& options = {}) {
  return find_resonance(lab, start, parameter_of(knob), options);
}

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/resonance-inl.hpp>
#endif
