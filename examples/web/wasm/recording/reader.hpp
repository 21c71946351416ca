#pragma once

// What can be said of a recording without a rig.

#include <hooke/recording/measurement.hpp>

#include "readers/unpacked.hpp"

namespace web {

/// `hooke::recording::measure`, which is compiled with the readers.
hooke::recording::Measurement measured(const hooke::recording::Recording& recording,
                                       const hooke::recording::MeasureOptions& options);

}  // namespace web
