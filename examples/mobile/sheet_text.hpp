#pragma once

#include <iosfwd>

#include "mobile/sheet.hpp"

namespace builder {

/// Writes what `sheet_of` returns for people, in millimetres, grams and degrees.
void write_sheet(std::ostream& out, const Json& sheet);

/// The sizes of an object's `json_of` in millimetres, as in "Ø120 × 1.2, hole 15".
std::string sizes_of(const Json& object);

}  // namespace builder
