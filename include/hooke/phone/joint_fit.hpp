#pragma once

/// \file
/// One spring constant from recordings with different masses.
///
/// The geometry and the start differ from one recording to the next, so each is fitted on its own.
/// Each then measures u = (M + m_s/3)/k, and all of them together give k and m_s. If they scatter
/// more than they should, the stated masses are taken to be uncertain by that much.

#include <hooke/phone/fit.hpp>

namespace hooke::phone {

/// What several recordings say of their one spring.
struct JointFit {
  Estimate spring_k{"spring_k"};
  Estimate spring_mass{"spring_mass"};
  double mass_scatter = 0;  ///< kg, by which each stated mass must be off for the fits to agree
  std::vector<RecordingFit> fits{};
  std::vector<Warning> warnings{};  ///< Of the whole; each fit has its own.
};

/// Recording i had `added_masses[i]` kg on top of the setup's `extra_mass`.
/// \throws BadInput, or NoAnswer
JointFit fit(std::span<const recording::Recording> recordings, std::span<const double> added_masses,
             const Setup& setup, const RecordingFitOptions& options = {});

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/joint_fit-inl.hpp>
#endif
