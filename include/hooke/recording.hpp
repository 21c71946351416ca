#pragma once

/// \file
/// Measured oscillations: reading them, and what can be said of them without a model of the rig.

#include <hooke/recording/curve.hpp>
#include <hooke/recording/measure.hpp>
#include <hooke/recording/read.hpp>
