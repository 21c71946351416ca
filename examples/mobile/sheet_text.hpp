#pragma once

#include <iosfwd>

#include "mobile/sheet.hpp"

namespace builder {

/// Writes what `sheet_of` returns for people, in millimetres, grams and degrees.
void write_sheet(std::ostream& out, const Json& sheet);

/// Writes the objects, stocks and cords that a file can name, as tables.
void write_catalogue(std::ostream& out, const hooke::mobile::Catalogue& catalogue);

/// The sizes of an object's `json_of` in millimetres, as in "Ø120 × 1.2, hole 15".
std::string sizes_of(const Json& object);

}  // namespace builder
