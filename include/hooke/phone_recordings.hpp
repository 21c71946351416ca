#pragma once

/// \file
/// A real phone's recordings: reading them, what they hold, and fitting a model to them.

#include <hooke/phone/joint_fit.hpp>
#include <hooke/phone/phyphox.hpp>
#include <hooke/recording.hpp>
