#pragma once

/// \file
/// What can be said of a recording without a model of the rig: what it holds, and the frequency,
/// decay and Q of its oscillations, with their uncertainties; g = L ω₀², and k = m ω₀².
///
///     const recording::Measurement found = recording::measure(trace, {.length = 1.2});
///     std::cout << found.gravity->value << " ± " << found.gravity->sigma << " m/s²\n";

#include <hooke/recording/measurement.hpp>

namespace hooke::recording {

/// How a phone hangs that has `up` in its own axes, in words.
std::string_view posture(const Vec3<>& up);

/// What a recording holds.
/// \throws BadInput if the recording is empty, or the options leave none of it.
Inspection inspect(const Recording& recording, const InspectOptions& options = {});

/// Finds the free oscillation in a trace, and measures it. A wide swing is fitted as a pendulum.
/// \throws BadInput, or NoAnswer if nothing oscillates.
Measurement measure(const Trace& trace, const MeasureOptions& options = {});

/// The same for the main motion of a phone or a logger, on the sensor and axis that show it best.
Measurement measure(const Recording& recording, const MeasureOptions& options = {});

/// One measurement for each distinct oscillation of each run. A run in which nothing oscillates is
/// named in a warning. \throws BadInput, or NoAnswer if nothing does in any.
std::vector<Measurement> measure(const Dataset& dataset, const MeasureOptions& options = {});

}  // namespace hooke::recording

#ifndef HOOKE_COMPILED
#include <hooke/recording/detail/measure-inl.hpp>
#endif
