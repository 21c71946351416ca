#pragma once

/// \file
/// A phone on a coil spring: the four models, runs, sensors, tuning, the resonance, and links.

#include <hooke/phone/csv.hpp>
#include <hooke/phone/experiment.hpp>
#include <hooke/phone/link.hpp>
#include <hooke/phone/resonance.hpp>
#include <hooke/phone/setup.hpp>
#include <hooke/phone/shaken_model.hpp>
#include <hooke/phone/sweep.hpp>
#include <hooke/phone/tuning.hpp>
#include <hooke/phone/warnings.hpp>
