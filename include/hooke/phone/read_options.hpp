#pragma once

/// \file
/// The options of the reader of recordings, under the names of `hooke::phone`.

#include <hooke/phone/recording.hpp>
#include <hooke/recording/read_options.hpp>

namespace hooke::phone {

using recording::ReadOptions;

namespace names {
using recording::names::decimal;
using recording::names::reading_unit;
using recording::names::separator;
using recording::names::signs;
using recording::names::time_unit;
}  // namespace names

}  // namespace hooke::phone
