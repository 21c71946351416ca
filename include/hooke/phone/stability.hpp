#pragma once

/// \file
/// Whether a small swing grows under a bounce, by Floquet's theory. The bounce is the periodic
/// orbit with the energy of a release from a stretch. It is held at that size, so only the swing
/// feels the damping. At the edges of the 2:1 tongue, a multiplier of the swing is −1.

#include <hooke/phone/tuning.hpp>

namespace hooke::phone {

/// The values of a knob between which a swing grows, at one size of the bounce.
struct UnstableBand {
  double stretch = 0;  ///< m
  /// An edge is empty if the tongue is open on that side: a swing grows as far as the knob goes,
  /// or as far as it was turned. That happens when the line goes slack.
  std::optional<double> low{};
  std::optional<double> high{};
};

/// How fast a small swing grows under the bounce from this stretch (m), in 1/s. It is 0 if the
/// swing only beats, and negative if it decays. A rocking that grows counts too. \throws BadInput,
/// or NoAnswer
template <class Model>
double growth_rate(const Experiment<Model>& lab, double stretch);

/// The least stretch (m) under whose bounce a swing grows. It is empty if none does up to `most`.
/// \throws BadInput, NoAnswer or Cancelled
template <class Model>
std::optional<double> least_stretch(const Experiment<Model>& lab, double most,
                                    const Progress& progress = {});

/// The edges of the tongue about the knob's 2:1 value, for each of these stretches (m) at which a
/// swing grows there. The knob is turned by up to that value, or by half its suggested range.
/// \throws BadInput, NoAnswer or Cancelled
template <class Model>
std::vector<UnstableBand> tongue(const Experiment<Model>& lab, const Parameter<Rig>& knob,
                                 std::span<const double> stretches, const Progress& progress = {});

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/stability-inl.hpp>
#endif
