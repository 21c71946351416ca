#pragma once

/// \file
/// Linear 2:1 tuning, which is the setting of a knob at which f_bounce = 2 f_swing for small
/// oscillations; and the two frequencies at a start's real amplitudes.

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

/// The usual things to turn to reach 2:1. `knob_named` gives any other number of the rig.
enum class Knob : unsigned char { cord_length, nuts_per_side, spring_k };

namespace names {
inline constexpr std::array<std::string_view, 3> knob{"cord_length", "nuts_per_side", "spring_k"};
}

/// The knob's row of the rig's table.
constexpr const Parameter<Rig>& parameter_of(Knob knob) {
  return *find_parameter<Rig>(names::knob.at(static_cast<std::size_t>(knob)));
}

/// The row of any number of the rig, to use as a knob. \throws BadInput
HOOKE_INLINE const Parameter<Rig>& knob_named(std::string_view key);

/// The rig with a knob turned. \throws BadInput
inline Rig with(Rig rig, const Parameter<Rig>& knob, double value) {
  set(rig, knob, value);
  return rig;
}

/// The same for one of the usual knobs.
inline Rig with(Rig rig, Knob knob, double value) { return with(rig, parameter_of(knob), value); }

/// What `tune` found.
struct [[nodiscard]] Tuning {
  double value = 0;      ///< Of the knob. For nuts, the nearest whole number.
  double ratio = 0;      ///< f_bounce / 2 f_swing there
  bool in_tune = false;  ///< The rig as given already had a ratio within 0.5% of 1.
};

/// A rig that is in tune, and that the knob can bring no nearer, keeps its setting.
/// \throws BadInput, or NoAnswer, which says which way the knob would have to go, if it cannot
/// reach 2:1.
template <class Model>
Tuning tune(const Experiment<Model>& lab, const Parameter<Rig>& knob);

/// The same for one of the usual knobs.
template <class Model>
Tuning tune(const Experiment<Model>& lab, Knob knob) {
  return tune(lab, parameter_of(knob));
}

/// The bounce and the swing at a start's real amplitudes.
struct [[nodiscard]] Frequencies {
  double f_bounce = 0;  ///< Hz
  double f_swing = 0;   ///< Hz

  [[nodiscard]] double ratio() const { return f_bounce / (2 * f_swing); }
};

/// Times two undamped runs of 20 linear periods by their zero crossings: one with only the start's
/// stretch, and one with only its swing. Where there is no amplitude, the linear value stands.
/// \throws BadInput, NoAnswer or Cancelled
template <class Model>
Frequencies frequencies(const Experiment<Model>& given, const Start& start,
                        const Progress& progress = {});

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/tuning-inl.hpp>
#endif
