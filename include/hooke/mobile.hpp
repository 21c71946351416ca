#pragma once

/// \file
/// A hanging mobile: its design, its balance and strength, and its motion in the air of a room.

#include <hooke/mobile/checks.hpp>
#include <hooke/mobile/design.hpp>
#include <hooke/mobile/model.hpp>
