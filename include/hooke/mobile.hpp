#pragma once

/// \file
/// A hanging mobile: its design, its balance and strength, and its motion in the air of a room.

#include <hooke/mobile/catalogue.hpp>
#include <hooke/mobile/collisions.hpp>
#include <hooke/mobile/model.hpp>
#include <hooke/mobile/strength.hpp>
