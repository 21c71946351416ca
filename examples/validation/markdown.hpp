#pragma once

/// \file
/// A validation case as a section of the manual.

#include <string>

#include "validation/case.hpp"

namespace validation {

/// A heading, the set-up, the source, and a table in which rows that fail are marked.
std::string markdown(const Case& result);

}  // namespace validation
