#pragma once

/// \file
/// How well a sensor was sampled, under the names of `hooke::phone`.

#include <hooke/phone/recording.hpp>
#include <hooke/recording/sampling.hpp>

namespace hooke::phone {

using recording::Sampling;

namespace names {
using recording::names::axis;
}  // namespace names

}  // namespace hooke::phone
