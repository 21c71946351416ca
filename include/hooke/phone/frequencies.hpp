#pragma once

/// \file
/// The frequencies of bounce and swing at a start's real amplitudes.

#include <hooke/phone/experiment.hpp>

namespace hooke::phone {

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
#include <hooke/phone/detail/frequencies-inl.hpp>
#endif
