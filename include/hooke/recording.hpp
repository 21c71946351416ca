#pragma once

/// \file
/// Measured oscillations: reading them, and what can be said of them without a model of the rig.

#include <hooke/recording/inspect.hpp>
#include <hooke/recording/measure_dataset.hpp>
#include <hooke/recording/read_dataset.hpp>
#include <hooke/recording/read_recording.hpp>
