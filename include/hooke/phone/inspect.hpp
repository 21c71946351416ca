#pragma once

/// \file
/// What a recording holds, under the names of `hooke::phone`.

#include <hooke/phone/lines.hpp>
#include <hooke/phone/main_motion.hpp>
#include <hooke/recording/inspect.hpp>

namespace hooke::phone {

using recording::inspect;
using recording::Inspection;
using recording::InspectOptions;
using recording::posture;

}  // namespace hooke::phone
