#pragma once

/// \file
/// The lines of a recording's spectrum, under the names of `hooke::phone`.

#include <hooke/phone/sampling.hpp>
#include <hooke/recording/lines.hpp>

namespace hooke::phone {

using recording::LabelledLine;
using recording::LineKind;

namespace names {
using recording::names::line_kind;
}  // namespace names

}  // namespace hooke::phone
