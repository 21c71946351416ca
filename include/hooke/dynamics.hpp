#pragma once

/// \file
/// Drives, stability and chaos, for any model: the linear frequency response, periodic orbits and
/// their branches, Poincaré sections and Lyapunov exponents.

#include <hooke/dynamics/continuation.hpp>
#include <hooke/dynamics/damped_modes.hpp>
#include <hooke/dynamics/linear_response.hpp>
#include <hooke/dynamics/lyapunov.hpp>
#include <hooke/dynamics/periodic_orbit.hpp>
#include <hooke/dynamics/poincare_section.hpp>
#include <hooke/dynamics/response_curve.hpp>
#include <hooke/dynamics/state_space.hpp>
