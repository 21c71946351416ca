#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace fuzz {

/// A broken law is a crash, so that libFuzzer keeps the input.
inline void require(bool law) {
  if (!law) std::abort();
}

inline std::string as_text(const std::uint8_t* data, std::size_t size) {
  return {data, data + size};
}

}  // namespace fuzz
