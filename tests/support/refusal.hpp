#pragma once

#include <hooke/core/error.hpp>
#include <string>

namespace support {

/// "[key] message" of the BadInput that a call throws, or "accepted".
template <class Call>
std::string refusal(const Call& call) {
  try {
    static_cast<void>(call());
  } catch (const hooke::BadInput& error) {
    return "[" + error.key() + "] " + error.what();
  }
  return "accepted";
}

}  // namespace support
