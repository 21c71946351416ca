#pragma once

/// \file
/// A coil spring by itself: its shape, its load against length, its modes and its design checks.

#include <hooke/coil/design.hpp>
#include <hooke/coil/load_curve.hpp>
#include <hooke/coil/shape.hpp>
#include <hooke/coil/shaped_spring.hpp>
