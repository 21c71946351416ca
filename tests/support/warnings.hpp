#pragma once

#include <algorithm>
#include <hooke/core/error.hpp>
#include <vector>

namespace support {

inline bool has(const std::vector<hooke::Warning>& warnings, std::string_view code) {
  return std::ranges::count(warnings, code, &hooke::Warning::code) > 0;
}

}  // namespace support
