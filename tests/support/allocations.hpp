#pragma once

#include <cstddef>

namespace support {

/// How many times the program has asked for heap memory, by `new` or by `malloc` as Eigen does.
std::size_t allocations();

}  // namespace support
