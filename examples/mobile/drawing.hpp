#pragma once

#include <hooke/mobile/plan.hpp>
#include <iosfwd>

namespace builder {

/// Draws a mobile at rest and to scale, as SVG. The page says so if there are `warnings`.
void write_drawing(std::ostream& out, const hooke::mobile::Plan& plan, std::string_view title,
                   std::size_t warnings);

}  // namespace builder
