#pragma once

/// \file
/// Any rig of anchors, bodies, coils and springs: describe an `Assembly`, and make a `Model` of it.

#include <hooke/assembly/model.hpp>
#include <hooke/assembly/parts.hpp>
#include <hooke/assembly/watch.hpp>
