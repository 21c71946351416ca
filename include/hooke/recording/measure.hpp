#pragma once

/// \file
/// What can be said of a recording without a model of the rig: what it holds, and the frequency,
/// decay and Q of its oscillations, with their uncertainties; g = L ω₀², and k = m ω₀².
///
///     const recording::Measurement found = recording::measure(trace, {.length = 1.2});
///     std::cout << found.gravity->value << " ± " << found.gravity->sigma << " m/s²\n";
///
/// Up to four columns are fitted together as a sum of damped sines, which share their frequencies
/// and decays. A sine is added for as long as it lowers the Bayesian information criterion (BIC),
/// up to eight. The same criterion places the events that divide the record.
///
/// Each strong sine and its close neighbours are then set against one ringdown, which stands if it
/// explains them as well. So a beat is not taken for friction, nor a wide swing for several modes.
/// A ringdown follows the averaged equations of a damped pendulum (detail/ringdown.hpp), with up to
/// six harmonics. The swing's angle is one more unknown, and zero gives a linear spring. If the
/// unit is known, the size of a pendulum's readings also gives that angle, with an allowance for an
/// error in their scale, which widens the sigma of g.
///
/// Each law of damping is fitted alone, and then all three together. The best by the BIC gives the
/// numbers, and the others widen the sigmas as far as they are plausible. Of a longer trace, 20,000
/// evenly chosen readings are fitted; the cycles use them all.
///
/// `inspect` tells the tension in a pendulum's line, which peaks twice a period, from a bounce by
/// its mean, its phase and the gyroscope.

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
