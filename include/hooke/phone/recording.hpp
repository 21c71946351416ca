#pragma once

/// \file
/// What a phone's sensors measured, under the names of `hooke::phone`.

#include <hooke/recording/recording.hpp>

namespace hooke::phone {

using recording::Channel;
using recording::Recording;
using recording::Sensor;
using recording::Window;

namespace names {
using recording::names::sensor;
}  // namespace names

}  // namespace hooke::phone
