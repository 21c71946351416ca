#pragma once

/// \file
/// The reader of recordings, under the names of `hooke::phone`.

#include <hooke/phone/read_options.hpp>
#include <hooke/recording/read_recording.hpp>

namespace hooke::phone {

using recording::read_recording;

}  // namespace hooke::phone
