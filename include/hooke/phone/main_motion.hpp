#pragma once

/// \file
/// The main motion of a recording, under the names of `hooke::phone`.

#include <hooke/phone/sampling.hpp>
#include <hooke/recording/main_motion.hpp>

namespace hooke::phone {

using recording::MainMotion;
using recording::Tone;

}  // namespace hooke::phone
