#pragma once

/// \file
/// A Poincaré section: the states at which a run passes through a surface, or at each period of
/// its drive. A periodic motion leaves a few points, a regular one a curve, and chaos a cloud.

#include <hooke/dynamics/detail/flow.hpp>

namespace hooke {

/// Where to cut the motion. Give either `period` or `surface`.
struct SectionOptions {
  double duration = 0;             ///< s, of the run
  double settle = 0;               ///< s, at its beginning, from which no point is kept
  std::optional<double> period{};  ///< s, of the drive
  /// A point is where this function of the state rises through 0.
  std::function<double(const Vector<double>& state)> surface{};
  std::optional<double> step{};  ///< s. By default the library chooses.
  Progress progress{};
};

/// One point of a section.
struct SectionPoint {
  double time = 0;  ///< s
  Vector<double> state{};
};

namespace detail {

HOOKE_INLINE std::vector<SectionPoint> section_of(const Flow& flow, const Vector<double>& start,
                                                  const SectionOptions& options);

}  // namespace detail

/// The section of the run from `start` at t = 0. Its energy is audited.
/// \throws BadInput, Cancelled, or NoAnswer, also if it has no point.
template <System Model>
std::vector<SectionPoint> poincare_section(const Model& model, const StateOf<Model>& start,
                                           const SectionOptions& options) {
  return detail::section_of(*detail::flow_of(model, start), start, options);
}

}  // namespace hooke

#ifndef HOOKE_COMPILED
#include <hooke/dynamics/detail/poincare_section-inl.hpp>
#endif
