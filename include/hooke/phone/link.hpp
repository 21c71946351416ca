#pragma once

/// \file
/// Share links: our own, and those of kairi99/parametricResonance-sim ("the original").

#include <hooke/phone/setup.hpp>

namespace hooke::phone {

/// The query string of a link that holds the whole setup.
HOOKE_INLINE std::string to_link(const Setup& setup);

/// The settings in a URL or query string, for `setup_from`. A link with no `version` may use the
/// original's keys. \throws BadInput
HOOKE_INLINE Settings parse_link(std::string_view link);

}  // namespace hooke::phone

#ifndef HOOKE_COMPILED
#include <hooke/phone/detail/link-inl.hpp>
#endif
